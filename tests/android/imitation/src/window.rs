//! `ANativeWindow` and `AConfiguration`. A headset never shows the window, but it makes one.

use std::ffi::c_void;

pub const SIDE: i32 = 64;
const DENSITY_MEDIUM: i32 = 160;

pub fn handle() -> *const c_void {
    static WINDOW: u8 = 0;
    (&raw const WINDOW).cast()
}

#[unsafe(no_mangle)]
extern "C" fn ANativeWindow_acquire(_: *const c_void) {}

#[unsafe(no_mangle)]
extern "C" fn ANativeWindow_release(_: *const c_void) {}

#[unsafe(no_mangle)]
extern "C" fn ANativeWindow_getWidth(_: *const c_void) -> i32 {
    SIDE
}

#[unsafe(no_mangle)]
extern "C" fn ANativeWindow_getHeight(_: *const c_void) -> i32 {
    SIDE
}

#[derive(Clone, Default)]
struct Configuration {
    density: i32,
}

#[unsafe(no_mangle)]
extern "C" fn AConfiguration_new() -> Box<Configuration> {
    Box::default()
}

#[unsafe(no_mangle)]
extern "C" fn AConfiguration_delete(_: Box<Configuration>) {}

#[unsafe(no_mangle)]
extern "C" fn AConfiguration_fromAssetManager(configuration: &mut Configuration, _: *const c_void) {
    configuration.density = DENSITY_MEDIUM;
}

#[unsafe(no_mangle)]
extern "C" fn AConfiguration_copy(to: &mut Configuration, from: &Configuration) {
    *to = from.clone();
}

#[unsafe(no_mangle)]
extern "C" fn AConfiguration_getDensity(configuration: &Configuration) -> i32 {
    configuration.density
}
