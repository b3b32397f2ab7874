//! A seated player does everything with one hand, and takes far things by pointing.

use crate::support::{classic_room::ClassicRoom, *};

const EITHER_HAND: [(&str, &[&str]); 3] = [("right", &[]), ("left", QUEST), ("right", QUEST)];

fn whole_game(hand: &str, ahead: Vec3) -> Vec<Value> {
    let handed = |step| with(step, "hand", hand);
    vec![
        wait(2.0),
        handed(grab("ball")),
        wait(1.0),
        handed(throw(ahead * 1.5 + Vec3::Y)),
        until("delivered"),
        handed(grab("food")),
        handed(throw(ahead)),
        until("ate"),
        handed(stroke(2.0)),
        wait(1.0),
    ]
}

fn assert_stayed_seated(trace: &Trace, hand: &str, options: &[&str]) {
    // A Quest may lose the hand for half a second as it throws.
    let releases = trace.all("released");
    let may_be_lost = |frame: &Frame| {
        options == QUEST && releases.iter().any(|release| (release.t - frame.t).abs() < 1.0)
    };
    for frame in trace.iter() {
        assert_eq!(frame.head, trace[0].head);
        let palm = if hand == "left" { frame.hands.left } else { frame.hands.right };
        match palm {
            Some(palm) => assert!(palm.distance(frame.head - Vec3::Y * 0.2) < 0.85, "{frame:?}"),
            None => assert!(may_be_lost(frame), "{frame:?}"),
        }
    }
    assert!(trace.at("grabbed").ball().pos.distance(trace[0].head) > 0.9);
    assert!(trace.in_state("OnPatting").len() > 100);
}

fn either_hand_alone_fetches_feeds_and_pets(room: &Room) {
    for (hand, options) in [("right", &[][..]), ("left", QUEST)] {
        let ahead = (room.near() - room.start()).with_y(0.0).normalize();
        let trace =
            room.play_with(json!({"seated": true, "steps": whole_game(hand, ahead)}), options);
        assert_within("the head's height", trace[0].head.y - room.start().y, 1.149..=1.151);
        assert_stayed_seated(&trace, hand, options);
    }
}

fn on_a_scanned_couch_the_game_is_the_same(room: &Room) {
    let seat = &room.volumes("COUCH")[0];
    let ahead = (room.start() - seat.centre).with_y(0.0).normalize();
    let script =
        json!({"seated": true, "start": seat.centre.xz(), "steps": whole_game("right", ahead)});
    assert_stayed_seated(&room.play_with(script, QUEST), "right", QUEST);
}

fn in_a_box(label: &str, size: Vec3, scratch: &Scratch) -> Room {
    ClassicRoom::rectangle(6.0, 6.0)
        .furniture(label, vec2(-size.x / 2.0, 2.0 - size.z / 2.0), size, 0.0)
        .open(scratch)
}

#[test]
fn with_the_lap_inside_a_box_throws_leave_cleanly_and_deliveries_arrive() {
    for (label, size) in [("COUCH", vec3(2.0, 1.0, 1.0)), ("BED", vec3(2.0, 1.05, 2.0))] {
        let scratch = Scratch::new();
        let script =
            json!({"seated": true, "start": [0, 2], "steps": whole_game("left", Vec3::NEG_Z)});
        let trace =
            in_a_box(label, size, &scratch).allowing("sits inside").play_changing(script, &[]);
        assert_stayed_seated(&trace, "left", &[]);
        let released = trace.at("released");
        assert!(released.ball().pos.y < size.y, "the hand was not in the box");
        assert!(released.ball().pos.distance(trace.after(released, -STEP).ball().pos) < 0.05);
        assert!(trace.launch_velocity(released).distance(vec3(0.0, 1.0, -1.5)) < 0.2);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_item_held_inside_the_box_stays_in_sight() {
    let scratch = Scratch::new();
    let room = in_a_box("COUCH", vec3(2.0, 1.0, 1.4), &scratch);
    let look_down = json!({"do": "look", "at": [0.1, 0.7, 1.6]});
    let script = json!({"seated": true, "start": [0, 2], "steps": [wait(2.0), grab("ball"), look_down, wait(6.0)]});
    let mut replay = hearthling();
    replay
        .arg("replay")
        .arg(scratch.write("script.json", script.to_string()))
        .arg("--room")
        .arg(room.file.unwrap())
        .arg("--trace")
        .arg(scratch.path("trace.jsonl"));
    assert!(
        replay
            .args(["--frames-every=540", "--frames"])
            .arg(scratch.path(""))
            .output()
            .unwrap()
            .status
            .success()
    );
    invariants::check_changing(&Trace::read(&scratch.path("trace.jsonl")));
    let picture = tiny_skia::Pixmap::load_png(scratch.path("000540.png")).unwrap();
    let ball = picture
        .pixels()
        .iter()
        .filter(|pixel| pixel.red() > 140 && pixel.green() < pixel.red() / 3);
    assert!(ball.count() > 300);
}

#[test]
fn a_palm_held_out_during_a_fetch_gets_the_ball_and_then_the_dragon_is_petted() {
    let throws = [vec3(-1.0, 1.0, -2.0), vec3(1.0, 0.5, -1.5), vec3(0.0, 2.0, -1.0)];
    for (velocity, (hand, options)) in throws.into_iter().zip(EITHER_HAND) {
        let steps = [grab("ball"), throw(velocity), stroke(1.0)].map(|it| with(it, "hand", hand));
        let trace = Room::built_in().play_with(json!({"seated": true, "steps": steps}), options);
        let petted = trace.in_state("OnPatting");
        assert!(trace.at("delivered").t < petted[0].t && petted[0].t < 25.0);
    }
}

#[test]
fn the_ball_can_be_pointed_at_past_a_dragon_that_has_been_called() {
    for (seconds, (hand, options)) in [1.0, 0.3, 1.5].into_iter().zip(EITHER_HAND) {
        let steps = [with(beckon(), "seconds", seconds), grab("ball")];
        let script = json!({"seated": true, "steps": steps.map(|step| with(step, "hand", hand))});
        assert_eq!(Room::built_in().play_with(script, options).end().ball().holder(), hand);
    }
}

in_every_room!(either_hand_alone_fetches_feeds_and_pets);
in_rooms!(on_a_scanned_couch_the_game_is_the_same: built_in, living_room);
