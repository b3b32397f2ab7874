//! `hearthling soak`: thousands of seeded throws, each judged, with a script for every failure.

mod judge;
mod rearranging;
mod report;
pub mod throws;

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering},
    },
};

use bevy::prelude::*;
use indicatif::ProgressBar;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
pub use report::Report;
use serde_json::{Value, json};

use self::{
    judge::{Judge, Verdict},
    rearranging::Rearrangement,
    throws::Throw,
};
use crate::{
    base::files::FileError,
    game::{GamePlugin, household::Stage, item_kinds::ItemKind},
    platform::{Failure, quest_hands::HandQuality},
    tools::{
        made_up::Design,
        replay::{Replay, Script},
    },
    world::{baked_home::BakedHome, home::Home, physique::Physique},
};

/// Each game lasts this many throws. More would make a failure's script tedious to watch.
const THROWS_PER_GAME: usize = 20;

pub struct Soak {
    /// Each home, with its file unless it is the built-in room.
    pub rooms: Vec<(Option<PathBuf>, Home)>,
    /// How many made-up homes to add.
    pub homes: usize,
    pub throws: usize,
    pub jobs: usize,
    pub seed: u64,
    pub hands: HandQuality,
    pub pets: u8,
    pub stage: Stage,
    /// What is thrown.
    pub toy: ItemKind,
    /// Whether each game's furniture differs from the scan, for depth to notice.
    pub is_rearranged: bool,
    pub failures: PathBuf,
}

struct Venue {
    name: String,
    file: Option<PathBuf>,
    /// A made-up home's file is written only when a throw in it fails.
    unwritten: Option<Value>,
    baked_home: BakedHome,
}

struct Game {
    venue: usize,
    seed: u64,
    throws: Vec<Throw>,
    /// The steps that come before the first throw.
    opening: Vec<Value>,
}

impl Soak {
    pub fn run(&self) -> Result<Report, Failure> {
        let venues = self.venues()?;
        let (games, next) = (self.plan(&venues)?, AtomicUsize::new(0));
        let (bar, results) = (ProgressBar::new(self.throws as u64), Mutex::new(Vec::new()));
        std::thread::scope(|scope| {
            for _ in 0..self.jobs.min(games.len()) {
                scope.spawn(|| {
                    while let Some(game) = games.get(next.fetch_add(1, Ordering::Relaxed)) {
                        let verdicts = self.play(game, &venues[game.venue]);
                        bar.inc(game.throws.len() as u64);
                        results
                            .lock()
                            .expect("no job panics while it holds this")
                            .push((game, verdicts));
                    }
                });
            }
        });
        bar.finish_and_clear();
        let mut results = results.into_inner().expect("no job panics while it holds this");
        results.sort_by_key(|(game, _)| game.seed);
        let mut report = Report::new(venues.into_iter().map(|venue| venue.name));
        for (game, verdicts) in results {
            verdicts?.into_iter().for_each(|verdict| report.add(game.venue, verdict));
        }
        Ok(report)
    }

    fn venues(&self) -> Result<Vec<Venue>, Failure> {
        let bake = |home: Home| BakedHome::bake(Arc::new(home), Physique::default());
        let mut venues = Vec::new();
        for (file, home) in &self.rooms {
            let stem = file.as_ref().and_then(|file| file.file_stem());
            let name = stem.map_or("built-in".into(), |stem| stem.to_string_lossy().into());
            venues.push(Venue {
                name,
                file: file.clone(),
                unwritten: None,
                baked_home: bake(home.clone())?,
            });
        }
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(1);
        for number in 0..self.homes {
            let (name, json) =
                (format!("home-{}", number + 1), Design::numbered(number).build(&mut rng));
            let file = self.failures.join(format!("{name}-of-seed-{}.json", self.seed));
            let home = Home::from_json(name.as_ref(), &json, Vec3::Y, &mut Vec::new())
                .map_err(Failure::Run)?;
            venues.push(Venue {
                name,
                file: Some(file),
                unwritten: Some(json),
                baked_home: bake(home)?,
            });
        }
        Ok(venues)
    }

    /// The throws are shared evenly among the homes.
    fn plan(&self, venues: &[Venue]) -> Result<Vec<Game>, Failure> {
        let (mut rng, mut games) = (ChaCha8Rng::seed_from_u64(self.seed), Vec::new());
        for (index, venue) in venues.iter().enumerate() {
            let count = (self.throws + venues.len() - 1 - index) / venues.len();
            let throws = Throw::at_random(&venue.baked_home, count, &mut rng);
            for throws in throws.chunks(THROWS_PER_GAME) {
                let seed = rng.random::<u32>().into();
                let (throws, opening) = if self.is_rearranged {
                    let Rearrangement { steps, truth } =
                        Rearrangement::at_random(&venue.baked_home, &mut rng)?;
                    (Throw::at_random(&truth, throws.len(), &mut rng), steps)
                } else {
                    (throws.to_vec(), Vec::new())
                };
                games.push(Game { venue: index, seed, throws, opening });
            }
        }
        Ok(games)
    }

    /// A throw that cannot be finished ends its game, and the rest go on in a new one.
    fn play(&self, game: &Game, venue: &Venue) -> Result<Vec<Verdict>, Failure> {
        let mut verdicts: Vec<Verdict> = Vec::new();
        while let Some(throws) = game.throws.get(verdicts.len()..).filter(|rest| !rest.is_empty()) {
            let steps = Throw::steps(throws, self.toy, &venue.baked_home);
            let script =
                Script::from_json(self.script(game, venue, &steps), Path::new(""), &mut Vec::new())
                    .map_err(Failure::Run)?;
            let mut setup =
                GamePlugin::new(Some(Home::clone(&venue.baked_home.given)), game.seed, default());
            setup.household.gather(self.pets.into());
            setup.household.set_stage(self.stage);
            setup.household.life.is_unlocked = script.unlocked;
            let owners =
                steps.iter().enumerate().flat_map(|(throw, steps)| vec![Some(throw); steps.len()]);
            let owners = game.opening.iter().map(|_| None).chain(owners);
            let judge = Judge::new(
                self.toy,
                throws.iter().map(|throw| throw.velocity).collect(),
                owners.collect(),
            );
            let mut replay = Replay::new(setup, default(), |app| judge.add_to(app))?;
            let stopped = replay.play_script(script, self.hands).err();
            let judge = replay.app.world_mut().remove_resource::<Judge>().expect("it was added");
            for (index, mut verdict) in judge.close(stopped).into_iter().enumerate() {
                if let Some((_, cause)) = &mut verdict.fault {
                    let path = self.failures.join(format!(
                        "{}-{}-{}.json",
                        venue.name,
                        game.seed,
                        verdicts.len()
                    ));
                    save(&self.script(game, venue, &steps[..=index]), &path)?;
                    if let Some((json, file)) = venue.unwritten.as_ref().zip(venue.file.as_ref()) {
                        save(json, file)?;
                    }
                    *cause = format!("{}: {cause}", path.display());
                }
                verdicts.push(verdict);
            }
        }
        Ok(verdicts)
    }

    fn script(&self, game: &Game, venue: &Venue, steps: &[Vec<Value>]) -> Value {
        let room = venue.file.as_ref().and_then(|file| std::path::absolute(file).ok());
        let room = room.map(|file| file.to_string_lossy().into_owned());
        json!({"room": room, "seed": game.seed, "hands": self.hands, "pets": self.pets,
               "stage": self.stage, "unlocked": self.toy != ItemKind::Ball, "steps": ([game.opening.clone(), steps.concat()].concat())})
    }
}

fn save(json: &Value, path: &Path) -> Result<(), FileError> {
    let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    folder
        .and_then(|()| std::fs::write(path, format!("{json}\n")))
        .map_err(|error| FileError::unwritable(path, error))
}
