//! Hats are put on and taken off by hand.

use crate::support::*;

fn hat(what: Option<&str>) -> Value {
    json!({"do": "hat", "what": what})
}

fn either_hand_puts_one_on_changes_it_and_takes_it_off(room: &Room) {
    for (hand, hands) in [("right", "ideal"), ("left", "quest")] {
        let own = |step| with(step, "hand", hand);
        let steps = [
            own(hat(Some("crown"))),
            wait(1.0),
            own(hat(Some("bow"))),
            wait(3.0),
            own(hat(None)),
            wait(1.0),
        ];
        let trace = room.play_with(json!({"steps": steps, "hands": hands}), UNLOCKED);
        let worn = [1, 3, 5].map(|step| trace.during(step).last().unwrap().pet().hat.as_deref());
        assert!(
            worn[..2].iter().all(Option::is_some) && worn[0] != worn[1] && worn[2].is_none(),
            "{worn:?}"
        );
        if hands == "ideal" {
            assert_eq!(worn, [Some("crown"), Some("bow"), None]);
        }
        assert_eq!(trace.after(trace.at("hat_on"), 0.5).pet().activity, "showing_off_its_hat");
        assert!(trace.all("hat_off").len() == 1 && trace.all("grabbed").is_empty());
    }
}

in_every_room!(either_hand_puts_one_on_changes_it_and_takes_it_off);

#[test]
fn a_hat_that_is_put_on_is_worn_tomorrow_and_petting_leaves_it_there() {
    let (home, room) = (Home::new(), Room::built_in());
    let mut save = faces::save_with_gifts_due(0);
    save["dragons"][0]["wears"] = Value::Null;
    home.keep(save);
    home.play(&room, &[hat(Some("flower"))], &[]);
    let trace = home.play(&room, &[stroke(3.0), grab("pet")], &[]);
    assert!(trace.iter().all(|frame| frame.pet().hat.as_deref() == Some("flower")));
}

#[test]
fn a_seated_player_takes_one_by_pointing() {
    let script = json!({"seated": true, "steps": [menu(&["ball"]), hat(Some("beanie"))]});
    assert!(Room::built_in().play_with(script, UNLOCKED).end().pet().hat.is_some());
}
