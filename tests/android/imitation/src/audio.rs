//! AAudio: streams of floats, which a thread of Android's fills or empties through a callback.

use std::{
    ffi::c_void,
    ptr,
    sync::{
        Mutex,
        atomic::{AtomicBool, AtomicI32, Ordering::Relaxed},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use crate::{
    fatal, microphone,
    protocol::{Audio, MICROPHONE_HZ},
    status,
};

pub const BURST_FRAMES: i32 = 192;
/// Without the low-latency path, the mixer's own buffer comes on top of the stream's.
const SLOW_PATH_FRAMES: i32 = 4096;
const OK: i32 = 0;
const ERROR_DISCONNECTED: i32 = -899;
const ERROR_UNAVAILABLE: i32 = -889;
const DIRECTION_INPUT: i32 = 1;
const PRESET_VOICE_RECOGNITION: i32 = 6;
const FORMAT_FLOAT: i32 = 2;
const MODE_LOW_LATENCY: i32 = 12;
const CALLBACK_CONTINUE: i32 = 0;

/// How many times the device has been replaced, and its rate if there is one.
static DEVICE: Mutex<(u32, Option<i32>)> = Mutex::new((0, Some(48_000)));

static UNDERRUNS: AtomicI32 = AtomicI32::new(0);

pub fn underrun() {
    UNDERRUNS.fetch_add(1, Relaxed);
}

pub fn replace_device(rate: Option<i32>) {
    let mut device = DEVICE.lock().unwrap();
    *device = (device.0 + 1, rate);
}

type DataCallback = unsafe extern "C" fn(&Stream, usize, *mut c_void, i32) -> i32;
type ErrorCallback = unsafe extern "C" fn(&Stream, usize, i32);

/// A zero leaves the choice to Android.
#[derive(Clone, Default)]
struct Builder {
    rate: i32,
    channels: i32,
    format: i32,
    mode: i32,
    capacity: i32,
    frames_a_callback: i32,
    direction: i32,
    preset: i32,
    device: i32,
    on_data: Option<(DataCallback, usize)>,
    on_error: Option<(ErrorCallback, usize)>,
}

struct Stream {
    settings: Builder,
    device: u32,
    is_fast: bool,
    buffer_frames: AtomicI32,
    is_closing: AtomicBool,
    thread: Mutex<Option<JoinHandle<()>>>,
}

macro_rules! setters {
    ($($name:ident: $field:ident,)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name(builder: &mut Builder, value: i32) {
            builder.$field = value;
        }
    )*};
}

setters! {
    AAudioStreamBuilder_setSampleRate: rate,
    AAudioStreamBuilder_setChannelCount: channels,
    AAudioStreamBuilder_setFormat: format,
    AAudioStreamBuilder_setPerformanceMode: mode,
    AAudioStreamBuilder_setBufferCapacityInFrames: capacity,
    AAudioStreamBuilder_setFramesPerDataCallback: frames_a_callback,
    AAudioStreamBuilder_setDirection: direction,
    AAudioStreamBuilder_setInputPreset: preset,
    AAudioStreamBuilder_setDeviceId: device,
}

#[unsafe(no_mangle)]
unsafe extern "C" fn AAudio_createStreamBuilder(builder: *mut Box<Builder>) -> i32 {
    builder.write(Box::default());
    OK
}

#[unsafe(no_mangle)]
extern "C" fn AAudioStreamBuilder_delete(_: Box<Builder>) -> i32 {
    OK
}

#[unsafe(no_mangle)]
extern "C" fn AAudioStreamBuilder_setDataCallback(
    builder: &mut Builder,
    call: DataCallback,
    data: usize,
) {
    builder.on_data = Some((call, data));
}

#[unsafe(no_mangle)]
extern "C" fn AAudioStreamBuilder_setErrorCallback(
    builder: &mut Builder,
    call: ErrorCallback,
    data: usize,
) {
    builder.on_error = Some((call, data));
}

#[unsafe(no_mangle)]
unsafe extern "C" fn AAudioStreamBuilder_openStream(
    builder: &Builder,
    stream: *mut Box<Stream>,
) -> i32 {
    let (is_input, (device, output_rate)) =
        (builder.direction == DIRECTION_INPUT, *DEVICE.lock().unwrap());
    let input_rate = (microphone::is_plugged() && status().may_record).then_some(MICROPHONE_HZ);
    let Some(native_rate) = (if is_input { input_rate } else { output_rate }) else {
        return ERROR_UNAVAILABLE;
    };
    if (builder.format, builder.device) != (FORMAT_FLOAT, 0) {
        fatal("only floats on the default device are imitated");
    }
    if is_input
        && (builder.preset, builder.channels, builder.rate) != (PRESET_VOICE_RECOGNITION, 1, 0)
    {
        fatal("only one channel for voice recognition, at the microphone's own rate, is imitated");
    }
    let or = |chosen, usual| if chosen == 0 { usual } else { chosen };
    let settings = Builder {
        rate: or(builder.rate, native_rate),
        channels: or(builder.channels, 2),
        capacity: or(builder.capacity, 16 * BURST_FRAMES),
        frames_a_callback: or(builder.frames_a_callback, BURST_FRAMES),
        ..builder.clone()
    };
    // A Quest's output has one as it starts.
    if !is_input {
        UNDERRUNS.store(1, Relaxed);
    }
    stream.write(Box::new(Stream {
        device,
        is_fast: settings.mode == MODE_LOW_LATENCY && settings.rate == native_rate,
        buffer_frames: settings.capacity.into(),
        is_closing: false.into(),
        thread: Mutex::new(None),
        settings,
    }));
    OK
}

#[unsafe(no_mangle)]
extern "C" fn AAudioStream_getSampleRate(stream: &Stream) -> i32 {
    stream.settings.rate
}

#[unsafe(no_mangle)]
extern "C" fn AAudioStream_getFramesPerBurst(_: &Stream) -> i32 {
    BURST_FRAMES
}

#[unsafe(no_mangle)]
extern "C" fn AAudioStream_getXRunCount(_: &Stream) -> i32 {
    UNDERRUNS.load(Relaxed)
}

/// Returns the size that was granted.
#[unsafe(no_mangle)]
extern "C" fn AAudioStream_setBufferSizeInFrames(stream: &Stream, frames: i32) -> i32 {
    let granted = frames.clamp(BURST_FRAMES, stream.settings.capacity);
    stream.buffer_frames.store(granted, Relaxed);
    granted
}

/// A stream that has only just started has none, and callers must cope.
#[unsafe(no_mangle)]
extern "C" fn AAudioStream_getTimestamp(_: &Stream, _: i32, _: *mut i64, _: *mut i64) -> i32 {
    ERROR_UNAVAILABLE
}

#[unsafe(no_mangle)]
extern "C" fn AAudioStream_requestStart(stream: &'static Stream) -> i32 {
    let run =
        if stream.settings.direction == DIRECTION_INPUT { Stream::record } else { Stream::play };
    *stream.thread.lock().unwrap() = Some(thread::spawn(move || unsafe { run(stream) }));
    OK
}

/// It returns at once, and the callback may still be running.
#[unsafe(no_mangle)]
extern "C" fn AAudioStream_requestStop(stream: &Stream) -> i32 {
    stream.is_closing.store(true, Relaxed);
    OK
}

#[unsafe(no_mangle)]
unsafe extern "C" fn AAudioStream_close(stream: &Stream) -> i32 {
    if !stream.is_closing.swap(true, Relaxed) {
        status().streams_closed_while_playing += 1;
    }
    if let Some(player) = stream.thread.lock().unwrap().take() {
        if player.thread().id() == thread::current().id() {
            fatal("a stream was closed from its own callback");
        }
        player.join().unwrap();
    }
    drop(Box::from_raw(ptr::from_ref(stream).cast_mut()));
    OK
}

impl Stream {
    unsafe fn record(&self) {
        let (take, data) =
            self.settings.on_data.unwrap_or_else(|| fatal("reading from a stream is not imitated"));
        let mut samples = [0.0; MICROPHONE_HZ as usize / 50];
        status().is_recording = true;
        while !self.is_closing.load(Relaxed) {
            if !microphone::is_plugged() {
                self.settings
                    .on_error
                    .into_iter()
                    .for_each(|(call, data)| call(self, data, ERROR_DISCONNECTED));
                break;
            }
            microphone::record(&mut samples);
            if take(self, data, samples.as_mut_ptr().cast(), samples.len() as i32)
                != CALLBACK_CONTINUE
            {
                break;
            }
            // Half as fast as life, as the emulated game is slow.
            thread::sleep(Duration::from_millis(40));
        }
        status().is_recording = false;
    }

    unsafe fn play(&self) {
        let Builder { rate, channels, frames_a_callback, on_data, on_error, .. } = self.settings;
        let (fill, data) = on_data.unwrap_or_else(|| fatal("writing to a stream is not imitated"));
        let (mut samples, mut peak) = (vec![0.0_f32; (frames_a_callback * channels) as usize], 0.0);
        while !self.is_closing.load(Relaxed) {
            if DEVICE.lock().unwrap().0 != self.device {
                on_error.into_iter().for_each(|(call, data)| call(self, data, ERROR_DISCONNECTED));
                break;
            }
            if fill(self, data, samples.as_mut_ptr().cast(), frames_a_callback) != CALLBACK_CONTINUE
            {
                break;
            }
            peak = samples.iter().fold(peak, |peak, sample| sample.abs().max(peak));
            let path = if self.is_fast { 0 } else { SLOW_PATH_FRAMES };
            let buffer_ms = 1000.0 * (self.buffer_frames.load(Relaxed) + path) as f32 / rate as f32;
            status().audio = Some(Audio { rate, buffer_ms, peak });
            // Slower than life, as the emulated game is.
            thread::sleep(Duration::from_millis(20));
        }
        status().audio = None;
    }
}
