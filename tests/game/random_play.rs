//! A property test: in any room, whatever the player does, the standing rules hold and nothing
//! sticks. `HEARTHLING_TEST_GAMES` sets how many games are played.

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
    let games =
        std::env::var("HEARTHLING_TEST_GAMES").map_or(usual, |games| games.parse().unwrap());
    let failed: Vec<u64> = (0..games)
        .filter(|&seed| {
            let game = || {
                let (scratch, mut rng) = (Scratch::new(), ChaCha8Rng::seed_from_u64(seed));
                let (room, half) = random_room(seed % 4, &mut rng);
                let script =
                    json!({"seed": seed, "hands": "quest", "steps": random_steps(half, &mut rng)});
                let room = room.open(&scratch);
                room.play(&[wait(90.0)]);
                room.play_with(script, &[]);
            };
            std::panic::catch_unwind(game).is_err()
        })
        .collect();
    assert_eq!(failed, [0; 0], "the seeds that failed");
}

long_sweeps!(random_play_in_four_rooms_of_each_kind);
