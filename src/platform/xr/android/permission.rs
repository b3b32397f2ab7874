//! The runtime permission to read the room. Android sends the player's answer only to Java code,
//! so it has to be polled.

use bevy::{android::ANDROID_APP, prelude::*};
use jni::{
    JNIEnv, JavaVM,
    errors::Result,
    objects::{JObject, JString},
};

const USE_SCENE: &str = "com.oculus.permission.USE_SCENE";
const GRANTED: i32 = 0;

pub fn is_granted() -> bool {
    let status = with_activity(|env, activity, name| {
        env.call_method(activity, "checkSelfPermission", "(Ljava/lang/String;)I", &[name.into()])?
            .i()
    });
    status == Some(GRANTED)
}

pub fn request() {
    with_activity(|env, activity, name| {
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

fn with_activity<T>(call: impl FnOnce(&mut JNIEnv, &JObject, &JString) -> Result<T>) -> Option<T> {
    let android = ANDROID_APP.get()?;
    // SAFETY: these are the process's VM and a global reference to the activity, which
    // android-activity keeps alive. `JObject` does not free its reference.
    let (vm, activity) = unsafe {
        (
            JavaVM::from_raw(android.vm_as_ptr().cast()),
            JObject::from_raw(android.activity_as_ptr().cast()),
        )
    };
    let outcome = vm.and_then(|vm| {
        let mut env = vm.attach_current_thread_permanently()?;
        // A native thread never returns to Java, so its local references need a frame to end with.
        let outcome = env.with_local_frame(8, |env| {
            let name = env.new_string(USE_SCENE)?;
            call(env, &activity, &name)
        });
        if env.exception_check()? {
            env.exception_describe()?;
            env.exception_clear()?;
        }
        outcome
    });
    outcome.inspect_err(|error| error!("cannot check or request {USE_SCENE}: {error}")).ok()
}
