//! How the ball appears and moves.

use crate::support::{classic_room::ClassicRoom, *};

fn the_ball_starts_at_rest_on_the_floor_near_the_player(room: &Room) {
    let trace = room.play(&[wait(3.0)]);
    let ball = trace.end().ball().pos;
    assert!(ball.distance(trace[0].ball().pos) < 0.02);
    assert_within("the gap", trace[0].gap_to_player(ball), 0.5..=1.1);
    assert_within("its height", ball.y - room.start().y, -0.03..=0.08);
}

#[test]
fn the_ball_bounces_lower_each_time_and_rolls_to_a_stop() {
    let scratch = Scratch::new();
    let room = ClassicRoom::rectangle(12.0, 4.0).open(&scratch);
    // A dragon that crawls leaves the ball alone.
    let tuning = scratch.write("slow.toml", "[movement]\nrun_m_s = 0.01\n[fetch]\nstalled_s = 60");
    let script =
        json!({"start": [-5, 0], "steps": [grab("ball"), throw(vec3(3.0, 1.0, 0.0)), wait(8.0)]});
    let trace = room.play_with(script, &["--tuning", tuning.to_str().unwrap()]);
    let heights: Vec<f32> = trace.during(2).iter().map(|frame| frame.ball().pos.y - 0.04).collect();
    let peaks: Vec<f32> = heights
        .windows(3)
        .filter(|h| h[1] > h[0].max(0.02) && h[1] >= h[2])
        .map(|h| h[1])
        .collect();
    assert!(peaks.len() >= 2 && peaks.is_sorted_by(|a, b| *b < 0.5 * a), "{peaks:?}");
    assert_within("the first bounce", peaks[0], 0.3..=0.6);
    let stopped = trace.after(trace.end(), -2.0).ball().pos;
    assert!(stopped.distance(trace.end().ball().pos) < 1e-3);
    assert_within("its run", stopped.x - trace.at("released").ball().pos.x, 3.0..=8.0);
}

fn the_hardest_throws_do_not_tunnel(room: &Room) {
    let directions = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z, Vec3::Y, vec3(0.5, -0.7, 0.5)];
    let rounds = directions.map(|direction| {
        [
            grab("ball"),
            walk(room.start().xz()),
            throw(direction * 25.0),
            until_any(&["delivered", "respawned"]),
        ]
    });
    let trace = room.play(&rounds.concat());
    for ball in trace.iter().map(Frame::ball).filter(|ball| ball.holder() == "nobody") {
        assert!(ball.pos.y > room.start().y - 0.08, "{ball:?}");
        assert!(room.file.is_some() || ball.pos.abs().cmplt(vec3(2.7, 2.6, 2.4)).all(), "{ball:?}");
    }
}

#[test]
fn a_ball_thrown_out_of_a_roofless_room_comes_back() {
    let scratch = Scratch::new();
    let room = ClassicRoom::rectangle(4.0, 4.0).open(&scratch);
    let trace = room.play_with(json!({"start": [0, 0], "steps": [grab("ball"), throw(vec3(3.0, 7.0, 0.0)), until("respawned")]}), &[]);
    assert_eq!(trace.event_names(), ["grabbed", "released", "gave_up", "respawned"]);
    assert!(trace.end().t - trace.at("released").t < 5.0);
    assert!(trace.end().gap_to_player(trace.end().ball().pos) < 1.0);
}

in_every_room!(
    the_ball_starts_at_rest_on_the_floor_near_the_player,
    the_hardest_throws_do_not_tunnel,
);
