//! Writes the cut speech model to the file that is named, and fetches the model first if need be.

#[path = "../../src/speech/model_folder.rs"]
mod model_folder;
#[allow(dead_code, reason = "only the game reads the weights")]
#[path = "../../src/speech/weights.rs"]
mod weights;

use std::{error::Error, ops::ControlFlow, process::ExitCode};

fn main() -> ExitCode {
    write()
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn write() -> Result<(), Box<dyn Error>> {
    let file = std::env::args_os().nth(1).ok_or("usage: speech_model FILE")?;
    let cut = model_folder::load(&mut |percent| {
        if percent.is_multiple_of(25) {
            eprintln!("Fetching the speech model: {percent}%");
        }
        ControlFlow::Continue(())
    })?;
    Ok(std::fs::write(file, cut)?)
}
