//! `hearthling soak`: thousands of seeded throws, each judged, with a script for every failure.

mod judge;
mod rearranging;
mod report;
pub mod throws;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use bevy::prelude::*;
use clap::{Args, value_parser};
use indicatif::ProgressBar;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
pub use report::Report;
use serde_json::{Value, json};

use self::{
    judge::{Judge, ThrowVerdict},
    rearranging::Rearrangement,
    throws::Throw,
};
use crate::{
    base::files::FileError,
    game::{
        GamePlugin,
        household::{MOST_DRAGONS, Stage},
        item_kinds::ItemKind,
    },
    platform::{Failure, quest_hands::HandQuality},
    tools::{
        made_up::Design,
        replay::{Replay, Script},
    },
    world::{baked_home::BakedHome, home::Home, physique::Physique},
};

/// Each game lasts this many throws. More would make a failure's script tedious to watch.
const THROWS_PER_GAME: usize = 20;

// The comments on the fields are the text of `--help`.
#[derive(Args)]
pub struct Soak {
    /// A Quest room scan, or `built-in`; may be repeated [default: the built-in living room]
    #[arg(long, value_name = "FILE")]
    room: Vec<PathBuf>,
    /// Add this many made-up homes of two to six rooms
    #[arg(long, value_name = "N", default_value_t = 0)]
    homes: u8,
    /// Shared among the rooms and the homes
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..=1_000_000))]
    throws: u32,
    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// Seeds the throws
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How well the hands are tracked
    #[arg(long, value_name = "KIND", default_value = "ideal")]
    hands: HandQuality,
    /// How many dragons race for the ball
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=MOST_DRAGONS as i64))]
    pets: u8,
    /// The dragons' stage of life, and so their size
    #[arg(long, value_name = "STAGE", default_value = "youngster")]
    stage: Stage,
    /// Throw the disc instead of the ball
    #[arg(long)]
    disc: bool,
    /// Add, move and remove furniture after the scan, for live depth to notice
    #[arg(long)]
    rearranged: bool,
    /// Where to write a script for each throw that fails
    #[arg(long, value_name = "DIR", default_value = "soak-failures")]
    failures: PathBuf,
}

struct SoakHome {
    name: String,
    file: Option<PathBuf>,
    /// A made-up home's file is written only when a throw in it fails.
    unwritten: Option<Value>,
    baked_home: BakedHome,
}

struct SoakGame {
    home: usize,
    seed: u64,
    throws: Vec<Throw>,
    /// The steps that come before the first throw.
    opening: Vec<Value>,
}

impl Soak {
    pub fn run(&self) -> Result<Report, Failure> {
        let homes = self.homes()?;
        let games = self.plan(&homes)?;
        let (bar, queue) = (ProgressBar::new(self.throws.into()), Mutex::new(games.iter()));
        let next = || queue.lock().expect("no job panics while it holds this").next();
        let play = |game: &SoakGame| {
            let verdicts = self.play(game, &homes[game.home]);
            bar.inc(game.throws.len() as u64);
            (game.seed, game.home, verdicts)
        };
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let mut results: Vec<_> = std::thread::scope(|scope| {
            let job = || std::iter::from_fn(next).map(play).collect::<Vec<_>>();
            let jobs: Vec<_> =
                (0..self.jobs.map_or(cores, usize::from)).map(|_| scope.spawn(job)).collect();
            jobs.into_iter().flat_map(|job| job.join().expect("no job panics")).collect()
        });
        bar.finish_and_clear();
        results.sort_by_key(|&(seed, ..)| seed);
        let mut report = Report::new(homes.into_iter().map(|home| home.name));
        for (_, home, verdicts) in results {
            verdicts?.into_iter().for_each(|verdict| report.add(home, verdict));
        }
        Ok(report)
    }

    fn toy(&self) -> ItemKind {
        if self.disc { ItemKind::Disc } else { ItemKind::Ball }
    }

    fn homes(&self) -> Result<Vec<SoakHome>, Failure> {
        let bake = |home: Home| BakedHome::bake(Arc::new(home), Physique::default());
        let mut homes = Vec::new();
        let is_built_in = |file: &PathBuf| file.as_os_str() == "built-in" && !file.exists();
        let files =
            self.room.iter().map(|file| Some(file.clone()).filter(|file| !is_built_in(file)));
        let by_default = (self.room.is_empty() && self.homes == 0).then_some(None);
        for file in files.chain(by_default) {
            let baked_home = bake(Home::load_or_built_in(file.as_deref())?)?;
            let stem = file.as_ref().and_then(|file| file.file_stem());
            let name = stem.map_or("built-in".into(), |stem| stem.to_string_lossy().into());
            homes.push(SoakHome { name, file, unwritten: None, baked_home });
        }
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(1);
        for number in 0..usize::from(self.homes) {
            let (name, json) =
                (format!("home-{}", number + 1), Design::numbered(number).build(&mut rng));
            let file = self.failures.join(format!("{name}-of-seed-{}.json", self.seed));
            let home = Home::from_json(name.as_ref(), &json, Vec3::Y, &mut Vec::new())
                .map_err(Failure::Run)?;
            let baked_home = bake(home)?;
            homes.push(SoakHome { name, file: Some(file), unwritten: Some(json), baked_home });
        }
        Ok(homes)
    }

    /// The throws are shared evenly among the homes.
    fn plan(&self, homes: &[SoakHome]) -> Result<Vec<SoakGame>, Failure> {
        let (mut rng, mut games) = (ChaCha8Rng::seed_from_u64(self.seed), Vec::new());
        for (index, home) in homes.iter().enumerate() {
            let count = (self.throws as usize + homes.len() - 1 - index) / homes.len();
            let throws = Throw::at_random(&home.baked_home, count, &mut rng);
            for throws in throws.chunks(THROWS_PER_GAME) {
                let seed = rng.random::<u32>().into();
                let (throws, opening) = if self.rearranged {
                    let Rearrangement { steps, truth } =
                        Rearrangement::at_random(&home.baked_home, &mut rng)?;
                    (Throw::at_random(&truth, throws.len(), &mut rng), steps)
                } else {
                    (throws.to_vec(), Vec::new())
                };
                games.push(SoakGame { home: index, seed, throws, opening });
            }
        }
        Ok(games)
    }

    /// A throw that cannot be finished ends its game, and the rest go on in a new one.
    fn play(&self, game: &SoakGame, home: &SoakHome) -> Result<Vec<ThrowVerdict>, Failure> {
        let mut verdicts: Vec<ThrowVerdict> = Vec::new();
        while let Some(throws) = game.throws.get(verdicts.len()..).filter(|rest| !rest.is_empty()) {
            let steps = Throw::steps(throws, self.toy(), &home.baked_home);
            let script =
                Script::from_json(self.script(game, home, &steps), Path::new(""), &mut Vec::new())
                    .map_err(Failure::Run)?;
            let mut setup =
                GamePlugin::new(Some(Home::clone(&home.baked_home.given)), game.seed, default());
            setup.household.gather(self.pets.into());
            setup.household.set_stage(self.stage);
            setup.household.life.is_unlocked = script.unlocked;
            let owners =
                steps.iter().enumerate().flat_map(|(throw, steps)| vec![Some(throw); steps.len()]);
            let owners = game.opening.iter().map(|_| None).chain(owners);
            let velocities = throws.iter().map(|throw| throw.velocity).collect();
            let judge = Judge::new(self.toy(), velocities, owners.collect());
            let mut replay = Replay::new(setup, default(), |app| judge.add_to(app))?;
            let stopped = replay.play_script(script, self.hands).err();
            let judge = replay.app.world_mut().remove_resource::<Judge>().expect("it was added");
            for (index, mut verdict) in judge.close(stopped).into_iter().enumerate() {
                if let Some((_, cause)) = &mut verdict.fault {
                    let name = format!("{}-{}-{}.json", home.name, game.seed, verdicts.len());
                    let path = self.failures.join(name);
                    save(&self.script(game, home, &steps[..=index]), &path)?;
                    if let Some((json, file)) = home.unwritten.as_ref().zip(home.file.as_ref()) {
                        save(json, file)?;
                    }
                    *cause = format!("{}: {cause}", path.display());
                }
                verdicts.push(verdict);
            }
        }
        Ok(verdicts)
    }

    fn script(&self, game: &SoakGame, home: &SoakHome, steps: &[Vec<Value>]) -> Value {
        let room = home.file.as_ref().and_then(|file| std::path::absolute(file).ok());
        let room = room.map(|file| file.to_string_lossy().into_owned());
        json!({"room": room, "seed": game.seed, "hands": self.hands, "pets": self.pets,
               "stage": self.stage, "unlocked": self.disc, "steps": ([game.opening.clone(), steps.concat()].concat())})
    }
}

fn save(json: &Value, path: &Path) -> Result<(), FileError> {
    let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    folder
        .and_then(|()| std::fs::write(path, format!("{json}\n")))
        .map_err(|error| FileError::unwritable(path, error))
}
