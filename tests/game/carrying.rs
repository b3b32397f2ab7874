//! `Carried`: picking the dragon up, and putting it down.

use crate::support::{classic_room::ClassicRoom, *};

fn ways_to_lift() -> [Value; 5] {
    let scoop = json!({"do": "scoop"});
    [
        grab("pet"),
        left(grab("pet")),
        with(grab("pet"), "grip", "fist"),
        scoop.clone(),
        with(scoop, "both_hands", true),
    ]
}

fn same_hand(step: Value, as_in: &Value) -> Value {
    with(step, "hand", as_in.get("hand").cloned().unwrap_or("right".into()))
}

fn one_hand_or_two_lift_it_and_set_it_on_the_floor_and_it_is_never_petted(room: &Room) {
    for (lift, options) in
        ways_to_lift().into_iter().flat_map(|lift| [(lift.clone(), &[][..]), (lift, QUEST)])
    {
        let steps = [lift.clone(), wait(1.0), same_hand(drop_at(room.far()), &lift), wait(2.0)];
        let trace = room.play_with(json!({ "steps": steps }), options);
        assert_eq!(trace.states(), ["Idle", "Carried", "Idle"], "{lift} {options:?}");
        let (held, end) = (trace.during(1).last().unwrap(), trace.end());
        assert!(
            held.pet().pos.y > held.head.y - 0.9 && held.pet_faces(held.head),
            "{lift}: {held:?}"
        );
        assert_eq!(trace.at("grabbed").event("grabbed").unwrap().pet, Some(0));
        assert!(!end.pet().airborne && end.pet().pos.distance(room.far()) < 0.2, "{lift}: {end:?}");
    }
}

fn petting_never_picks_it_up(room: &Room) {
    for options in [&[][..], QUEST] {
        let steps = ["head", "chin", "back"].map(|part| stroke_on(part, 2.0));
        let trace = room.play_with(json!({ "steps": steps }), options);
        assert!(trace.in_state("Carried").is_empty() && trace.in_state("OnPatting").len() > 300);
    }
}

fn with_a_table(scratch: &Scratch) -> Room {
    ClassicRoom::rectangle(5.0, 5.0)
        .furniture("TABLE", vec2(1.0, 1.0), vec3(1.0, 0.7, 1.0), 0.0)
        .open(scratch)
}

#[test]
fn it_stays_on_the_furniture_that_it_is_set_on() {
    let scratch = Scratch::new();
    let top = vec3(1.7, 0.7, 1.3);
    let trace = with_a_table(&scratch).play(&[grab("pet"), drop_at(top), wait(3.0)]);
    assert!(
        trace.end().pet().support == "perch" && trace.end().pet().pos.distance(top) < 0.06,
        "{:?}",
        trace.end()
    );
}

#[test]
fn let_go_in_the_air_or_hurled_it_flutters_down_on_the_spot() {
    let scratch = Scratch::new();
    let room = with_a_table(&scratch);
    for let_go in [
        drop_at(vec3(-1.0, 1.4, 0.0)),
        throw(vec3(-9.0, 2.0, 0.0)),
        throw(vec3(0.0, -6.0, -2.0)),
        json!({"do": "lose_tracking", "seconds": 1.5}),
    ] {
        let trace = room.play(&[grab("pet"), walk(vec2(0.0, -0.5)), let_go.clone(), wait(4.0)]);
        let released = trace.at("released");
        let falling =
            trace.windows(2).filter(|pair| pair[0].t >= released.t && pair[1].pet().airborne);
        let speeds = falling.map(|pair| pair[0].pet().pos.distance(pair[1].pet().pos) / STEP);
        assert!(speeds.reduce(f32::max).expect("it falls") < 0.7, "{let_go}");
        let landed =
            trace.iter().find(|frame| frame.t > released.t && !frame.pet().airborne).unwrap();
        assert!(
            landed.gap_to_pet(released.pet().pos) < 0.3 && landed.pet().support == "floor",
            "{let_go}"
        );
    }
}

#[test]
fn it_cannot_be_pushed_into_a_wall_the_floor_or_the_furniture() {
    let scratch = Scratch::new();
    let room = with_a_table(&scratch);
    for step in [
        drop_at(vec3(-2.7, 1.0, 0.0)),
        drop_at(vec3(0.0, -0.4, 0.0)),
        drop_at(vec3(1.5, 0.3, 1.5)),
        walk(vec2(-2.45, 0.0)),
    ] {
        let trace = room.play(&[grab("pet"), step, wait(4.0)]);
        for pet in trace.iter().map(Frame::pet) {
            assert!(pet.pos.xz().abs().max_element() < 2.5 - 0.1 && pet.pos.y > -0.03, "{pet:?}");
            assert!(room.all_volumes()[0].distance(pet.pos + Vec3::Y * 0.18) > 0.1, "{pet:?}");
        }
        assert!(!trace.end().pet().airborne || trace.end().pet().state == "Carried");
    }
}

#[test]
fn a_fetch_waits_while_it_is_carried() {
    let room = Room::built_in();
    let thrown_meanwhile = room.play(&[
        grab("pet"),
        left(grab("ball")),
        left(throw(vec3(0.5, 1.0, -1.0))),
        wait(2.0),
        drop_at(room.near()),
        until("delivered"),
    ]);
    assert_eq!(thrown_meanwhile.states(), ["Idle", "Carried", "GoPickup", "ReturnPickup", "Idle"]);

    let lifted_with_it = room.play(&[
        grab("ball"),
        drop_at(room.far()),
        walk(room.start().xz()),
        until("picked_up"),
        grab("pet"),
        wait(1.0),
        drop_at(room.far()),
        until("delivered"),
    ]);
    assert_eq!(lifted_with_it.during(5)[0].ball().holder(), "pet");
}

#[test]
fn it_finishes_its_meal_before_it_is_lifted() {
    let trace = Room::built_in().play_during_meal(&[grab("pet")]);
    assert!(trace.at("ate").t < trace.in_state("Carried")[0].t);
}

#[test]
fn it_stays_in_the_hand_through_a_pause_a_dropout_and_a_rescan() {
    let scratch = Scratch::new();
    let rescan =
        scratch.write("room.json", ClassicRoom::rectangle(9.0, 9.0).in_unity_axes().to_string());
    let steps = [
        grab("pet"),
        json!({"do": "unfocus", "seconds": 5}),
        json!({"do": "lose_tracking", "seconds": 0.5}),
        wait(0.2),
        json!({"do": "load_room", "file": rescan}),
        drop_at(vec3(3.0, 0.0, 3.0)),
        wait(2.0),
    ];
    let trace = Room::built_in().play_changing(json!({ "steps": steps }), &[]);
    assert_eq!(trace.states(), ["Idle", "Carried", "Idle"]);
    assert!(trace.end().pet().pos.distance(vec3(3.0, 0.0, 3.0)) < 0.1);
}

fn a_seated_player_calls_it_and_lifts_it(room: &Room) {
    let trace =
        room.play_with(json!({"seated": true, "steps": [left(grab("pet")), wait(1.0)]}), QUEST);
    assert_eq!(trace.end().pet().state, "Carried");
}

in_every_room!(
    one_hand_or_two_lift_it_and_set_it_on_the_floor_and_it_is_never_petted,
    petting_never_picks_it_up,
    a_seated_player_calls_it_and_lifts_it,
);

#[test]
fn one_scoop_is_one_lift_whatever_it_was_playing() {
    let (room, scoop) = (Room::built_in(), json!({"do": "scoop"}));
    let games = [
        vec![left(grab("ball"))],
        vec![left(grab("food"))],
        vec![grab("ball"), throw(vec3(-1.0, 0.0, -2.0))],
    ];
    for game in games {
        let trace = room.play(&[game, vec![scoop.clone(), wait(1.0)]].concat());
        let events = trace.iter().flat_map(|frame| &frame.events);
        let by_hand = events.filter(|event| event.pet.is_some() && event.hand.is_some());
        let by_hand: Vec<_> = by_hand.collect();
        assert!(by_hand.len() == 1 && by_hand[0].is("grabbed"), "{by_hand:?}");
        assert_eq!(trace.end().pet().state, "Carried");
    }
}

#[test]
fn carried_it_looks_about_nuzzles_and_grips_a_hand_that_moves() {
    let room = Room::built_in();
    let film = room.film(&[grab("pet"), wait(9.0), walk(room.far().xz())]);
    let clips = |step| -> std::collections::BTreeSet<&str> {
        film.trace.during(step)[72..]
            .iter()
            .map(|frame| film.at(frame).pet().clip.as_str())
            .collect()
    };
    assert!(
        clips(1).contains("cuddle") && clips(2).contains("cling"),
        "{:?} {:?}",
        clips(1),
        clips(2)
    );
    let turns = film.trace.during(1).iter().map(|frame| {
        (film.at(frame).joint("head").facing * Vec3::NEG_Z).xz().angle_to(frame.pet().forward.xz())
    });
    let (least, most) =
        turns.fold((0.0_f32, 0.0_f32), |(least, most), turn| (least.min(turn), most.max(turn)));
    assert!(least < -0.4 && most > 0.4, "{least} {most}");
}

#[test]
fn a_friend_stands_back_and_watches_while_one_is_carried() {
    let script = json!({"pets": 2, "steps": [wait(1.0), grab("pet"), wait(12.0)]});
    let trace = Room::built_in().play_with(script, &[]);
    let friend = trace.end().pets.iter().find(|pet| pet.state != "Carried").unwrap();
    assert_eq!(friend.activity, "watching_a_friend");
    assert_within("the gap", trace.end().gap_to_player(friend.pos), 1.2..=2.7);
}
