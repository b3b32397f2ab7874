//! An open palm: the dragon comes to it, lands on it and eats from it.

use crate::support::*;

fn it_comes_to_either_palm_and_lands_if_that_stays_out(room: &Room) {
    for (hand, options) in [("right", &[][..]), ("left", QUEST)] {
        let came =
            room.play_with(json!({"steps": [wait(6.0), with(beckon(), "hand", hand)]}), options);
        assert!(came.end().gap_to_player(came.end().pet().pos) < 0.8 && came.states() == ["Idle"]);
        assert_eq!(came.at("beckoned").event("beckoned").unwrap().hand.as_deref(), Some(hand));

        let trace = room.play_with(
            json!({"steps": [wait(6.0), with(call_onto_palm(), "hand", hand), wait(1.0)]}),
            options,
        );
        let end = trace.end();
        let palm = if hand == "left" { end.hands.left } else { end.hands.right };
        assert!(
            end.pet().state == "Carried" && end.pet().pos.distance(palm.unwrap()) < 0.05,
            "{end:?}"
        );
    }
}

#[test]
fn on_the_palm_it_can_be_petted_and_it_leaves_for_a_tilt_or_a_toy() {
    let room = Room::built_in();
    let petted = room.play(&[call_onto_palm(), left(stroke(1.5))]);
    assert_eq!(petted.states(), ["Idle", "Carried"]);
    let tipped = room.play(&[call_onto_palm(), drop_at(room.near() + Vec3::Y), wait(3.0)]);
    assert!(tipped.end().pet().state == "Idle" && !tipped.end().pet().airborne);
    let tempted = room.play(&[call_onto_palm(), left(grab("ball")), wait(1.0)]);
    assert_eq!(tempted.end().pet().state, "ReadyToPlay");
}

fn it_eats_from_the_hand(room: &Room) {
    for (hand, options) in [("right", &[][..]), ("left", QUEST)] {
        let steps = [grab("food"), walk(room.start().xz()), beckon(), wait(1.0)].map(|step| {
            if step["do"] == "grab" || step["do"] == "beckon" {
                with(step, "hand", hand)
            } else {
                step
            }
        });
        let trace = room.play_with(json!({ "steps": steps }), options);
        assert_eq!(trace.states(), ["Idle", "ReadyToPlay", "Eating", "Idle"]);
        let last_bite = trace.after(trace.at("ate"), -STEP);
        assert!(
            last_bite.food().holder() == hand
                && last_bite.pet().mouth.distance(last_bite.food().pos) < 0.05
        );
        assert!(trace.all("picked_up").is_empty() && trace.all("served").len() == 1);
    }
}

#[test]
fn food_that_falls_from_the_hand_in_mid_meal_is_finished_on_the_floor() {
    let lost = json!({"do": "lose_tracking", "seconds": 2});
    let trace =
        Room::built_in().play(&[grab("food"), with(beckon(), "seconds", 2), lost, until("ate")]);
    assert_eq!(
        trace.states(),
        ["Idle", "ReadyToPlay", "Eating", "ReadyToPlay", "GoPickup", "Eating", "Idle"]
    );
    assert!(trace.at("ate").t - trace.at("picked_up").t < 3.9 && trace.all("served").len() == 1);
}

#[test]
fn of_four_only_the_one_that_is_looked_at_comes() {
    let trace = Room::built_in().play_with(json!({"steps": [call_onto_palm()]}), &["--pets", "4"]);
    let states: Vec<_> = trace.end().pets.iter().map(|pet| pet.state.as_str()).collect();
    assert_eq!(states, ["Carried", "Idle", "Idle", "Idle"]);
}

fn it_looks_round_and_answers_a_wave_or_a_clap(room: &Room) {
    for (step, event, answer) in
        [("wave", "waved", "waving_back"), ("clap", "clapped", "answering_a_clap")]
    {
        for options in [&[][..], QUEST] {
            let script = json!({"steps": [wait(6.0), {"do": step}, wait(3.0)]});
            let trace = room.play_with(script, options);
            let answering: Vec<_> = trace.iter().filter(|at| at.pet().activity == answer).collect();
            assert_within("its delay", answering[0].t - trace.at(event).t, 0.0..=0.1);
            assert!(answering.iter().any(|frame| frame.pet_faces(frame.head)));
            assert!(trace.event_names().iter().all(|name| *name == event));
        }
    }
}

in_every_room!(
    it_looks_round_and_answers_a_wave_or_a_clap,
    it_comes_to_either_palm_and_lands_if_that_stays_out,
    it_eats_from_the_hand
);
