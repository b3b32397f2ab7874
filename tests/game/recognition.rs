//! How well words are recognised through the whole game. `--nocapture` prints the figures.

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use crate::support::{speech::*, *};

const SPEAKERS: [&str; 7] = ["ar03", "ar06", "ar21", "ar28", "en-jackson", "en-nicolas", "en-theo"];
const LABELS: [&str; 5] = ["name", "come", "fetch", "good", "no"];
/// How far the voice is above the noise, and the share of taught words that must be recognised.
const CONDITIONS: [(Option<f32>, f32); 3] = [(None, 0.95), (Some(20.0), 0.9), (Some(10.0), 0.7)];
/// The noise begins this long before the word.
const LEAD_S: f32 = 2.5;

/// A washing machine, white noise or a low roar, by turns.
fn noise(kind: usize, rate: u32, count: usize, rng: &mut ChaCha8Rng) -> Sound {
    let mut samples: Vec<f32> = (0..count).map(|_| rng.random_range(-1.0..1.0)).collect();
    match kind % 3 {
        0 => {
            let machine = Sound::read(&data_path("speech/noise/washing_machine.wav"));
            let (stride, start) =
                ((machine.rate / rate) as usize, rng.random_range(0..machine.samples.len() / 2));
            let chunks = machine.samples[start..].chunks(stride);
            samples = chunks.map(|chunk| chunk.iter().sum()).take(count).collect();
        }
        1 => (1..count).for_each(|index| samples[index] += 0.9 * samples[index - 1]),
        _ => {}
    }
    Sound { rate, samples }
}

fn in_noise(word: &Sound, db: f32, kind: usize, rng: &mut ChaCha8Rng) -> Sound {
    let count = ((LEAD_S + word.seconds() + 0.5) * word.rate as f32) as usize;
    let mut mixed = noise(kind, word.rate, count, rng);
    let gain = (word.active_power() / mixed.active_power() / 10.0_f32.powf(db / 10.0)).sqrt();
    mixed.samples.iter_mut().for_each(|sample| *sample *= gain);
    let during = &mut mixed.samples[(LEAD_S * word.rate as f32) as usize..];
    during.iter_mut().zip(&word.samples).for_each(|(sample, voice)| *sample += voice);
    mixed
}

/// Each speaker teaches five words from takes 0 to 2, and says the other takes of all ten. They
/// then do the same with the other five.
fn taught_words_are_recognised_and_others_are_not() {
    need_model();
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    // For each condition: whether each taught word was recognised, and each untaught one accepted.
    let mut results = CONDITIONS.map(|_| (Vec::new(), Vec::new()));
    for (speaker, half) in SPEAKERS.into_iter().flat_map(|speaker| [(speaker, 0), (speaker, 1)]) {
        let (scratch, mut trials) = (Scratch::new(), Vec::new());
        let mut steps: Vec<Value> =
            (0..5).map(|index| teach(LABELS[index], &takes(speaker, 2 * index + half))).collect();
        let numbers = 3..if speaker.starts_with("ar") { 5 } else { 6 };
        for (word, number) in
            (0..10).flat_map(|word| numbers.clone().map(move |number| (word, number)))
        {
            let clean = Sound::read(&take(speaker, word, number));
            for (condition, (db, _)) in CONDITIONS.into_iter().enumerate() {
                let sound =
                    db.map_or(clean.clone(), |db| in_noise(&clean, db, word + number, &mut rng));
                trials.push((
                    steps.len(),
                    condition,
                    (word % 2 == half).then_some(LABELS[word / 2]),
                ));
                steps.push(say(&sound.write(&scratch)));
            }
        }
        let file = scratch.path("trace.jsonl");
        let output = hearthling()
            .arg("replay")
            .arg(scratch.script(&steps))
            .arg("--trace")
            .arg(&file)
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", stderr(&output));
        eprint!("{}", stderr(&output));
        let trace = Trace::read(&file);
        for (step, condition, label) in trials {
            let (heard, (right, accepted)) =
                (words(trace.during(step), "heard"), &mut results[condition]);
            match label {
                Some(label) => right.push(heard == [label]),
                None => accepted.push(!heard.is_empty()),
            }
        }
    }
    let count = |all: &[bool]| all.iter().filter(|&&is_so| is_so).count();
    let share = |all: &[bool]| count(all) as f32 / all.len() as f32;
    for ((db, _), (right, accepted)) in CONDITIONS.iter().zip(&results) {
        println!(
            "{db:?} dB: {} of {} recognised, {} of {} accepted",
            count(right),
            right.len(),
            count(accepted),
            accepted.len()
        );
    }
    for ((db, least), (right, accepted)) in CONDITIONS.iter().zip(&results) {
        assert!(share(right) >= *least && share(accepted) <= 0.02, "at {db:?} dB");
    }
}

data_sweeps!(speech: taught_words_are_recognised_and_others_are_not);
