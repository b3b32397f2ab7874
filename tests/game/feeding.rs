//! Food is fetched, eaten and replaced.

use crate::support::{classic_room::ClassicRoom, *};

fn it_eats_the_food_and_new_food_appears(room: &Room) {
    let trace = room.play_during_meal(&[until("ate"), wait(1.0), grab("food")]);
    assert_eq!(
        trace.states(),
        ["Idle", "ReadyToPlay", "GoPickup", "Eating", "Idle", "ReadyToPlay"]
    );
    let (picked_up, ate) = (trace.at("picked_up"), trace.at("ate"));
    assert_within("the meal's time", ate.t - picked_up.t, 3.9..=4.2);
    assert!(trace.in_state("Eating").iter().all(|frame| frame.food().holder() == "pet"));
    assert_eq!(trace.at("served").t, ate.t);
    assert_eq!(ate.food().holder(), "nobody");
    assert!(trace.after(ate, 1.0).food().pos.distance(ate.food().pos) < 0.02);
}

fn food_starts_on_a_table_if_there_is_one_and_else_on_the_floor(room: &Room) {
    let trace = room.play(&[wait(3.0)]);
    let (food, tables) = (trace.end().food().pos, room.volumes("TABLE"));
    assert!(food.distance(trace[0].food().pos) < 0.02);
    if tables.is_empty() {
        assert_within("its height", food.y - room.start().y, 0.0..=0.1);
        assert!(trace.end().gap_to_player(food) < 1.2);
    } else {
        assert!(
            tables.iter().any(|table| table.distance(food) < 0.15 && food.y > table.top().y - 0.06)
        );
    }
}

fn the_ball_cannot_lure_it_from_a_meal_but_is_fetched_afterwards(room: &Room) {
    let trace = room.play_during_meal(&[grab("ball"), throw(Vec3::Y), until("delivered")]);
    let (thrown, ate) = (trace.all("released")[1], trace.at("ate"));
    let meal = trace.in_state("Eating");
    assert_within("the meal's time", meal.len() as f32 * STEP, 3.9..=4.2);
    assert!(ate.gap_to_pet(meal[0].pet().pos) < 0.05);
    // In the largest rooms the meal is over before the player has thrown.
    let after: &[&str] =
        if thrown.t < ate.t { &["GoPickup"] } else { &["ReadyToPlay", "GoPickup"] };
    assert_eq!(
        trace.states()[3..],
        [&["Eating", "Idle"], after, &["ReturnPickup", "Idle"]].concat()
    );
}

fn a_ball_thrown_during_a_meal_is_fetched_straight_after_it(room: &Room) {
    let steps = [
        grab("ball"),
        left(grab("food")),
        left(drop_at(room.far())),
        until_state("Eating"),
        throw(Vec3::Y),
        until("delivered"),
    ];
    let trace = room.play(&steps);
    assert_eq!(trace.all("released")[1].pet().state, "Eating");
    assert_eq!(trace.after(trace.at("ate"), STEP).pet().state, "GoPickup");
}

#[test]
fn a_toy_that_is_set_down_to_take_food_is_not_fetched_after_the_meal() {
    let room = Room::built_in();
    let swap = [grab("ball"), drop_at(room.near()), grab("food")];
    let trace = room.play(&[&swap[..], &[beckon(), wait(8.0)]].concat());
    assert_eq!(trace.count("ate"), 1);
    assert!(trace.all("picked_up").iter().all(|frame| frame.t < trace.at("ate").t));
}

fn stroking_does_not_end_a_meal(room: &Room) {
    let trace = room.play_during_meal(&[stroke(1.0), until("ate")]);
    assert_eq!(trace.states()[3..5], ["Eating", "Idle"]);
    assert_within("the meal's time", trace.at("ate").t - trace.at("picked_up").t, 3.9..=4.2);
}

#[test]
fn it_brings_its_meal_out_from_behind_furniture() {
    let scratch = Scratch::new();
    let room = ClassicRoom::rectangle(4.0, 5.0)
        .furniture("STORAGE", vec2(-0.7, -0.3), vec3(1.4, 1.1, 0.5), 0.0)
        .open(&scratch);
    let cupboard = &room.volumes("STORAGE")[0];
    let steps = [grab("food"), drop_at(vec3(0.0, 0.5, -0.8)), walk(vec2(0.0, 1.0)), until("ate")];
    let trace = room.play_with(json!({"start": [1.2, 1.8], "steps": steps}), &[]);
    let is_hidden = |frame: &Frame| {
        (0..100).any(|step| {
            cupboard.distance(frame.head.lerp(frame.pet().mouth, step as f32 / 100.0)) < 0.0
        })
    };
    assert!(is_hidden(trace.at("picked_up")));
    let meal = trace.after(trace.at("ate"), -2.0);
    assert!(!is_hidden(meal) && meal.pet_faces(meal.head), "{meal:?}");
}

in_every_room!(
    it_eats_the_food_and_new_food_appears,
    food_starts_on_a_table_if_there_is_one_and_else_on_the_floor,
    the_ball_cannot_lure_it_from_a_meal_but_is_fetched_afterwards,
    a_ball_thrown_during_a_meal_is_fetched_straight_after_it,
    stroking_does_not_end_a_meal,
);

#[test]
fn fed_by_hand_it_shows_its_body_and_thanks_the_palm_that_stays_out() {
    let trace = Room::built_in().play(&[grab("food"), beckon(), with(beckon(), "seconds", 2)]);
    let meal = trace.after(trace.at("ate"), -1.0);
    assert_within("how squarely it faces the player", meal.pet().facing(meal.head), 0.6..=0.92);
    for seconds in [0.1, 0.8, 1.5] {
        let activity = &trace.after(trace.at("ate"), seconds).pet().activity;
        assert!(["celebrating", "savouring"].contains(&activity.as_str()), "{activity}");
    }
}

#[test]
fn the_favourite_food_is_found_out_once_by_feeding_and_remembered() {
    let (room, home) = (Room::built_in(), Home::new());
    let mut save = faces::save_with_gifts_due(0);
    save["life"]["gifts"] = json!(["berry", "fish"]);
    home.keep(save);
    let is_known = || home.saved()["dragons"][0]["has_shown_favourite"] == true;
    home.play(&room, &[], &[]);
    assert!(!is_known());
    let meals =
        ["food", "berry", "fish"].map(|food| [grab(food), drop_at(room.near()), until("ate")]);
    for found_out in [1, 0] {
        assert_eq!(home.play(&room, &meals.concat(), &[]).all("favourite").len(), found_out);
        assert!(is_known());
    }
}
