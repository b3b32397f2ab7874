//! The sound files, and the moments that play them.

use std::collections::BTreeMap;

use crate::{
    animation::a_whole_day,
    support::{classic_room::ClassicRoom, *},
};

/// Each sound's variants.
fn recordings() -> BTreeMap<String, Vec<Vec<f32>>> {
    let mut sounds: BTreeMap<String, Vec<Vec<f32>>> = BTreeMap::new();
    for entry in std::fs::read_dir("assets/sounds").unwrap() {
        let path = entry.unwrap().path();
        let mut file = hound::WavReader::open(&path).unwrap();
        assert_eq!((file.spec().channels, file.spec().sample_rate), (1, 24_000));
        let name = path.file_stem().unwrap().to_str().unwrap().trim_end_matches(char::is_numeric);
        let samples = file.samples::<i16>().map(|sample| f32::from(sample.unwrap()) / 32768.0);
        sounds.entry(name.into()).or_default().push(samples.collect());
    }
    sounds
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

#[test]
fn every_sound_has_variants_and_none_clips_or_clicks() {
    let sounds = recordings();
    for wanted in ["chirp", "roar", "purr", "chew", "footstep", "wingbeat", "snore", "bounce"] {
        assert!(sounds.contains_key(wanted), "{wanted}");
    }
    for (name, variants) in &sounds {
        assert!(variants.len() >= 3, "{name}");
        for (index, samples) in variants.iter().enumerate() {
            assert!(!variants[..index].contains(samples), "{name} repeats itself");
            let decibels = |level: f32| 20.0 * level.log10();
            let mean = |value: fn(f32) -> f32| {
                samples.iter().copied().map(value).sum::<f32>() / samples.len() as f32
            };
            assert_within(&format!("{name}'s peak"), decibels(peak(samples)), -24.0..=-3.0);
            assert_within(
                &format!("{name}'s level"),
                decibels(mean(|x| x * x).sqrt()),
                -40.0..=-10.0,
            );
            assert_within(&format!("{name}'s offset"), mean(|x| x), -0.002..=0.002);
            assert_within(
                &format!("{name}'s ends"),
                peak(&samples[..3]).max(peak(&samples[samples.len() - 3..])),
                0.0..=0.002,
            );
            // A click is a break in the wave, which its fourth difference magnifies at least threefold.
            let breaks: Vec<f32> = samples
                .windows(5)
                .map(|x| x[0] - 4.0 * x[1] + 6.0 * x[2] - 4.0 * x[3] + x[4])
                .collect();
            assert_within(
                &format!("{name}'s sharpest break"),
                peak(&breaks) / peak(samples),
                0.0..=0.75,
            );
        }
    }
}

#[test]
fn each_sound_is_cued_when_and_where_it_should_be() {
    let room = Room::built_in();
    let day = a_whole_day(&room);
    let scratch = Scratch::new();
    let (room, gap) = ClassicRoom::with_a_gap(&scratch);
    let letdown = room.film(&[grab("ball"), drop_at(gap), until("respawned"), wait(240.0)]);
    let hatching = room.film_with(
        &[touch_egg("stroke", 20.0), type_text("Pip\n"), wait(1.0), menu(&["close"])],
        "",
        &["--egg"],
    );
    let games = [
        play_for("tug", 3.0),
        wait(8.0),
        play_for("blow_bubbles", 3.0),
        wait(12.0),
        sign("fire"),
        wait(4.0),
        sign("high_five"),
        hide_and_seek(),
        wait(660.0),
    ];
    let tuning = "[tricks]\nfirst_try_percent = 100\n[idle]\nshortest_pause_s = 0.1\nlongest_pause_s = 0.1\n[meeting]\nplayer_after_s = 9000";
    let life = Room::built_in().film_with(&games, tuning, &["--unlocked", "--seed", "2"]);
    let expected_state = |name: &str| match name {
        "roar" => Some("ReadyToPlay"),
        "purr" => Some("OnPatting"),
        "chew" => Some("Eating"),
        "snore" | "yawn" | "whimper" => Some("Idle"),
        _ => None,
    };
    for name in recordings().keys() {
        let cues = [day.cues(name), letdown.cues(name), hatching.cues(name)].concat();
        assert!(!cues.is_empty() || !life.cues(name).is_empty(), "nothing plays {name}");
        for (frame, cue) in cues {
            assert!(
                expected_state(name).is_none_or(|state| frame.pet().state == state),
                "{name}: {frame:?}"
            );
            let pets =
                frame.pets.iter().map(|pet| pet.pos).chain(frame.egg.as_ref().map(|egg| egg.pos));
            let mut makers = pets
                .chain([frame.ball().pos, frame.food().pos])
                .chain(frame.hands.right.filter(|_| name == "click"));
            assert!(makers.any(|maker| maker.distance(cue.at) < 0.45), "{name}: {frame:?}");
            assert_within("its strength", cue.strength, 0.05..=1.0);
        }
    }
}

#[test]
fn a_ball_is_heard_once_for_each_bounce_and_softer_each_time() {
    let film = Room::built_in().film(&[grab("ball"), drop_at(vec3(0.6, 1.2, 0.3)), wait(1.6)]);
    let bounces = film.cues("bounce");
    assert_within("the bounces", bounces.len() as f32, 3.0..=6.0);
    assert!(bounces.iter().all(|(_, cue)| cue.at.y < 0.1));
    assert!(bounces.windows(2).all(|pair| pair[1].1.strength < pair[0].1.strength));
}
