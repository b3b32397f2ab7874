//! The game with `--xr` on Monado, under the test layer and Khronos's validation layer.

use std::{
    fs::File,
    io::{BufRead, BufReader, Write},
    os::unix::net::{UnixListener, UnixStream},
    path::{Path, PathBuf},
    process::Command,
    sync::{Mutex, MutexGuard},
    time::Duration,
};

use glam::Affine3A;

use super::protocol::{self, Happening, Report, World};
use crate::support::{
    desktop::{Desktop, Running, eventually},
    *,
};

const VALIDATION: &str = "XR_APILAYER_LUNARG_core_validation";
const VALIDATION_MANIFESTS: &str = "/usr/share/openxr/1/api_layers/explicit.d";

/// Monado and the game, with a display for both.
pub struct Runtime {
    pub game: Running,
    _monado: Running,
    _desktop: Desktop,
    pub scratch: Scratch,
    _turn: MutexGuard<'static, ()>,
}

impl Runtime {
    pub fn start(scratch: Scratch, set_up: impl FnOnce(&mut Command)) -> Self {
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let turn = ONE_AT_A_TIME.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let desktop = Desktop::new(640, 400);
        let logged = |mut command: Command, name: &str| {
            let log = File::create(scratch.path(name)).unwrap();
            command
                .env("DISPLAY", &desktop.display)
                .env("XDG_RUNTIME_DIR", scratch.path(""))
                .stdout(log.try_clone().unwrap())
                .stderr(log);
            command
        };
        let mut monado = logged(Command::new("monado-service"), "monado.txt");
        monado.envs([
            ("XRT_NO_STDIN", "1"),
            ("SIMULATED_ENABLE", "1"),
            ("XRT_COMPOSITOR_FORCE_XCB", "1"),
            ("XRT_COMPOSITOR_COMPUTE", "0"),
            ("XRT_COMPOSITOR_SCALE_PERCENTAGE", "30"),
        ]);
        let monado = Running(monado.spawn().expect("Monado is installed, as scripts/test-xr does"));
        eventually("Monado", || scratch.path("monado_comp_ipc").exists().then_some(()));

        let mut game = logged(hearthling(), "game.txt");
        game.arg("--xr")
            .arg("--trace")
            .arg(scratch.path("trace.jsonl"))
            .arg("--save")
            .arg(scratch.path("save"));
        game.env("XR_ENABLE_API_LAYERS", VALIDATION)
            .env("XR_CORE_VALIDATION_EXPORT_TYPE", "text")
            .env("NO_COLOR", "1");
        set_up(&mut game);
        Self {
            game: Running(game.spawn().unwrap()),
            _monado: monado,
            _desktop: desktop,
            scratch,
            _turn: turn,
        }
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.scratch.path("game.txt")).unwrap()
    }

    pub fn trace(&self) -> Trace {
        Trace::read(&self.scratch.path("trace.jsonl"))
    }

    /// No complaint from the validation layer, the runtime or the game.
    pub fn assert_clean_log(&self) {
        let log = self.log();
        let complaints = ["VALID_ERROR", "VALID_WARNING", "XR_ERROR", " ERROR ", "panicked"];
        assert!(!complaints.iter().any(|complaint| log.contains(complaint)), "{log}");
    }
}

/// A scripted Quest. The game runs one frame for each call of `frame`.
pub struct Quest {
    pub runtime: Runtime,
    pub world: World,
    pub report: Report,
    /// Where the tracking origin first was in the room file, which is the game's own origin.
    pub origin: Affine3A,
    layer: BufReader<UnixStream>,
}

impl Quest {
    /// The player's head starts at the pose `head`, above the tracking origin.
    pub fn start(head: Affine3A, rooms: &[(&Path, Vec3)], first: &[Happening]) -> Self {
        let scratch = Scratch::new();
        let (socket, manifests, export) =
            (scratch.path("layer"), scratch.path("manifests"), scratch.path("room.json"));
        std::fs::create_dir(&manifests).unwrap();
        std::fs::write(manifests.join("quest.json"), include_str!("../../xr_layer/manifest.json"))
            .unwrap();
        let listener = UnixListener::bind(&socket).unwrap();
        listener.set_nonblocking(true).unwrap();
        let runtime = Runtime::start(scratch, |game| {
            game.arg("--export-room").arg(export).env(protocol::SOCKET_VARIABLE, socket);
            game.env(
                "LD_LIBRARY_PATH",
                Path::new(env!("CARGO_BIN_EXE_hearthling")).parent().unwrap(),
            );
            game.env(
                "XR_API_LAYER_PATH",
                format!("{}:{VALIDATION_MANIFESTS}", manifests.display()),
            );
            // The validation layer is below, as it cannot learn of handles that come from a query.
            game.env("XR_ENABLE_API_LAYERS", format!("XR_APILAYER_HEARTHLING_quest:{VALIDATION}"));
        });
        let (stream, _) = eventually("the first frame", || {
            runtime.assert_clean_log();
            listener.accept().ok()
        });
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();

        assert!(runtime.log().contains("Core Validation"), "the validation layer did not start");

        let (_, rotation, position) = head.to_scale_rotation_translation();
        let level = glam::Quat::from_rotation_y(rotation.to_euler(glam::EulerRot::YXZ).0);
        let origin = Affine3A::from_rotation_translation(level, position.with_y(0.0));
        let happenings = [&[Happening::Origin(origin), Self::rooms(rooms)], first].concat();
        let world = World { head, happenings, ..Default::default() };
        let mut quest = Self {
            runtime,
            world,
            report: Report::default(),
            origin,
            layer: BufReader::new(stream),
        };
        quest.listen();
        quest.until("focus", 10.0, |quest| quest.report.focused);
        quest
    }

    pub fn rooms(rooms: &[(&Path, Vec3)]) -> Happening {
        Happening::Rooms(
            rooms.iter().map(|&(path, offset)| (PathBuf::from(path), offset)).collect(),
        )
    }

    /// Sends the world, without waiting for the next frame.
    pub fn send(&mut self) {
        writeln!(self.layer.get_mut(), "{}", json!(self.world)).unwrap();
        self.world.happenings.clear();
    }

    fn listen(&mut self) {
        let mut line = String::new();
        self.layer.read_line(&mut line).unwrap();
        self.report = serde_json::from_str(&line)
            .unwrap_or_else(|_| panic!("the game stopped: {}", self.runtime.log()));
        assert!(self.report.faults.is_empty(), "{:?}", self.report.faults);
    }

    pub fn frame(&mut self) {
        self.send();
        self.listen();
    }

    pub fn happen(&mut self, happening: Happening) {
        self.world.happenings.push(happening);
        self.frame();
    }

    /// Runs for a time, calling `pose` before each frame with the share that has passed.
    pub fn animate(&mut self, seconds: f32, mut pose: impl FnMut(&mut World, f32)) {
        let frames = (seconds * protocol::FRAMES_PER_SECOND as f32).round();
        for frame in 1..=frames as u32 {
            pose(&mut self.world, frame as f32 / frames);
            self.frame();
        }
    }

    pub fn wait(&mut self, seconds: f32) {
        self.animate(seconds, |_, _| {});
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, seconds: f32, done: impl Fn(&Self) -> bool) {
        for _ in 0..(seconds * 8.0) as u32 {
            if done(self) {
                return;
            }
            self.wait(0.125);
        }
        panic!(
            "no {what} in {seconds} s: {:?}\n{}",
            self.trace().event_names(),
            self.runtime.log()
        );
    }

    #[track_caller]
    pub fn until_event(&mut self, event: &str, count: usize) {
        self.until(event, 25.0, |quest| quest.trace().all(event).len() >= count);
    }

    #[track_caller]
    pub fn until_logged(&mut self, text: &str) {
        self.until(text, 15.0, |quest| {
            quest.runtime.log().contains(text) && !quest.trace().is_empty()
        });
    }

    pub fn trace(&self) -> Trace {
        self.runtime.trace()
    }

    /// From a trace's frame to the room file's.
    pub fn in_room(&self, point: Vec3) -> Vec3 {
        self.origin.transform_point3(point)
    }
}

impl Drop for Quest {
    fn drop(&mut self) {
        if !std::thread::panicking() && self.runtime.game.0.try_wait().unwrap().is_none() {
            self.runtime.assert_clean_log();
        }
    }
}
