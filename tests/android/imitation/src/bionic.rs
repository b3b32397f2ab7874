//! Where Android's C library differs from glibc: names, constants, layouts, limits and heap tags.

use std::{
    ffi::{CStr, c_char, c_int, c_long, c_void},
    sync::atomic::{AtomicU32, Ordering},
};

use crate::{activity::SDK_VERSION, fatal, text};

/// The top byte of every heap pointer, since Android 11.
const HEAP_TAG: usize = 0xb4 << 56;
const MOST_THREAD_KEYS: u32 = 128;
const DEFAULT_STACK_BYTES: usize = 1 << 20;

pub unsafe fn allow_tagged_pointers() {
    const PR_SET_TAGGED_ADDR_CTRL: c_int = 55;
    assert_eq!(libc::prctl(PR_SET_TAGGED_ADDR_CTRL, 1_usize, 0_usize, 0_usize, 0_usize), 0);
}

fn tagged(block: *mut c_void) -> *mut c_void {
    block.map_addr(|address| if address == 0 { 0 } else { address | HEAP_TAG })
}

fn untagged(block: *mut c_void) -> *mut c_void {
    block.map_addr(|address| address & !HEAP_TAG)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bionic_malloc(size: usize) -> *mut c_void {
    tagged(libc::malloc(size))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bionic_calloc(count: usize, size: usize) -> *mut c_void {
    tagged(libc::calloc(count, size))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bionic_realloc(block: *mut c_void, size: usize) -> *mut c_void {
    tagged(libc::realloc(untagged(block), size))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bionic_posix_memalign(
    block: *mut *mut c_void,
    to: usize,
    size: usize,
) -> c_int {
    let error = libc::posix_memalign(block, to, size);
    *block = tagged(*block);
    error
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bionic_free(block: *mut c_void) {
    libc::free(untagged(block));
}

#[unsafe(no_mangle)]
unsafe extern "C" fn __errno() -> *mut c_int {
    libc::__errno_location()
}

/// It returns a status, and glibc's a string. The libc crate binds the kind that Android has.
#[unsafe(no_mangle)]
unsafe extern "C" fn bionic_strerror_r(error: c_int, buffer: *mut c_char, size: usize) -> c_int {
    libc::strerror_r(error, buffer, size)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn __system_property_get(name: *const c_char, value: *mut c_char) -> c_int {
    let found = match CStr::from_ptr(name).to_bytes() {
        b"ro.build.version.sdk" => SDK_VERSION.to_string(),
        _ => String::new(),
    };
    value.copy_from(format!("{found}\0").as_ptr().cast(), found.len() + 1);
    found.len() as c_int
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bionic_sysconf(name: c_int) -> c_long {
    libc::sysconf(match name {
        39 | 40 => libc::_SC_PAGESIZE,
        96 => libc::_SC_NPROCESSORS_CONF,
        97 => libc::_SC_NPROCESSORS_ONLN,
        _ => fatal(&format!("sysconf({name}) is not imitated")),
    })
}

/// The flags come first, and the mask has 8 bytes.
#[repr(C)]
struct SignalAction {
    flags: c_int,
    handler: usize,
    mask: u64,
    restorer: usize,
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bionic_sigaction(
    signal: c_int,
    new: Option<&SignalAction>,
    old: *mut SignalAction,
) -> c_int {
    let mut before: libc::sigaction = std::mem::zeroed();
    let new =
        new.map(|new| libc::sigaction { sa_sigaction: new.handler, sa_flags: new.flags, ..before });
    let result =
        libc::sigaction(signal, new.as_ref().map_or(std::ptr::null(), |new| new), &mut before);
    if !old.is_null() {
        let (flags, handler) = (before.sa_flags, before.sa_sigaction);
        old.write(SignalAction { flags, handler, mask: 0, restorer: 0 });
    }
    result
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bionic_sigemptyset(mask: *mut u64) -> c_int {
    mask.write(0);
    0
}

/// A semaphore has 16 bytes, which is too few for glibc's, so they hold a pointer to one.
type Semaphore = *mut *mut libc::sem_t;

#[unsafe(no_mangle)]
unsafe extern "C" fn bionic_sem_init(semaphore: Semaphore, shared: c_int, value: u32) -> c_int {
    semaphore.write_unaligned(Box::into_raw(Box::new(std::mem::zeroed())));
    libc::sem_init(semaphore.read_unaligned(), shared, value)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bionic_sem_post(semaphore: Semaphore) -> c_int {
    libc::sem_post(semaphore.read_unaligned())
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bionic_sem_wait(semaphore: Semaphore) -> c_int {
    libc::sem_wait(semaphore.read_unaligned())
}

/// The start of a `pthread_attr_t`, which is smaller than glibc's.
#[repr(C)]
struct ThreadAttributes {
    flags: u32,
    stack_base: usize,
    stack_size: usize,
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bionic_pthread_attr_init(attributes: *mut ThreadAttributes) -> c_int {
    attributes.write(ThreadAttributes { flags: 0, stack_base: 0, stack_size: DEFAULT_STACK_BYTES });
    0
}

#[unsafe(no_mangle)]
extern "C" fn bionic_pthread_attr_setstacksize(
    attributes: &mut ThreadAttributes,
    size: usize,
) -> c_int {
    attributes.stack_size = size;
    0
}

#[unsafe(no_mangle)]
extern "C" fn bionic_pthread_attr_destroy(_: &mut ThreadAttributes) -> c_int {
    0
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bionic_pthread_create(
    thread: *mut libc::pthread_t,
    attributes: Option<&ThreadAttributes>,
    start: extern "C" fn(*mut c_void) -> *mut c_void,
    argument: *mut c_void,
) -> c_int {
    let mut ours = std::mem::zeroed();
    libc::pthread_attr_init(&mut ours);
    let stack_size = attributes.map_or(DEFAULT_STACK_BYTES, |attributes| attributes.stack_size);
    libc::pthread_attr_setstacksize(&mut ours, stack_size);
    libc::pthread_create(thread, &ours, start, argument)
}

static THREAD_KEYS: AtomicU32 = AtomicU32::new(0);

#[unsafe(no_mangle)]
unsafe extern "C" fn bionic_pthread_key_create(
    key: *mut libc::pthread_key_t,
    destructor: Option<unsafe extern "C" fn(*mut c_void)>,
) -> c_int {
    if THREAD_KEYS.fetch_add(1, Ordering::Relaxed) >= MOST_THREAD_KEYS {
        return libc::EAGAIN;
    }
    libc::pthread_key_create(key, destructor)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bionic_pthread_key_delete(key: libc::pthread_key_t) -> c_int {
    THREAD_KEYS.fetch_sub(1, Ordering::Relaxed);
    libc::pthread_key_delete(key)
}

/// What `dlsym` finds in libc.
pub unsafe fn find(name: *const c_char) -> *mut c_void {
    let lookup =
        |name: String| libc::dlsym(libc::RTLD_DEFAULT, format!("{name}\0").as_ptr().cast());
    let ours = lookup(format!("bionic_{}", text(name)));
    if ours.is_null() { lookup(text(name)) } else { ours }
}
