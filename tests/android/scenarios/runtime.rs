//! An emulated headset: Monado and the imitation of Android, each under qemu.

use std::{
    fs::File,
    io::{BufRead, BufReader, Write},
    os::unix::net::{UnixListener, UnixStream},
    path::{Path, PathBuf},
    process::Command as Process,
};

use crate::{
    android::{Call, Command, DEVICE_VARIABLE, Device, Model, Status},
    player::{IN_A_ROOM, standing},
    protocol::Happening,
    quest::{Quest, TestLayer},
    support::*,
};

pub const LAUNCH: [Call; 6] = [
    Call::Create,
    Call::Start,
    Call::Resume,
    Call::InputQueue(true),
    Call::Window(true),
    Call::Focus(true),
];
pub const LEAVE: [Call; 5] =
    [Call::Pause, Call::Focus(false), Call::Window(false), Call::Stop, Call::SaveState];
pub const COME_BACK: [Call; 4] = [Call::Start, Call::Resume, Call::Window(true), Call::Focus(true)];
/// Under a system screen, or in a short sleep, the activity keeps its window.
pub const PAUSE: [Call; 2] = [Call::Pause, Call::Focus(false)];
pub const RESUME: [Call; 2] = [Call::Resume, Call::Focus(true)];

pub struct Runtime {
    pub game: Running,
    monado: Option<Running>,
    android: BufReader<UnixStream>,
    unanswered: Vec<Command>,
    pub scratch: Scratch,
}

/// A folder that `android/run` has prepared.
fn prepared(variable: &str) -> PathBuf {
    std::env::var_os(variable).expect("android/run starts these tests").into()
}

fn emulated(program: &Path, scratch: &Scratch, output: &str) -> Process {
    let (root, built) = (prepared("ARM64_ROOT"), prepared("IMITATION"));
    let system = root.join("usr/lib/aarch64-linux-gnu");
    let libraries =
        [built, system.join("blas"), system.join("lapack"), system].map(PathBuf::into_os_string);
    let output = File::create(scratch.path(output)).unwrap();
    // As root, Monado would take real-time priority, and starve the game.
    let mut process = Process::new("setpriv");
    if std::os::unix::fs::MetadataExt::uid(&std::fs::metadata("/proc/self").unwrap()) == 0 {
        process.args(["--bounding-set", "-sys_nice"]);
    }
    process.arg("qemu-aarch64-static").args(["-cpu", "cortex-a76", "-L"]).arg(&root).arg(program);
    process.env_clear().env("PATH", std::env::var_os("PATH").unwrap());
    process
        .env("QEMU_SET_ENV", format!("LD_LIBRARY_PATH={}", libraries.join(":".as_ref()).display()));
    process.env("XDG_RUNTIME_DIR", scratch.path("")).env("HOME", scratch.path(""));
    process.env("VK_DRIVER_FILES", root.join("lavapipe.json"));
    process.env("XR_RUNTIME_JSON", root.join("monado.json"));
    process.envs([("NODEVICE_SELECT", "1"), ("LP_NUM_THREADS", "2"), ("OXR_NO_PRINTING", "1")]);
    process.stdout(output.try_clone().unwrap()).stderr(output);
    process
}

impl Runtime {
    /// Android is up, and the app is installed but not started.
    pub fn without_monado(model: Model) -> (Self, TestLayer) {
        let scratch = Scratch::new();
        let device = Device {
            model,
            socket: scratch.path("android"),
            libraries: prepared("APK_LIBRARIES"),
            external_files: scratch.path("files"),
            internal_files: scratch.path("private"),
            logcat: scratch.write("logcat.txt", ""),
            speech: scratch.path("speech.f32"),
        };
        std::fs::create_dir(&device.external_files).unwrap();
        std::fs::create_dir(&device.internal_files).unwrap();
        // A returning player's, as most scenarios are not about the egg.
        std::fs::create_dir(scratch.path("files/save")).unwrap();
        scratch.write("files/save/save.json", include_str!("save.json"));
        // This asks the game for a trace, which is how a scenario sees where the ball is.
        scratch.write("files/trace.jsonl", "");
        let lacking: &[&str] = if model == Model::Quest2 { &[TestLayer::DEPTH] } else { &[] };
        let (layer, listener) =
            (TestLayer::new(&scratch, lacking), UnixListener::bind(&device.socket).unwrap());
        listener.set_nonblocking(true).unwrap();
        let mut android = emulated(&prepared("IMITATION").join("android"), &scratch, "android.txt");
        android.env(DEVICE_VARIABLE, json!(device).to_string()).envs(layer.variables());
        let game = Running(android.spawn().unwrap());
        let (stream, _) = eventually("Android", || listener.accept().ok());
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let android = BufReader::new(stream);
        (Self { game, monado: None, android, unanswered: Vec::new(), scratch }, layer)
    }

    pub fn new(model: Model) -> (Self, TestLayer) {
        let (mut runtime, layer) = Self::without_monado(model);
        let service = prepared("ARM64_ROOT").join("usr/bin/monado-service");
        let mut monado = emulated(&service, &runtime.scratch, "monado.txt");
        monado.envs([
            ("XRT_COMPOSITOR_NULL", "1"),
            ("SIMULATED_ENABLE", "1"),
            ("XRT_NO_STDIN", "1"),
        ]);
        runtime.monado = Some(Running(monado.spawn().unwrap()));
        eventually("Monado", || runtime.scratch.path("monado_comp_ipc").exists().then_some(()));
        (runtime, layer)
    }

    /// Has Android make these calls in turn, and does not wait for them.
    pub fn begin(&mut self, calls: &[Call]) {
        calls.iter().for_each(|&call| self.send(Command::Activity(call)));
    }

    fn send(&mut self, command: Command) {
        writeln!(self.android.get_mut(), "{}", json!(command)).unwrap();
        self.unanswered.push(command);
    }

    /// Waits for this and for every earlier command. The game runs no frame meanwhile.
    pub fn command(&mut self, command: Command) -> Status {
        self.send(command);
        let answers = std::mem::take(&mut self.unanswered).into_iter().map(|command| {
            let mut line = String::new();
            let _ = self.android.read_line(&mut line);
            serde_json::from_str(&line)
                .unwrap_or_else(|_| panic!("the app did not answer {command:?}: {}", self.log()))
        });
        answers.collect::<Vec<_>>().pop().unwrap()
    }

    pub fn status(&mut self) -> Status {
        self.command(Command::Report)
    }

    pub fn exit_status(&mut self) -> Option<i32> {
        eventually("the process to end", || self.game.0.try_wait().unwrap()).code()
    }

    /// All of logcat.
    pub fn log(&self) -> String {
        std::fs::read_to_string(self.scratch.path("logcat.txt")).unwrap()
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.scratch.path("files").join(name)
    }

    pub fn trace(&self) -> Trace {
        Trace::read(&self.file("trace.jsonl"))
    }

    pub fn assert_clean_log(&self) {
        let log = self.log();
        assert!(!log.lines().any(|line| line.starts_with(['E', 'F'])), "{log}");
    }
}

impl Quest {
    /// Launches the app, and plays until it has the focus.
    pub fn launch(
        model: Model,
        is_permitted: bool,
        rooms: &[(&Path, Vec3)],
        first: &[Happening],
    ) -> Self {
        let (mut runtime, layer) = Runtime::new(model);
        if is_permitted {
            runtime.command(Command::GrantPermission);
        }
        runtime.begin(&LAUNCH);
        Self::connect(runtime, &layer, standing(), rooms, first)
    }

    pub fn in_the_study(model: Model) -> Self {
        let files = Scratch::new();
        let mut quest = Self::launch(model, true, &[(&study::write(&files), Vec3::ZERO)], &[]);
        quest.until_logged(IN_A_ROOM);
        quest.until_playing();
        quest
    }

    /// Plays until Android's state passes a test.
    #[track_caller]
    pub fn until_android(&mut self, what: &str, done: impl Fn(&Status) -> bool) -> Status {
        eventually(what, || {
            self.frame();
            Some(self.runtime.status()).filter(&done)
        })
    }
}
