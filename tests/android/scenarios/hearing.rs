//! The microphone: its permission, and a word that is taught and obeyed.

use std::f32::consts::TAU;

use glam::{Mat3, Quat};

use crate::{
    android::{Command, MICROPHONE_HZ, Model},
    player::{GENTLY_AHEAD, bare, hand, turned_controller},
    protocol::Input,
    quest::Quest,
    runtime::{PAUSE, RESUME},
    support::*,
};

const PERMISSION: &str = "android.permission.RECORD_AUDIO";

/// A made-up word that glides from "oo" to "ee", and then a pause.
fn word(seconds: f32, pitch_hz: f32) -> Vec<u8> {
    let samples = (0..(1.5 * MICROPHONE_HZ as f32) as u32).map(|index| {
        let now = index as f32 / MICROPHONE_HZ as f32;
        let share = (now / seconds).min(1.0);
        let loudness = (share * TAU / 2.0).sin().max(0.0).sqrt();
        let formants = [300.0 + 400.0 * loudness.powi(4), 700.0 + 1600.0 * share, 2700.0];
        let harmonics = (1..30_u8).map(|number| f32::from(number) * pitch_hz).map(|hz| {
            let gain: f32 =
                formants.iter().map(|formant| 1.0 / (1.0 + ((hz - formant) / 90.0).powi(2))).sum();
            gain * (TAU * hz * now).sin()
        });
        0.05 * loudness * harmonics.sum::<f32>()
    });
    samples.flat_map(f32::to_le_bytes).collect()
}

impl Quest {
    fn open_the_menu(&mut self) {
        let (head, opened) = (self.world.head, self.trace().count("menu_opened"));
        let wrist = Quat::from_affine3a(&head)
            * Quat::from_mat3(&Mat3::from_cols(Vec3::Y, Vec3::Z, Vec3::X));
        self.world.hands[1] =
            turned_controller(head.transform_point3(vec3(0.05, -0.08, -0.38)), wrist, None);
        self.until_event("menu_opened", opened + 1);
        self.world.hands[1] = Input::Absent;
        self.wait(0.4);
    }

    fn press(&mut self, caption: &str) {
        let trace = self.trace();
        let button = trace.end().buttons.iter().find(|button| button.caption == caption);
        let button = self.in_room(
            button.unwrap_or_else(|| panic!("no {caption} in {:?}", trace.end().buttons)).pos,
        );
        let way = (button - self.head()).normalize();
        let pointing = Quat::from_rotation_arc(Vec3::NEG_Z, way);
        self.animate(0.5, |world, share| {
            world.hands[1] = hand(button + way * (0.07 * share - 0.06), pointing, false)
        });
        self.world.hands[1] = Input::Absent;
        self.wait(0.4);
        assert_eq!(self.trace().count("pressed"), trace.count("pressed") + 1, "{caption}");
    }

    /// Emulation takes seconds over a word, so few frames are run meanwhile.
    fn say(&mut self, sound: Vec<u8>, event: &str) {
        let before = self.trace().count(event);
        self.runtime.scratch.write("speech.f32", sound);
        self.runtime.command(Command::Speak);
        eventually(event, || {
            self.frame();
            (self.trace().count(event) > before).then_some(())
        });
    }

    fn requests_for_the_microphone(&mut self) -> usize {
        self.runtime.status().requests.iter().filter(|request| *request == PERMISSION).count()
    }
}

#[test]
fn it_plays_on_without_the_microphone_and_learns_a_word_with_it() {
    let mut quest = Quest::in_the_study(Model::Quest2);
    // Emulated sounds last so long that every take would be dropped as their echo.
    quest.runtime.command(Command::AudioDevice(None));
    quest.open_the_menu();
    quest.press("Words");
    assert_eq!(quest.requests_for_the_microphone(), 0);
    quest.press("Turn listening on");
    quest.until_android("the request", |status| status.requests.iter().any(|it| it == PERMISSION));
    eventually("the refusal", || {
        quest.frame();
        quest.runtime.log().contains("has not allowed the microphone").then_some(())
    });
    quest.press("Back");
    quest.press("Get toys");
    quest.wait(1.0);
    quest.pick_up_ball(bare);
    quest.throw(GENTLY_AHEAD, bare);
    quest.until_event("delivered", 1);
    assert!(!quest.runtime.status().is_recording);

    quest.runtime.command(Command::GrantMicrophone);
    quest.until_android("the microphone", |status| status.is_recording);
    quest.open_the_menu();
    quest.press("Words");
    quest.press("Teach Sit");
    quest.say(word(0.6, 140.0), "take");
    quest.say(word(0.7, 150.0), "take");
    quest.say(word(0.55, 135.0), "learned");
    quest.say(word(0.65, 145.0), "heard");
    quest.until_event("trick", 1);
    assert!(quest.runtime.file("save/words/sit.json").exists());

    quest.runtime.command(Command::Microphone(false));
    eventually("the loss", || {
        quest.frame();
        quest.runtime.log().contains("there is no microphone").then_some(())
    });
    quest.runtime.command(Command::Microphone(true));
    quest.until_android("the microphone again", |status| status.is_recording);
    quest.runtime.begin(&PAUSE);
    quest.sleep();
    quest.until_android("the microphone to close", |status| !status.is_recording);
    quest.runtime.begin(&RESUME);
    quest.wake();
    let status = quest.until_android("the microphone after a pause", |status| status.is_recording);
    assert_eq!((status.streams_closed_while_playing, quest.requests_for_the_microphone()), (0, 1));
    quest.runtime.assert_clean_log();
}
