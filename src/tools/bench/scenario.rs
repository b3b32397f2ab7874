//! The room, the games and the scripts that the benchmarks share.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::*;
use rand::{SeedableRng, rngs::ChaCha8Rng};
use serde_json::{Value, json};
use strum::VariantArray;

use super::cannot_run;
use crate::{
    base::files,
    game::{
        GamePlugin,
        household::{Gift, MOST_DRAGONS, Stage},
        item_kinds::ItemKind,
    },
    platform::{Failure, Records},
    storage::recording::Recorder,
    tools::{made_up::Design, replay::Script, soak::throws::Throw},
    view,
    world::{baked_home::BakedHome, home::Home},
};

pub struct Scenario {
    pub file: Option<PathBuf>,
    pub home: Arc<Home>,
    pub baked_home: BakedHome,
    /// For files that last only as long as the benchmark.
    pub scratch: PathBuf,
}

impl Scenario {
    pub fn new(file: Option<&Path>) -> Result<Self, Failure> {
        let scratch = std::env::temp_dir().join(format!("hearthling-bench-{}", std::process::id()));
        Self::within(file, scratch)
    }

    /// A scenario in a made-up home.
    pub fn made_up(&self, name: &str, json: &Value) -> Result<Self, Failure> {
        let file = self.scratch.join(name).with_extension("json");
        files::write_atomically(&file, json.to_string())?;
        Self::within(Some(&file), self.scratch.join(name))
    }

    /// Two storeys, with about 14,000 triangles in each room.
    pub fn six_rooms(&self) -> Result<Self, Failure> {
        let design = Design { rooms: 6, has_upstairs: true, mesh_m: Some(0.11) };
        self.made_up("six-rooms", &design.build(&mut ChaCha8Rng::seed_from_u64(0)))
    }

    fn within(file: Option<&Path>, scratch: PathBuf) -> Result<Self, Failure> {
        let home = Arc::new(Home::load_or_built_in(file)?);
        let baked_home = BakedHome::bake(Arc::clone(&home), default())?;
        std::fs::create_dir(&scratch).map_err(cannot_run)?;
        Ok(Self { file: file.map(Path::to_owned), home, baked_home, scratch })
    }

    pub fn game(&self, dragons: usize) -> GamePlugin {
        let mut game = GamePlugin::new(Some((*self.home).clone()), 0, default());
        game.household.gather(dragons);
        game
    }

    /// Four grown dragons in hats, with every gift found and a hoard of a thousand.
    pub fn fullest_game(&self) -> GamePlugin {
        let mut game = self.game(MOST_DRAGONS);
        let household = &mut game.household;
        household.set_stage(Stage::Grown);
        household.life.gifts.extend(Gift::VARIANTS);
        (household.life.finds, household.life.sets_shown, household.life.built) = (1000, 250, 250);
        (0..MOST_DRAGONS).for_each(|id| household.change_hat(id));
        game
    }

    /// Every toy in turn, for the fullest game.
    pub fn games(&self) -> Vec<Value> {
        let home = json!({"do": "walk", "to": self.baked_home.start().xz()});
        let fetched = json!({"do": "wait_for", "events": ["delivered", "respawned", "stowed"], "timeout": 40});
        vec![
            json!({"do": "grab", "target": "disc"}),
            home.clone(),
            json!({"do": "throw", "velocity": [1, 1, -2.5]}),
            fetched.clone(),
            json!({"do": "grab", "target": "rope"}),
            home.clone(),
            json!({"do": "tug", "seconds": 5}),
            fetched,
            json!({"do": "blow_bubbles", "seconds": 6}),
            json!({"do": "wait", "seconds": 6}),
            home,
            json!({"do": "hide_and_seek"}),
        ]
    }

    /// A player may have recording on, so that is part of the cost.
    pub fn records(&self) -> Result<Records, Failure> {
        Ok(Records {
            recorder: Some(Recorder::create(&self.scratch.join("recording.jsonl"), 0)?),
            ..default()
        })
    }

    /// The soak's throws.
    pub fn fetches(&self, count: usize, seed: u64) -> Vec<Value> {
        let throws =
            Throw::at_random(&self.baked_home, count, &mut ChaCha8Rng::seed_from_u64(seed));
        Throw::steps(&throws, ItemKind::Ball, &self.baked_home).concat()
    }

    /// Everything that makes or shows something, for four dragons, in about a minute.
    pub fn tour(&self, seed: u64) -> Vec<Value> {
        let start = self.baked_home.start().xz();
        let rest = [
            json!({"do": "walk", "to": start}),
            json!({"do": "menu", "press": ["next_dragon", "colour", "send_home", "invite", "close"]}),
            json!({"do": "sign", "trick": "fire"}),
            json!({"do": "grab", "target": "food"}),
            json!({"do": "walk", "to": start}),
            json!({"do": "wait", "seconds": 6}),
            json!({"do": "throw", "velocity": [0, 1, 0.5]}),
            json!({"do": "wait_for", "events": ["ate", "respawned"], "timeout": 40}),
            json!({"do": "stroke", "seconds": 2}),
            json!({"do": "walk", "to": start}),
            json!({"do": "wait", "seconds": 8}),
        ];
        self.fetches(1, seed).into_iter().chain(rest).collect()
    }
}

impl Drop for Scenario {
    fn drop(&mut self) {
        let _ = std::fs::remove_dir_all(&self.scratch);
    }
}

pub fn script(steps: Vec<Value>) -> Result<Script, Failure> {
    Script::from_json(json!({"steps": steps}), Path::new(""), &mut Vec::new()).map_err(Failure::Run)
}

/// Without the renderer, but with the animation.
pub fn headless_app() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, view::animation::plugin));
    app
}
