//! A whole fetch, and its picture, on the GPU of each Quest.

use crate::{
    android::{Command, Model, Status},
    player::{GENTLY_AHEAD, USING_DEPTH, bare, head_looking, standing},
    quest::{Quest, TestLayer},
    runtime::{LAUNCH, Runtime},
    support::*,
};

/// Since `before`, each frame has had a pass for each eye, and each new depth image one more.
#[track_caller]
fn assert_passes(quest: &mut Quest, frames: u32, (before, images_before): &(Status, u32)) {
    let (after, images) = (quest.runtime.status(), quest.report.depth_images - images_before);
    assert_eq!(after.render_passes - before.render_passes, 2 * frames + images);
    assert_eq!(after.depth_copies - before.depth_copies, images);
    assert_eq!((after.samples, after.compute_dispatches, after.empty_resolves), (4, 0, 0));
}

fn fetch(model: Model, picture: &str) -> Quest {
    let mut quest = Quest::in_the_study(model);
    quest.pick_up_ball(bare);
    quest.throw(GENTLY_AHEAD, bare);
    quest.until_event("delivered", 1);
    assert_eq!(quest.trace().states(), ["Idle", "ReadyToPlay", "GoPickup", "ReturnPickup", "Idle"]);

    let (dragon, ball) = (quest.dragon(), quest.ball());
    quest.world.head = head_looking(quest.head() - Vec3::Y * 0.9, dragon);
    let before = (quest.runtime.command(Command::Draw(true)), quest.report.depth_images);
    for eye in quest.photograph(picture) {
        assert!(eye.dragon_pixels() > 500);
        assert_eq!((eye.at(dragon)[3], eye.at(ball)[3]), (255, 255));
        assert_within("the real room's share", eye.clear_share(), 0.7..=0.99);
        assert!(eye.smoothed_pixels() > 50);
    }
    assert!(!quest.report.uses_upper_layers, "an Adreno may resolve those wrongly");
    assert!(quest.report.frames_without_eyes > 0, "the eyes were shown before anything was drawn");
    assert_passes(&mut quest, 1, &before);
    quest
}

#[test]
fn fetch_on_a_quest_2() {
    let quest = fetch(Model::Quest2, "apk-quest-2");
    let log = quest.runtime.log();
    assert!(log.matches(TestLayer::DEPTH).count() == 1 && !log.contains("live depth"), "{log}");
}

#[test]
fn fetch_on_a_quest_3() {
    let mut quest = fetch(Model::Quest3, "apk-quest-3");
    let log = quest.runtime.log();
    assert!(log.contains(USING_DEPTH) && !log.contains("without live depth"), "{log}");
    assert!(quest.report.depth_running && quest.report.hand_removal);

    // Some of these frames have a new depth image, and some do not.
    let before = (quest.runtime.command(Command::Draw(false)), quest.report.depth_images);
    (0..8).for_each(|_| quest.frame());
    assert!(quest.report.depth_images > before.1);
    assert_passes(&mut quest, 8, &before);
}

#[test]
fn a_first_launch_has_an_egg_that_a_hand_hatches() {
    let (mut runtime, layer) = Runtime::new(Model::Quest3);
    std::fs::remove_dir_all(runtime.file("save")).unwrap();
    runtime.command(Command::GrantPermission);
    runtime.begin(&LAUNCH);
    let mut quest = Quest::connect(runtime, &layer, standing(), &[], &[]);
    quest.until_playing();
    quest.hatch_the_egg();
    quest.runtime.assert_clean_log();
}

#[test]
fn a_compiler_that_crashes_on_depth_kills_only_one_launch() {
    const MARKER: &str = "save/depth-starting";
    let launch = |has_died: bool| {
        let (mut runtime, layer) = Runtime::new(Model::Quest3);
        if has_died {
            std::fs::write(runtime.file(MARKER), "").unwrap();
        }
        runtime.command(Command::CrashOnDepthShaders);
        runtime.begin(&LAUNCH);
        (runtime, layer)
    };
    let (mut runtime, layer) = launch(false);
    layer.answer_every_frame();
    runtime.exit_status();
    assert!(runtime.log().contains("compiler has crashed") && runtime.file(MARKER).exists());
    drop(runtime);

    let (runtime, layer) = launch(true);
    let mut quest = Quest::connect(runtime, &layer, standing(), &[], &[]);
    quest.until_playing();
    quest.until("the eyes", 60.0, |quest| quest.report.eye_pixels.is_some());
    quest.wait(2.0);
    assert!(quest.runtime.log().contains("live depth is off"));
}
