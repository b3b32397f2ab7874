//! `hearthling soak`, in short. The full one is in the manual.

use crate::support::{classic_room::ClassicRoom, *};

fn soak(room: &Room, scratch: &Scratch, options: &[&str]) -> (Option<i32>, String, String) {
    let mut command = hearthling();
    command.arg("soak").args(options).arg("--failures").arg(scratch.path("failures"));
    let output = command
        .args(room.file.iter().flat_map(|file| ["--room".as_ref(), file.as_os_str()]))
        .output()
        .unwrap();
    (output.status.code(), String::from_utf8(output.stdout.clone()).unwrap(), stderr(&output))
}

/// One column of the line for all rooms.
fn total(summary: &str, column: usize) -> &str {
    let line = summary.lines().find(|line| line.starts_with("all")).unwrap();
    line.split_whitespace().nth(column).unwrap()
}

fn fetched_percent(summary: &str) -> f32 {
    total(summary, 2).trim_end_matches('%').parse().unwrap()
}

fn a_short_soak_passes(room: &Room) {
    let scratch = Scratch::new();
    let (status, summary, errors) = soak(room, &scratch, &["--throws=20", "--hands=quest"]);
    assert_eq!(status, Some(0), "{summary}{errors}");
    assert_eq!(total(&summary, 1), "20");
    assert_within("the share fetched", fetched_percent(&summary), 85.0..=100.0);
    assert!(!scratch.path("failures").exists());
}

#[test]
fn its_summary_does_not_depend_on_the_number_of_jobs() {
    let (room, scratch) = (Room::built_in(), Scratch::new());
    let [one, two] = ["--jobs=1", "--jobs=2"]
        .map(|jobs| soak(&room, &scratch, &["--throws=25", "--seed=3", jobs]));
    assert_eq!(one, two);
}

#[test]
fn a_failure_is_written_as_a_script_that_plays_it_again() {
    // The player walks through the wall between these two halves, and the dragon must be relocated.
    let scratch = Scratch::new();
    let room = ClassicRoom::rectangle(7.0, 3.0)
        .furniture("OTHER", vec2(0.0, -1.6), vec3(0.2, 4.0, 3.2), 0.0)
        .open(&scratch);
    let (status, summary, errors) = soak(&room, &scratch, &["--throws=8"]);
    assert!(status == Some(1) && !summary.contains("0 teleported"), "{summary}");
    let (script, cause) =
        errors.lines().filter_map(|line| line.split_once(": it was relocated at ")).next().unwrap();
    assert!(
        hearthling()
            .args(["replay", script, "--trace"])
            .arg(scratch.path("trace.jsonl"))
            .status()
            .unwrap()
            .success()
    );
    let trace = Trace::read(&scratch.path("trace.jsonl"));
    invariants::check_relocating(&room, &trace);
    let time: f32 = cause.trim_end_matches(" s").parse().unwrap();
    assert!(trace.all("relocated").iter().any(|frame| (frame.t - time).abs() <= 0.02), "{time}");
}

fn a_short_soak_passes_in_made_up_homes() {
    for pets in ["--pets=1", "--pets=4"] {
        let scratch = Scratch::new();
        let (status, summary, errors) =
            soak(&Room::built_in(), &scratch, &["--homes=5", "--throws=30", pets]);
        assert!(status == Some(0) && summary.contains("home-5"), "{summary}{errors}");
    }
}

/// One of these throws ends in the middle of the shelf under the coffee table.
fn a_hatchling_stretches_as_far_from_the_air_as_on_foot() {
    let options = ["--stage=hatchling", "--throws=200", "--seed=2027", "--hands=quest"];
    let (status, summary, errors) = soak(&Room::built_in(), &Scratch::new(), &options);
    assert_eq!(status, Some(0), "{summary}{errors}");
}

#[test]
fn its_figures_are_true_for_the_disc_in_homes_and_for_small_dragons() {
    for options in [
        &["--homes=2", "--throws=21", "--disc"][..],
        &["--throws=10", "--stage=hatchling", "--pets=3"],
    ] {
        let (status, summary, errors) = soak(&Room::built_in(), &Scratch::new(), options);
        assert_eq!(status, Some(0), "{summary}{errors}");
        assert_within("the share fetched", fetched_percent(&summary), 85.0..=100.0);
    }
}

/// Four dragons queue at doorways and swerve round each other, and none of that is being stuck.
fn a_crowd_is_not_taken_for_a_dead_end() {
    let options = ["--homes=4", "--throws=100", "--pets=4", "--seed=1231", "--hands=quest"];
    let (status, summary, errors) = soak(&Room::built_in(), &Scratch::new(), &options);
    assert_eq!(status, Some(0), "{summary}{errors}");
}

fn a_short_soak_passes_among_rearranged_furniture() {
    let (status, summary, errors) =
        soak(&Room::built_in(), &Scratch::new(), &["--rearranged", "--throws=40"]);
    assert_eq!(status, Some(0), "{summary}{errors}");
}

long_sweeps!(
    a_crowd_is_not_taken_for_a_dead_end,
    a_short_soak_passes_among_rearranged_furniture,
    a_short_soak_passes_in_made_up_homes,
    a_hatchling_stretches_as_far_from_the_air_as_on_foot
);
in_every_room!(a_short_soak_passes);
