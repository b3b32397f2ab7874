//! What the microphone picks up: a faint hiss, and whatever a scenario says.

use std::{
    collections::VecDeque,
    sync::{
        Mutex,
        atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
    },
};

use crate::device;

static IS_PLUGGED: AtomicBool = AtomicBool::new(true);
static UNSAID: Mutex<VecDeque<f32>> = Mutex::new(VecDeque::new());

pub fn plug(is_plugged: bool) {
    IS_PLUGGED.store(is_plugged, Relaxed);
}

pub fn is_plugged() -> bool {
    IS_PLUGGED.load(Relaxed)
}

pub fn speak() {
    let bytes = std::fs::read(&device().speech).unwrap();
    UNSAID.lock().unwrap().extend(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes));
}

pub fn record(samples: &mut [f32]) {
    static COUNT: AtomicU32 = AtomicU32::new(1);
    let hiss = || {
        let count = COUNT.fetch_add(1, Relaxed).wrapping_mul(0x9e37_79b9);
        (count ^ count >> 15).wrapping_mul(0x85eb_ca6b).cast_signed() as f32 * 3e-13
    };
    let mut unsaid = UNSAID.lock().unwrap();
    samples.fill_with(|| hiss() + unsaid.pop_front().unwrap_or(0.0));
}
