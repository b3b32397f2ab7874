//! Calls into the app's Java activity.

use bevy::{android::ANDROID_APP, prelude::*};
use jni::{JNIEnv, JavaVM, errors::Result, objects::JObject};

/// The OpenXR loader and the runtime call into Java on whichever thread calls them.
pub fn attach_this_thread() {
    with_activity(|_, _| Ok(()));
}

/// A failure is logged, and gives `None`.
pub fn with_activity<T>(call: impl FnOnce(&mut JNIEnv, &JObject) -> Result<T>) -> Option<T> {
    let android = ANDROID_APP.get()?;
    // SAFETY: these are the process's VM and a global reference to the activity, which lives until
    // the activity is destroyed, and the process ends before that. `JObject` does not free it.
    let (vm, activity) = unsafe {
        (
            JavaVM::from_raw(android.vm_as_ptr().cast()),
            JObject::from_raw(android.activity_as_ptr().cast()),
        )
    };
    let outcome = vm.and_then(|vm| {
        let mut env = vm.attach_current_thread_permanently()?;
        // A native thread never returns to Java, so its local references need a frame to end with.
        let outcome = env.with_local_frame(8, |env| call(env, &activity));
        if env.exception_check()? {
            env.exception_describe()?;
            env.exception_clear()?;
        }
        outcome
    });
    outcome.inspect_err(|error| error!("a call to the activity failed: {error}")).ok()
}
