//! The player breaks in, and no fetch is forgotten.

use crate::support::{classic_room::ClassicRoom, *};

fn the_ball_can_be_taken_from_its_mouth(room: &Room) {
    let steps = [
        grab("ball"),
        drop_at(room.far()),
        until("picked_up"),
        grab("ball"),
        drop_at(room.near()),
        until("delivered"),
    ];
    let trace = room.play(&steps);
    let taken = trace.all("grabbed")[1];
    assert_eq!(trace.after(taken, -STEP).ball().holder(), "pet");
    assert_eq!((taken.ball().holder(), taken.pet().state.as_str()), ("right", "ReadyToPlay"));
    assert_eq!(
        trace.states()[3..],
        ["ReturnPickup", "ReadyToPlay", "GoPickup", "ReturnPickup", "Idle"]
    );
}

fn the_ball_can_be_taken_during_the_pause(room: &Room) {
    let steps = [
        grab("ball"),
        drop_at(room.far()),
        until("spotted"),
        grab("ball"),
        wait(1.0),
        drop_at(room.near()),
        until("delivered"),
    ];
    let trace = room.play(&steps);
    let taken = trace.all("grabbed")[1];
    assert!(trace.after(taken, -STEP).pet().scan.is_some());
    assert_eq!((taken.pet().state.as_str(), &taken.pet().scan), ("ReadyToPlay", &None));
    assert!(trace.at("picked_up").t > trace.all("released")[1].t + 0.5);
}

fn petted_on_the_way_out_it_resumes_the_fetch(room: &Room) {
    let trace =
        room.play(&[grab("ball"), drop_at(room.far()), left(stroke(2.0)), until("delivered")]);
    assert_eq!(trace.states()[2..], ["GoPickup", "OnPatting", "GoPickup", "ReturnPickup", "Idle"]);
    assert!(trace.at("delivered").t - trace.in_state("OnPatting").last().unwrap().t < 8.0);
}

fn petted_on_the_way_back_it_keeps_the_ball_and_delivers_it(room: &Room) {
    let trace = room.play(&[
        grab("ball"),
        drop_at(room.far()),
        until("picked_up"),
        stroke(2.0),
        until("delivered"),
    ]);
    assert_eq!(trace.states()[3..], ["ReturnPickup", "OnPatting", "ReturnPickup", "Idle"]);
    assert!(trace.in_state("OnPatting").iter().all(|frame| frame.ball().holder() == "pet"));
}

fn petted_with_the_free_hand_it_then_wants_the_ball_again(room: &Room) {
    let trace = room.play(&[grab("ball"), wait(2.0), left(stroke(1.5)), wait(1.0)]);
    assert_eq!(trace.states(), ["Idle", "ReadyToPlay", "OnPatting", "ReadyToPlay"]);
    assert_eq!(trace.end().ball().holder(), "right");
}

fn with_both_items_held_it_fetches_the_one_let_go_and_then_wants_the_other(room: &Room) {
    let trace = room.play(&[
        grab("ball"),
        left(grab("food")),
        drop_at(room.far()),
        until("delivered"),
        wait(0.5),
        left(drop_at(room.near())),
        until("ate"),
    ]);
    let states = [
        "Idle",
        "ReadyToPlay",
        "GoPickup",
        "ReturnPickup",
        "Idle",
        "ReadyToPlay",
        "GoPickup",
        "Eating",
        "Idle",
    ];
    assert_eq!(trace.states(), states);
    assert_eq!(trace.at("delivered").food().holder(), "left");
}

fn with_both_items_let_go_it_deals_with_each_in_turn(room: &Room) {
    let steps = [
        grab("ball"),
        left(grab("food")),
        drop_at(room.far()),
        left(drop_at(room.near())),
        until("ate"),
    ];
    let trace = room.play(&steps);
    assert!(trace.all("released")[1].t < trace.at("delivered").t);
    assert!(trace.at("delivered").t < trace.at("ate").t);
}

fn offered_food_it_drops_the_ball_and_fetches_it_after_the_meal(room: &Room) {
    // Passing the food to the other hand offers it afresh.
    let steps = [
        left(grab("food")),
        grab("ball"),
        drop_at(room.far()),
        until("picked_up"),
        grab("food"),
        drop_at(room.near()),
        until("delivered"),
    ];
    let trace = room.play(&steps);
    let offered = trace.all("grabbed")[2];
    assert_eq!(trace.after(offered, -STEP).ball().holder(), "pet");
    assert_eq!((offered.ball().holder(), offered.pet().state.as_str()), ("nobody", "ReadyToPlay"));
    assert!(trace.at("ate").t < trace.at("delivered").t);
}

#[test]
fn an_item_taken_back_after_it_gave_up_stays_in_the_hand() {
    let scratch = Scratch::new();
    let (room, gap) = ClassicRoom::with_a_gap(&scratch);
    let trace = room.play(&[grab("ball"), drop_at(gap), until("gave_up"), grab("ball"), wait(2.0)]);
    assert!(trace.all("respawned").is_empty());
    assert_eq!(trace.end().ball().holder(), "right");
}

in_every_room!(
    the_ball_can_be_taken_from_its_mouth,
    the_ball_can_be_taken_during_the_pause,
    petted_on_the_way_out_it_resumes_the_fetch,
    petted_on_the_way_back_it_keeps_the_ball_and_delivers_it,
    petted_with_the_free_hand_it_then_wants_the_ball_again,
    with_both_items_held_it_fetches_the_one_let_go_and_then_wants_the_other,
    with_both_items_let_go_it_deals_with_each_in_turn,
    offered_food_it_drops_the_ball_and_fetches_it_after_the_meal,
);
