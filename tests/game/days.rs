//! Coming back: days, growing up, gifts, and the saves of earlier formats.

use crate::support::{classic_room::ClassicRoom, *};

fn visit(home: &Home, time: &str, steps: &[Value]) -> Trace {
    home.play(&Room::built_in(), steps, &["--egg", "--now", time])
}

fn on_day(day: usize) -> String {
    format!("2027-01-{day:02}T18:00:00Z")
}

#[test]
fn each_of_fourteen_short_visits_brings_something_new_and_it_ends_grown() {
    let home = Home::new();
    let first = [
        touch_egg("stroke", 20.0),
        type_text("Pip\n"),
        grab("ball"),
        throw(vec3(0.0, 1.0, -1.5)),
        grab("food"),
        beckon(),
        wait(50.0),
    ];
    let (mut gifts, mut size) = (Vec::new(), 0.0);
    for day in 1..=14 {
        let trace = visit(
            &home,
            &on_day(day),
            &if day == 1 {
                first.to_vec()
            } else {
                vec![until("greeted"), stroke(1.0), wait(35.0)]
            },
        );
        let (pet, gift) = (trace.end().pet(), trace.at("gift").event("gift").unwrap().what.clone());
        assert!(
            trace.all("new_day").len() == 1 && !gifts.contains(&gift) && pet.size > size,
            "day {day}"
        );
        assert_eq!(
            pet.stage,
            ["hatchling", "youngster", "adolescent", "grown"]
                [[3, 7, 14].partition_point(|&first| first <= day)]
        );
        assert_eq!(trace.all("grew").len(), usize::from([3, 7, 14].contains(&day)));
        for frame in trace.all("grew").into_iter().chain(trace.all("gift")) {
            assert!(
                frame.off_gaze(frame.pet().pos) < 45.0 && frame.pet_faces(frame.head),
                "{frame:?}"
            );
        }
        gifts.push(gift);
        size = pet.size;
    }
    assert!(size == 1.2 && home.saved()["dragons"][0]["wears"].is_string());
}

#[test]
fn a_clock_that_jumps_takes_nothing_and_adds_a_day_at_most() {
    let home = Home::lived_in();
    let set_clock = |to: &str| json!({"do": "set_clock", "to": to});
    let days = |time: &str, meanwhile: Value| {
        let (age, bond) = (
            home.saved()["dragons"][0]["age"].as_f64().unwrap_or(3.0) as f32,
            home.dragons("bond"),
        );
        let trace = visit(&home, time, &[stroke(0.5), meanwhile, stroke(0.5), wait(1.0)]);
        assert!(
            home.dragons("age") >= age
                && home.dragons("bond") >= bond
                && home.dragons("energy") > 0.0
        );
        trace.all("new_day").len()
    };
    assert_eq!(days("2027-01-01T08:00:00Z", wait(0.0)), 1);
    assert_eq!(days("2027-01-01T23:00:00Z", wait(0.0)), 0);
    assert_eq!(days("2031-01-01T12:00:00Z", set_clock("2027-01-01T23:05:00Z")), 1);
    assert_eq!(days("2031-01-01T12:10:00Z", set_clock("2027-01-01T23:15:00Z")), 0);
    assert_eq!(days("2027-01-02T08:00:00Z", set_clock("1999-01-01T12:00:00Z")), 2);
    assert_eq!(days("1999-01-01T13:00:00Z", json!({"do": "unfocus", "seconds": 86400})), 1);
}

#[test]
fn a_day_is_a_local_date_that_begins_at_four() {
    for (first, second, is_new) in [
        ("03-05T19:00:00Z", "03-06T09:30:00Z", true),
        ("03-05T23:50:00Z", "03-06T03:50:00Z", false),
        ("03-06T03:50:00Z", "03-06T04:10:00Z", true),
        ("03-05T04:10:00Z", "03-06T03:50:00Z", false),
        ("03-05T08:00:00+09:00", "03-05T22:00:00+09:00", false),
        ("03-05T22:00:00-08:00", "03-06T07:00:00-08:00", true),
        // A flight to the east makes a short night, and one to the west no second day.
        ("03-05T23:30:00-05:00", "03-06T13:00:00+01:00", true),
        ("03-06T09:00:00+01:00", "03-06T20:00:00-08:00", false),
    ] {
        let home = Home::lived_in();
        let [_, trace] = [first, second]
            .map(|time| visit(&home, &format!("2027-{time}"), &[json!({"do": "wave"})]));
        assert_eq!(trace.all("new_day").len(), usize::from(is_new), "{first} and {second}");
    }
}

#[test]
fn a_second_format_save_keeps_its_count_and_knows_its_last_day() {
    // Its last day was counted at 18:00 UTC on 8 January.
    for (time, days) in [("08T23:00:00Z", 8), ("09T07:00:00Z", 9), ("08T21:00:00-08:00", 8)] {
        let home = Home::new();
        home.keep(include_str!("../saves/2.json"));
        visit(&home, &format!("2027-01-{time}"), &[json!({"do": "wave"})]);
        assert_eq!(home.saved()["life"]["days"], days, "{time}");
    }
}

#[test]
fn a_new_hat_does_not_replace_what_the_player_chose() {
    for wears in [json!("flower"), Value::Null] {
        let mut save: Value = serde_json::from_str(include_str!("../saves/2.json")).unwrap();
        (save["dragons"][0]["wears"], save["life"]["gifts_due"]) = (wears.clone(), json!(1));
        let home = Home::new();
        home.keep(save);
        let trace = home.play(&Room::built_in(), &[until("gift"), wait(1.0)], &[]);
        assert_eq!(trace.at("gift").event("gift").unwrap().what.as_deref(), Some("party_hat"));
        assert_eq!(home.saved()["dragons"][0]["wears"], wears);
    }
}

#[test]
fn a_run_with_everything_unlocked_leaves_nothing_behind() {
    let (home, room) = (Home::new(), Room::built_in());
    home.keep(include_str!("../saves/2.json"));
    let lasting = |save: Value| {
        let dragons = save["dragons"].as_array().unwrap().iter();
        let own =
            dragons.map(|dragon| ["wears", "tricks", "features"].map(|key| dragon[key].clone()));
        (own.collect::<Vec<_>>(), save["life"]["gifts"].clone())
    };
    home.play(&room, &[], &[]);
    let before = lasting(home.saved());
    let hats =
        menu(&["story", "hat", "hat", "back", "next_dragon", "story", "hat", "back", "close"]);
    let trace = home.play(
        &room,
        &[hats, sign("roll_over"), until("trick"), wait(4.0), stroke(2.0)],
        UNLOCKED,
    );
    assert!(trace.end().pets.iter().zip(&trace[0].pets).all(|(now, first)| now.hat != first.hat));
    assert_eq!(lasting(home.saved()), before);

    let home = Home::new();
    home.play(&room, &[grab("fish"), drop_at(room.near()), until("ate")], UNLOCKED);
    assert!(home.dragons("features/stripes") == 0.0 && home.saved()["places"] == json!([]));
}

#[test]
fn a_year_away_costs_nothing_and_makes_the_greeting_bigger() {
    let [day, year] = ["2027-01-02T18:00:00Z", "2028-01-01T18:00:00Z"].map(|time| {
        let home = Home::lived_in();
        visit(&home, &on_day(1), &[]);
        let trace = visit(&home, time, &[wait(15.0)]);
        assert!(trace.all("new_day").is_empty(), "nobody has played");
        (
            trace.iter().filter(|frame| frame.pet().activity == "greeting").count(),
            ["hunger", "energy"].map(|need| home.dragons(need)),
        )
    });
    assert!(year.0 > day.0 + 144 && day.0 > 144, "{day:?} {year:?}");
    assert!(Vec2::from(day.1).distance(year.1.into()) < 0.01);
}

#[test]
fn the_nest_is_where_it_was_put_however_the_room_is_placed_and_moves_if_that_is_gone() {
    let (scratch, home) = (Scratch::new(), Home::new());
    let with_table_at = |shift: Vec2| {
        ClassicRoom::with_outline(
            &[vec2(-2.0, -2.0), vec2(2.0, -2.0), vec2(2.0, 2.0), vec2(-2.0, 2.0)]
                .map(|corner| corner + shift),
        )
        .furniture("TABLE", vec2(0.8, -1.5) + shift, vec3(1.0, 0.6, 0.8), 0.0)
        .open(&scratch)
    };
    let room = with_table_at(Vec2::ZERO);
    let place = room.volumes("TABLE")[0].top() + vec3(0.2, 0.08, 0.1);
    let left_at = home
        .play(&room, &[grab("nest"), drop_at(place), wait(2.0)], UNLOCKED)
        .end()
        .item("nest")
        .pos;
    assert!(left_at.distance(place) < 0.1);
    let room = with_table_at(vec2(0.7, 0.4));
    let found_at = home.play(&room, &[wait(1.0)], UNLOCKED).end().item("nest").pos;
    assert_within(
        "its distance from yesterday's place on the table",
        (found_at - room.volumes("TABLE")[0].top())
            .distance(left_at - place + vec3(0.2, 0.08, 0.1)),
        0.0..=0.02,
    );
    let bare = home.play(&ClassicRoom::rectangle(3.0, 3.0).open(&scratch), &[wait(1.0)], UNLOCKED);
    assert!(bare.end().item("nest").pos.y < 0.05);
}

#[test]
fn a_first_format_save_opens_as_youngsters_and_is_kept_beside_the_new_one() {
    let home = Home::lived_in();
    for _ in 0..2 {
        let trace = home.play(&Room::built_in(), &[wait(1.0)], &[]);
        assert!(trace.end().pets.iter().all(|pet| pet.stage == "youngster" && pet.size == 1.0));
        assert_eq!(
            std::fs::read_to_string(home.file("save.v1.json")).unwrap(),
            include_str!("../saves/1.json")
        );
    }
    assert_eq!(home.saved()["version"], 4);
}

#[test]
fn a_save_of_each_later_format_opens_whole() {
    for text in [
        include_str!("../saves/2.json"),
        include_str!("../saves/3.json"),
        include_str!("../saves/4.json"),
    ] {
        let home = Home::new();
        home.keep(text);
        let trace = home.play(&Room::built_in(), &[], &[]);
        let (kept, saved) = (serde_json::from_str::<Value>(text).unwrap(), home.saved());
        let dragons = ["age", "stage", "wears", "features", "tricks"]
            .into_iter()
            .flat_map(|key| [0, 1].map(|id| format!("/dragons/{id}/{key}")));
        let life = ["gifts", "days", "last_day_at"].map(|key| format!("/life/{key}"));
        for field in dragons.chain(life) {
            assert_eq!(saved.pointer(&field).unwrap(), kept.pointer(&field).unwrap());
        }
        assert!(kept.get("places").is_none_or(|places| *places == saved["places"]));
        assert!(trace.end().pet().hat.is_some() && trace.end().items.len() > 3);
    }
}

#[test]
fn an_egg_of_the_first_format_is_still_an_egg() {
    let (home, mut save) =
        (Home::new(), serde_json::from_str::<Value>(include_str!("../saves/1.json")).unwrap());
    save["egg"] = json!(0.9);
    home.keep(save);
    let trace = home.play(&Room::built_in(), &[until("hatched")], &[]);
    assert!(trace[0].egg.is_some() && trace.end().pet().stage == "hatchling");
}

#[test]
fn what_it_eats_shapes_its_looks() {
    let room = Room::built_in();
    let [meat, fish] = ["food", "fish"].map(|food| {
        let home = Home::new();
        home.play(&room, &[], &[]);
        let mut save = home.saved();
        save["life"]["gifts"] = json!(["fish"]);
        home.keep(save);
        home.play(&room, &vec![[grab(food), drop_at(room.near()), until("ate")]; 6].concat(), &[]);
        (home.dragons("features/horns"), home.saved()["dragons"][0]["markings"].clone())
    });
    assert!(
        meat.0 > 0.5 && meat.1 == "plain" && fish.0 == 0.0 && fish.1 == "stripes",
        "{meat:?} {fish:?}"
    );
}

#[test]
fn a_recording_of_a_new_day_replays_exactly() {
    let (scratch, home) = (Scratch::new(), Home::lived_in());
    visit(&home, &on_day(1), &[stroke(0.5)]);
    let file = |name: &str| scratch.path(name).display().to_string();
    let steps = [stroke(0.5), wait(25.0), play_for("blow_bubbles", 3.0), wait(3.0)];
    let live = home
        .replay(&steps)
        .args([
            "--unlocked",
            "--now",
            &on_day(2),
            "--record",
            &file("run"),
            "--trace",
            &file("live"),
        ])
        .status();
    let again = hearthling().args(["replay", &file("run"), "--trace", &file("again")]).status();
    assert!(live.unwrap().success() && again.unwrap().success());
    let [live, again] = ["live", "again"].map(|name| Trace::read(&scratch.path(name)));
    assert!(live.end().pet().size > 1.0 && live.len() == again.len());
    assert_eq!(
        format!("{:?}", (&live.end().pets, &live.end().items)),
        format!("{:?}", (&again.end().pets, &again.end().items))
    );
}
