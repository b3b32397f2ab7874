//! Mutates good rooms, scripts and saves at random. The game may refuse one, but must not crash,
//! hang or fill the memory. `HEARTHLING_FUZZ_CASES` and `HEARTHLING_FUZZ_SEED` make a longer hunt.

use std::process::Command;

use base64::{Engine, engine::general_purpose::STANDARD};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

use crate::support::{classic_room::ClassicRoom, *};

const FEW: u64 = 28;
const NUMBERS: [f64; 14] = [
    0.0,
    -1.0,
    1.0,
    0.5,
    1e-40,
    1e-6,
    3.0,
    -7.0,
    28.0,
    1e5,
    -2147483648.0,
    4294967296.0,
    3e38,
    1e300,
];
const SCRAPS: [&[u8]; 9] =
    [b"\"", b"\\", b"[", b"}", b"NaN", b"-", b"\0", b"\xc3", "é\u{202e}".as_bytes()];

#[test]
fn a_few_rooms() {
    rooms(FEW);
}

fn a_hundred_rooms() {
    rooms(100);
}

fn rooms(cases: u64) {
    let classic = ClassicRoom::rectangle(3.0, 3.0)
        .furniture("TABLE", Vec2::ZERO, Vec3::splat(0.7), 10.0)
        .mesh(&[Vec3::ZERO, Vec3::Z, Vec3::X, Vec3::ONE], &[0, 1, 2, 1, 2, 3]);
    fuzz(
        cases,
        &[classic.in_unity_axes(), classic.in_unreal_axes(), study::capture(), study::scene()],
        "room.json",
        play_in_room,
    );
}

fn play_in_room(home: &Home) -> Command {
    let mut game = home.replay(&[grab("ball"), throw(Vec3::ONE), wait(2.0)]);
    game.arg("--room").arg(home.scratch.path("room.json"));
    game
}

#[test]
fn a_few_scripts() {
    scripts(FEW);
}

fn a_hundred_scripts() {
    scripts(100);
}

fn scripts(cases: u64) {
    let scripts = [
        vec![
            grab("ball"),
            with(throw(Vec3::ONE), "dropout", 0.1),
            look_at("pet"),
            with(until("spotted"), "timeout", 2),
        ],
        vec![
            grab("food"),
            walk(Vec2::ONE),
            drop_at(Vec3::ONE),
            look_at(json!([1, 1, 1])),
            json!({"do": "unfocus", "seconds": 1}),
        ],
        vec![
            menu(&["name", "a", "done"]),
            sign("sit"),
            json!({"do": "recenter", "yaw_degrees": 9, "offset": [1, 1]}),
        ],
        vec![
            json!({"do": "lose_tracking", "seconds": 1, "reports": "head"}),
            stroke(1.0),
            json!({"do": "sweep", "gap": 0.1, "speed": 1}),
        ],
    ];
    let scripts = scripts.map(|steps| json!({"room": "study.json", "start": [0, 1], "seated": false, "seed": 1, "pets": 2, "hands": "quest", "steps": steps}));
    fuzz(cases, &scripts, "script.json", |home| {
        study::write(&home.scratch);
        let mut game = hearthling();
        game.arg("replay").arg(home.scratch.path("script.json"));
        game
    });
}

#[test]
fn a_few_saves() {
    saves(FEW);
}

fn a_hundred_saves() {
    saves(100);
}

fn saves(cases: u64) {
    fuzz(
        cases,
        &[serde_json::from_str(include_str!("../saves/1.json")).unwrap()],
        "save/save.json",
        |home| {
            let mut game =
                home.replay(&[menu(&["next_dragon", "invite", "louder", "floor_up", "tricks"])]);
            game.arg("--room").arg(study::write(&home.scratch));
            game
        },
    );
}

fn fuzz(cases: u64, seeds: &[Value], file: &str, game: impl Fn(&Home) -> Command) {
    let seed = std::env::var("HEARTHLING_FUZZ_SEED").map_or(0, |seed| seed.parse().unwrap());
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let (cases, mut played) = (count_from_env("HEARTHLING_FUZZ_CASES", cases), 0);
    for _ in 0..cases {
        let mut json = seeds.choose(&mut rng).unwrap().clone();
        (0..*[1, 1, 1, 2, 3].choose(&mut rng).unwrap()).for_each(|_| mutate(&mut json, &mut rng));
        let mut bytes = json.to_string().into_bytes();
        if rng.random_bool(0.15) {
            let at = rng.random_range(0..bytes.len());
            let end = bytes.len().min(at + rng.random_range(0..4));
            bytes.splice(at..end, SCRAPS.choose(&mut rng).unwrap().iter().copied());
        }
        let home = Home::lived_in();
        home.scratch.write(file, bytes);
        played += u64::from(survives(&game(&home)));
    }
    assert!(played > cases / 10, "only {played} of {cases} got past the reader");
}

/// Returns whether the file was read. On a failure, the test's folder has the file.
#[track_caller]
fn survives(game: &Command) -> bool {
    let output = capped(game, 1024, 60);
    let is_orderly = stderr(&output).lines().all(|line| line.starts_with("hearthling: "));
    assert!(
        matches!(output.status.code(), Some(0..=2)) && is_orderly,
        "{}: {}",
        output.status,
        stderr(&output)
    );
    output.status.code() != Some(2)
}

/// Changes one place, which is usually a leaf.
fn mutate(json: &mut Value, rng: &mut ChaCha8Rng) {
    let number = *NUMBERS.choose(rng).unwrap();
    let descends = rng.random_bool(0.93);
    match json {
        Value::Array(items) if !items.is_empty() => {
            let at = rng.random_range(0..items.len());
            match rng.random_range(0..3) {
                _ if descends => mutate(&mut items[at], rng),
                0 => _ = items.remove(at),
                1 => items.push(items[at].clone()),
                _ => items.truncate(at),
            }
        }
        Value::Object(fields) if !fields.is_empty() => {
            // Larger parts are chosen more often.
            let keys: Vec<String> = fields.keys().cloned().collect();
            let key = keys.choose_weighted(rng, |key| fields[key].to_string().len()).unwrap();
            if descends { mutate(&mut fields[key], rng) } else { _ = fields.remove(key) }
        }
        Value::Number(_) if descends => {
            *json = if number.fract() == 0.0 && number.abs() < 1e10 {
                json!(number as i64)
            } else {
                json!(number)
            }
        }
        Value::Bool(flag) if descends => *flag = !*flag,
        Value::String(text) if descends => {
            match STANDARD.decode(&text).ok().filter(|bytes| bytes.len() >= 12) {
                Some(mut bytes) => {
                    let word =
                        *[(number as f32).to_bits(), number as u32, u32::MAX].choose(rng).unwrap();
                    let at = rng.random_range(0..bytes.len() / 4);
                    bytes.as_chunks_mut().0[at] = word.to_le_bytes();
                    *text = STANDARD.encode(bytes);
                }
                None => {
                    *text = ["", "FLOOR", "WALL_FACE", "TABLE", "pet", "wait", "🐉\n\u{1b}[2J"]
                        .choose(rng)
                        .unwrap()
                        .to_string()
                }
            }
        }
        _ => {
            *json = [json!(null), json!([]), json!({}), json!("NaN"), json!(number)]
                .choose(rng)
                .unwrap()
                .clone()
        }
    }
}

long_sweeps!(a_hundred_rooms, a_hundred_scripts, a_hundred_saves);
