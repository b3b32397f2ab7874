//! What dragons do when they are left alone.

use std::collections::BTreeMap;

use crate::support::*;

/// Each activity's share of the first dragon's time.
fn shares(trace: &Trace) -> BTreeMap<&str, f32> {
    let mut shares = BTreeMap::new();
    for frame in trace.iter() {
        *shares.entry(frame.pet().activity.as_str()).or_default() += 1.0 / trace.len() as f32;
    }
    shares
}

fn alone_for_twenty_minutes_it_does_a_dozen_things_and_plays_with_a_toy(room: &Room) {
    let trace = room.play(&[wait(1200.0)]);
    let shares = shares(&trace);
    println!("{shares:.2?}");
    assert!(shares.len() >= 16 && shares.values().all(|&share| share <= 0.25), "{shares:?}");
    let moves_a_toy = |pair: &[Frame]| pair[0].ball().pos.distance(pair[1].ball().pos) > 0.005;
    assert!(trace[720..].windows(2).any(moves_a_toy) || !trace.all("offered").is_empty());
    assert!(trace.all("delivered").is_empty() && trace.all("new_day").is_empty());
    let gifts: Vec<f32> = trace.all("gift").iter().map(|frame| frame.t).collect();
    assert!(
        gifts.len() == 4 || (gifts.len() == 3 && trace.end().pet().activity == "sleeping"),
        "{gifts:?}"
    );
}

#[test]
fn a_lively_dragon_and_a_calm_one_spend_their_time_differently() {
    let [calm, lively] = [0.0, 1.0].map(|lively| {
        let home = Home::new();
        home.play(&Room::built_in(), &[], &[]);
        let mut save = home.saved();
        save["dragons"][0]["personality"]["lively"] = lively.into();
        std::fs::write(home.file("save.json"), save.to_string()).unwrap();
        let trace = home.play(&Room::built_in(), &[wait(600.0)], &[]);
        let shares = shares(&trace);
        let total =
            |names: [&str; 3]| names.iter().filter_map(|name| shares.get(name)).sum::<f32>();
        (
            total(["chasing_tail", "racing_about", "chasing_a_moth"]),
            total(["grooming", "basking", "stretching"]),
        )
    });
    println!("{calm:?} {lively:?}");
    assert!(lively.0 > 2.0 * calm.0 && calm.1 > 2.0 * lively.1, "{calm:?} {lively:?}");
}

#[test]
fn friends_chase_nuzzle_tug_and_nap_together() {
    let steps = [grab("rope"), walk(Vec2::ZERO), throw(vec3(0.5, 0.5, -1.0)), wait(1200.0)];
    let trace = Room::built_in().play_with(json!({"pets": 2, "steps": steps}), UNLOCKED);
    for activity in ["playing_chase", "nuzzling", "tugging_with_a_friend", "sleeping"] {
        let together = trace.iter().filter(|frame| {
            frame.pets.iter().all(|pet| pet.activity == activity)
                && frame.pets[0].pos.distance(frame.pets[1].pos) < 0.8
        });
        assert_within(activity, together.count() as f32 / trace.len() as f32, 0.002..=0.25);
    }
}

#[test]
fn a_dragon_that_takes_the_rope_to_a_friend_gets_its_tug() {
    let steps = [grab("rope"), walk(Vec2::ZERO), throw(vec3(0.5, 0.5, -1.0)), wait(420.0)];
    let (mut asked, mut tugged) = (0, 0);
    for seed in 1..=3 {
        let script = json!({"pets": 2, "seed": seed, "steps": steps});
        let trace = Room::built_in().play_with(script, UNLOCKED);
        let tuggers = |frame: &Frame| {
            frame.pets.iter().filter(|pet| pet.activity == "tugging_with_a_friend").count()
        };
        let tries = trace.chunk_by(|a, b| (tuggers(a) > 0) == (tuggers(b) > 0));
        let is_whole = |frames: &&[Frame]| {
            let last = frames.last().unwrap();
            tuggers(last) > 0 && last.item("rope").holder() == "pet" && last.t < trace.end().t
        };
        for attempt in tries.filter(is_whole) {
            asked += 1;
            tugged += usize::from(attempt.iter().filter(|frame| tuggers(frame) == 2).count() > 430);
        }
    }
    assert!(tugged >= 6 && tugged == asked, "{tugged} of {asked}");
}

#[test]
fn an_ignored_wish_costs_nothing_and_a_granted_one_is_noticed() {
    let (room, home) = (Room::built_in(), Home::new());
    let until_a_wish = with(until("wished"), "timeout", 900);
    let wish = home.play(&room, &[until_a_wish.clone(), wait(60.0)], &[]);
    assert!(wish.at("wished").pet().thought.is_some() && wish.all("wish_granted").is_empty());
    let grant = match wish.at("wished").event("wished").unwrap().item.as_deref() {
        None => vec![stroke(1.0)],
        Some(item) => vec![grab(item), drop_at(room.near())],
    };
    let granted =
        Home::new().play(&room, &[vec![until_a_wish], grant, vec![wait(3.0)]].concat(), &[]);
    assert_eq!(granted.all("wish_granted").len(), 1);
}

in_every_room!(alone_for_twenty_minutes_it_does_a_dozen_things_and_plays_with_a_toy);
