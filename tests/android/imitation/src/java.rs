//! A Java VM that has only the activity and a few of the framework's methods. As with CheckJNI, a
//! wrong signature or a thread that is not attached ends the process.

use std::{
    cell::Cell,
    ffi::{CString, c_char, c_void},
    ptr,
    sync::atomic::{AtomicBool, Ordering},
};

use jni_sys::*;

use crate::{audio, fatal, status, text};

const PERMISSION_GRANTED: jint = 0;
const PERMISSION_DENIED: jint = -1;

/// Each method's class, name and signature.
static METHODS: [[&str; 3]; 8] = [
    ["android/app/NativeActivity", "checkSelfPermission", "(Ljava/lang/String;)I"],
    ["android/app/NativeActivity", "requestPermissions", "([Ljava/lang/String;I)V"],
    ["android/app/NativeActivity", "isDestroyed", "()Z"],
    ["android/app/NativeActivity", "getSystemService", "(Ljava/lang/String;)Ljava/lang/Object;"],
    ["android/media/AudioManager", "getProperty", "(Ljava/lang/String;)Ljava/lang/String;"],
    ["android/view/KeyCharacterMap", "get", "(II)I"],
    ["android/view/KeyCharacterMap", "getDeadChar", "(II)I"],
    ["android/view/KeyCharacterMap", "getKeyboardType", "()I"],
];

/// Nothing is ever collected.
enum Object {
    Instance(&'static str),
    Class(String),
    String(CString),
    /// All its elements are this one.
    Array(&'static Object),
}

static IS_DESTROYED: AtomicBool = AtomicBool::new(false);
thread_local!(static IS_ATTACHED: Cell<bool> = const { Cell::new(false) });

/// The function tables are never written to, whichever thread has them.
struct Shared<T>(T);
unsafe impl<T> Sync for Shared<T> {}

static VM: Shared<&JNIInvokeInterface_> = Shared(&JNIInvokeInterface_ {
    GetEnv: Some(get_env),
    AttachCurrentThread: Some(attach_thread),
    AttachCurrentThreadAsDaemon: Some(attach_thread),
    DetachCurrentThread: Some(detach_thread),
    ..unsafe { std::mem::zeroed() }
});

static ENV: Shared<&JNINativeInterface_> = Shared(&JNINativeInterface_ {
    GetJavaVM: Some(get_vm),
    PushLocalFrame: Some(push_frame),
    PopLocalFrame: Some(same_object),
    NewGlobalRef: Some(same_object),
    DeleteLocalRef: Some(forget),
    DeleteGlobalRef: Some(forget),
    ExceptionCheck: Some(has_exception),
    FindClass: Some(find_class),
    GetObjectClass: Some(class_of),
    IsAssignableFrom: Some(is_assignable),
    GetMethodID: Some(find_method),
    GetStaticMethodID: Some(find_method),
    NewStringUTF: Some(new_string),
    GetStringUTFChars: Some(string_bytes),
    ReleaseStringUTFChars: Some(release_bytes),
    NewObjectArray: Some(new_array),
    CallBooleanMethodA: Some(call_boolean),
    CallIntMethodA: Some(call_int),
    CallObjectMethodA: Some(call_object),
    CallVoidMethodA: Some(call_void),
    ..unsafe { std::mem::zeroed() }
});

pub fn vm() -> *mut JavaVM {
    (&raw const VM.0).cast_mut().cast()
}

pub fn attach() -> *mut JNIEnv {
    IS_ATTACHED.set(true);
    (&raw const ENV.0).cast_mut().cast()
}

pub fn activity() -> jobject {
    static ACTIVITY: Object = Object::Instance("android/app/NativeActivity");
    (&raw const ACTIVITY).cast_mut().cast()
}

pub fn mark_destroyed() {
    IS_DESTROYED.store(true, Ordering::Relaxed);
}

fn new(object: Object) -> jobject {
    Box::into_raw(Box::new(object)).cast()
}

unsafe fn get(object: jobject) -> &'static Object {
    if !IS_ATTACHED.get() {
        fatal("JNI was called from a thread that is not attached");
    }
    object.cast::<Object>().as_ref().unwrap_or_else(|| fatal("a null Java reference"))
}

impl Object {
    /// A string's text, or a class's name.
    fn text(&self) -> &str {
        match self {
            Self::String(text) => text.to_str().unwrap(),
            Self::Class(name) => name,
            _ => fatal("expected a Java string or class"),
        }
    }
}

unsafe extern "system" fn get_env(_: *mut JavaVM, env: *mut *mut c_void, _: jint) -> jint {
    if !IS_ATTACHED.get() {
        return JNI_EDETACHED;
    }
    *env = attach().cast();
    JNI_OK
}

unsafe extern "system" fn attach_thread(
    _: *mut JavaVM,
    env: *mut *mut c_void,
    _: *mut c_void,
) -> jint {
    *env = attach().cast();
    JNI_OK
}

extern "system" fn detach_thread(_: *mut JavaVM) -> jint {
    IS_ATTACHED.set(false);
    JNI_OK
}

unsafe extern "system" fn get_vm(_: *mut JNIEnv, found: *mut *mut JavaVM) -> jint {
    *found = vm();
    JNI_OK
}

extern "system" fn push_frame(_: *mut JNIEnv, _: jint) -> jint {
    JNI_OK
}

extern "system" fn same_object(_: *mut JNIEnv, object: jobject) -> jobject {
    object
}

extern "system" fn forget(_: *mut JNIEnv, _: jobject) {}

extern "system" fn has_exception(_: *mut JNIEnv) -> jboolean {
    JNI_FALSE
}

unsafe extern "system" fn find_class(_: *mut JNIEnv, name: *const c_char) -> jclass {
    new(Object::Class(text(name)))
}

unsafe extern "system" fn class_of(_: *mut JNIEnv, object: jobject) -> jclass {
    new(Object::Class(String::from(match get(object) {
        Object::Instance(class) => class,
        Object::Class(_) => "java/lang/Class",
        Object::String(_) => "java/lang/String",
        Object::Array(_) => "[Ljava/lang/Object;",
    })))
}

unsafe extern "system" fn is_assignable(_: *mut JNIEnv, from: jclass, to: jclass) -> jboolean {
    (get(from).text() == get(to).text()).into()
}

unsafe extern "system" fn find_method(
    _: *mut JNIEnv,
    class: jclass,
    name: *const c_char,
    signature: *const c_char,
) -> jmethodID {
    let wanted = [get(class).text(), &text(name), &text(signature)];
    let method = METHODS.iter().find(|method| **method == wanted);
    ptr::from_ref(method.unwrap_or_else(|| fatal(&format!("no such method: {wanted:?}")))) as _
}

unsafe extern "system" fn new_string(_: *mut JNIEnv, bytes: *const c_char) -> jstring {
    new(Object::String(CString::new(text(bytes)).unwrap()))
}

unsafe extern "system" fn string_bytes(
    _: *mut JNIEnv,
    string: jstring,
    _: *mut jboolean,
) -> *const c_char {
    get(string).text().as_ptr().cast()
}

extern "system" fn release_bytes(_: *mut JNIEnv, _: jstring, _: *const c_char) {}

unsafe extern "system" fn new_array(
    _: *mut JNIEnv,
    _: jsize,
    _: jclass,
    element: jobject,
) -> jobjectArray {
    new(Object::Array(get(element)))
}

unsafe fn name_of(method: jmethodID) -> &'static str {
    (*method.cast::<[&str; 3]>())[1]
}

unsafe fn unknown(method: jmethodID) -> ! {
    fatal(&format!("this call of {} is not imitated", name_of(method)))
}

unsafe extern "system" fn call_boolean(
    _: *mut JNIEnv,
    _: jobject,
    method: jmethodID,
    _: *const jvalue,
) -> jboolean {
    match name_of(method) {
        "isDestroyed" => IS_DESTROYED.load(Ordering::Relaxed).into(),
        _ => unknown(method),
    }
}

unsafe extern "system" fn call_int(
    _: *mut JNIEnv,
    _: jobject,
    method: jmethodID,
    arguments: *const jvalue,
) -> jint {
    if name_of(method) != "checkSelfPermission" {
        unknown(method);
    }
    let is_granted = match get((*arguments).l).text() {
        "com.oculus.permission.USE_SCENE" => status().is_permitted,
        "android.permission.RECORD_AUDIO" => status().may_record,
        _ => false,
    };
    if is_granted { PERMISSION_GRANTED } else { PERMISSION_DENIED }
}

unsafe extern "system" fn call_object(
    _: *mut JNIEnv,
    _: jobject,
    method: jmethodID,
    arguments: *const jvalue,
) -> jobject {
    match (name_of(method), get((*arguments).l).text()) {
        ("getSystemService", "audio") => new(Object::Instance("android/media/AudioManager")),
        ("getProperty", "android.media.property.OUTPUT_FRAMES_PER_BUFFER") => {
            new(Object::String(CString::new(audio::BURST_FRAMES.to_string()).unwrap()))
        }
        _ => unknown(method),
    }
}

unsafe extern "system" fn call_void(
    _: *mut JNIEnv,
    _: jobject,
    method: jmethodID,
    arguments: *const jvalue,
) {
    match (name_of(method), get((*arguments).l)) {
        ("requestPermissions", Object::Array(name)) => status().requests.push(name.text().into()),
        _ => unknown(method),
    }
}
