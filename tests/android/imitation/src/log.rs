//! liblog, written to a file as `logcat -v tag` prints it.

use std::{
    ffi::{c_char, c_int},
    fs::File,
    io::Write,
    sync::LazyLock,
};

use crate::{device, text};

pub fn write(priority: char, tag: &str, message: &str) {
    static LOGCAT: LazyLock<File> =
        LazyLock::new(|| File::options().create(true).append(true).open(&device().logcat).unwrap());
    for line in message.lines() {
        (&*LOGCAT).write_all(format!("{priority}/{tag}: {line}\n").as_bytes()).unwrap();
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn __android_log_write(
    priority: c_int,
    tag: *const c_char,
    message: *const c_char,
) -> c_int {
    write("??VDIWEF".chars().nth(priority as usize).unwrap_or('?'), &text(tag), &text(message));
    1
}
