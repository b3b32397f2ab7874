//! What a real runtime does that an ideal one would not: empty, late and refused answers, guessed
//! poses, and a system gesture that needs no pinch.

use std::{f32::consts::PI, process::Command};

use glam::Quat;

use super::{
    in_the_study,
    player::*,
    protocol::{GPU_MS, Happening, Input, REFUSED_VARIABLE, TrackerFault, VULKAN_1_3},
    quest::Quest,
    runtime::Runtime,
};
use crate::support::*;

fn start_in_the_study(lacking: &[&str], refused: &[&str], first: &[Happening]) -> Quest {
    let files = Scratch::new();
    let refuse = |game: &mut Command| _ = game.env(REFUSED_VARIABLE, refused.join(","));
    let (runtime, layer) = Runtime::under_test_layer(lacking, refuse);
    Quest::connect(runtime, &layer, standing(), &[(&study::write(&files), Vec3::ZERO)], first)
}

#[test]
#[ignore = "needs Monado"]
fn a_headset_that_is_slow_to_relocalise_finds_its_room_and_keeps_it() {
    let mut quest = start_in_the_study(&[], &[], &[Happening::Relocalising(9.0)]);
    quest.until_logged(IN_A_ROOM);
    let log = quest.runtime.log();
    assert!(log.contains("StillLooking") && !log.contains("NotScanned"), "{log}");
    assert_eq!(quest.report.refresh_rate, Some(72.0));
    assert_eq!(quest.report.colour_space, Some(openxr::ColorSpaceFB::REC709.into_raw()));

    quest.wait(0.5);
    let anchors = quest.report.live_anchors;
    quest.sleep();
    quest.wake();
    quest.wait(13.0);
    quest.assert_kept_its_room();
    quest.until_logged(&format!("frames: gpu    ms  {GPU_MS:6.1}"));
    assert_eq!(quest.report.live_anchors, anchors);
}

#[test]
#[ignore = "needs Monado"]
fn half_a_room_is_asked_for_again_and_never_replaces_the_whole() {
    let mut quest = start_in_the_study(&[], &[], &[Happening::PartialAnswers(true)]);
    quest.wait(4.0);
    let half = quest.report.live_anchors;
    quest.happen(Happening::PartialAnswers(false));
    quest.wait(4.5);
    let (whole, loads) =
        (quest.report.live_anchors, quest.runtime.log().matches("playing ").count());
    assert!(half > 1 && whole > half && quest.runtime.log().contains(IN_A_ROOM), "{half}, {whole}");

    quest.happen(Happening::PartialAnswers(true));
    quest.sleep();
    quest.wake();
    quest.wait(4.5);
    assert_eq!(quest.report.live_anchors, whole);
    assert_eq!(quest.runtime.log().matches("playing ").count(), loads);
}

#[test]
#[ignore = "needs Monado"]
fn play_goes_on_after_passthrough_is_lost_and_a_sleep_is_fumbled() {
    let (mut quest, _files) = in_the_study();
    quest.happen(Happening::LosePassthrough);
    assert!(!quest.report.passthrough);
    quest.until("passthrough", 0.5, |quest| quest.report.passthrough);

    quest.happen(Happening::FumbleSleep);
    quest.sleep();
    quest.wake();
    quest.pick_up_ball(bare);
    assert_eq!(quest.runtime.log().matches("did not end cleanly").count(), 1);
}

#[test]
#[ignore = "needs Monado"]
fn a_query_that_is_slow_and_refuses_its_filter_still_finds_the_room() {
    let first = [Happening::RefuseStorageFilter, Happening::QueryTime(2.6)];
    let mut quest = start_in_the_study(&[], &[], &first);
    quest.until_logged(IN_A_ROOM);
    assert_eq!(quest.runtime.log().matches("without its storage filter").count(), 1);
}

#[test]
#[ignore = "needs Monado"]
fn each_refused_call_costs_its_feature_and_one_line() {
    let refusals = [
        (VULKAN_1_3, "refuses Vulkan 1.3"),
        ("xrCreatePassthroughFB", "passthrough is refused"),
        ("xrQuerySpacesFB", "cannot read the headset's rooms"),
        ("xrRequestDisplayRefreshRateFB", "cannot set the display"),
        ("xrPerfSettingsSetPerformanceLevelEXT", "cannot set the processors' speed"),
        ("xrSetColorSpaceFB", "sRGB is refused"),
        ("xrQueryPerformanceMetricsCounterMETA", "no GPU times"),
        ("xrAttachSessionActionSets", "controllers will not work"),
    ];
    let mut quest = start_in_the_study(&[], &refusals.map(|(call, _)| call), &[]);
    quest.until_playing();
    quest.pick_up_ball(bare);
    quest.sleep();
    quest.wake();
    quest.wait(3.0);
    let log = quest.runtime.log();
    for (_, line) in refusals {
        assert_eq!(log.matches(line).count(), 1, "{line}: {log}");
    }
    // In place of passthrough, the floor is drawn.
    let floor = quest.in_room(vec3(0.5, 0.0, -1.0));
    assert!(quest.photograph("refused").iter().all(|eye| eye.at(floor)[0] > 120));
}

#[test]
#[ignore = "needs Monado"]
fn each_missing_extension_costs_its_feature_and_one_line() {
    let lacking = [
        "XR_FB_spatial_entity_storage",
        "XR_FB_hand_tracking_aim",
        "XR_FB_scene_capture",
        "XR_FB_color_space",
        "XR_META_performance_metrics",
        "XR_META_spatial_entity_mesh",
    ];
    let mut quest = start_in_the_study(&lacking, &[], &[]);
    quest.until_logged(IN_A_ROOM);
    quest.wait(1.0);
    quest.pick_up_ball(bare);
    let log = quest.runtime.log();
    for name in lacking {
        assert_eq!(log.matches(name).count(), 1, "{name}: {log}");
    }
}

#[test]
#[ignore = "needs Monado"]
fn a_refused_session_or_frame_ends_the_game_with_its_cause_and_a_save() {
    for (call, cause) in [
        ("xrPollEvent", "no longer answers"),
        ("xrCreateSwapchain", "refused an OpenXR session"),
        ("xrCreateReferenceSpace", "cannot be tracked"),
        ("xrBeginSession", "cannot begin the OpenXR session"),
        ("xrWaitFrame", "gives no more frames"),
        ("xrBeginFrame", "gives no more frames"),
        ("xrAcquireSwapchainImage", "gives no more frames"),
        ("xrReleaseSwapchainImage", "gives no more frames"),
    ] {
        let (mut runtime, layer) =
            Runtime::under_test_layer(&[], |game| _ = game.env(REFUSED_VARIABLE, call));
        layer.answer_every_frame();
        let ended = eventually("the game to end", || runtime.game.0.try_wait().unwrap());
        let log = runtime.log();
        assert!(ended.code() == Some(1) && log.contains(cause), "{ended}: {log}");
        assert!(
            !log.contains("panicked") && runtime.scratch.path("save/save.json").exists(),
            "{log}"
        );
    }
}

#[test]
#[ignore = "needs Monado"]
fn a_swing_too_fast_to_track_still_throws_true() {
    let (mut quest, _files) = in_the_study();
    let trigger = |at, closed| controller(at, f32::from(closed), 0.0);
    for (count, input) in (1..).zip([bare as fn(_, _) -> _, trigger]) {
        quest.pick_up_ball(input);
        quest.throw(vec3(0.0, 0.5, -4.0), input);
        quest.until_event("delivered", count);
        quest.wait(1.0);
    }
}

#[test]
#[ignore = "needs Monado"]
fn a_palm_that_the_player_looks_into_calls_the_dragon() {
    let (mut quest, _files) = in_the_study();
    let tip = quest.chest();
    quest.world.head = head_looking(quest.head(), tip);
    let palm_up = Quat::from_affine3a(&quest.origin) * Quat::from_rotation_z(PI);
    quest.world.hands[1] = hand(tip, palm_up, false);
    quest.until_event("beckoned", 1);
}

#[test]
#[ignore = "needs Monado"]
fn fingers_that_open_late_throw_true_through_a_jump_or_a_dropout() {
    let (mut quest, _files) = in_the_study();
    let velocity = vec3(0.0, 1.2, -2.0);
    let faults = [TrackerFault::Jump(vec3(0.2, 0.05, 0.0)), TrackerFault::Dropout(0.4)];
    for (count, fault) in (1..).zip(faults) {
        quest.pick_up_ball(bare);
        quest.happen(Happening::AfterNextSwing(fault));
        let (chest, swing) = (quest.chest(), quest.origin.transform_vector3(velocity) * 0.25);
        quest.animate(0.25, |world, share| world.hands[1] = bare(chest + swing * share, true));
        quest.animate(0.75, |world, share| world.hands[1] = bare(chest + swing, share < 0.3));
        quest.world.hands[1] = Input::Absent;
        let trace = quest.trace();
        let launch = trace.launch_velocity(trace.all("released")[count - 1]);
        assert!(launch.distance(velocity) < 0.15 * velocity.length(), "{fault:?}: {launch}");
        quest.until_event("delivered", count);
        quest.wait(1.0);
    }
}

fn the_meshes_of_a_home_are_copied_one_in_a_frame(room: &Room) {
    let rooms = [0.0, 15.0, 30.0].map(|x| (room.file.as_deref().unwrap(), Vec3::X * x));
    let head = head_looking(room.start() + Vec3::Y * 1.6, room.near());
    let mut quest = Quest::start(head, &rooms, &[]);
    quest.until_logged("2 other room");
    assert_eq!(quest.report.most_meshes, 1);
}

in_rooms!(the_meshes_of_a_home_are_copied_one_in_a_frame: office_small);
