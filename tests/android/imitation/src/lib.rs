//! An imitation of Android, for tests only. It loads an APK's library as `NativeActivity` does, and
//! then does to it what a scenario says. It follows the NDK's documentation and shares no code with
//! the game.
//!
//! It is a library with a `main`, so that the game can import its functions. The NDK's have their
//! own names. Where bionic differs from glibc, `android/lib/emulator.sh` routes the name to the
//! `bionic_` one here.
//!
//! The whole crate is an Android boundary. Its `unsafe` code trusts the app's pointers as Android does.

#![allow(unsafe_op_in_unsafe_fn, reason = "every entry point handles raw pointers throughout")]
#![allow(non_snake_case, reason = "the names are Android's")]

mod activity;
mod assets;
mod audio;
mod bionic;
mod input;
mod java;
mod linker;
mod log;
mod looper;
mod microphone;
mod openxr;
mod protocol;
mod vulkan;
mod window;

use std::{
    ffi::{CStr, c_char, c_int},
    io::{BufRead, BufReader, Write},
    os::unix::net::UnixStream,
    sync::{LazyLock, Mutex, MutexGuard},
};

use protocol::{Command, Device, Status};

fn device() -> &'static Device {
    static DEVICE: LazyLock<Device> = LazyLock::new(|| {
        serde_json::from_str(&std::env::var(protocol::DEVICE_VARIABLE).unwrap()).unwrap()
    });
    &DEVICE
}

fn status() -> MutexGuard<'static, Status> {
    static STATUS: LazyLock<Mutex<Status>> = LazyLock::new(Mutex::default);
    STATUS.lock().unwrap()
}

/// Ends the process, as Android would for a breach of its rules.
fn fatal(what: &str) -> ! {
    log::write('F', "Imitation", what);
    std::process::abort()
}

unsafe fn text(string: *const c_char) -> String {
    CStr::from_ptr(string).to_string_lossy().into()
}

/// Where each NDK function leads that the game imports and this crate lacks.
#[unsafe(no_mangle)]
unsafe extern "C" fn not_imitated(name: *const c_char) -> ! {
    fatal(&format!("{} is not imitated", text(name)))
}

/// This is Android's main thread. It answers each command once the app's callback has returned.
#[unsafe(no_mangle)]
unsafe extern "C" fn main() -> c_int {
    std::panic::set_hook(Box::new(|panic| fatal(&panic.to_string())));
    bionic::allow_tagged_pointers();
    let mut test = UnixStream::connect(&device().socket).unwrap();
    let mut activity = activity::Activity::new();
    for line in BufReader::new(test.try_clone().unwrap()).lines() {
        match serde_json::from_str(&line.unwrap()).unwrap() {
            Command::Activity(call) => activity.call(call),
            Command::PressKey => input::press_key(),
            Command::GrantPermission => status().is_permitted = true,
            Command::AudioDevice(rate) => audio::replace_device(rate),
            Command::GrantMicrophone => status().may_record = true,
            Command::Microphone(is_plugged) => microphone::plug(is_plugged),
            Command::Speak => microphone::speak(),
            Command::Underrun => audio::underrun(),
            Command::CrashOnDepthShaders => vulkan::crash_on_gathers(),
            Command::Draw(draws) => vulkan::set_drawing(draws),
            Command::LoseGpu => vulkan::lose_device(),
            Command::Report => {}
        }
        writeln!(test, "{}", serde_json::to_string(&*status()).unwrap()).unwrap();
    }
    libc::_exit(0)
}
