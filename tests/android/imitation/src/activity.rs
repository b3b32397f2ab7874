//! `ANativeActivity`: loads the app, and calls it at each turn of its life.

use std::{
    ffi::{CString, c_char, c_int, c_void},
    mem::transmute,
    os::unix::ffi::OsStrExt,
    path::Path,
    ptr,
};

use crate::{device, fatal, input, java, log, protocol::Call, text, window};

pub const SDK_VERSION: i32 = 32;

#[repr(C)]
pub struct Activity {
    callbacks: &'static mut Callbacks,
    vm: *mut jni_sys::JavaVM,
    env: *mut jni_sys::JNIEnv,
    object: jni_sys::jobject,
    internal_data_path: *const c_char,
    external_data_path: *const c_char,
    sdk_version: i32,
    instance: *mut c_void,
    asset_manager: *const u8,
    obb_path: *const c_char,
}

type Plain = Option<unsafe extern "C" fn(*mut Activity)>;
type With<T> = Option<unsafe extern "C" fn(*mut Activity, T)>;

/// The app fills in those that it wants.
#[repr(C)]
#[derive(Default, Clone, Copy)]
struct Callbacks {
    start: Plain,
    resume: Plain,
    save_instance_state: Option<unsafe extern "C" fn(*mut Activity, *mut usize) -> *mut c_void>,
    pause: Plain,
    stop: Plain,
    destroy: Plain,
    window_focus_changed: With<c_int>,
    window_created: With<*const c_void>,
    window_resized: With<*const c_void>,
    window_redraw_needed: With<*const c_void>,
    window_destroyed: With<*const c_void>,
    input_queue_created: With<*const c_void>,
    input_queue_destroyed: With<*const c_void>,
    content_rect_changed: With<*const c_void>,
    configuration_changed: Plain,
    low_memory: Plain,
}

fn c_path(path: &Path) -> *const c_char {
    CString::new(path.as_os_str().as_bytes()).unwrap().into_raw()
}

impl Activity {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            callbacks: Box::leak(Box::default()),
            vm: java::vm(),
            env: java::attach(),
            object: java::activity(),
            internal_data_path: c_path(&device().internal_files),
            external_data_path: c_path(&device().external_files),
            sdk_version: SDK_VERSION,
            instance: ptr::null_mut(),
            asset_manager: &0,
            obb_path: c_path(&device().external_files.join("obb")),
        })
    }

    pub unsafe fn call(&mut self, call: Call) {
        let (on, this) = (*self.callbacks, ptr::from_mut(self));
        let plain = |callback: Plain| callback.into_iter().for_each(|callback| callback(this));
        let with = |callback: With<_>, what| callback.into_iter().for_each(|call| call(this, what));
        match call {
            Call::Create => create(this),
            Call::Start => plain(on.start),
            Call::Resume => plain(on.resume),
            Call::Pause => plain(on.pause),
            Call::SaveState => _ = on.save_instance_state.map(|save| save(this, &mut 0)),
            Call::Stop => plain(on.stop),
            Call::Destroy => {
                java::mark_destroyed();
                plain(on.destroy);
            }
            Call::Focus(has) => _ = on.window_focus_changed.map(|call| call(this, has.into())),
            Call::Window(true) => {
                with(on.window_created, window::handle());
                with(on.window_resized, window::handle());
                with(on.content_rect_changed, [0, 0, window::SIDE, window::SIDE].as_ptr().cast());
                with(on.window_redraw_needed, window::handle());
            }
            Call::Window(false) => with(on.window_destroyed, window::handle()),
            Call::InputQueue(true) => with(on.input_queue_created, input::queue()),
            Call::InputQueue(false) => with(on.input_queue_destroyed, input::queue()),
        }
    }
}

unsafe fn create(activity: *mut Activity) {
    // Android binds every import at once. Deep binding lets the stubs win over glibc.
    let mode = libc::RTLD_NOW | libc::RTLD_DEEPBIND;
    let library = libc::dlopen(c_path(&device().libraries.join("libhearthling.so")), mode);
    if library.is_null() {
        fatal(&text(libc::dlerror()));
    }
    let entry: Option<unsafe extern "C" fn(*mut Activity, *mut c_void, usize)> =
        transmute(libc::dlsym(library, c"ANativeActivity_onCreate".as_ptr()));
    entry.expect("ANativeActivity_onCreate is exported")(activity, ptr::null_mut(), 0);
}

#[unsafe(no_mangle)]
extern "C" fn ANativeActivity_finish(_: *mut Activity) {
    log::write('I', "ActivityManager", "the activity asked to finish");
}
