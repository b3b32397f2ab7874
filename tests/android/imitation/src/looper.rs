//! `ALooper`: a thread's wait on descriptors, each of which has an identifier.

use std::{
    cell::OnceCell,
    ffi::{c_int, c_void},
    sync::Mutex,
};

use crate::fatal;

const POLL_WAKE: c_int = -1;
const POLL_TIMEOUT: c_int = -3;
const EVENT_INPUT: c_int = 1;

pub struct Looper {
    waker: c_int,
    sources: Mutex<Vec<Source>>,
}

#[derive(Clone, Copy)]
struct Source {
    descriptor: c_int,
    identifier: c_int,
    data: usize,
}

thread_local!(static LOOPER: OnceCell<&'static Looper> = const { OnceCell::new() });

impl Looper {
    pub fn add(&self, descriptor: c_int, identifier: c_int, callback: usize, data: usize) {
        if callback != 0 {
            fatal("a looper's callbacks are not imitated");
        }
        self.remove(descriptor);
        self.sources.lock().unwrap().push(Source { descriptor, identifier, data });
    }

    pub fn remove(&self, descriptor: c_int) {
        self.sources.lock().unwrap().retain(|source| source.descriptor != descriptor);
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ALooper_prepare(_options: c_int) -> &'static Looper {
    let new = || Looper { waker: libc::eventfd(0, 0), sources: Mutex::default() };
    LOOPER.with(|looper| *looper.get_or_init(|| Box::leak(Box::new(new()))))
}

#[unsafe(no_mangle)]
extern "C" fn ALooper_forThread() -> Option<&'static Looper> {
    LOOPER.with(|looper| looper.get().copied())
}

#[unsafe(no_mangle)]
extern "C" fn ALooper_addFd(
    looper: &Looper,
    descriptor: c_int,
    identifier: c_int,
    _events: c_int,
    callback: usize,
    data: usize,
) -> c_int {
    looper.add(descriptor, identifier, callback, data);
    1
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ALooper_wake(looper: &Looper) {
    libc::eventfd_write(looper.waker, 1);
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ALooper_pollAll(
    timeout_ms: c_int,
    descriptor: Option<&mut c_int>,
    events: Option<&mut c_int>,
    data: Option<&mut *mut c_void>,
) -> c_int {
    let looper = ALooper_forThread().unwrap_or_else(|| fatal("this thread has no looper"));
    let mut sources = looper.sources.lock().unwrap().clone();
    sources.push(Source { descriptor: looper.waker, identifier: POLL_WAKE, data: 0 });
    let mut polled: Vec<_> = sources
        .iter()
        .map(|source| libc::pollfd { fd: source.descriptor, events: libc::POLLIN, revents: 0 })
        .collect();
    if libc::poll(polled.as_mut_ptr(), polled.len() as _, timeout_ms) == 0 {
        return POLL_TIMEOUT;
    }
    // A signal wakes it too.
    let Some(ready) = polled.iter().position(|polled| polled.revents != 0) else {
        return POLL_WAKE;
    };
    let source = sources[ready];
    if source.identifier == POLL_WAKE {
        libc::eventfd_read(looper.waker, &mut 0);
    }
    descriptor.into_iter().for_each(|descriptor| *descriptor = source.descriptor);
    events.into_iter().for_each(|events| *events = EVENT_INPUT);
    data.into_iter().for_each(|data| *data = source.data as _);
    source.identifier
}
