//! Runs the command line, and gives the exit status of each outcome.

mod arguments;
mod overwriting;
mod replay;
mod setup;

use std::{io::Write, path::PathBuf, process::ExitCode};

use clap::Parser;

use self::{
    arguments::{Cli, Command},
    overwriting::refuse_to_overwrite,
    setup::{data_folder, save_on_shutdown},
};
use crate::{
    base::files,
    game::GamePlugin,
    platform::{Failure, Records, clock::WallClock, simulator},
    tools::{bench, model_sheets, replay::Pictures, room_plan},
    view::model::DragonModel,
    world::{baked_home::BakedHome, home::Home, physique::Physique},
};

/// Runs the command in this process's arguments.
///
/// The status is 0 for success, 1 when a replay step or a soak fails or the game cannot start, and
/// 2 for bad input. The cause goes to standard error.
pub fn run() -> ExitCode {
    let Err(failure) = execute(Cli::parse()) else {
        return ExitCode::SUCCESS;
    };
    files::complain(&failure);
    match failure {
        Failure::File(_) => ExitCode::from(2),
        Failure::Run(_) => ExitCode::FAILURE,
    }
}

fn execute(cli: Cli) -> Result<(), Failure> {
    match cli.command {
        None => {
            let mut game = cli.game.load_for_play(cli.xr)?;
            let records =
                cli.game.open_records(&[], cli.export_room.as_deref(), &mut game, data_folder())?;
            game.household.settings.volume_for_now = cli.volume.map(f32::from);
            save_on_shutdown();
            if cli.xr {
                run_xr(game, records, cli.game.clock(), cli.export_room)
            } else {
                let options = simulator::Options {
                    size: cli.size.into(),
                    clock: cli.game.clock(),
                    photos: cli.game.save_folder().unwrap_or_default().join("photos"),
                    tuning_file: cli.game.tuning,
                    hands: cli.game.hands.unwrap_or_default(),
                };
                simulator::run(game, options, records)
            }
        }
        Some(Command::Replay { script, frames, frames_every, follow, poses, game }) => {
            let pictures = frames.map(|folder| Pictures { folder, every: frames_every, follow });
            replay::run(&script, game, pictures, poses)
        }
        Some(Command::Soak(soak)) => {
            let report = soak.run()?;
            print_summary(&report)?;
            let failures = report.failures();
            failures
                .is_empty()
                .then_some(())
                .ok_or(Failure::Run(format!("the soak failed:\n{}", failures.join("\n"))))
        }
        Some(Command::Bench { room, only, bake_once }) => {
            let room = room.as_deref();
            if bake_once { bench::bake_once(room) } else { bench::run(room, &only) }
        }
        Some(Command::Room { file, png }) => {
            let home = Home::load_or_built_in(file.as_deref())?;
            let baked_home = BakedHome::bake(home.into(), Physique::default())?;
            if let Some(png) = png {
                refuse_to_overwrite(&png, file.as_deref())?;
                room_plan::save_plan(&baked_home, &png)?;
            }
            print_summary(room_plan::summary(&baked_home))
        }
        Some(Command::Model { file, clips, portraits, stages }) => {
            let model =
                file.as_deref().map_or_else(|| Ok(DragonModel::default()), DragonModel::load)?;
            let savers =
                [model_sheets::save_clips, model_sheets::save_portraits, model_sheets::save_stages];
            for (png, save) in [clips, portraits, stages].into_iter().zip(savers) {
                if let Some(png) = png {
                    refuse_to_overwrite(&png, file.as_deref())?;
                    save(&model, &png)?;
                }
            }
            print_summary(model_sheets::summary(&model))
        }
    }
}

fn print_summary(summary: impl std::fmt::Display) -> Result<(), Failure> {
    writeln!(std::io::stdout(), "{summary}")
        .map_err(|error| Failure::Run(format!("cannot print the summary: {error}")))
}

#[cfg(any(not(windows), feature = "windows-xr"))]
fn run_xr(
    game: GamePlugin,
    records: Records,
    clock: WallClock,
    export: Option<PathBuf>,
) -> Result<(), Failure> {
    use crate::platform::{microphone, speakers, xr};
    xr::run(game, records, export, |app| {
        clock.add_to(app.add_plugins((speakers::plugin, microphone::plugin)))
    })
}

#[cfg(all(windows, not(feature = "windows-xr")))]
fn run_xr(_: GamePlugin, _: Records, _: WallClock, _: Option<PathBuf>) -> Result<(), Failure> {
    Err(Failure::Run("for --xr, install CMake and build with --features windows-xr".into()))
}
