//! libdl: an app may open only Android's public libraries and those in its APK.

use std::{
    cell::Cell,
    ffi::{CStr, c_char, c_int, c_void},
    ptr,
};

use crate::{bionic, device, openxr, text, vulkan};

/// A library is the function that finds its symbols.
type Library = unsafe fn(*const c_char) -> *mut c_void;

thread_local!(static ERROR: Cell<Option<&'static CStr>> = const { Cell::new(None) });

#[unsafe(no_mangle)]
unsafe extern "C" fn bionic_dlopen(name: *const c_char, _mode: c_int) -> Option<&'static Library> {
    match text(name).as_str() {
        "libc.so" => Some(&(bionic::find as Library)),
        "libvulkan.so" => Some(&(vulkan::find as Library)),
        name @ "libopenxr_loader.so" if device().libraries.join(name).exists() => {
            Some(&(openxr::find as Library))
        }
        _ => {
            ERROR.set(Some(c"dlopen failed: library not found"));
            None
        }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bionic_dlsym(library: Option<&Library>, name: *const c_char) -> *mut c_void {
    let symbol = library.map_or(bionic::find as Library, |library| *library)(name);
    if symbol.is_null() {
        ERROR.set(Some(c"undefined symbol"));
    }
    symbol
}

#[unsafe(no_mangle)]
extern "C" fn bionic_dlerror() -> *const c_char {
    ERROR.take().map_or(ptr::null(), CStr::as_ptr)
}

#[unsafe(no_mangle)]
extern "C" fn bionic_dlclose(_: &Library) -> c_int {
    0
}

/// A symbol of one of Debian's libraries.
pub unsafe fn from_debian(library: &CStr, name: *const c_char) -> *mut c_void {
    let library = libc::dlopen(library.as_ptr(), libc::RTLD_NOW);
    assert!(!library.is_null(), "{}", text(libc::dlerror()));
    libc::dlsym(library, name)
}
