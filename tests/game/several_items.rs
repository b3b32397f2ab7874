//! More than one item of a kind.

use crate::support::*;

const TWO_OF_EACH: &str = "[items]\nball_count = 2\nfood_count = 2";

/// The `item_index` of each event with this name.
fn items_of(trace: &Trace, event: &str) -> Vec<usize> {
    trace.all(event).iter().map(|frame| frame.event(event).unwrap().item_index.unwrap()).collect()
}

fn two_balls_are_both_fetched_in_the_order_that_they_were_thrown(room: &Room) {
    let steps = [
        grab("ball"),
        left(with(grab("ball"), "which", 1)),
        walk(room.start().xz()),
        left(throw(vec3(1.0, 1.0, -1.0))),
        throw(vec3(-1.0, 1.0, -1.0)),
        until("delivered"),
        until("delivered"),
    ];
    let trace = room.play_tuned(&steps, TWO_OF_EACH);
    let [balls, foods] = ["ball", "food"].map(|kind| trace[0].indices_of(kind));
    // One of each kind comes first.
    assert_eq!((balls.len(), balls[0], foods), (2, 0, vec![1, balls[1] + 1]));
    assert_eq!(items_of(&trace, "delivered"), [balls[1], balls[0]]);
}

#[test]
fn only_the_food_that_is_held_out_is_eaten() {
    let room = Room::built_in();
    let steps = [with(grab("food"), "which", 1), walk(room.start().xz()), beckon()];
    let trace = room.play_tuned(&steps, TWO_OF_EACH);
    let second = trace[0].indices_of("food")[1];
    assert_eq!([items_of(&trace, "ate"), items_of(&trace, "served")], [[second], [second]]);
    assert!(trace.end().food().pos.distance(trace[0].food().pos) < 0.01);
}

in_every_room!(two_balls_are_both_fetched_in_the_order_that_they_were_thrown);
