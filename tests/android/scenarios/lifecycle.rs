//! The app's life: launch, the system menu, sleep, destruction and failures.

use crate::{
    android::{Call, Command, Model},
    player::{IN_A_ROOM, standing},
    protocol::Happening,
    quest::Quest,
    runtime::{COME_BACK, LAUNCH, LEAVE, PAUSE, RESUME, Runtime},
    support::*,
};

/// Removes the save, does something, and checks that the game has saved again.
fn assert_saves(quest: &mut Quest, action: impl FnOnce(&mut Quest)) {
    let save = quest.runtime.file("save/save.json");
    eventually("the first save", || std::fs::remove_file(&save).ok());
    action(quest);
    let saved = std::fs::read(save).unwrap_or_else(|_| panic!("no save: {}", quest.runtime.log()));
    assert_eq!(serde_json::from_slice::<Value>(&saved).unwrap()["dragons"][0]["name"], "Deno");
}

fn sleeps_and_wakes(leaving: &[Call], returning: &[Call]) {
    let files = Scratch::new();
    let mut quest = Quest::launch(Model::Quest3, true, &[(&study::write(&files), Vec3::ZERO)], &[]);
    quest.until_logged(IN_A_ROOM);
    quest.runtime.begin(leaving);
    quest.sleep();

    let (before, steps) = (quest.runtime.status(), quest.trace().len());
    quest.wait(0.5);
    assert_eq!(quest.runtime.status().render_passes, before.render_passes, "it drew while asleep");
    assert_eq!(quest.trace().len(), steps);

    quest.runtime.begin(returning);
    quest.happen(Happening::Relocalising(4.0));
    quest.wake();
    quest.wait(6.0);
    assert!(quest.trace().len() > steps + 400 && quest.report.passthrough);
    assert!(quest.runtime.status().render_passes > before.render_passes);
    quest.assert_kept_its_room();
}

#[test]
fn sleep_with_the_window_kept() {
    sleeps_and_wakes(&PAUSE, &RESUME);
}

#[test]
fn sleep_without_the_window() {
    sleeps_and_wakes(&LEAVE, &COME_BACK);
}

#[test]
fn system_menu_stops_the_game_and_saves_and_so_does_a_pause() {
    let mut quest = Quest::in_the_study(Model::Quest3);
    assert_saves(&mut quest, |quest| {
        quest.runtime.begin(&[Call::Focus(false)]);
        quest.happen(Happening::Focus(false));
        quest.frame();
    });
    let (before, steps) = (quest.runtime.command(Command::PressKey), quest.trace().len());
    quest.until_android("the key's answer", |status| status.unanswered_input == 0);
    assert_eq!(quest.trace().len(), steps);
    assert!(quest.runtime.status().render_passes > before.render_passes);

    // The session has nothing more to say, so only Android's own word can cause this save.
    assert_saves(&mut quest, |quest| {
        quest.runtime.command(Command::Activity(Call::Pause));
        quest.runtime.command(Command::Activity(Call::SaveState));
        quest.wait(0.125);
    });
    quest.runtime.begin(&RESUME);
    quest.happen(Happening::Focus(true));
    quest.wait(4.0);
    assert!(quest.trace().len() > steps + 250);
    quest.assert_kept_its_room();
}

#[test]
fn destruction_saves_and_ends_the_process_and_android_never_waits_for_the_game() {
    let (mut runtime, layer) = Runtime::new(Model::Quest3);
    runtime.command(Command::GrantPermission);
    // Nobody answers the test layer yet, so the game cannot get past its first frame.
    runtime.begin(&[&LAUNCH[..], &LEAVE, &COME_BACK].concat());
    runtime.status();
    assert!(!runtime.log().contains("XR state"), "it answered only once it had started");

    let mut quest = Quest::connect(runtime, &layer, standing(), &[], &[]);
    quest.until_playing();
    // The game is held in a frame.
    quest.runtime.begin(&LEAVE);
    quest.runtime.status();
    quest.sleep();
    assert_saves(&mut quest, |quest| {
        quest.runtime.begin(&[Call::InputQueue(false), Call::Destroy]);
        quest.let_go();
        assert_eq!(quest.runtime.exit_status(), Some(0));
    });
    quest.runtime.assert_clean_log();
}

#[test]
fn quitting_from_the_system_menu_closes_the_activity() {
    let mut quest = Quest::launch(Model::Quest3, true, &[], &[]);
    quest.world.happenings.push(Happening::Exit);
    quest.let_go();
    assert_eq!(quest.runtime.exit_status(), Some(0));
    assert!(quest.runtime.log().contains("the activity asked to finish"));
    quest.runtime.assert_clean_log();
}

/// In logcat under the game's tag, and in its file.
fn assert_stopped_because(runtime: &mut Runtime, cause: &str) {
    assert_eq!(runtime.exit_status(), Some(1));
    let (logcat, file) = (runtime.log(), std::fs::read_to_string(runtime.file("log.txt")).unwrap());
    let says_why = |line: &str| line.starts_with("E/Hearthling: ") && line.contains(cause);
    assert!(logcat.lines().any(says_why) && file.contains(cause), "{logcat}");
    assert!(!logcat.contains("Monado,") && !logcat.contains("panicked"), "{logcat}");
}

#[test]
fn no_runtime_ends_it_with_the_cause() {
    let (mut runtime, _layer) = Runtime::without_monado(Model::Quest3);
    runtime.begin(&LAUNCH);
    assert_stopped_because(&mut runtime, "no OpenXR runtime answers");
}

#[test]
fn a_lost_gpu_ends_it_with_the_cause_and_a_save() {
    let mut quest = Quest::launch(Model::Quest3, true, &[], &[]);
    quest.until_playing();
    assert_saves(&mut quest, |quest| {
        quest.runtime.command(Command::LoseGpu);
        quest.let_go();
        assert_stopped_because(&mut quest.runtime, "DeviceLost");
    });
}

#[test]
fn privacy_nothing_is_recorded_unless_the_player_has_asked() {
    for is_on in [false, true] {
        let (mut runtime, layer) = Runtime::new(Model::Quest2);
        let file = runtime.file("save/save.json");
        let mut save: Value = serde_json::from_slice(&std::fs::read(&file).unwrap()).unwrap();
        if is_on {
            save["settings"] = json!({"is_recording": true});
        }
        std::fs::write(file, save.to_string()).unwrap();
        runtime.command(Command::GrantPermission);
        runtime.begin(&LAUNCH);
        let mut quest = Quest::connect(runtime, &layer, standing(), &[], &[]);
        quest.until_playing();
        quest.wait(1.0);
        let recording = std::fs::read_to_string(quest.runtime.file("recording.jsonl"));
        assert_eq!(recording.ok().map(|text| text.lines().count() > 10), is_on.then_some(true));
    }
}
