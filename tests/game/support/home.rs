//! A player's own files: a save that lasts from one game to the next, and a tuning.

use super::*;

pub struct Home {
    pub scratch: Scratch,
}

impl Home {
    pub fn new() -> Self {
        Self::tuned("")
    }

    pub fn tuned(tuning: &str) -> Self {
        let scratch = Scratch::new();
        scratch.write("tuning.toml", tuning);
        Self { scratch }
    }

    /// With the save that is kept from the first format.
    pub fn lived_in() -> Self {
        let home = Self::new();
        home.keep(include_str!("../../saves/1.json"));
        home
    }

    /// Makes this the save.
    pub fn keep(&self, save: impl ToString) {
        std::fs::create_dir_all(self.scratch.path("save")).unwrap();
        std::fs::write(self.file("save.json"), save.to_string()).unwrap();
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.scratch.path("save").join(name)
    }

    pub fn saved(&self) -> Value {
        serde_json::from_slice(&std::fs::read(self.file("save.json")).unwrap()).unwrap()
    }

    /// A number about the first dragon, such as "bond" or "tricks/sit".
    pub fn dragons(&self, key: &str) -> f32 {
        self.saved().pointer(&format!("/dragons/0/{key}")).unwrap().as_f64().unwrap() as f32
    }

    pub fn play(&self, room: &Room, steps: &[Value], options: &[&str]) -> Trace {
        let own = self.options();
        room.play_with(
            json!({ "steps": steps }),
            &[&own.each_ref().map(String::as_str), options].concat(),
        )
    }

    /// In the built-in room, for a test of what it prints.
    pub fn replay(&self, steps: &[Value]) -> Command {
        let (scratch, mut command) = (&self.scratch, hearthling());
        let script = json!({ "steps": steps }).to_string();
        // A game that is still running may be reading another.
        command
            .arg("replay")
            .arg(scratch.write(&format!("script {}.json", script.len()), script))
            .args(self.options());
        command
    }

    fn options(&self) -> [String; 2] {
        [("save", "save"), ("tuning", "tuning.toml")]
            .map(|(flag, name)| format!("--{flag}={}", self.scratch.path(name).display()))
    }
}
