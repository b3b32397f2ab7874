//! Runtime permissions. Android sends the player's answer only to Java code, so the game has to
//! poll for it.

use super::java::with_activity;

/// Meta's permission to read the player's room scan.
pub const SCENE: Permission = Permission("com.oculus.permission.USE_SCENE");
pub const MICROPHONE: Permission = Permission("android.permission.RECORD_AUDIO");
/// Android's `PackageManager.PERMISSION_GRANTED`.
const GRANTED: i32 = 0;

pub struct Permission(&'static str);

impl Permission {
    pub fn is_granted(&self) -> bool {
        let status = with_activity(|env, activity| {
            let name = env.new_string(self.0)?;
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

    pub fn request(&self) {
        with_activity(|env, activity| {
            let name = env.new_string(self.0)?;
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
}
