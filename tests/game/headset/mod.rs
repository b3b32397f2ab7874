//! The Quest's code, run on Monado. `scripts/test-xr` supplies the runtime that these need.

mod anchors;
mod depth;
mod drawing;
mod haptics;
mod player;
#[path = "../../xr_layer/src/protocol.rs"]
mod protocol;
mod quest;
mod real_runtimes;
mod runtime;
mod toys;

use std::f32::consts::PI;

use glam::{Affine3A, Quat};

use self::{
    player::*,
    protocol::{Happening, Input},
    quest::Quest,
    runtime::Runtime,
};
use crate::support::*;

fn in_the_study() -> (Quest, Scratch) {
    let files = Scratch::new();
    let mut quest = Quest::start(standing(), &[(&study::write(&files), Vec3::ZERO)], &[]);
    quest.until_logged(IN_A_ROOM);
    quest.wait(1.0);
    quest.until_playing();
    (quest, files)
}

fn exported(quest: &Quest) -> Room {
    let room = Room::open(quest.runtime.scratch.path("room.json"));
    // It must be fit to play in, too.
    room.play(&[wait(90.0)]);
    room
}

#[test]
fn without_a_runtime_it_says_what_to_install() {
    let output = hearthling()
        .arg("--xr")
        .env("XR_RUNTIME_JSON", "/no/such/runtime.json")
        .env_remove("DISPLAY")
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        stderr(&output).contains("Install and start one, such as Monado"),
        "{}",
        stderr(&output)
    );
}

#[test]
#[ignore = "needs Monado"]
fn on_bare_monado_it_reaches_focus_and_plays_on_a_plain_floor() {
    let runtime = Runtime::start(Scratch::new(), |_| {});
    eventually("play", || {
        runtime.assert_clean_log();
        (runtime.trace().len() > 144 && runtime.log().contains("frames: render")).then_some(())
    });
    let log = runtime.log();
    assert!(log.contains("Core Validation"), "the validation layer did not start: {log}");
    assert!(
        log.contains("FOCUSED") && log.contains("plain floor of radius 1.5 m: Unsupported"),
        "{log}"
    );
}

fn a_scan_loads_through_the_scene_calls_and_hands_play_fetch_in_it(room: &Room) {
    let files = Scratch::new();
    let (file, head) = (
        room.file.as_deref().unwrap(),
        head_looking(room.start() + Vec3::Y * 1.6, room.near().lerp(room.start(), -0.5)),
    );
    // The first room that the headset lists is next door.
    let mut quest =
        Quest::start(head, &[(&study::write(&files), Vec3::X * 12.0), (file, Vec3::ZERO)], &[]);
    quest.until_logged(IN_A_ROOM);
    quest.wait(1.5);

    let loaded = exported(&quest);
    for figure in ["floor_area_m2", "mesh_triangles", "walls", "furniture"] {
        let [ours, theirs] = [&loaded, room].map(|room| room.summary[figure].as_f64().unwrap());
        assert!((ours - theirs).abs() <= 0.01 * theirs, "{figure}: {ours}, not {theirs}");
    }
    let turn = Quat::from_affine3a(&quest.origin).to_euler(glam::EulerRot::YXZ).0.to_degrees();
    for volume in room.all_volumes() {
        let same = |other: &&Volume| quest.in_room(other.centre).distance(volume.centre) < 0.01;
        let others = loaded.volumes(&volume.label);
        let other =
            others.iter().find(same).unwrap_or_else(|| panic!("no {volume:?} in {others:?}"));
        assert!(other.size.distance(volume.size) < 0.01);
        assert!((other.yaw_degrees + turn - volume.yaw_degrees).to_radians().cos() > 0.9999);
    }

    quest.pick_up_ball(bare);
    quest.throw(GENTLY_AHEAD, bare);
    quest.until_event("delivered", 1);
    assert_eq!(quest.trace().states(), ["Idle", "ReadyToPlay", "GoPickup", "ReturnPickup", "Idle"]);
    assert!(quest.report.passthrough);

    let (dragon, ball) = (quest.dragon(), quest.ball());
    quest.world.head = head_looking(quest.head() - Vec3::Y * 0.6, dragon);
    for eye in quest.photograph("fetch") {
        assert!(eye.dragon_pixels() > 500);
        assert_eq!((eye.at(dragon)[3], eye.at(ball)[3]), (255, 255));
        assert_within("the real room's share", eye.clear_share(), 0.8..=0.99);
    }
}

#[test]
#[ignore = "needs Monado"]
fn furniture_and_hands_hide_the_dragon_and_are_clear_themselves() {
    let (mut quest, _files) = in_the_study();
    // Waiting for the ball keeps the dragon still.
    quest.pick_up_ball(bare);
    quest.wait(2.0);
    let (dragon, head) = (quest.dragon(), quest.head());
    quest.world.head = head_looking(head, dragon);
    assert!(
        quest
            .photograph("open")
            .iter()
            .all(|eye| eye.dragon_pixels() > 200 && eye.at(dragon)[3] == 255)
    );

    // A hand, fingers up, between the right eye and the dragon.
    let (_, rotation, _) = quest.world.head.to_scale_rotation_translation();
    let tip = quest.world.head.transform_point3(vec3(0.006, 0.1, -0.16));
    quest.world.hands[0] = hand(tip, rotation * Quat::from_rotation_x(PI / 2.0), false);
    quest.frame();
    let [left, right] = quest.photograph("hand");
    assert!(left.dragon_pixels() > 50);
    assert_eq!((right.dragon_pixels(), right.at(dragon)), (0, [0; 4]));

    quest.world.hands[0] = Input::Absent;
    quest.world.head = head_looking(vec3(-1.85, 1.2, 0.2), dragon);
    assert!(
        quest
            .photograph("wardrobe")
            .iter()
            .all(|eye| eye.dragon_pixels() == 0 && eye.at(dragon) == [0; 4])
    );
}

#[test]
#[ignore = "needs Monado"]
fn with_no_room_it_plays_within_a_radius_and_adopts_the_scan_that_it_offers() {
    let mut quest = Quest::start(standing(), &[], &[]);
    quest.until("play", 2.0, |quest| !quest.trace().is_empty());
    quest.until_logged("plain floor of radius 1.5 m: NotScanned");
    quest.pick_up_ball(bare);
    quest.throw(vec3(0.0, 0.0, -3.5), bare);
    quest.until_event("delivered", 1);
    let trace = quest.trace();
    let farthest = trace
        .iter()
        .flat_map(|frame| [frame.ball().pos, frame.pet().pos])
        .map(|point| point.xz().length());
    assert_within("the farthest that anything went", farthest.fold(0.0, f32::max), 1.35..=1.5);

    let notice = quest.head() + quest.origin.transform_vector3(vec3(0.0, -0.1, -0.45));
    assert!(quest.photograph("notice").iter().all(|eye| eye.at(notice)[3] == 255));
    quest.press_notice(LARGER_BUTTON.0, LARGER_BUTTON.1);
    quest.until_logged("radius 1.75 m");
    quest.press_notice(SCAN_BUTTON.0, SCAN_BUTTON.1);
    assert!(quest.report.capturing);

    let files = Scratch::new();
    quest.happen(Quest::rooms(&[(&study::write(&files), Vec3::ZERO)]));
    quest.happen(Happening::FinishCapture);
    quest.happen(Happening::Focus(true));
    quest.until_logged(IN_A_ROOM);
    quest.until_event("served", 1);
    let food = quest.in_room(quest.trace().end().food().pos);
    assert!(food.distance(vec3(1.5, 0.745, -1.2)) < 0.7 && food.y > 0.7, "{food}");
    assert!(quest.photograph("adopted").iter().all(|eye| eye.at(notice) == [0; 4]));
    quest.pick_up_ball(bare);
    quest.throw(GENTLY_AHEAD, bare);
    quest.until_event("delivered", 2);
}

#[test]
#[ignore = "needs Monado"]
fn a_room_that_is_allowed_late_is_adopted_and_so_is_the_one_next_door() {
    let files = Scratch::new();
    let study = study::write(&files);
    let mut quest = Quest::start(
        standing(),
        &[(&study, Vec3::ZERO), (&study, Vec3::X * 4.2)],
        &[Happening::DenyScene(true)],
    );
    quest.until_logged("NotAllowed");
    quest.press_notice(CLOSE_BUTTON.0, CLOSE_BUTTON.1);
    let notice = quest.head() + quest.origin.transform_vector3(vec3(0.0, -0.1, -0.45));
    assert!(quest.photograph("closed").iter().all(|eye| eye.at(notice) == [0; 4]));

    quest.happen(Happening::DenyScene(false));
    quest.until_logged(IN_A_ROOM);
    assert_eq!(exported(&quest).summary["furniture"], 2);

    quest.world.head.translation.x += 4.2;
    quest.until("the dragon next door", 10.0, |quest| quest.dragon().x > 2.2);
    quest.wait(0.5);
    assert!(quest.ball().x > 2.2 && !quest.trace().all("relocated").is_empty());

    // Well outside both, the old walls and furniture would mislead.
    quest.world.head.translation.z += 6.0;
    quest.until_logged("1.5 m: Outside");
    quest.wait(1.0);
    assert!(
        [quest.dragon(), quest.ball()]
            .iter()
            .all(|point| point.xz().distance(quest.head().xz()) < 1.5)
    );
    quest.world.head.translation.z -= 6.0;
    quest.until("the room again", 5.0, |quest| quest.dragon().z < 2.0);
}

#[test]
#[ignore = "needs Monado"]
fn the_scanned_rooms_are_one_home_and_the_dragon_follows_through_the_door() {
    let files = Scratch::new();
    let study = study::write_with_doors(&files);
    let rooms = [(study.as_path(), Vec3::NEG_Z * 4.25), (&study, Vec3::ZERO)];
    let mut quest = Quest::start(standing(), &rooms, &[]);
    quest.until_logged("1 other room");
    quest.wait(2.0);
    assert_eq!(exported(&quest).summary["home"]["doorways"].as_array().unwrap().len(), 1);

    let (relocations, from) = (quest.trace().all("relocated").len(), quest.world.head.translation);
    quest.animate(3.0, |world, share| {
        world.head.translation = from.lerp(vec3(0.0, from.y, -4.5).into(), share)
    });
    quest.until("the dragon next door", 10.0, |quest| quest.dragon().z < -2.4);
    assert_eq!(quest.trace().all("relocated").len(), relocations);

    let anchors = quest.report.live_anchors;
    quest.happen(Quest::rooms(&rooms[..1]));
    quest.sleep();
    quest.wake();
    quest.until_logged("0 other room");
    assert_eq!(2 * quest.report.live_anchors, anchors, "the room that has gone keeps its anchors");
}

#[test]
#[ignore = "needs Monado"]
fn a_recentre_moves_nothing_and_throws_nothing() {
    let plain = || {
        let mut quest = Quest::start(standing(), &[], &[]);
        quest.until_logged("plain floor");
        quest.until_playing();
        (quest, Scratch::new())
    };
    for start in [in_the_study as fn() -> _, plain] {
        let (mut quest, _files) = start();
        quest.pick_up_ball(bare);
        let before = quest.trace();
        for (pose_valid, yaw, x) in [(true, PI, 1.5), (false, 1.0, -0.7)] {
            let origin =
                Affine3A::from_rotation_translation(Quat::from_rotation_y(yaw), vec3(x, 0.0, 0.3));
            quest.happen(Happening::Recentre { origin, pose_valid });
            quest.wait(0.5);
        }
        for frame in &quest.trace()[before.len()..] {
            assert!(
                frame.head.distance(before.end().head) < 0.002
                    && frame.gaze.distance(before.end().gaze) < 0.002,
                "{frame:?}"
            );
            assert!(
                frame.ball().pos.distance(before.end().ball().pos) < 0.005
                    && frame.ball().holder() == "right"
            );
        }
        quest.wait(1.0);
        let dragon = quest.dragon();
        quest.world.head = head_looking(quest.head(), dragon);
        assert!(
            quest
                .photograph("recentred")
                .iter()
                .all(|eye| eye.at(dragon)[3] == 255 && eye.dragon_pixels() > 100)
        );
    }
}

#[test]
#[ignore = "needs Monado"]
fn without_focus_and_asleep_the_game_stands_still_and_then_goes_on() {
    let (mut quest, _files) = in_the_study();
    let anchors = quest.report.live_anchors;
    quest.pick_up_ball(bare);
    quest.happen(Happening::Focus(false));
    let steps = quest.trace().len();
    quest.world.hands[1] = bare(quest.chest() + Vec3::Y * 0.4, false);
    quest.wait(1.0);
    assert!(quest.photograph("unfocused").iter().all(|eye| eye.dragon_pixels() > 100));
    assert_eq!(quest.trace().len(), steps);

    // The hand has moved and opened meanwhile, which is a drop and not a throw.
    quest.happen(Happening::Focus(true));
    quest.wait(0.25);
    let trace = quest.trace();
    assert!(trace.launch_velocity(trace.at("released")).length() < 0.1);

    quest.world.hands[1] = Input::Absent;
    quest.sleep();
    quest.wait(0.5);
    quest.wake();
    assert!(quest.trace().len() < trace.len() + 10);
    quest.until_event("delivered", 1);
    quest.assert_kept_its_room();
    assert!(quest.report.passthrough);
    assert_eq!(quest.report.live_anchors, anchors);
}

#[test]
#[ignore = "needs Monado"]
fn a_pinch_that_only_the_runtime_sees_takes_the_ball() {
    let (mut quest, _files) = in_the_study();
    quest.pick_up_ball(|tip, closed| {
        let Input::Hand { mut joints, hidden } = bare(tip, closed) else { unreachable!() };
        // The thumb's tip stops 32 mm short of the finger's.
        joints[5].translation.x -= 0.027;
        Input::Hand { joints, hidden }
    });
}

#[test]
#[ignore = "needs Monado"]
fn stale_joints_and_the_system_gesture_grab_nothing() {
    let (mut quest, _files) = in_the_study();
    let ball = quest.ball();
    let palm_to_head = Quat::from_rotation_arc(Vec3::NEG_Y, (quest.head() - ball).normalize());
    quest.world.head = head_looking(quest.head(), ball);
    for (hidden, rotation) in [(true, Quat::IDENTITY), (false, palm_to_head)] {
        quest.world.hands[1] = hand(ball, rotation, false);
        quest.wait(0.25);
        quest.animate(0.75, |world, share| {
            let Input::Hand { joints, .. } = hand(ball, rotation, share > 0.6) else {
                unreachable!()
            };
            world.hands[1] = Input::Hand { joints, hidden };
        });
        assert_eq!(quest.trace().end().hands.right.is_none(), hidden);
        // Nor does the same pinch, once it is seen or is no longer the system's.
        quest.world.hands[1] = bare(ball, true);
        quest.wait(0.25);
    }
    assert!(quest.trace().all("grabbed").is_empty());
    quest.pick_up_ball(bare);
}

#[test]
#[ignore = "needs Monado"]
fn controllers_work_as_hands_and_can_be_swapped_for_them_at_any_time() {
    let (mut quest, _files) = in_the_study();
    let trigger = |at, closed| controller(at, f32::from(closed), 0.0);
    let grip_button = |at, closed| controller(at, 0.0, f32::from(closed));
    quest.pick_up_ball(trigger);
    quest.throw(GENTLY_AHEAD, trigger);
    quest.until_event("delivered", 1);
    quest.wait(0.5);

    quest.pick_up_ball(grip_button);
    quest.world.hands[1] = bare(quest.chest() + Vec3::X * 0.2, false);
    quest.wait(0.25);
    let trace = quest.trace();
    assert!(trace.launch_velocity(trace.all("released")[1]).length() < 0.1);
}

#[test]
#[ignore = "needs Monado"]
fn a_controller_signs_beckons_and_opens_the_menu_and_losing_focus_saves() {
    let (mut quest, _files) = in_the_study();
    let head = quest.world.head;
    let (view, at) = (Quat::from_affine3a(&head), head.transform_point3(vec3(0.05, -0.08, -0.38)));
    let level = Quat::from_affine3a(&quest.origin);

    for (count, (button, trick)) in (1..).zip([('a', "sit"), ('b', "fire")]) {
        quest.world.hands[1] =
            turned_controller(at, level * Quat::from_rotation_x(PI / 2.0), Some(button));
        quest.until_event("signalled", count);
        let trace = quest.trace();
        assert_eq!(
            trace.all("signalled")[count - 1].event("signalled").unwrap().trick.as_deref(),
            Some(trick)
        );
    }
    quest.world.hands[1] = turned_controller(at, level * Quat::from_rotation_z(PI), None);
    quest.until_event("beckoned", 1);

    let wrist_shown = view * Quat::from_mat3(&glam::Mat3::from_cols(Vec3::Y, Vec3::Z, Vec3::X));
    quest.world.hands[1] = turned_controller(at, wrist_shown, None);
    quest.until_event("menu_opened", 1);
    quest.world.hands[1] = Input::Absent;
    quest.wait(0.2);
    // It stands aside if the dragon is straight ahead, but stays near the gaze.
    let (ahead, trace) = (head.transform_point3(Vec3::NEG_Z * 0.43), quest.trace());
    let buttons = trace.end().buttons.iter().map(|button| quest.in_room(button.pos));
    let nearest = buttons.min_by(|a, b| a.distance(ahead).total_cmp(&b.distance(ahead))).unwrap();
    assert_within("the menu's distance from the gaze", nearest.distance(ahead), 0.0..=0.2);
    assert!(quest.photograph("menu").iter().all(|eye| eye.at(nearest)[3] == 255));

    let save = quest.runtime.scratch.path("save/save.json");
    std::fs::remove_file(&save).unwrap();
    quest.happen(Happening::Focus(false));
    quest.wait(0.2);
    let saved: Value = serde_json::from_slice(&std::fs::read(save).unwrap()).unwrap();
    let trick = (!quest.trace().all("trick").is_empty()).then_some("trick");
    let lessons: Vec<_> = [Some("beckon"), trick, Some("menu")].into_iter().flatten().collect();
    assert_eq!(saved["lessons_done"], json!(lessons));
}

#[test]
#[ignore = "needs Monado"]
fn the_process_ends_when_the_session_exits_or_is_lost() {
    for (ending, status) in [(Happening::Exit, 0), (Happening::LoseSession, 1)] {
        let (mut quest, _files) = in_the_study();
        quest.world.happenings.push(ending);
        quest.let_go();
        let ended = eventually("the game to end", || quest.runtime.game.0.try_wait().unwrap());
        let log = quest.runtime.log();
        assert!(ended.code() == Some(status) && !log.contains("panicked"), "{ended}: {log}");
        assert_eq!(log.contains("lost the session"), status == 1);
    }
}

#[test]
#[ignore = "needs Monado"]
fn a_new_player_sees_the_egg_and_hatches_it_by_hand() {
    let (runtime, layer) = Runtime::under_test_layer(&[], |game| {
        game.arg("--egg");
    });
    let mut quest = Quest::connect(runtime, &layer, standing(), &[], &[]);
    quest.until_playing();
    quest.wait(2.0);
    let egg = quest.in_room(quest.trace().end().egg.as_ref().unwrap().pos);
    assert!(quest.photograph("egg").iter().all(|eye| eye.at(egg)[3] == 255));
    quest.hatch_the_egg();
    quest.wait(8.0);
    quest.world.hands[1] = Input::Absent;
    quest.wait(20.0);
    quest.photograph("naming");
}

in_rooms!(a_scan_loads_through_the_scene_calls_and_hands_play_fetch_in_it: living_room);
