//! A scripted Quest: the test's end of the test layer. `android/run` shares this, with a `Runtime`
//! of its own.

use std::{
    io::{BufRead, BufReader, Write},
    os::unix::net::{UnixListener, UnixStream},
    path::{Path, PathBuf},
};

use glam::Affine3A;

use super::{
    player::IN_A_ROOM,
    protocol::{self, Happening, Report, World},
    runtime::Runtime,
};
use crate::support::*;

/// As on a real one, the first query after each gain of focus comes back empty.
const USUAL_RELOCALISING_S: f32 = 0.4;

/// The test layer's manifest and socket.
pub struct TestLayer {
    pub manifests: PathBuf,
    socket: PathBuf,
    listener: UnixListener,
}

impl TestLayer {
    pub const NAME: &str = "XR_APILAYER_HEARTHLING_quest";
    pub const DEPTH: &str = "XR_META_environment_depth";

    /// It offers all its extensions but these.
    pub fn new(scratch: &Scratch, lacking: &[&str]) -> Self {
        let (socket, manifests) = (scratch.path("layer"), scratch.path("manifests"));
        let mut manifest: Value =
            serde_json::from_str(include_str!("../../xr_layer/manifest.json")).unwrap();
        let extensions = manifest["api_layer"]["instance_extensions"].as_array_mut().unwrap();
        extensions.retain(|extension| lacking.iter().all(|name| extension["name"] != *name));
        std::fs::create_dir(&manifests).unwrap();
        std::fs::write(manifests.join("quest.json"), manifest.to_string()).unwrap();
        let listener = UnixListener::bind(&socket).unwrap();
        listener.set_nonblocking(true).unwrap();
        Self { manifests, socket, listener }
    }

    /// With an empty world, for a game that is expected to end by itself.
    pub fn answer_every_frame(&self) {
        let listener = self.listener.try_clone().unwrap();
        listener.set_nonblocking(false).unwrap();
        std::thread::spawn(move || repeat(listener.accept().unwrap().0, &World::default()));
    }

    /// For the game's environment.
    pub fn variables(&self) -> [(&str, &Path); 3] {
        [
            (protocol::SOCKET_VARIABLE, &self.socket),
            ("XR_API_LAYER_PATH", &self.manifests),
            ("XR_ENABLE_API_LAYERS", Self::NAME.as_ref()),
        ]
    }
}

/// Answers every report with this world, until the game ends.
fn repeat(mut layer: UnixStream, world: &World) {
    let reports = BufReader::new(layer.try_clone().unwrap()).lines();
    let _ = reports.map_while(Result::ok).try_for_each(|_| writeln!(layer, "{}", json!(world)));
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
    /// Plays until the game has the focus. The head starts above the tracking origin.
    pub fn connect(
        runtime: Runtime,
        layer: &TestLayer,
        head: Affine3A,
        rooms: &[(&Path, Vec3)],
        first: &[Happening],
    ) -> Self {
        let (stream, _) = eventually("the first frame", || {
            runtime.assert_clean_log();
            layer.listener.accept().ok()
        });
        stream.set_read_timeout(Some(PATIENCE)).unwrap();

        let (_, rotation, position) = head.to_scale_rotation_translation();
        let level = glam::Quat::from_rotation_y(rotation.to_euler(glam::EulerRot::YXZ).0);
        let origin = Affine3A::from_rotation_translation(level, position.with_y(0.0));
        let relocalising = Happening::Relocalising(USUAL_RELOCALISING_S);
        let happenings =
            [&[Happening::Origin(origin), Self::rooms(rooms), relocalising], first].concat();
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

    fn send(&mut self) {
        writeln!(self.layer.get_mut(), "{}", json!(self.world)).unwrap();
        self.world.happenings.clear();
    }

    fn listen(&mut self) {
        let mut line = String::new();
        let _ = self.layer.read_line(&mut line);
        self.report = serde_json::from_str(&line).unwrap_or_else(|_| {
            panic!("the game stopped calling the runtime: {}", self.runtime.log())
        });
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
        self.until(text, 20.0, |quest| quest.runtime.log().contains(text));
    }

    /// Plays until the dragon and the items have settled in.
    pub fn until_playing(&mut self) {
        self.until("play", 20.0, |quest| !quest.trace().is_empty());
        self.wait(0.5);
    }

    /// Sends the world, and from then on answers every frame at once with the same.
    pub fn let_go(&mut self) {
        self.send();
        let (layer, world) = (self.layer.get_ref().try_clone().unwrap(), self.world.clone());
        std::thread::spawn(move || repeat(layer, &world));
    }

    /// It never went back to a plain floor, or read the room again.
    #[track_caller]
    pub fn assert_kept_its_room(&self) {
        let log = self.runtime.log();
        let (_, since) = log.split_once(IN_A_ROOM).unwrap();
        assert!(!since.contains("playing "), "{log}");
    }

    /// Returns once the game has ended its session.
    pub fn sleep(&mut self) {
        self.happen(Happening::Sleep);
        self.until("xrEndSession", 1.0, |quest| quest.report.asleep);
    }

    pub fn wake(&mut self) {
        self.happen(Happening::Wake);
        self.until("focus", 1.0, |quest| quest.report.focused);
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
