//! A new player's first minutes: the egg, the hatching and the naming.

use std::collections::BTreeSet;

use crate::support::*;

const EGG: &[&str] = &["--egg"];

fn first_run(room: &Room, steps: &[Value]) -> Trace {
    room.play_with(json!({ "steps": steps }), EGG)
}

fn until_hatched() -> Value {
    with(until("hatched"), "timeout", 45)
}

fn an_untouched_egg_is_in_view_and_in_reach_and_hatches_within_45_seconds(room: &Room) {
    let trace = first_run(room, &[until_hatched()]);
    let hatched = trace.at("hatched");
    assert_within("the wait", hatched.t, 20.0..=45.0);
    for frame in trace.iter().skip(1).take_while(|frame| frame.t < hatched.t) {
        let egg = frame.egg.as_ref().unwrap().pos;
        assert!(frame.pets.is_empty() && frame.off_gaze(egg) < 35.0, "{frame:?}");
        assert_within("the reach", egg.distance(frame.head), 0.4..=0.76);
    }
    assert!(hatched.egg.is_none() && hatched.pets.len() == 1);
}

fn the_hatchling_keeps_in_view_for_its_first_half_minute(room: &Room) {
    let behind = 2.0 * room.start() - room.near() + Vec3::Y * 0.5;
    let turning = [wait(8.0), look_at(json!(behind)), wait(22.0)];
    for (seed, steps) in [("0", &[wait(30.0)][..]), ("1", &[wait(30.0)]), ("2", &turning)] {
        let steps = [&[until_hatched()], steps].concat();
        let trace = room.play_with(json!({ "steps": steps }), &["--egg", "--seed", seed]);
        let life: Vec<_> = trace.iter().filter(|frame| !frame.pets.is_empty()).collect();
        let seen = life.iter().filter(|frame| frame.off_gaze(frame.pet().pos) < 50.0).count();
        assert_within(&format!("seed {seed}'s share"), seen as f32 / life.len() as f32, 0.9..=1.0);
    }
}

fn the_hatchling_flutters_to_an_offered_palm_and_then_plays_fetch(room: &Room) {
    let steps = [
        touch_egg("cup", 20.0),
        call_onto_palm(),
        left(grab("ball")),
        left(drop_at(room.near())),
        until("delivered"),
    ];
    let trace = first_run(room, &steps);
    let landed = trace.during(1).iter().find(|frame| frame.pet().support == "hand").unwrap();
    assert!(landed.t < trace.at("hatched").t + 9.0, "{landed:?}");
}

in_every_room!(
    an_untouched_egg_is_in_view_and_in_reach_and_hatches_within_45_seconds,
    the_hatchling_keeps_in_view_for_its_first_half_minute,
    the_hatchling_flutters_to_an_offered_palm_and_then_plays_fetch,
);

#[test]
fn the_hatchling_hops_straight_from_its_nest_to_a_palm() {
    let trace =
        first_run(&Room::built_in(), &[touch_egg("cup", 20.0), wait(4.0), call_onto_palm()]);
    let landing = trace.during(2).iter().position(|frame| frame.pet().support == "hand").unwrap();
    let way: Vec<Vec3> = trace.during(2)[..=landing].iter().map(|frame| frame.pet().pos).collect();
    let flown: f32 = way.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    assert_within("the detour", flown - way[0].distance(way[landing]), 0.0..=0.2);
}

#[test]
fn the_egg_answers_every_touch_and_a_few_hatch_it() {
    let taps = vec![touch_egg("tap", 0.0); 6];
    let ways = [taps, vec![touch_egg("stroke", 20.0)], vec![left(touch_egg("cup", 20.0))]];
    for (steps, touches) in ways.into_iter().zip([4, 1, 1]) {
        for hands in ["ideal", "quest"] {
            let script = json!({ "steps": ([&steps[..], &[wait(2.0)]].concat()) });
            let trace = Room::built_in().play_with(script, &["--egg", "--hands", hands]);
            assert!(trace.all("egg_touched").len() >= touches, "{steps:?}");
            assert_within("the wait", trace.at("hatched").t, 2.0..=12.0);
        }
    }
}

#[test]
fn the_egg_follows_a_player_who_turns_away() {
    let room = Room::built_in();
    let behind = 2.0 * room.start() - room.near() + Vec3::Y * 0.8;
    let trace = first_run(&room, &[wait(1.0), look_at(json!(behind)), wait(4.0)]);
    assert!(trace.end().off_gaze(trace.end().egg.as_ref().unwrap().pos) < 35.0);
}

#[test]
fn quitting_at_any_moment_of_the_hatching_loses_nothing() {
    let room = Room::built_in();
    let whole = Home::new();
    let hatches_at =
        whole.play(&room, &[until_hatched()], &["--egg", "--seed", "7"]).at("hatched").t;
    let who = |home: &Home| {
        ["colour", "markings", "personality"].map(|key| home.saved()["dragons"][0][key].clone())
    };
    for from_hatching in [-25.0, -1.0, -2.0 * STEP, 0.0, 2.0 * STEP, 3.0] {
        let home = Home::new();
        let before =
            home.play(&room, &[wait(hatches_at + from_hatching)], &["--egg", "--seed", "7"]);
        // Another seed, as another launch has.
        let after = home.play(&room, &[wait(32.0), type_text("Pip\n"), wait(0.1)], EGG);
        if let Some(egg) = &before.end().egg {
            assert!(after[1].egg.as_ref().unwrap().cracked >= egg.cracked - 0.01);
        } else {
            assert!(after.iter().all(|frame| frame.egg.is_none() && frame.pets.len() == 1));
        }
        assert_eq!(before.all("hatched").len() + after.all("hatched").len(), 1);
        assert_eq!(who(&home), who(&whole));
        assert_eq!(home.saved()["dragons"][0]["name"], "Pip");
    }
}

#[test]
fn a_returning_player_never_sees_the_egg() {
    let trace = Home::lived_in().play(&Room::built_in(), &[wait(1.0)], EGG);
    assert!(trace.iter().all(|frame| frame.egg.is_none() && frame.pets.len() == 2));
}

#[test]
fn each_new_game_has_a_dragon_of_its_own() {
    let dragons: Vec<Value> = (0..8)
        .map(|seed| {
            let home = Home::new();
            home.play(&Room::built_in(), &[], &["--egg", "--seed", &seed.to_string()]);
            home.saved()["dragons"][0].clone()
        })
        .collect();
    for key in ["colour", "markings", "personality"] {
        let kinds: BTreeSet<String> =
            dragons.iter().map(|dragon| dragon[key].to_string()).collect();
        assert!(kinds.len() >= 3, "{kinds:?}");
    }
}

#[test]
fn a_name_is_kept_as_it_was_typed_and_the_hatchling_answers_to_it() {
    for (typed, kept) in
        [("Zoë", "Zoë"), ("小龙 \"<b>\"", "小龙 \"<b>\""), ("Ae\u{301}\u{8}da", "Ada")]
    {
        let home = Home::new();
        let steps = [touch_egg("stroke", 20.0), type_text(&format!("{typed}\n")), wait(1.0)];
        let trace = home.play(&Room::built_in(), &steps, EGG);
        assert_eq!(home.saved()["dragons"][0]["name"], kept);
        assert_eq!(trace.end().pet().activity, "hearing_its_name");
    }
}

#[test]
fn a_player_who_would_rather_play_is_asked_for_a_name_only_once() {
    let (room, home) = (Room::built_in(), Home::new());
    home.play(&room, &[touch_egg("stroke", 20.0), type_text(""), grab("ball"), wait(0.5)], EGG);
    assert_eq!(home.saved()["awaits_name"], false);
    assert_ne!(home.saved()["dragons"][0]["name"], "");
}

#[test]
fn the_first_meal_comes_before_the_first_gift() {
    let room = Room::built_in();
    let fetch =
        [touch_egg("stroke", 20.0), type_text("Pip\n"), grab("ball"), throw(vec3(0.0, 1.0, -1.5))];
    let meal = [wait(90.0), grab("food"), drop_at(room.near()), until("gift")];
    let script = json!({"steps": ([fetch, meal].concat())});
    let trace = room.play_with(script, &["--egg", "--now", "2027-01-01T18:00:00Z"]);
    assert!(trace.at("ate").t < trace.at("gift").t);
}

#[test]
fn it_never_stands_on_the_ball_that_a_new_player_is_told_to_take() {
    let mut paused_frames = 0;
    for seed in ["0", "1", "2", "3"] {
        // Otherwise it would stay on the palm.
        let set_down = drop_at(vec3(0.6, 1.0, 1.0));
        let steps =
            [touch_egg("cup", 20.0), call_onto_palm(), type_text("Pip\n"), set_down, wait(60.0)];
        let trace =
            Room::built_in().play_with(json!({ "steps": steps }), &["--egg", "--seed", seed]);
        let pauses = trace
            .iter()
            .filter(|frame| frame.pets.first().is_some_and(|pet| pet.activity == "looking_about"));
        for frame in pauses {
            assert!(frame.pet().pos.distance(frame.ball().pos) > 0.2, "{frame:?}");
            paused_frames += 1;
        }
    }
    assert!(paused_frames > 0, "it never paused");
}

#[test]
fn once_named_the_hatchling_waits_by_the_ball_and_faces_the_player() {
    let steps = [touch_egg("cup", 20.0), type_text("Pip\n"), look_at("pet"), wait(20.0)];
    let trace = first_run(&Room::built_in(), &steps);
    let waiting = trace.iter().filter(|frame| {
        frame.pets.first().is_some_and(|pet| pet.activity == "curious_about_the_ball")
            && frame.gap_to_pet(frame.item("ball").pos) < 0.6
            && frame.pet_faces(frame.head)
    });
    assert_within("its wait", waiting.count() as f32 / 72.0, 5.0..=16.0);
}

#[test]
fn a_hatchling_that_has_never_been_fed_comes_and_asks() {
    let steps = [
        touch_egg("cup", 20.0),
        type_text("Pip\n"),
        grab("ball"),
        throw(vec3(0.0, 1.0, -1.5)),
        until("delivered"),
        stroke(4.0),
        look_at("pet"),
        wait(20.0),
    ];
    let trace = first_run(&Room::built_in(), &steps);
    let asking = trace.during(7).iter().filter(|frame| {
        frame.pet().thinks_of("food")
            && frame.gap_to_player(frame.pet().pos) < 1.0
            && frame.pet_faces(frame.head)
    });
    assert_within("its asking", asking.count() as f32 / 72.0, 8.0..=20.0);
}
