//! A room to play in, with its geometry read independently of the game.

use std::sync::{Arc, OnceLock};

use bevy_rapier3d::prelude::Collider;
use glam::Quat;

use super::*;

#[derive(Clone)]
pub struct Room {
    pub file: Option<PathBuf>,
    pub summary: Value,
    /// Part of each warning that the game may give about it.
    warnings: Vec<&'static str>,
    far: Option<Vec3>,
    survey: Arc<Survey>,
}

/// What takes time to find out. Each part waits for the first test that asks for it.
#[derive(Default)]
struct Survey {
    scan: OnceLock<Collider>,
    start_and_near: OnceLock<[Vec3; 2]>,
}

impl Room {
    pub fn built_in() -> Self {
        static ROOM: OnceLock<Room> = OnceLock::new();
        ROOM.get_or_init(|| Self::read(None, &[]).with_far(vec3(1.499, 0.06, -1.189))).clone()
    }

    pub fn open(file: PathBuf) -> Self {
        Self::read(Some(file), &[])
    }

    /// A faulty scan, of which the game must give just these warnings.
    pub fn open_warned(file: PathBuf, warnings: &[&'static str]) -> Self {
        Self::read(Some(file), warnings)
    }

    /// For a warning that only playing in it brings.
    pub fn allowing(mut self, warning: &'static str) -> Self {
        self.warnings.push(warning);
        self
    }

    fn read(file: Option<PathBuf>, warnings: &[&'static str]) -> Self {
        let output = hearthling().arg("room").args(&file).output().unwrap();
        assert!(output.status.success(), "{}", stderr(&output));
        let told = stderr(&output);
        assert!(
            told.lines().count() == warnings.len()
                && warnings.iter().all(|part| told.contains(part)),
            "{told}"
        );
        let summary = serde_json::from_slice(&output.stdout).unwrap();
        Self { file, summary, warnings: warnings.into(), far: None, survey: Arc::default() }
    }

    /// The triangles of the mesh that the game plays on. The built-in room has no file to read.
    pub fn scan(&self) -> Option<&Collider> {
        let file = self.file.as_deref().filter(|_| self.summary["mesh_triangles"] != 0)?;
        Some(self.survey.scan.get_or_init(|| scan::read(file)))
    }

    pub fn figure(&self, pointer: &str) -> f32 {
        self.summary.pointer(&format!("/{pointer}")).unwrap().as_f64().unwrap() as f32
    }

    /// Where the player starts, on the floor.
    pub fn start(&self) -> Vec3 {
        self.start_and_near()[0]
    }

    /// Just above open floor, by the start.
    pub fn near(&self) -> Vec3 {
        self.start_and_near()[1]
    }

    fn start_and_near(&self) -> [Vec3; 2] {
        *self.survey.start_and_near.get_or_init(|| {
            let first = &self.play(&[])[0];
            [first.head - Vec3::Y * 1.6, first.ball().pos + Vec3::Y * 0.02]
        })
    }

    /// A fixed place just above open floor, far from both the start and [`Self::near`].
    pub fn far(&self) -> Vec3 {
        self.far.expect("a made-up room has a far place only by `with_far`")
    }

    pub fn with_far(self, far: Vec3) -> Self {
        Self { far: Some(far), ..self }
    }

    /// Plays the steps, which must succeed and break none of the game's standing rules.
    pub fn play(&self, steps: &[Value]) -> Trace {
        self.play_with(json!({ "steps": steps }), &[])
    }

    pub fn play_with(&self, script: Value, options: &[&str]) -> Trace {
        let trace = self.replay(script, options);
        invariants::check(self, &trace);
        trace
    }

    pub fn play_tuned(&self, steps: &[Value], tuning: &str) -> Trace {
        let scratch = Scratch::new();
        let file = scratch.write("tuning.toml", tuning);
        self.play_with(json!({ "steps": steps }), &["--tuning", file.to_str().unwrap()])
    }

    /// For a script that cuts the dragon off from the player.
    pub fn play_relocating(&self, script: Value, options: &[&str]) -> Trace {
        let trace = self.replay(script, options);
        invariants::check_relocating(self, &trace);
        trace
    }

    /// For a script in which the room changes, so that the rules about its furniture do not hold.
    pub fn play_changing(&self, script: Value, options: &[&str]) -> Trace {
        let trace = self.replay(script, options);
        invariants::check_changing(&trace);
        trace
    }

    fn replay(&self, script: Value, options: &[&str]) -> Trace {
        let scratch = Scratch::new();
        let mut command = hearthling();
        command.arg("replay").arg(scratch.write("script.json", script.to_string()));
        command.arg("--trace").arg(scratch.path("trace.jsonl")).args(options);
        if let Some(file) = &self.file {
            command.arg("--room").arg(file);
        }
        let output = command.output().unwrap();
        assert!(
            output.status.success()
                && stderr(&output)
                    .lines()
                    .all(|line| self.warnings.iter().any(|part| line.contains(part))),
            "{}",
            stderr(&output)
        );
        Trace::read(&scratch.path("trace.jsonl"))
    }

    /// Plays until the dragon has begun to eat, and then these steps, from step 3.
    pub fn play_during_meal(&self, steps: &[Value]) -> Trace {
        self.play(&[&[grab("food"), drop_at(self.far()), until_state("Eating")], steps].concat())
    }

    pub fn volumes(&self, label: &str) -> Vec<Volume> {
        self.all_volumes().into_iter().filter(|volume| volume.label == label).collect()
    }

    pub fn all_volumes(&self) -> Vec<Volume> {
        serde_json::from_value(self.summary["volumes"].clone()).unwrap()
    }
}

#[derive(Debug, serde::Deserialize)]
pub struct Volume {
    pub label: String,
    pub centre: Vec3,
    pub size: Vec3,
    pub yaw_degrees: f32,
}

impl Volume {
    pub fn top(&self) -> Vec3 {
        self.centre + Vec3::Y * self.size.y / 2.0
    }

    /// The point of its top at these shares of the way from its middle to its sides.
    pub fn on_top(&self, shares: Vec2) -> Vec3 {
        let offset = vec3(shares.x, 1.0, shares.y) * self.size / 2.0;
        self.centre + Quat::from_rotation_y(self.yaw_degrees.to_radians()) * offset
    }

    /// Negative inside.
    pub fn distance(&self, point: Vec3) -> f32 {
        let local = Quat::from_rotation_y(-self.yaw_degrees.to_radians()) * (point - self.centre);
        let outside = local.abs() - self.size / 2.0;
        outside.max(Vec3::ZERO).length() + outside.max_element().min(0.0)
    }
}
