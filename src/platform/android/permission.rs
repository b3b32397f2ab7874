//! The runtime permission to read the room. Android sends the player's answer only to Java code, so
//! the game has to poll for it.

use super::java::with_activity;

/// Meta's permission to read the player's room scan.
const USE_SCENE: &str = "com.oculus.permission.USE_SCENE";
/// Android's `PackageManager.PERMISSION_GRANTED`.
const GRANTED: i32 = 0;

pub fn is_granted() -> bool {
    let status = with_activity(|env, activity| {
        let name = env.new_string(USE_SCENE)?;
        env.call_method(
            activity,
            "checkSelfPermission",
            "(Ljava/lang/String;)I",
            &[(&name).into()],
        )?
        .i()
    });
    status == Some(GRANTED)
}

pub fn request() {
    with_activity(|env, activity| {
        let name = env.new_string(USE_SCENE)?;
        let names = env.new_object_array(1, "java/lang/String", name)?;
        env.call_method(
            activity,
            "requestPermissions",
            "([Ljava/lang/String;I)V",
            &[(&names).into(), 0.into()],
        )?
        .v()
    });
}
