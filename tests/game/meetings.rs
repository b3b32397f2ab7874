//! `AgentInteract`: between dragons, and with the player.

use std::collections::BTreeSet;

use crate::support::{classic_room::ClassicRoom, *};

const OFTEN: &str =
    "[meeting]\nfriend_after_s = 4\nplayer_after_s = 9000\n[idle]\nnap_after_s = 9000";
const LONELY: &str = "[meeting]\nplayer_after_s = 4\n[idle]\nperch_percent = 0";
const TWO: &[&str] = &["--pets", "2"];

struct Meeting<'a> {
    host: usize,
    opening: &'a str,
    attention: &'a Frame,
    talk: &'a Frame,
    goodbye: &'a Frame,
}

/// Those between two dragons that ran their course.
fn meetings(trace: &Trace) -> Vec<Meeting<'_>> {
    let goodbyes = trace
        .all("goodbye")
        .into_iter()
        .filter(|frame| frame.event("goodbye").unwrap().with != Some("player".into()));
    goodbyes
        .map(|goodbye| {
            let event = goodbye.event("goodbye").unwrap();
            let latest = |name| {
                trace
                    .iter()
                    .rfind(|frame| {
                        frame.t < goodbye.t
                            && frame.event(name).is_some_and(|own| own.pet == event.pet)
                    })
                    .unwrap()
            };
            assert_eq!(event.with, Some((1 - event.pet.unwrap()).into()));
            Meeting {
                host: event.pet.unwrap(),
                opening: event.opening.as_ref().unwrap(),
                attention: latest("attention"),
                talk: latest("talk"),
                goodbye,
            }
        })
        .collect()
}

fn gap(frame: &Frame) -> f32 {
    frame.pets[0].pos.xz().distance(frame.pets[1].pos.xz())
}

fn left_alone_two_dragons_meet_every_minute_or_two_and_talk_face_to_face(room: &Room) {
    let trace = room.play_with(json!({"steps": [wait(600.0)]}), TWO);
    let meetings = meetings(&trace);
    assert_within("the meetings in ten minutes", meetings.len() as f32, 5.0..=10.0);
    for Meeting { attention, talk, goodbye, .. } in meetings {
        assert!(
            trace.after(attention, 2.0 * STEP).pets.iter().all(|pet| pet.state == "AgentInteract")
        );
        assert_within("the talk", goodbye.t - talk.t, 3.0..=8.02);
        for frame in trace.iter().filter(|frame| (talk.t..goodbye.t).contains(&frame.t)) {
            let [one, other] = &frame.pets[..] else { unreachable!() };
            assert_within("the gap", gap(frame), 0.4..=0.8);
            assert!(one.facing(other.pos).min(other.facing(one.pos)) > 0.95, "{frame:?}");
        }
        assert!(
            goodbye.t > 597.0
                || trace.after(goodbye, 1.8).pets.iter().all(|pet| pet.state == "Idle")
        );
    }
}

fn the_opening_follows_the_others_facing_and_only_an_acquaintance_is_hailed() {
    let (room, mut openings) = (Room::built_in(), BTreeSet::new());
    for seed in ["0", "1", "2", "3", "4", "5"] {
        let trace =
            Home::tuned(OFTEN).play(&room, &[wait(150.0)], &["--pets", "2", "--seed", seed]);
        for (count, Meeting { host, opening, attention, .. }) in
            meetings(&trace).into_iter().enumerate()
        {
            let facing = attention.pets[1 - host].facing(attention.pets[host].pos);
            assert!(
                if opening == "greet" { facing > -0.05 } else { facing < 0.05 },
                "{opening}: {attention:?}"
            );
            assert!(opening != "tap" || gap(attention) < 0.5, "it tapped from afar: {attention:?}");
            assert!(opening != "call" || count > 0, "it hailed a stranger");
            openings.insert(opening.to_owned());
        }
    }
    assert_eq!(Vec::from_iter(openings), ["call", "greet", "tap"]);
}

fn they_meet_anywhere_from_come_here_to_i_will_come_to_you() {
    let scratch = Scratch::new();
    let trace = Home::tuned(OFTEN).play(
        &ClassicRoom::rectangle(7.0, 7.0).open(&scratch),
        &[wait(1200.0)],
        TWO,
    );
    let mut thirds = [0; 3];
    for Meeting { host, attention, talk, .. } in
        meetings(&trace).into_iter().filter(|meeting| gap(meeting.attention) > 1.2)
    {
        let [own, other] =
            [host, 1 - host].map(|pet| attention.pets[pet].pos.distance(talk.pets[pet].pos));
        thirds[(2.999 * own / (own + other)) as usize] += 1;
    }
    assert!(thirds.iter().all(|&count| count >= 3), "{thirds:?}");
}

#[test]
fn whatever_interrupts_one_releases_the_other() {
    let room = Room::built_in();
    let interruptions = [
        (stroke(1.0), "OnPatting"),
        (grab("pet"), "Carried"),
        (grab("ball"), "ReadyToPlay"),
        (sign("sit"), "Performing"),
        (beckon(), "Idle"),
    ];
    for (stage, (step, state)) in ["attention", "talk"]
        .into_iter()
        .flat_map(|stage| interruptions.clone().map(|how| (stage, how)))
    {
        let home =
            Home::tuned("[meeting]\nfriend_after_s = 4\nshortest_talk_s = 30\nlongest_talk_s = 30");
        let trace = home.play(
            &room,
            &[with(until(stage), "timeout", 120), wait(0.1), step, wait(0.5)],
            TWO,
        );
        let interrupted = trace
            .iter()
            .find(|frame| {
                frame.step > 1 && frame.pets.iter().any(|pet| pet.state != "AgentInteract")
            })
            .unwrap();
        let after = trace.after(interrupted, 2.0 * STEP);
        assert!(after.pets.iter().any(|pet| pet.state == state), "{state}: {after:?}");
        assert!(
            after.pets.iter().all(|pet| pet.state != "AgentInteract")
                && trace.all("goodbye").is_empty(),
            "{after:?}"
        );
    }
}

#[test]
fn sending_one_home_ends_their_talk() {
    let scratch = Scratch::new();
    let tuning = scratch.write(
        "tuning.toml",
        "[meeting]\nfriend_after_s = 4\nshortest_talk_s = 30\nlongest_talk_s = 30",
    );
    let steps =
        [with(until("talk"), "timeout", 120), menu(&["next_dragon", "send_home"]), wait(0.2)];
    let trace = Room::built_in()
        .play_with(json!({"pets": 2, "steps": steps}), &["--tuning", tuning.to_str().unwrap()]);
    assert!(trace.end().pets.iter().all(|pet| pet.state == "Idle"));
}

#[test]
fn a_third_dragon_going_home_does_not_end_their_talk() {
    let scratch = Scratch::new();
    let tuning = scratch.write(
        "tuning.toml",
        OFTEN.replace("[idle]", "shortest_talk_s = 30\nlongest_talk_s = 30\n[idle]"),
    );
    let options = ["--pets", "3", "--tuning", tuning.to_str().unwrap()];
    let play = |then: &[Value]| {
        let steps = [&[with(until("talk"), "timeout", 120)], then].concat();
        Room::built_in().play_with(json!({"steps": steps}), &options)
    };
    let talks = |frame: &Frame| {
        frame.pets.iter().map(|pet| pet.state == "AgentInteract").collect::<Vec<_>>()
    };
    let bystander = talks(play(&[]).end()).iter().rposition(|talks| !talks).unwrap();
    assert!(bystander > 0, "choose a seed in which the player's own dragon talks first");
    let presses = [vec!["next_dragon"; bystander], vec!["send_home"]].concat();
    assert_eq!(talks(play(&[menu(&presses), wait(0.2)]).end()), [true, true]);
}

#[test]
fn to_a_player_who_faces_away_it_comes_round_and_nudges_or_chirps() {
    let scratch = Scratch::new();
    let (room, mut openings) = (ClassicRoom::rectangle(5.0, 5.0).open(&scratch), BTreeSet::new());
    let steps =
        [walk(vec2(0.0, 1.4)), look_at([0.0, 1.0, 9.0]), with(until("goodbye"), "timeout", 90)];
    let home = Home::tuned(LONELY);
    for seed in 0..16 {
        let trace = home.play(&room, &steps, &["--seed", &seed.to_string()]);
        let (event, talk) = (trace.at("attention").event("attention").unwrap(), trace.at("talk"));
        assert_eq!(event.with, Some("player".into()));
        assert_within("the gap", talk.gap_to_player(talk.pet().pos), 0.4..=0.8);
        assert!(talk.pet_faces(talk.head));
        if event.opening.as_deref() != Some("greet") {
            assert!(
                (talk.pet().pos - talk.head).xz().normalize().dot(talk.gaze.xz().normalize()) > 0.7,
                "not in view: {talk:?}"
            );
            openings.insert(event.opening.clone().unwrap());
        }
    }
    assert_eq!(Vec::from_iter(openings), ["call", "tap"]);
}

#[test]
fn to_a_player_who_faces_it_it_says_hello_and_comes_part_of_the_way() {
    let scratch = Scratch::new();
    let room = ClassicRoom::rectangle(4.0, 8.0).open(&scratch);
    let steps =
        [walk(vec2(0.0, 3.8)), look_at([0.0, 0.0, 0.0]), with(until("goodbye"), "timeout", 90)];
    // It stays where it starts until the player has walked off and turned round.
    let tuning = format!("{LONELY}\nshortest_pause_s = 8\nlongest_pause_s = 8");
    let gap = |frame: &Frame| frame.gap_to_player(frame.pet().pos);
    let mut from_afar = 0;
    for seed in 0..8 {
        let trace = Home::tuned(&tuning).play(&room, &steps, &["--seed", &seed.to_string()]);
        let attention = trace.at("attention");
        assert_eq!(attention.event("attention").unwrap().opening.as_deref(), Some("greet"));
        // One that has wandered up to the player has no way left to come.
        if gap(attention) > 2.0 {
            from_afar += 1;
            let waiting = trace
                .windows(144)
                .find(|wait| {
                    wait[0].t > attention.t + 1.2 && wait[0].pet().pos == wait[143].pet().pos
                })
                .unwrap();
            assert_within("the share of the way", gap(&waiting[0]) / gap(attention), 0.35..=0.85);
            assert!(waiting[143].t < trace.at("talk").t, "seed {seed}");
        }
    }
    assert!(from_afar >= 2, "only {from_afar} greetings were from afar");
}

fn it_visits_the_player_within_a_few_minutes(room: &Room) {
    let trace = room.play(&[with(until("goodbye"), "timeout", 260), wait(2.0)]);
    assert_eq!(trace.states(), ["Idle", "AgentInteract", "Idle"]);
    assert_eq!(trace.event_names(), ["attention", "talk", "goodbye"]);
}

in_every_room!(
    left_alone_two_dragons_meet_every_minute_or_two_and_talk_face_to_face,
    it_visits_the_player_within_a_few_minutes,
);

long_sweeps!(
    the_opening_follows_the_others_facing_and_only_an_acquaintance_is_hailed,
    they_meet_anywhere_from_come_here_to_i_will_come_to_you,
);

#[test]
fn a_newcomer_is_welcomed_near_the_player_and_side_on() {
    let trace = Room::built_in().play(&[wait(20.0), menu(&["invite", "close"]), until("talk")]);
    let talk = trace.at("talk");
    let [own, friend] = [0, 1].map(|pet| talk.pets[pet].pos);
    let sight_line = (own.midpoint(friend) - talk.head).xz();
    assert!(sight_line.length() < 1.4, "{talk:?}");
    assert!((own - friend).xz().normalize().dot(sight_line.normalize()).abs() < 0.3, "{talk:?}");
}

#[test]
fn a_dragon_that_is_off_the_floor_comes_down_to_a_newcomer() {
    let scratch = Scratch::new();
    let room = ClassicRoom::rectangle(5.0, 5.0)
        .furniture("TABLE", vec2(1.0, 1.0), vec3(1.0, 0.7, 1.0), 0.0)
        .open(&scratch);
    let perch = [grab("pet"), drop_at(vec3(1.5, 0.7, 1.3)), look_at([0.0, 0.0, 0.0])];
    let steps = [&perch[..], &[menu(&["invite", "close"]), until("talk")]].concat();
    let trace = room.play_tuned(&steps, "[idle]\nshortest_pause_s = 30\nlongest_pause_s = 30");
    assert_ne!(trace.at("joined").pets[0].support, "floor");
    let talk = trace.at("talk");
    assert!(talk.t - trace.at("joined").t < 12.0, "{talk:?}");
    assert!(talk.pets.iter().all(|pet| pet.state == "AgentInteract"), "{talk:?}");
}
