//! First launches: the permission, the room and Space Setup.

use crate::{
    android::{Command, Model},
    player::{IN_A_ROOM, SCAN_BUTTON, standing},
    protocol::Happening,
    quest::Quest,
    runtime::{COME_BACK, LAUNCH, LEAVE, PAUSE, RESUME, Runtime},
    support::*,
};

const USE_SCENE: &str = "com.oculus.permission.USE_SCENE";

/// The prompt pauses the activity, and the runtime stops its session meanwhile.
fn answer_prompt(quest: &mut Quest, count: usize, is_granted: bool) {
    let status = quest.until_android("the prompt", |status| status.requests.len() >= count);
    assert_eq!(status.requests, vec![USE_SCENE; count]);
    quest.runtime.begin(&PAUSE);
    quest.sleep();
    if is_granted {
        quest.runtime.command(Command::GrantPermission);
    }
    quest.runtime.begin(&RESUME);
    quest.wake();
}

#[test]
fn first_launch_with_the_permission_granted() {
    let files = Scratch::new();
    let room = [(&*study::write(&files), Vec3::ZERO)];
    let (mut runtime, layer) = Runtime::new(Model::Quest3);
    runtime.begin(&LAUNCH);
    eventually("a session", || runtime.log().contains("XR state READY").then_some(()));
    assert!(runtime.status().requests.is_empty(), "it asked before it had the focus");
    let slow = [Happening::Relocalising(3.0)];
    let mut quest = Quest::connect(runtime, &layer, standing(), &room, &slow);
    answer_prompt(&mut quest, 1, true);
    quest.until_logged(IN_A_ROOM);
    assert!(quest.runtime.file("room.json").exists() && quest.report.passthrough);

    let report = &quest.report;
    assert_eq!(report.refresh_rate, Some(72.0));
    // APPLICATION_MAIN and RENDERER_MAIN.
    assert!([1, 3].iter().all(|role| report.thread_roles.contains(role)), "{report:?}");
    assert!(report.extensions.iter().any(|name| name == "XR_KHR_android_create_instance"));

    let logcat = quest.runtime.log();
    let file = std::fs::read_to_string(quest.runtime.file("log.txt")).unwrap();
    assert!(!logcat.contains("NotScanned"), "{logcat}");
    assert!(logcat.lines().all(|line| line[1..].starts_with("/Hearthling: ")), "{logcat}");
    assert_eq!([&logcat, &file].map(|log| log.matches(IN_A_ROOM).count()), [1, 1]);
}

#[test]
fn first_launch_with_the_permission_refused_and_later_allowed() {
    let files = Scratch::new();
    let mut quest =
        Quest::launch(Model::Quest3, false, &[(&study::write(&files), Vec3::ZERO)], &[]);
    answer_prompt(&mut quest, 1, false);
    quest.until_logged("plain floor of radius 1.5 m: NotAllowed");
    quest.until_playing();
    assert!(!quest.runtime.file("room.json").exists());

    quest.press_notice(SCAN_BUTTON.0, SCAN_BUTTON.1);
    answer_prompt(&mut quest, 2, true);
    quest.until_logged(IN_A_ROOM);
}

#[test]
fn space_setup_brings_a_room() {
    let mut quest = Quest::launch(Model::Quest3, true, &[], &[]);
    quest.until_logged("plain floor");
    quest.press_notice(SCAN_BUTTON.0, SCAN_BUTTON.1);
    assert!(quest.report.capturing);
    quest.runtime.begin(&LEAVE);
    quest.sleep();

    let files = Scratch::new();
    quest.happen(Quest::rooms(&[(&study::write(&files), Vec3::ZERO)]));
    quest.happen(Happening::FinishCapture);
    quest.runtime.begin(&COME_BACK);
    quest.wake();
    quest.until_logged(IN_A_ROOM);
    quest.until_event("served", 1);
    assert!(quest.trace().end().food().pos.y > 0.7, "the food is not on the table");
}
