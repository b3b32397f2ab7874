//! What the dragons do about each word, once it has been recognised.

use crate::support::{classic_room::ClassicRoom, *};

fn it_looks_round_at_its_name_and_comes(room: &Room) {
    let away =
        [grab("food"), drop_at(room.far()), walk(room.start().xz()), until("ate"), wait(0.5)];
    let trace = room.play(&[&away[..], &[hear("name"), wait(12.0)]].concat());
    let heard = trace.at("heard");
    assert!(heard.pet().thinks_of("name") && heard.pet().activity == "coming_when_called");
    let come = trace.iter().find(|frame| frame.pet().activity == "waiting_for_you").unwrap();
    assert!(come.gap_to_player(come.pet().pos) < 1.0);
}

in_every_room!(it_looks_round_at_its_name_and_comes);

#[test]
fn its_name_reaches_it_in_another_room() {
    let (scratch, room) = (Scratch::new(), |x: f32| {
        ClassicRoom::rectangle(4.0, 4.0).door(vec2(x, -0.4), vec2(x, 0.4))
    });
    let home = Room::open(ClassicRoom::write_home(
        &[room(2.0), room(-2.0).moved(Vec3::X * 4.25)],
        &scratch,
    ));
    let steps = [
        grab("food"),
        drop_at(vec3(-1.4, 0.1, -1.4)),
        walk(Vec2::ZERO),
        walk(vec2(4.5, 0.0)),
        until("ate"),
        hear("name"),
        wait(9.0),
    ];
    let trace = home.play_changing(json!({"start": [0, 0], "steps": steps}), &[]);
    assert!(trace.at("heard").pet().pos.x < 2.0);
    assert!(
        trace
            .during(6)
            .iter()
            .any(|frame| frame.pet().activity == "waiting_for_you" && frame.pet().pos.x > 2.25)
    );
}

#[test]
fn a_name_calls_one_dragon_and_the_next_word_is_for_that_one() {
    let steps =
        [wait(6.0), hear("name-2"), wait(2.0), hear("sit"), wait(10.0), hear("spin"), wait(6.0)];
    let trace = Room::built_in().play_with(json!({"pets": 3, "steps": steps}), &[]);
    let heard = trace.at("heard");
    assert_eq!(
        heard.event("heard").map(|event| (event.pet, event.word.as_deref())),
        Some((Some(2), Some("name")))
    );
    let coming = heard.pets.iter().map(|pet| pet.activity == "coming_when_called");
    assert!(coming.eq([false, false, true]));
    let performers = |trick: &str| {
        let events = trace.iter().flat_map(|frame| &frame.events);
        events
            .filter(|it| it.is("trick") && it.trick.as_deref() == Some(trick))
            .filter_map(|it| it.pet)
            .collect::<Vec<_>>()
    };
    assert_eq!((performers("sit"), performers("spin").len()), (vec![2], 3));
}

#[test]
fn only_a_name_singles_a_dragon_out_and_later_words_do_not_prolong_that() {
    let steps =
        [wait(6.0), hear("name-1"), wait(3.0), hear("good"), wait(3.0), hear("spin"), wait(6.0)];
    let trace = Room::built_in().play_with(json!({"pets": 2, "steps": steps}), &[]);
    assert_eq!(trace.iter().flat_map(|frame| &frame.events).filter(|it| it.is("trick")).count(), 2);
}

#[test]
fn no_leaves_a_carried_dragon_its_errand() {
    let thrown = [left(grab("ball")), grab("pet"), left(drop_at(vec3(0.0, 0.3, 0.0)))];
    let after = [hear("no"), drop_at(vec3(0.6, 0.3, 0.6)), until("picked_up")];
    let trace = Room::built_in().play(&[thrown, after].concat());
    assert_eq!(trace.at("heard").pet().state, "Carried");
}

#[test]
fn no_calls_a_fetch_off_at_no_cost_and_fetch_sends_it_again() {
    let (home, room) = (Home::new(), Room::built_in());
    let thrown = [grab("ball"), throw(vec3(0.0, 2.0, -2.5)), wait(0.3)];
    let trace = home.play(&room, &[&thrown[..], &[hear("no"), wait(6.0)]].concat(), &[]);
    assert_eq!(trace.during(2).last().unwrap().pet().state, "GoPickup");
    assert!(
        trace.all("picked_up").is_empty() && trace.at("heard").pet().activity == "keeping_still"
    );
    assert_eq!(home.dragons("bond"), 0.0);
    room.play(&[&thrown[..], &[hear("no"), wait(6.0), hear("fetch"), until("delivered")]].concat());
}

#[test]
fn no_does_not_end_a_meal() {
    let trace = Room::built_in().play_during_meal(&[hear("no"), until("ate")]);
    assert_eq!(trace.after(trace.at("heard"), 0.2).pet().state, "Eating");
}

#[test]
fn praise_rewards_a_trick_as_petting_does() {
    let home = Home::new();
    let trace = home.play(
        &Room::built_in(),
        &[hear("sit"), until("trick"), wait(4.0), hear("good"), wait(1.0)],
        &[],
    );
    assert_eq!(trace.at("rewarded").t, trace.all("heard")[1].t);
    assert!(home.dragons("bond") > 0.0 && trace.end().pet().activity == "being_praised");
}

#[test]
fn n_calls_it_in_the_window_and_shift_n_chooses_another_word() {
    simulator::with_simulator(|simulator| {
        // Two presses of one key in a frame count as one.
        ["key n", "key shift+n", "key n"].into_iter().for_each(|keys| simulator.input(keys));
        assert_eq!(speech::words(&simulator.wait_for("heard", 2), "heard"), ["name", "come"]);
    });
}

#[test]
fn listening_is_off_until_the_menu_turns_it_on() {
    let (home, room) = (Home::lived_in(), Room::built_in());
    let trace = home.play(&room, &[menu(&["words"])], &[]);
    assert!(
        trace.end().buttons.iter().map(|button| &button.caption).eq(["Turn listening on", "Back"])
    );
    assert!(trace.end().buttons.iter().all(|button| button.pos.distance(trace.end().head) < 0.6));
    assert_eq!(home.saved()["settings"]["is_listening"], false);
    home.play(&room, &[menu(&["words", "listen"])], &[]);
    assert_eq!(home.saved()["settings"]["is_listening"], true);
}
