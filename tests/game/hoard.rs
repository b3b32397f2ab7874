//! A life while the player is away: what a launch finds, the finds, the hoard, and passers-by.

use std::collections::BTreeSet;

use crate::support::*;

/// One grown dragon that has dug up every gift, on the last day of 2026.
fn old_save() -> Value {
    let mut save: Value = serde_json::from_str(include_str!("../saves/4.json")).unwrap();
    save["dragons"].as_array_mut().unwrap().truncate(1);
    save
}

fn home_with(save: Value) -> Home {
    let home = Home::new();
    home.keep(save);
    home
}

/// `day` counts from 1 January, and may run on into February.
fn visit(home: &Home, room: &Room, (day, hour): (usize, usize), steps: &[Value]) -> Trace {
    let (month, day) = if day > 31 { (2, day - 31) } else { (1, day) };
    home.play(room, steps, &["--now", &format!("2027-{month:02}-{day:02}T{hour:02}:00:00Z")])
}

fn gifts(trace: &Trace) -> Vec<String> {
    trace.all("gift").iter().filter_map(|frame| frame.event("gift")?.what.clone()).collect()
}

fn each_of_days_15_to_60_brings_something_never_seen_before() {
    let mut save = old_save();
    save["life"]["gifts"].as_array_mut().unwrap().pop();
    (save["life"]["days"], save["life"]["finds"]) = (json!(14), json!(0));
    (save["life"]["sets_shown"], save["life"]["built"]) = (json!(0), json!(0));
    let (home, mut seen) = (home_with(save), BTreeSet::new());
    for day in 1..=46 {
        let steps = [json!({"do": "wave"}), until("gift"), wait(45.0)];
        let trace = visit(&home, &Room::built_in(), (day, [8, 13, 19, 23][day % 4]), &steps);
        let (brought, frame) = (gifts(&trace), trace.at("gift"));
        assert!(brought.len() == 1 && seen.insert(brought[0].clone()), "day {day}: {brought:?}");
        assert!(frame.off_gaze(frame.pet().mouth) < 35.0 && frame.pet_faces(frame.head));
    }
    assert_eq!(home.saved()["life"]["days"], 60);
    assert_eq!(home.saved()["life"]["sets_shown"], 11);
    assert_eq!(home.saved()["life"]["built"], 8);
}

#[test]
fn it_comes_home_through_the_window_once_a_day() {
    let (home, room) = (home_with(old_save()), Room::built_in());
    let trace = visit(&home, &room, (2, 13), &[until("gift")]);
    assert!(trace[0].pet().activity == "out_exploring" && trace[0].pet().pos.y > 0.9);
    assert_eq!(trace.event_names(), ["greeted", "gift"]);
    assert!(gifts(&visit(&home, &room, (2, 15), &[stroke(1.0), wait(40.0)])).is_empty());
    assert_eq!(gifts(&visit(&home, &room, (3, 9), &[wait(45.0)])).len(), 1);
}

#[test]
fn a_launch_finds_it_doing_what_suits_the_hour_and_its_habits() {
    let launch = |hour, seconds| {
        visit(&home_with(old_save()), &Room::built_in(), (2, hour), &[wait(seconds)])
    };
    let night = launch(23, 5.0);
    assert!(night.iter().all(|frame| frame.pet().activity == "sleeping"));
    assert!(night[0].pet().pos.distance(night[0].item("nest").pos) < 0.1);
    assert_eq!(launch(8, 1.0)[0].pet().activity, "watching_at_the_window");
    let evening = launch(19, 12.0);
    assert_eq!(evening[1].item("disc").holder(), "pet");
    assert_eq!(evening.at("offered").event("offered").unwrap().item.as_deref(), Some("disc"));
}

#[test]
fn it_waits_with_the_toy_that_the_player_has_taken_most() {
    let mut save = old_save();
    save["life"]["games"] = json!({});
    let (home, room) = (home_with(save), Room::built_in());
    visit(&home, &room, (2, 9), &[play_for("blow_bubbles", 1.0)]);
    assert_eq!(visit(&home, &room, (2, 19), &[wait(0.5)]).end().item("wand").holder(), "pet");
}

fn the_player_takes_a_find_and_the_dragon_lays_it_on_the_hoard(room: &Room) {
    for (hand, pets) in [("left", "1"), ("right", "4")] {
        let admire = json!({"do": "admire", "seconds": 2, "hand": hand});
        let steps = [until("gift"), admire.clone(), until("hoarded"), wait(6.0), admire, wait(1.0)];
        let options = ["--now", "2027-01-02T13:00:00Z", "--pets", pets];
        let trace = home_with(old_save()).play(room, &steps, &options);
        let (shown, laid) = (trace.at("gift"), trace.at("hoarded"));
        assert_within("its distance", shown.pet().mouth.distance(shown.head), 0.3..=1.6);
        assert!(laid.pet().pos.distance(laid.item("nest").pos) < 0.15, "{laid:?}");
        assert!(trace.count("admired") == 2 && trace.count("gift") == 1);
        assert!(trace.all("grabbed").is_empty());
    }
}

#[test]
fn a_seated_player_takes_a_treasure_from_afar() {
    let home = home_with(old_save());
    let save = format!("--save={}", home.file("").display());
    let script =
        json!({"seated": true, "steps": [{"do": "admire", "seconds": 1}, until("hoarded")]});
    assert_eq!(Room::built_in().play_with(script, &[&save]).count("admired"), 1);
}

#[test]
fn it_owns_up_to_what_it_has_left_on_the_floor_and_that_is_then_gone() {
    let admire = json!({"do": "admire", "seconds": 2});
    let steps = [wait(0.5), admire.clone(), wait(0.5), admire];
    let trace = visit(&home_with(old_save()), &Room::built_in(), (3, 8), &steps);
    let does = |step, what| trace.during(step).iter().any(|frame| frame.pet().activity == what);
    assert!(does(1, "owning_up") && does(3, "proud_of_its_treasure"));
}

#[test]
fn it_stands_by_its_handiwork_once_at_the_launch_or_after_the_days_find() {
    for (day, is_caught_at_it) in [(3, true), (5, false)] {
        let trace = visit(&home_with(old_save()), &Room::built_in(), (day, 13), &[wait(100.0)]);
        let spells = trace.chunk_by(|a, b| a.pet().activity == b.pet().activity);
        let shown: Vec<_> =
            spells.filter(|it| it[0].pet().activity == "showing_its_handiwork").collect();
        assert_eq!((shown.len(), shown[0][0].t < trace.at("hoarded").t), (1, is_caught_at_it));
        let last = shown[0].last().unwrap();
        assert!(last.pet_faces(last.head) && last.gap_to_player(last.pet().pos) < 1.8);
    }
}

#[test]
fn it_fetches_a_treasure_that_is_chosen_in_the_menu_and_counts_it_only_once() {
    let press = json!({"do": "menu", "press": ["story", "hoard", {"treasure": 17}]});
    let home = home_with(old_save());
    let trace = home.play(&Room::built_in(), &[press, until("hoarded")], &[]);
    let mut showing = trace.iter().filter(|frame| frame.pet().activity == "bringing_a_gift");
    assert!(showing.any(|frame| frame.pet().mouth.distance(frame.head) < 0.8));
    assert!(gifts(&trace).is_empty() && home.saved()["life"]["finds"] == 12);
}

#[test]
fn the_spare_keepsakes_of_an_old_save_join_the_hoard_and_one_that_was_due_is_a_find() {
    let mut save: Value = serde_json::from_str(include_str!("../saves/3.json")).unwrap();
    save["life"]["gifts"] = old_save()["life"]["gifts"].clone();
    (save["life"]["spare_keepsakes"], save["life"]["gifts_due"]) = (json!(9), json!(1));
    let home = home_with(save);
    let pages = menu(&["story", "hoard", "older"]);
    let trace = home.play(&Room::built_in(), &[until("hoarded"), pages, wait(0.2)], &[]);
    assert!(gifts(&trace)[0].contains("'s "));
    // Six keepsakes, nine spares and a find fill five shelves, on two pages.
    let captions: Vec<&str> = trace.end().buttons.iter().map(|it| it.caption.as_str()).collect();
    assert_eq!(
        captions,
        [
            &["A glass marble", "A gold coin", "A smooth pebble", "A seashell"][..],
            &["A smooth pebble", "A seashell", "A feather", "A lost button", "Back", "Newer"]
        ]
        .concat()
    );
    let life = &home.saved()["life"];
    assert!(
        life["spare_keepsakes"] == 9 && life["finds"] == 1 && home.file("save.v3.json").exists()
    );
}

#[test]
fn it_steps_out_of_a_passer_bys_way_and_only_a_shy_one_comes_to_the_player() {
    let play = |sociable: f32, walker: &dyn Fn(&Frame) -> Value| {
        let mut save = old_save();
        save["dragons"][0]["personality"]["sociable"] = json!(sociable);
        let (room, before) = (Room::built_in(), [look_at("pet"), wait(1.0)]);
        let walker = walker(home_with(save.clone()).play(&room, &before, &[]).end());
        (
            home_with(save).play(&room, &[&before[..], &[walker.clone(), wait(6.0)]].concat(), &[]),
            walker,
        )
    };
    let across = |now: &Frame| {
        let (at, way) = (now.pet().pos.xz(), now.gaze.xz().normalize().perp());
        json!({"do": "visitor", "from": at - 1.7 * way, "to": at + 1.7 * way, "speed": 0.6})
    };
    for sociable in [0.1, 0.9] {
        let (trace, walker) = play(sociable, &across);
        let [from, to]: [Vec2; 2] =
            ["from", "to"].map(|end| serde_json::from_value(walker[end].clone()).unwrap());
        let walk = trace.iter().filter(|frame| frame.step >= 2);
        let gaps = walk.zip(0_u16..).map(|(frame, steps)| {
            frame.pet().pos.xz().distance(from.move_towards(to, 0.6 * f32::from(steps) / 72.0))
        });
        assert_within("the nearest that they come", gaps.fold(f32::MAX, f32::min), 0.5..=1.7);
        assert_eq!(trace.count("noticed_someone"), 1);
        let is_sheltering =
            |frame: &Frame| frame.pet().airborne && frame.gap_to_player(frame.pet().pos) < 0.9;
        assert_eq!(trace.iter().any(is_sheltering), sociable < 0.5);
    }
    let chair = |now: &Frame| json!({"do": "add_furniture", "at": now.pet().pos.xz() + 0.8});
    assert!(play(0.9, &chair).0.all("noticed_someone").is_empty());
}

#[test]
fn a_shy_dragon_goes_up_to_someone_who_stops_only_once_it_has_met_a_visitor() {
    let (home, room) = (home_with(old_save()), Room::built_in());
    let stop = vec2(0.6, -0.6);
    let steps = [
        look_at([0.6, 0.8, -0.6]),
        json!({"do": "visitor", "from": [-1.3, 0.5], "to": stop, "speed": 0.7, "seconds": 9}),
        wait(10.0),
    ];
    for is_brave in [false, true] {
        let save = format!("--save={}", home.file("").display());
        let trace = room.play_changing(json!({ "steps": steps }), &[&save]);
        let end = trace.end();
        assert!(
            trace.count("noticed_someone") == 1 && end.pet().activity == "watching_a_passer_by"
        );
        assert_eq!(end.pet().pos.xz().distance(stop) < 1.0, is_brave, "{end:?}");
    }
}

#[test]
fn a_dragon_that_is_put_in_the_nest_has_a_nap() {
    let (home, room) = (home_with(old_save()), Room::built_in());
    let nest = home.play(&room, &[wait(0.1)], &[]).end().item("nest").pos;
    let trace = home.play(&room, &[grab("pet"), drop_at(nest + Vec3::Y * 0.1), wait(8.0)], &[]);
    assert_eq!(trace.end().pet().activity, "snuggling_down");
}

#[test]
fn the_fourth_find_of_a_set_brings_a_show_once_and_the_menu_brings_it_again() {
    let mut save = old_save();
    save["life"]["finds"] = json!(15);
    let (home, room) = (home_with(save), Room::built_in());
    let trace = visit(&home, &room, (2, 13), &[until("hoarded"), wait(40.0)]);
    let show = trace.after(trace.at("showed_set"), 2.0);
    assert!(trace.count("showed_set") == 1 && trace.at("showed_set").step == 1);
    assert!(show.pet().activity == "showing_off_a_set" && show.pet_faces(show.head));
    let press = json!({"do": "menu", "press": ["story", "hoard", {"set": 2}]});
    let again = visit(&home, &room, (2, 14), &[wait(25.0), press, wait(6.0)]);
    assert!(again.count("showed_set") == 1 && again.at("showed_set").step > 0);
}

fn after_a_show_it_builds_the_sets_furnishing_once(room: &Room) {
    let mut save = old_save();
    save["life"]["finds"] = json!(16);
    let home = home_with(save);
    let trace = home.play(room, &[until("showed_set"), wait(40.0)], &[]);
    let built = trace.at("built");
    assert_eq!(built.event("built").unwrap().what.as_deref(), Some("rainbow"));
    assert!(trace.count("built") == 1 && built.pet().pos.distance(built.item("nest").pos) < 0.15);
    assert!(home.play(room, &[wait(20.0)], &[]).all("built").is_empty());
    assert_eq!(home.saved()["life"]["built"], 4);
}

#[test]
fn no_time_of_day_has_the_same_opening_three_days_running() {
    for hour in [8, 13, 19, 23] {
        let openings = [2, 3, 4].map(|day| {
            visit(&home_with(old_save()), &Room::built_in(), (day, hour), &[wait(0.5)])
                .end()
                .pet()
                .activity
                .clone()
        });
        assert!(
            BTreeSet::from(openings.clone()).len() >= if hour == 23 { 2 } else { 3 },
            "{openings:?}"
        );
    }
}

#[test]
fn the_openings_take_turns_by_the_local_date() {
    let opening = |now| {
        let trace = home_with(old_save()).play(&Room::built_in(), &[wait(0.5)], &["--now", now]);
        trace.end().pet().activity.clone()
    };
    // In UTC, the first two are on one date, and the third is on the next.
    let [friday, saturday, later] =
        ["2027-01-01T19:30:00-05:00", "2027-01-02T18:30:00-05:00", "2027-01-02T19:30:00-05:00"]
            .map(opening);
    assert!(friday != saturday && saturday == later, "{friday}, {saturday}, {later}");
}

#[test]
fn it_goes_to_play_with_a_furnishing_that_the_player_touches() {
    let steps = [json!({"do": "admire", "seconds": 0.5, "furnishing": "banner"}), wait(5.0)];
    let trace = home_with(old_save()).play(&Room::built_in(), &steps, &[]);
    assert_eq!(trace.end().pet().activity, "holding_court");
    assert!(trace.count("admired") == 1 && trace.all("built").is_empty());
}

#[test]
fn it_turns_to_the_furnishing_that_it_uses_and_then_to_the_player() {
    let steps = [json!({"do": "admire", "seconds": 0.5, "furnishing": "banner"}), wait(16.0)];
    let trace = home_with(old_save()).play(&Room::built_in(), &steps, &[]);
    let at_it: Vec<_> =
        trace.iter().filter(|frame| frame.pet().activity == "holding_court").collect();
    let (using, telling) = (at_it[at_it.len() - 4 * 72], at_it[at_it.len() - 1]);
    assert_within("its facing at first", using.pet().facing(using.head), 0.1..=0.8);
    assert!(telling.pet_faces(telling.head));
}

#[test]
fn a_launch_finds_a_friend_beside_it() {
    let options = ["--now", "2027-01-02T08:00:00Z", "--pets", "2"];
    let trace = home_with(old_save()).play(&Room::built_in(), &[wait(1.0)], &options);
    let end = trace.end();
    assert_eq!(end.pets[1].activity, "keeping_a_friend_company");
    assert_within("the gap", end.gap_to_pet(end.pets[1].pos), 0.4..=1.5);
}

in_every_room!(after_a_show_it_builds_the_sets_furnishing_once);

fn a_treasure_is_worn_in_place_of_a_hat_until_it_is_taken_off(room: &Room) {
    for hand in ["left", "right"] {
        let home = home_with(old_save());
        let wear = json!({"do": "admire", "seconds": 1, "wear": true, "hand": hand});
        let trace = visit(&home, room, (2, 13), &[until("gift"), wear, wait(5.0)]);
        let dragon = &home.saved()["dragons"][0];
        assert!(dragon["wears"].is_null() && dragon["wears_treasure"] == 20, "{dragon}");
        assert_eq!(trace.at("hat_on").event("hat_on").unwrap().what, gifts(&trace).pop());
        assert!(trace.all("hoarded").is_empty());
        home.play(room, &[wait(1.0), json!({"do": "hat", "hand": hand}), until("hoarded")], &[]);
        assert!(home.saved()["dragons"][0]["wears_treasure"].is_null());
    }
}

in_every_room!(a_treasure_is_worn_in_place_of_a_hat_until_it_is_taken_off);
in_every_room!(the_player_takes_a_find_and_the_dragon_lays_it_on_the_hoard);

long_sweeps!(each_of_days_15_to_60_brings_something_never_seen_before);
