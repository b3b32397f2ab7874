//! Khronos's loader for Android, as Debian's loader with the one call that Android adds. The APK's
//! own is not run, as it looks for a runtime through Android's content providers.

use std::{
    ffi::{CStr, c_char, c_void},
    mem::transmute,
    sync::atomic::{AtomicBool, Ordering},
};

use crate::{fatal, java, linker::from_debian};

const TYPE_LOADER_INIT_INFO_ANDROID: i32 = 1_000_089_000;

static IS_INITIALISED: AtomicBool = AtomicBool::new(false);

#[repr(C)]
struct LoaderInitInfo {
    ty: i32,
    next: *const c_void,
    vm: *mut jni_sys::JavaVM,
    context: jni_sys::jobject,
}

pub unsafe fn find(name: *const c_char) -> *mut c_void {
    match CStr::from_ptr(name).to_bytes() {
        b"xrGetInstanceProcAddr" => get_instance_proc_addr as _,
        b"xrCreateInstance" => create_instance as _,
        _ => real(CStr::from_ptr(name)),
    }
}

unsafe fn real(name: &CStr) -> *mut c_void {
    from_debian(c"libopenxr_loader.so.1", name.as_ptr())
}

unsafe extern "system" fn get_instance_proc_addr(
    instance: u64,
    name: *const c_char,
    function: *mut *mut c_void,
) -> i32 {
    if CStr::from_ptr(name) == c"xrInitializeLoaderKHR" {
        *function = initialise as _;
        return 0;
    }
    let get: unsafe extern "system" fn(u64, *const c_char, *mut *mut c_void) -> i32 =
        transmute(real(c"xrGetInstanceProcAddr"));
    get(instance, name, function)
}

extern "system" fn initialise(info: &LoaderInitInfo) -> i32 {
    if (info.ty, info.vm, info.context)
        != (TYPE_LOADER_INIT_INFO_ANDROID, java::vm(), java::activity())
    {
        fatal("xrInitializeLoaderKHR was not given the VM and the activity");
    }
    IS_INITIALISED.store(true, Ordering::Relaxed);
    0
}

unsafe extern "system" fn create_instance(info: *const c_void, instance: *mut u64) -> i32 {
    if !IS_INITIALISED.load(Ordering::Relaxed) {
        fatal("xrCreateInstance came before xrInitializeLoaderKHR");
    }
    let create: unsafe extern "system" fn(*const c_void, *mut u64) -> i32 =
        transmute(real(c"xrCreateInstance"));
    create(info, instance)
}
