//! `AAssetManager`: the files among the APK's assets, each read whole.

use std::ffi::{c_char, c_int};

use crate::{device, text};

struct Asset(Vec<u8>);

#[unsafe(no_mangle)]
unsafe extern "C" fn AAssetManager_open(
    _: *const u8,
    name: *const c_char,
    _: c_int,
) -> Option<Box<Asset>> {
    std::fs::read(device().libraries.join(text(name))).ok().map(Asset).map(Box::new)
}

#[unsafe(no_mangle)]
extern "C" fn AAsset_getBuffer(asset: &Asset) -> *const u8 {
    asset.0.as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn AAsset_getLength64(asset: &Asset) -> i64 {
    asset.0.len() as i64
}

#[unsafe(no_mangle)]
extern "C" fn AAsset_close(_: Box<Asset>) {}
