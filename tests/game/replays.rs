//! The script and trace formats, and the replay command itself.

use crate::support::*;

fn fetch() -> [Value; 4] {
    [
        grab("ball"),
        wait(0.5),
        throw(vec3(0.5, 1.0, -1.0)),
        until_any(&["delivered", "respawned", "relocated"]),
    ]
}

fn trace_bytes(
    room: &Room,
    scratch: &Scratch,
    steps: &[Value],
    options: &[&std::ffi::OsStr],
) -> Vec<u8> {
    let trace = scratch.path("trace.jsonl");
    let mut replay = hearthling();
    replay.arg("replay").arg(scratch.script(steps)).arg("--trace").arg(&trace).args(options);
    replay.args(room.file.iter().flat_map(|file| ["--room".as_ref(), file.as_os_str()]));
    let output = replay.env_remove("DISPLAY").output().unwrap();
    assert!(output.status.success(), "{}", stderr(&output));
    invariants::check(room, &Trace::read(&trace));
    std::fs::read(trace).unwrap()
}

fn the_same_inputs_give_the_same_trace_byte_for_byte(room: &Room) {
    let scratch = Scratch::new();
    let steps = [fetch().as_slice(), &[wait(20.0)]].concat();
    assert!(trace_bytes(room, &scratch, &steps, &[]) == trace_bytes(room, &scratch, &steps, &[]));
}

#[test]
#[cfg(target_os = "linux")]
fn frames_are_pictures_of_the_game_and_do_not_change_it() {
    let (room, scratch) = (Room::built_in(), Scratch::new());
    let folder = scratch.path("frames");
    let with_view = trace_bytes(
        &room,
        &scratch,
        &fetch(),
        &["--frames".as_ref(), folder.as_ref(), "--frames-every=144".as_ref()],
    );
    assert!(with_view == trace_bytes(&room, &scratch, &fetch(), &[]));

    let frames = Trace::read(&scratch.path("trace.jsonl")).len();
    assert_eq!(folder.read_dir().unwrap().count(), frames.div_ceil(144));
    let first = tiny_skia::Pixmap::load_png(folder.join("000000.png")).unwrap();
    let dragon = first.pixels().iter().filter(|pixel| pixel.green() / 2 > pixel.red().max(40));
    assert!(dragon.count() > 200);
    assert!(first != tiny_skia::Pixmap::load_png(folder.join("000144.png")).unwrap());
}

#[test]
fn a_trace_has_one_line_a_frame_from_a_placed_start() {
    let trace = Room::built_in()
        .play_with(json!({"start": [0.5, 1.0], "steps": [wait(1.0), wait(0.5)]}), &[]);
    assert_eq!((trace[0].t, trace[0].head), (0.0, vec3(0.5, 1.6, 1.0)));
    assert_eq!(["ball", "food"].map(|kind| trace[0].indices_of(kind)), [[0], [1]]);
    assert_eq!((trace.during(0).len(), trace.during(1).len(), trace.end().t), (73, 36, 1.5));
    assert_eq!(trace.end().head, trace[0].head);
    assert_within("a hanging hand's height", trace.end().hands.left.unwrap().y, 0.7..=0.9);
}

#[test]
fn the_player_walks_and_looks_at_human_speed() {
    let (to, at) = (vec2(-1.5, -1.0), vec3(2.0, 2.0, 2.0));
    let trace = Room::built_in().play(&[
        grab("ball"),
        walk(to),
        json!({"do": "look", "at": at}),
        json!({"do": "look", "at": "pet"}),
    ]);
    let [walked, looked, at_pet] = [1, 2, 3].map(|step| trace.during(step).last().unwrap());
    assert_eq!(walked.head, vec3(to.x, 1.6, to.y));
    assert_within("the carried ball's height", walked.ball().pos.y, 1.1..=1.4);
    assert!(looked.gaze.angle_between(at - looked.head) < 0.02);
    assert!(at_pet.gaze.angle_between(at_pet.pet().pos - at_pet.head) < 0.15);
    for pair in trace.windows(2) {
        assert!(pair[0].head.distance(pair[1].head) / STEP < 2.5);
        assert!(pair[0].hands.right.unwrap().distance(pair[1].hands.right.unwrap()) / STEP < 4.5);
    }
}

#[test]
fn a_failed_step_exits_with_one_and_keeps_the_trace() {
    let timed_out = |events: &[&str]| json!({"do": "wait_for", "events": events, "timeout": 1});
    let cases = [
        (vec![timed_out(&["ate"])], "step 0 failed at 1.00 s: wait_for timed out"),
        // Events from before the end of a grab or a wait_for do not count.
        (vec![grab("ball"), timed_out(&["grabbed"])], "step 1 failed"),
        (
            vec![grab("ball"), throw(Vec3::Y), timed_out(&["released"]), timed_out(&["released"])],
            "step 3 failed",
        ),
        (vec![throw(Vec3::Y)], "the right hand holds nothing"),
        (vec![grab("ball"), grab("food")], "already holds the ball"),
        (
            vec![grab("food"), drop_at(vec3(0.5, 0.1, 0.5)), until_state("Eating"), grab("food")],
            "did not give the player the food",
        ),
    ];
    for (steps, message) in cases {
        let scratch = Scratch::new();
        let trace = scratch.path("trace.jsonl");
        let output = hearthling()
            .arg("replay")
            .arg(scratch.script(&steps))
            .arg("--trace")
            .arg(&trace)
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1), "{message}");
        assert!(stderr(&output).contains(message), "{}", stderr(&output));
        let trace = Trace::read(&trace);
        assert_eq!(trace.end().step, steps.len() - 1);
        invariants::check(&Room::built_in(), &trace);
    }
}

#[test]
fn a_tuning_file_overrides_only_what_it_names() {
    let scratch = Scratch::new();
    let tuning = scratch.write("tuning.toml", "[play]\r\npatience_s = 2\r\n");
    let trace = Room::built_in().play_with(
        json!({"steps": [grab("ball"), wait(6.0)]}),
        &["--tuning", tuning.to_str().unwrap()],
    );
    let bouts = trace.all("impatient");
    assert_within("its patience", bouts[0].t - trace.at("grabbed").t, 1.98..=2.05);
    assert_within("the interval", bouts[1].t - bouts[0].t, 3.45..=3.55);
}

#[test]
fn the_tour_in_the_manual_visits_every_state() {
    let tour = serde_json::from_str(include_str!("../replays/tour.json")).unwrap();
    let trace = Room::built_in().play_with(tour, &[]);
    for state in ["Idle", "ReadyToPlay", "GoPickup", "ReturnPickup", "Eating", "OnPatting"] {
        assert!(!trace.in_state(state).is_empty(), "{state}");
    }
}

in_every_room!(the_same_inputs_give_the_same_trace_byte_for_byte);

#[test]
#[should_panic(expected = "the game has no event `teleported`")]
fn a_test_cannot_say_that_an_unknown_event_never_happened() {
    assert!(Room::built_in().play(&[]).all("teleported").is_empty());
}

#[test]
#[should_panic(expected = "the game has no state `Dozing`")]
fn a_test_cannot_say_that_an_unknown_state_was_never_entered() {
    assert!(Room::built_in().play(&[]).end().pet().state != "Dozing");
}
