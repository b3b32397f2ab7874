//! A property test: in any room, whatever the player does, the standing rules hold, nothing
//! sticks and the dragon seldom gives up. `HEARTHLING_TEST_GAMES` sets how many games are played.

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

use crate::support::{classic_room::ClassicRoom, *};

/// A room, and half the size of a part of it that is all floor.
fn random_room(kind: u64, rng: &mut ChaCha8Rng) -> (ClassicRoom, Vec2) {
    let half = vec2(rng.random_range(1.5..3.0), rng.random_range(1.5..3.0));
    let plain = ClassicRoom::rectangle(2.0 * half.x, 2.0 * half.y);
    let (room, half, boxes) = match kind {
        0 => (plain, half, 9),
        1 => {
            let arm = half.x + rng.random_range(1.0..3.0);
            let corners = [
                -half,
                vec2(arm, -half.y),
                vec2(arm, 0.0),
                vec2(half.x, 0.0),
                half,
                vec2(-half.x, half.y),
            ];
            (ClassicRoom::with_outline(&corners), half, 3)
        }
        2 => (ClassicRoom::rectangle(half.x / 2.0 + 0.8, half.y / 2.0 + 0.8), half / 4.0 + 0.4, 0),
        _ => (
            plain.platform(
                vec2(0.3, -half.y),
                vec2(half.x - 0.3, 2.0 * half.y),
                rng.random_range(0.12..0.5),
            ),
            half,
            2,
        ),
    };
    let furnished = (0..boxes).fold(room, |room, _| {
        let corner = vec2(rng.random_range(-half.x..half.x), rng.random_range(-half.y..half.y));
        let size = vec3(
            rng.random_range(0.1..1.3),
            rng.random_range(0.15..1.3),
            rng.random_range(0.1..0.8),
        );
        room.furniture(
            ["TABLE", "STORAGE", "OTHER"].choose(rng).unwrap(),
            corner,
            size,
            rng.random_range(0.0..360.0),
        )
    });
    (furnished, half - 0.25)
}

fn random_steps(half: Vec2, rng: &mut ChaCha8Rng) -> Vec<Value> {
    let point = |rng: &mut ChaCha8Rng| {
        vec2(rng.random_range(-half.x..half.x), rng.random_range(-half.y..half.y))
    };
    let mut steps = Vec::new();
    for _ in 0..5 {
        let hand = *["left", "right"].choose(rng).unwrap();
        let (item, done) =
            *[("ball", "delivered"), ("ball", "delivered"), ("food", "ate")].choose(rng).unwrap();
        let velocity = vec3(
            rng.random_range(-4.0..4.0),
            rng.random_range(-1.0..3.0),
            rng.random_range(-4.0..4.0),
        );
        let (seconds, place) = (rng.random_range(0.1..0.6), point(rng));
        let release = [
            throw(velocity),
            with(throw(velocity), "dropout", seconds),
            drop_at(vec3(place.x, 1.4, place.y)),
        ];
        let meanwhile = [
            wait(seconds),
            walk(point(rng)),
            stroke(1.0),
            beckon(),
            json!({"do": "unfocus", "seconds": 60}),
            json!({"do": "lose_tracking", "seconds": seconds, "reports": "head"}),
        ];
        steps.extend([
            with(grab(item), "hand", hand),
            walk(point(rng)),
            with(release.choose(rng).unwrap().clone(), "hand", hand),
        ]);
        let interruption = meanwhile.choose(rng).unwrap().clone();
        let may_hold_ball = interruption["do"] == "beckon";
        steps.extend([interruption, until_any(&[done, "respawned"])]);
        if may_hold_ball {
            steps.extend([grab("ball"), throw(Vec3::Y), until_any(&["delivered", "respawned"])]);
        }
    }
    steps
}

#[test]
fn random_play_in_cluttered_l_shaped_tiny_and_split_level_rooms() {
    play_games(4);
}

fn random_play_in_four_rooms_of_each_kind() {
    play_games(16);
}

fn play_games(usual: u64) {
    let games = count_from_env("HEARTHLING_TEST_GAMES", usual);
    let (mut failed, mut rounds) = (Vec::new(), Vec::new());
    for seed in 0..games {
        match std::panic::catch_unwind(|| play_game(seed)) {
            Ok(own) => rounds.extend(own),
            Err(_) => failed.push(seed),
        }
    }
    assert_eq!(failed, [0; 0], "the seeds that failed");
    let won = rounds.iter().filter(|&&won| won).count();
    let share = won as f32 / rounds.len() as f32;
    println!("{won} of {} rounds ended in a delivery or a meal: {share:.2}", rounds.len());
    // An item may fall where no dragon fits, or out of these roofless rooms.
    assert_within("the share of rounds that it finished", share, 0.9..=1.0);
}

/// Returns, for each round, whether the dragon finished it and did not give up.
fn play_game(seed: u64) -> Vec<bool> {
    let (scratch, mut rng) = (Scratch::new(), ChaCha8Rng::seed_from_u64(seed));
    let (room, half) = random_room(seed % 4, &mut rng);
    let (room, steps) = (room.open(&scratch), random_steps(half, &mut rng));
    room.play(&[wait(90.0)]);
    let trace = room.play_with(json!({"seed": seed, "hands": "quest", "steps": steps}), &[]);
    let indices: Vec<usize> = (0..steps.len()).collect();
    let rounds = indices.split_inclusive(|&step| steps[step]["do"] == "wait_for");
    rounds
        .map(|round| {
            let mut frames = round.iter().flat_map(|&step| trace.during(step));
            frames.any(|frame| frame.event("delivered").or(frame.event("ate")).is_some())
        })
        .collect()
}

long_sweeps!(random_play_in_four_rooms_of_each_kind);
