//! What can be checked with made-up sound, and without the model.

use std::f32::consts::TAU;

use ndarray::Array2;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use super::{encoding::Encoding, weights::WIDTH, *};

const RATE: f32 = SAMPLE_RATE as f32;

/// `sound` gives the sample at each moment. Returns what is found, with when.
fn listen(
    seconds: f32,
    is_game_sounding: bool,
    sound: impl Fn(f32) -> f32,
) -> Vec<(f32, Detection)> {
    let (mut listener, mut rng) = (Listener::default(), ChaCha8Rng::seed_from_u64(0));
    let times = (0..(seconds * RATE) as u32).map(|index| index as f32 / RATE);
    let found = times.flat_map(|now| {
        let mut found = Vec::new();
        listener.push(sound(now) + rng.random_range(-1e-3..1e-3), is_game_sounding, &mut found);
        found.into_iter().map(move |detection| (now, detection))
    });
    found.collect()
}

fn tone(hz: f32, now: f32) -> f32 {
    0.1 * (TAU * (hz * now).fract()).sin()
}

/// A vowel, from 2 s until `end`.
fn voice(end: f32) -> impl Fn(f32) -> f32 {
    move |now| {
        f32::from((2.0..end).contains(&now))
            * (1..8_u8).map(|it| tone(180.0 * f32::from(it), now)).sum::<f32>()
    }
}

fn word(seed: u64, rows: usize) -> Template {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let sounds = Array2::from_shape_simple_fn((5, WIDTH), || rng.random_range(-1.0..1.0));
    let rows =
        Array2::from_shape_fn((rows, WIDTH), |(row, column)| sounds[(5 * row / rows, column)]);
    Template([rows.clone(), rows].map(Encoding::new))
}

#[test]
fn a_word_is_noticed_as_it_begins_and_given_soon_after_it_ends() {
    let [(began, Detection::Speech), (ended, Detection::Utterance(word))] =
        &listen(4.0, false, voice(2.5))[..]
    else {
        panic!("it was not one word");
    };
    assert!((2.1..2.2).contains(began) && (2.7..2.85).contains(ended), "{began}, {ended}");
    assert!(!word.is_clipped && !word.may_be_echo);
}

#[test]
fn a_shout_is_clipped_and_a_sentence_is_no_word() {
    let shout = listen(4.0, false, |now| 10.0 * voice(2.5)(now));
    assert!(matches!(&shout[..], [_, (_, Detection::Utterance(word))] if word.is_clipped));
    assert!(matches!(listen(5.0, false, voice(3.5))[..], [_, (_, Detection::Talk)]));
}

#[test]
fn a_sound_while_the_game_sounds_is_not_taken_for_speech() {
    assert!(
        matches!(&listen(4.0, true, voice(2.5))[..], [(_, Detection::Utterance(word))] if word.may_be_echo)
    );
}

#[test]
fn a_whistle_is_no_word() {
    let found = listen(4.0, false, |now| f32::from((2.0..2.6).contains(&now)) * tone(1500.0, now));
    assert!(matches!(found[..], [(_, Detection::Speech), (_, Detection::Whistle)]));
}

#[test]
fn the_beat_of_a_drum_is_found_and_ends_with_it() {
    for period in [0.43, 0.5, 0.8] {
        let drum = |now: f32| {
            f32::from(now < 16.0) * voice(9.0)(2.0 + now % period) * (-30.0 * (now % period)).exp()
        };
        let beats = listen(22.0, false, drum)
            .into_iter()
            .filter(|(_, it)| matches!(it, Detection::Beat(_)));
        let beats: Vec<f32> = beats.map(|(now, _)| now).collect();
        let off_the_beat = |now: f32| (now - (now / period).round() * period).abs();
        assert!(beats.len() >= 8 && beats[beats.len() - 1] < 18.5, "{period}: {beats:?}");
        assert!(beats.iter().all(|&now| off_the_beat(now) < 0.05), "{period}: {beats:?}");
        assert!(listen(22.0, true, drum).iter().all(|(_, it)| !matches!(it, Detection::Beat(_))));
    }
}

#[test]
fn resampling_keeps_speech_and_drops_what_would_fold_into_it() {
    let loudest = |rate: u32, hz: f32| {
        let sound = (0..rate).map(|index| tone(hz, index as f32 / rate as f32)).collect();
        let converted = Resampler::from_rate(rate).unwrap().convert(sound);
        assert!(converted.len().abs_diff(SAMPLE_RATE as usize) < 400, "{rate}");
        converted[1000..].iter().copied().fold(0.0, f32::max)
    };
    assert!([8_000, 22_050, 48_000].into_iter().all(|rate| loudest(rate, 1010.0) > 0.095));
    assert!(loudest(48_000, 13_000.0) < 0.001);
}

#[test]
fn three_takes_at_any_pace_teach_a_word_whichever_take_was_wrong() {
    for wrong in 0..3 {
        let mut takes = Takes::default();
        let outcomes =
            [0, 1, 2, 3].map(|take| takes.add(word(u64::from(take == wrong), 20 + 4 * take), 3));
        assert!(matches!(outcomes[wrong.max(1)], TakesSoFar::Unlike));
        assert!(
            matches!(&outcomes[3], TakesSoFar::Complete(mean) if mean.distance(&word(0, 15)) < 0.1)
        );
    }
}

#[test]
fn a_word_too_like_another_is_refused() {
    let mut vocabulary = Vocabulary::default();
    assert_eq!(vocabulary.learn("sit", word(0, 20)), Ok(()));
    assert_eq!(vocabulary.learn("spin", word(0, 25)), Err("sit"));
    assert_eq!(vocabulary.learn("spin", word(1, 25)), Ok(()));
}

#[test]
fn a_template_comes_back_from_its_bytes() {
    let bytes = word(0, 20).to_bytes();
    assert!(Template::from_bytes(&bytes).unwrap().distance(&word(0, 20)) < 0.001);
    assert!(
        Template::from_bytes(&bytes[..bytes.len() - 1]).is_none()
            && Template::from_bytes(&[]).is_none()
    );
}
