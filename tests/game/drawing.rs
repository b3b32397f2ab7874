//! What a headset's GPU is given to draw, as `hearthling bench` counts it at the driver.

use crate::support::*;

#[test]
fn each_eye_is_one_pass_that_stores_only_its_picture_and_keeps_to_the_budget() {
    assert_drawn_within_budget(&Room::built_in());
}

fn the_largest_scan_is_drawn_within_the_same_budget(room: &Room) {
    assert_drawn_within_budget(room);
}

fn assert_drawn_within_budget(room: &Room) {
    let mut bench = hearthling();
    bench.args(["bench", "--only", "drawing"]);
    if let Some(scan) = &room.file {
        bench.arg("--room").arg(scan);
    }
    let output = bench.output().unwrap();
    assert!(output.status.success(), "{}", stderr(&output));
    let report = String::from_utf8(output.stdout).unwrap();
    let figure = |name| figure(&report, name);
    assert_eq!(figure("Passes per eye"), 1.0);
    assert_eq!(figure("Attachment bytes a pixel, loaded and stored"), 4.0);
    assert_eq!(figure("Submissions a frame"), 1.0);
    assert_eq!(figure("Pipelines compiled in play"), 0.0);
    // Four dragons alone have over 40,000.
    assert_within("the triangles", figure("Triangles per eye, at most"), 40_000.0..=100_000.0);
    assert!(!report.contains("MISSED"), "{report}");
}

fn figure(report: &str, name: &str) -> f32 {
    let line = report.lines().find_map(|line| line.strip_prefix(name));
    line.and_then(|line| line.split_whitespace().next()?.parse().ok()).expect(name)
}

/// The times themselves mean nothing while other tests run.
fn a_whole_frame_runs_few_systems_and_gives_no_warning() {
    let output = hearthling().args(["bench", "--only", "headset"]).output().unwrap();
    assert!(output.status.success() && !stderr(&output).contains("WARN"), "{}", stderr(&output));
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(report.contains("the bare engine's"), "{report}");
    assert_within("the systems", figure(&report, "Systems run in a frame, at most"), 80.0..=150.0);
}

in_rooms!(the_largest_scan_is_drawn_within_the_same_budget: living_room);

long_sweeps!(a_whole_frame_runs_few_systems_and_gives_no_warning);
