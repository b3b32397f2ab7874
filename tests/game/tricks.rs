//! Signs, tricks, and learning them.

use std::f32::consts::TAU;

use crate::support::*;

const APT: &str = "[tricks]\nfirst_try_percent = 100";

fn each_sign_of_either_hand_brings_its_own_trick(room: &Room) {
    for (hand, options) in [("right", &[][..]), ("left", QUEST)] {
        let steps = ["sit", "spin", "fire"]
            .map(|trick| [with(sign(trick), "hand", hand), wait(6.0)])
            .concat();
        let trace = Home::tuned(APT).play(room, &steps, options);
        for event in ["signalled", "trick"] {
            let tricks: Vec<_> = trace
                .all(event)
                .iter()
                .map(|frame| frame.event(event).unwrap().trick.clone().unwrap())
                .collect();
            assert_eq!(tricks, ["sit", "spin", "fire"], "{event} {hand}");
        }
        let spinning = trace.windows(2).filter(|pair| {
            pair[0].t >= trace.all("trick")[1].t
                && pair[0].step <= 3
                && pair[0].pet().state == "Performing"
        });
        let turned: f32 = spinning
            .map(|pair| pair[0].pet().forward.xz().angle_to(pair[1].pet().forward.xz()))
            .sum();
        assert_within("the turns", turned.abs() / TAU, 0.95..=1.05);
    }
}

#[test]
fn it_is_seen_to_sit_and_to_breathe_fire_and_each_sign_sparkles() {
    let film = Room::built_in().film_tuned(&[sign("sit"), wait(4.0), sign("fire"), wait(3.0)], APT);
    let sitting = film.at(film.trace.after(film.trace.at("trick"), 1.0));
    assert_eq!(sitting.pet().clip, "sit");
    assert_eq!(film.cues("sparkle").len(), 2);
    assert!(film.cues("fireball").len() >= 3 && film.cues("roar").is_empty());
}

#[test]
fn it_learns_by_trying_and_faster_for_food_or_petting() {
    let room = Room::built_in();
    let skill_after = |reward: &[Value]| {
        let (home, lesson) =
            (Home::tuned(APT), [&[sign("sit"), until("trick"), wait(3.5)], reward].concat());
        let trace = home.play(&room, &[lesson.clone(), lesson].concat(), &[]);
        assert_eq!(trace.all("rewarded").len(), if reward.is_empty() { 0 } else { 2 });
        home.dragons("tricks/sit")
    };
    let unrewarded = skill_after(&[]);
    assert!(unrewarded > 0.0);
    assert!(skill_after(&[stroke(1.0)]) > 4.0 * unrewarded);
    assert!(skill_after(&[grab("food"), beckon()]) > 4.0 * unrewarded);
}

#[test]
fn a_trick_is_mastered_once_whether_by_a_try_or_by_a_reward() {
    for (skill, reward) in [(0.969, wait(1.0)), (0.9, stroke(1.0))] {
        let (home, mut save) = (Home::new(), faces::save_with_gifts_due(0));
        save["dragons"][0]["tricks"] = json!({ "sit": skill });
        home.keep(save);
        let lesson = [sign("sit"), until("trick"), wait(3.5), reward];
        assert_eq!(
            home.play(&Room::built_in(), &[lesson.clone(), lesson].concat(), &[]).count("mastered"),
            1
        );
    }
}

#[test]
fn each_reward_makes_a_roll_neater() {
    let (room, home) = (Room::built_in(), Home::new());
    let lessons =
        vec![[sign("roll_over"), until("trick"), until_state("Idle"), stroke(1.0), wait(1.0)]; 4]
            .concat();
    let learning = home.play(&room, &lessons, UNLOCKED);
    let fumbling: Vec<usize> = (0..4).map(|lesson| learning.during(5 * lesson + 2).len()).collect();
    assert!(fumbling.is_sorted_by(|before, after| *after + 30 < *before), "{fumbling:?}");
    assert!(learning.all("puzzled").is_empty());
}

#[test]
fn one_dragon_flies_to_a_raised_palm_for_a_high_five() {
    for hand in ["left", "right"] {
        let steps = [wait(1.0), with(sign("high_five"), "hand", hand)];
        let trace = Home::tuned(APT).play(&Room::built_in(), &steps, &["--unlocked", "--pets=2"]);
        let slap = trace.after(trace.at("trick"), 0.5);
        let palm = if hand == "left" { slap.hands.left } else { slap.hands.right }.unwrap();
        assert!(
            trace.all("trick").len() == 1
                && slap.pets.iter().any(|pet| pet.mouth.distance(palm) < 0.15),
            "{slap:?}"
        );
    }
}

#[test]
fn a_watched_high_five_is_not_taken_for_petting_and_ends_within_reach() {
    for stage in ["hatchling", "youngster", "grown"] {
        let steps = [look_at([0.8, 1.0, 0.0]), sign("high_five"), wait(4.0)];
        let script = json!({"stage": stage, "steps": steps});
        let scratch = Scratch::new();
        let tuning = scratch.write("tuning.toml", APT);
        let options = ["--unlocked", "--tuning", tuning.to_str().unwrap()];
        let trace = Room::built_in().play_with(script, &options);
        assert_eq!(trace.states(), ["Idle", "Performing", "Idle"], "{stage}");
        assert_within("the gap", trace.end().gap_to_player(trace.end().pet().pos), 0.0..=1.1);
    }
}

#[test]
fn a_beginner_misses_the_high_five_and_shows_it() {
    let steps = [wait(1.0), sign("high_five"), wait(4.0)];
    for (tuning, clips, slaps) in
        [("", &["missed_high_five", "dizzy_aloft"][..], 0), (APT, &["high_five"], 1)]
    {
        let film = Room::built_in().film_with(&steps, tuning, UNLOCKED);
        let mut shown: Vec<&str> = film.drawn.iter().map(|drawn| &*drawn.pet().clip).collect();
        shown.retain(|clip| clip.contains("high_five") || clip.contains("dizzy"));
        shown.dedup();
        assert_eq!((&shown[..], film.cues("slap").len()), (clips, slaps));
    }
}

#[test]
fn a_throw_a_stroke_or_a_lift_ends_a_trick_and_a_fetch_is_not_stopped_for_one() {
    let room = Room::built_in();
    let home = Home::tuned(APT);
    for (step, state) in [
        (throw(vec3(0.5, 1.0, -1.0)), "GoPickup"),
        (left(stroke(0.5)), "OnPatting"),
        (left(grab("pet")), "Carried"),
    ] {
        let trace =
            home.play(&room, &[grab("ball"), wait(2.0), left(sign("sit")), step, wait(0.2)], &[]);
        assert_eq!(trace.states()[..4], ["Idle", "ReadyToPlay", "Performing", state]);
    }
    let trace = home.play(
        &room,
        &[
            grab("ball"),
            throw((room.far() - room.start()).with_y(0.5)),
            sign("spin"),
            until("delivered"),
        ],
        &[],
    );
    let delivered = trace.at("delivered").t;
    assert!(trace.at("signalled").t < delivered);
    assert!(trace.in_state("Performing").iter().all(|frame| frame.t >= delivered));
}

in_every_room!(each_sign_of_either_hand_brings_its_own_trick);

#[test]
fn a_sign_that_is_made_as_petting_ends_brings_one_trick_from_each_dragon() {
    for pets in [1, 2] {
        let scratch = Scratch::new();
        let tuning = scratch.write("tuning.toml", "[stroke]\nend_s = 3.0");
        let script = json!({"pets": pets, "steps": [stroke(1.0), sign("sit"), wait(14.0)]});
        let trace = Room::built_in().play_with(script, &["--tuning", tuning.to_str().unwrap()]);
        assert_eq!(trace.at("signalled").pet().state, "OnPatting");
        let tricks = trace.iter().flat_map(|frame| &frame.events).filter(|it| it.is("trick"));
        let mut performers: Vec<usize> = tricks.filter_map(|event| event.pet).collect();
        performers.sort();
        assert_eq!(performers, Vec::from_iter(0..pets));
    }
}

#[test]
fn a_sign_during_a_trick_waits_its_turn() {
    let trace = Room::built_in().play(&[sign("sit"), wait(0.5), sign("fire"), wait(12.0)]);
    assert_eq!(trace.all("signalled")[1].pet().state, "Performing");
    let tricks = trace.all("trick");
    let done: Vec<_> =
        tricks.iter().map(|at| at.event("trick").unwrap().trick.as_deref()).collect();
    assert_eq!(done, [Some("sit"), Some("fire")]);
}

#[test]
fn a_sign_during_a_fetch_waits_until_the_toy_is_back() {
    let fetch = [grab("ball"), throw(vec3(0.5, 1.0, -2.0)), until("picked_up")];
    let trace = Room::built_in().play(&[&fetch[..], &[sign("sit"), wait(8.0)]].concat());
    assert_eq!(trace.at("signalled").pet().state, "ReturnPickup");
    assert_within("the wait", trace.at("trick").t - trace.at("delivered").t, 0.0..=5.0);
}

#[test]
fn a_sign_during_a_meal_waits_until_that_is_eaten() {
    let room = Room::built_in();
    let meal = [grab("food"), drop_at(room.near()), until_state("Eating")];
    let trace = room.play(&[&meal[..], &[sign("sit"), wait(8.0)]].concat());
    assert_eq!(trace.at("signalled").pet().state, "Eating");
    assert_within("the wait", trace.at("trick").t - trace.at("ate").t, 0.0..=3.0);
}
