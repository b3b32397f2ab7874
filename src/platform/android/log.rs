//! Sends every line of the log, once, to logcat under one tag and to a file that outlasts logcat.

use std::{
    ffi::CString,
    fmt::Write as _,
    fs::File,
    io::Write as _,
    path::{Path, PathBuf},
    sync::Mutex,
    time::Instant,
};

use android_log_sys::{__android_log_write, LogPriority};
use bevy::{
    log::{
        DEFAULT_FILTER, Level,
        tracing::{Event, Subscriber, field::Field},
        tracing_subscriber::{EnvFilter, Layer, layer::Context, prelude::*, registry},
    },
    prelude::*,
};

/// The size at which the log file is rotated, as at a launch. About two days of play.
const LONGEST_FILE_BYTES: usize = 4 << 20;

/// The file is `log.txt` in `folder`. The one before it becomes `log.txt.previous`.
pub fn start(folder: Option<&Path>) {
    let (file, failure) = match folder.map(|folder| LogFile::open(folder.join("log.txt"))) {
        Some(Err(error)) => (None, Some(error)),
        opened => (opened.and_then(Result::ok), None),
    };
    let sink = LogSink { started: Instant::now(), file: Mutex::new(file) };
    registry().with(EnvFilter::new(format!("info,{DEFAULT_FILTER}"))).with(sink).init();
    // Standard error reaches logcat through a thread, which an abort does not wait for.
    std::panic::set_hook(Box::new(|panic| error!("{panic}")));
    info!("Hearthling {}", env!("CARGO_PKG_VERSION"));
    if let Some(error) = failure {
        warn!("the log is not kept in a file: {error}");
    }
}

struct LogSink {
    started: Instant,
    file: Mutex<Option<LogFile>>,
}

impl<S: Subscriber> Layer<S> for LogSink {
    fn on_event(&self, event: &Event, _: Context<S>) {
        let mut text = String::new();
        event.record(&mut |field: &Field, value: &dyn std::fmt::Debug| {
            let _ = match field.name() {
                "message" => write!(text, "{value:?}"),
                // The `log` crate's file, line and module.
                name if name.starts_with("log.") => Ok(()),
                name => write!(text, " {name}={value:?}"),
            };
        });
        let (level, seconds) = (*event.metadata().level(), self.started.elapsed().as_secs_f32());
        // Logcat cuts a long entry short.
        text.lines().for_each(|line| to_logcat(level, line));
        if let Ok(mut file) = self.file.lock()
            && let Some(file) = &mut *file
        {
            file.append(&format!("{seconds:8.2} {level:5} {text}\n"));
        }
    }
}

fn to_logcat(level: Level, line: &str) {
    let priority = match level {
        Level::ERROR => LogPriority::ERROR,
        Level::WARN => LogPriority::WARN,
        _ => LogPriority::INFO,
    };
    let line = CString::new(line.replace('\0', " ")).unwrap_or_default();
    // SAFETY: both strings end in NUL, and outlive the call.
    unsafe { __android_log_write(priority as _, c"Hearthling".as_ptr(), line.as_ptr()) };
}

struct LogFile {
    path: PathBuf,
    file: File,
    bytes: usize,
}

impl LogFile {
    fn open(path: PathBuf) -> std::io::Result<Self> {
        if path.exists() {
            std::fs::rename(&path, path.with_added_extension("previous"))?;
        }
        Ok(Self { file: File::create(&path)?, path, bytes: 0 })
    }

    /// A failure has nowhere to be reported, and logcat has the line.
    fn append(&mut self, line: &str) {
        if self.bytes > LONGEST_FILE_BYTES
            && let Ok(fresh) = Self::open(self.path.clone())
        {
            *self = fresh;
        }
        self.bytes += line.len();
        let _ = self.file.write_all(line.as_bytes());
    }
}
