//! The wrist menu, and the hints.

use crate::support::{classic_room::ClassicRoom, *};

#[test]
fn either_hand_chooses_a_name_a_colour_the_volume_and_the_floor() {
    for (hand, options) in [("right", &[][..]), ("left", QUEST)] {
        let home = Home::new();
        let buttons = [
            "name",
            "p",
            "i",
            "x",
            "erase",
            "p",
            "done",
            "name",
            "z",
            "back",
            "colour",
            "quieter",
            "quieter",
            "louder",
            "floor_up",
            "floor_up",
            "floor_down",
            "tricks",
            "back",
            "close",
        ];
        let trace = home.play(&Room::built_in(), &[with(menu(&buttons), "hand", hand)], options);
        let saved = home.saved();
        assert_eq!(
            [&saved["dragons"][0]["name"], &saved["dragons"][0]["colour"]],
            ["Pip", "ember"]
        );
        assert!(
            saved["settings"]["volume_percent"] == 70.0
                && saved["settings"]["floor_height_cm"] == 1
        );
        // The player also presses Settings on the way to the volume, and Back on the way from there.
        assert_eq!(
            trace.event_names(),
            [vec!["menu_opened"], vec!["pressed"; buttons.len() + 2]].concat()
        );
    }
}

#[test]
fn a_friend_who_is_sent_home_is_remembered() {
    let (room, home) = (Room::built_in(), Home::new());
    let trace = home.play(
        &room,
        &[menu(&[
            "invite",
            "name",
            "b",
            "o",
            "done",
            "invite",
            "invite",
            "next_dragon",
            "next_dragon",
            "send_home",
        ])],
        &[],
    );
    assert_eq!(
        [trace.all("joined").len(), trace.all("left").len(), trace.end().pets.len()],
        [3, 1, 3]
    );
    assert!(
        home.saved()["dragons"][1]["name"] == "Bo"
            && home.saved()["dragons"][1]["present"] == false
    );
    let trace = home.play(&room, &[menu(&["invite"])], &[]);
    assert_eq!([trace[0].pets.len(), trace.end().pets.len()], [3, 4]);
    assert_eq!(home.saved()["dragons"][1]["name"], "Bo");
}

#[test]
fn a_friend_can_be_sent_home_without_being_chosen_first() {
    let steps = [menu(&["send_home"]), wait(0.2)];
    let trace = Room::built_in().play_with(json!({"pets": 3, "steps": steps}), &[]);
    assert_eq!(trace.at("left").event("left").unwrap().pet, Some(2));
}

#[test]
fn it_brings_back_the_ball_and_asks_for_a_rescan() {
    let room = Room::built_in();
    let trace = room.play(&[walk(room.far().xz()), menu(&["ball"]), menu(&["rescan"])]);
    let back = trace.at("respawned");
    assert!(
        back.gap_to_player(back.ball().pos) < 1.1
            && back.ball().pos.distance(trace[0].ball().pos) > 0.3
    );
    assert_eq!(trace.all("rescan").len(), 1);
}

#[test]
fn a_hand_that_brushes_the_dragon_in_the_other_still_works_it() {
    for lift in [grab("pet"), json!({"do": "scoop"})] {
        let trace = Room::built_in().play(&[lift, left(menu(&["louder", "close"]))]);
        assert_eq!(
            trace.event_names(),
            ["grabbed", "menu_opened", "pressed", "pressed", "pressed"]
        );
    }
}

#[test]
fn against_a_wall_or_in_a_corner_it_opens_far_enough_off_to_be_read_and_pressed() {
    let scratch = Scratch::new();
    let room = ClassicRoom::rectangle(4.0, 4.0).open(&scratch);
    for (start, sight, hand) in [
        ([0.0, -1.75], [0.0, 1.6, -3.0], "left"),
        ([1.7, 0.5], [3.0, 1.2, 0.9], "right"),
        ([-1.7, 1.7], [-3.0, 1.5, 3.0], "right"),
    ] {
        let steps = [look_at(sight), with(menu(&["next_dragon", "send_home"]), "hand", hand)];
        let trace = room.play_with(json!({"pets": 2, "start": start, "steps": steps}), &[]);
        assert_eq!(trace.event_names(), ["menu_opened", "pressed", "pressed", "left"]);
        for frame in trace.all("pressed") {
            let palm = if hand == "left" { frame.hands.left } else { frame.hands.right };
            assert!(palm.unwrap().distance(frame.head) > 0.17, "{frame:?}");
        }
    }
}

#[test]
fn each_hint_is_ticked_off_once_it_has_been_done() {
    let (room, home) = (Room::built_in(), Home::new());
    let lessons = [
        (vec![wait(1.0)], json!([])),
        (vec![grab("ball"), drop_at(room.near())], json!(["grab"])),
        (vec![grab("ball"), throw(vec3(1.0, 1.0, 0.0))], json!(["grab", "throw"])),
        (vec![beckon()], json!(["grab", "throw", "beckon"])),
        (vec![stroke(1.0), menu(&[])], json!(["grab", "throw", "stroke", "beckon", "menu"])),
        (
            [
                vec![[sign("sit"), wait(3.0)]; 6].concat(),
                vec![grab("food"), drop_at(room.near()), until("ate")],
            ]
            .concat(),
            json!(["grab", "throw", "stroke", "feed", "beckon", "trick", "menu"]),
        ),
    ];
    for (steps, done) in lessons {
        home.play(&room, &steps, &[]);
        assert_eq!(home.saved()["lessons_done"], done);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_hint_shows_to_a_new_player_and_not_to_an_old_one() {
    let dark_pixels = |home: Home| {
        assert!(
            home.replay(&[wait(2.0)])
                .args(["--frames-every", "144", "--frames"])
                .arg(home.scratch.path(""))
                .output()
                .unwrap()
                .status
                .success()
        );
        let picture = tiny_skia::Pixmap::load_png(home.scratch.path("000144.png")).unwrap();
        picture
            .pixels()
            .iter()
            .filter(|pixel| {
                pixel.red() < 60 && (30..70).contains(&pixel.blue()) && pixel.blue() > pixel.red()
            })
            .count()
    };
    let old = Home::lived_in();
    let mut save = old.saved();
    save["lessons_done"].as_array_mut().unwrap().extend([json!("feed"), json!("trick")]);
    std::fs::write(old.file("save.json"), save.to_string()).unwrap();
    assert!(dark_pixels(Home::new()) > dark_pixels(old) + 1000);
}

#[test]
fn the_story_page_changes_the_hat() {
    let steps = [menu(&["story", "hat"]), menu(&["hat", "back", "close"])];
    let trace = Room::built_in().play_with(json!({ "steps": steps }), UNLOCKED);
    assert_eq!(trace.during(1)[0].pet().hat.as_deref(), Some("flower"));
    assert_eq!(trace.end().pet().hat.as_deref(), Some("party_hat"));
}
