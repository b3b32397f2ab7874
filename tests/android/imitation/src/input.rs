//! `AInputQueue`, with key events. Android closes an app that leaves one unanswered for 5 s.

use std::{
    ffi::{c_int, c_void},
    sync::{LazyLock, Mutex},
};

use crate::{looper::Looper, status};

const TYPE_KEY: i32 = 1;

struct Queue {
    /// Counts the waiting events, and is readable while there are any.
    waiting: c_int,
    looper: Mutex<Option<&'static Looper>>,
}

static QUEUE: LazyLock<Queue> = LazyLock::new(|| Queue {
    waiting: unsafe { libc::eventfd(0, libc::EFD_SEMAPHORE | libc::EFD_NONBLOCK) },
    looper: Mutex::new(None),
});

pub fn queue() -> *const c_void {
    (&raw const *QUEUE).cast()
}

pub unsafe fn press_key() {
    status().unanswered_input += 1;
    libc::eventfd_write(QUEUE.waiting, 1);
}

#[unsafe(no_mangle)]
extern "C" fn AInputQueue_attachLooper(
    queue: &Queue,
    looper: &'static Looper,
    identifier: c_int,
    callback: usize,
    data: usize,
) {
    looper.add(queue.waiting, identifier, callback, data);
    *queue.looper.lock().unwrap() = Some(looper);
}

#[unsafe(no_mangle)]
extern "C" fn AInputQueue_detachLooper(queue: &Queue) {
    if let Some(looper) = queue.looper.lock().unwrap().take() {
        looper.remove(queue.waiting);
    }
}

/// An event is only its type.
#[unsafe(no_mangle)]
unsafe extern "C" fn AInputQueue_getEvent(queue: &Queue, event: *mut &'static i32) -> i32 {
    if libc::eventfd_read(queue.waiting, &mut 0) != 0 {
        return -libc::EAGAIN;
    }
    event.write(&TYPE_KEY);
    0
}

#[unsafe(no_mangle)]
extern "C" fn AInputEvent_getType(event: &i32) -> i32 {
    *event
}

/// There is no keyboard to take it first.
#[unsafe(no_mangle)]
extern "C" fn AInputQueue_preDispatchEvent(_: &Queue, _: &i32) -> i32 {
    0
}

#[unsafe(no_mangle)]
extern "C" fn AInputQueue_finishEvent(_: &Queue, _: &i32, _handled: c_int) {
    status().unanswered_input -= 1;
}
