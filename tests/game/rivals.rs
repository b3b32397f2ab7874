//! Several dragons, one ball and one doorway.

use crate::support::{classic_room::ClassicRoom, *};

const FOUR: &[&str] = &["--pets", "4"];

fn four_race_for_the_ball_or_the_food_and_one_wins(room: &Room) {
    for (item, ending) in [("ball", "delivered"), ("food", "ate")] {
        let steps = [grab(item), wait(2.0), drop_at(room.far()), until(ending), wait(2.0)];
        let trace = room.play_with(json!({ "steps": steps }), FOUR);
        assert!(
            trace.after(trace.at("released"), STEP).pets.iter().all(|pet| pet.state == "GoPickup")
        );

        assert_eq!(["picked_up", ending, "gave_up"].map(|name| trace.count(name)), [1, 1, 0]);
        assert_eq!(
            trace.at("picked_up").event("picked_up").unwrap().pet,
            trace.at(ending).event(ending).unwrap().pet
        );
        assert!(trace.end().pets.iter().all(|pet| pet.state == "Idle"));
        let losers = &trace.after(trace.at("picked_up"), 3.0 * STEP).pets;
        let sulking = losers.iter().filter(|pet| pet.activity == "sulking");
        assert_eq!(sulking.count(), 3, "{losers:?}");
    }
}

/// The losers crowd the nook's mouth, and push the winner to where no route starts.
fn the_winner_of_a_race_into_a_nook_gets_out_again(room: &Room) {
    let nook = vec3(2.76, 0.06, -0.79);
    let steps = [grab("ball"), drop_at(nook), walk(vec2(0.1, 0.3)), until("delivered")];
    let trace = room.play_with(json!({ "steps": steps }), FOUR);
    assert_eq!(["gave_up", "relocated"].map(|name| trace.count(name)), [0, 0]);
}

in_rooms!(the_winner_of_a_race_into_a_nook_gets_out_again: living_room);

#[test]
fn a_newcomer_starts_a_chase_after_its_first_talk() {
    let trace = Room::built_in().play(&[menu(&["invite", "close"]), until("goodbye"), wait(4.0)]);
    assert!(
        trace.end().pets.iter().all(|pet| pet.activity == "playing_chase"),
        "{:?}",
        trace.end()
    );
}

#[test]
fn one_that_waits_to_be_petted_stops_to_greet_a_newcomer() {
    let steps = [sign("sit"), until("trick"), wait(3.2), menu(&["invite", "close"]), until("talk")];
    let trace = Room::built_in().play_with(json!({ "steps": steps }), &["--unlocked"]);
    assert_eq!(trace.after(trace.at("joined"), -STEP).pet().activity, "waiting_to_be_petted");
    assert_eq!(trace.at("talk").pet().state, "AgentInteract");
}

#[test]
fn friends_do_a_trick_one_after_another() {
    let steps = [grab("ball"), wait(4.0), left(sign("sit")), wait(6.0)];
    let trace = Room::built_in().play_with(json!({"pets": 2, "steps": steps}), &["--unlocked"]);
    let tricks = trace.all("trick");
    assert_eq!(tricks.len(), 2);
    assert_within("the gap", tricks[1].t - tricks[0].t, 0.3..=1.0);
}

#[test]
fn four_get_through_a_narrow_doorway_both_ways() {
    let scratch = Scratch::new();
    let wall = vec3(2.2, 2.6, 0.2);
    let room = ClassicRoom::rectangle(5.0, 7.0)
        .furniture("STORAGE", vec2(-2.5, -0.1), wall, 0.0)
        .furniture("STORAGE", vec2(0.3, -0.1), wall, 0.0)
        .open(&scratch);
    for seed in ["0", "1", "2"] {
        let crossings = [-2.0, 2.0, -2.0, 2.0]
            .map(|z| [walk(vec2(0.0, z)), walk(vec2(1.0, z)), wait(6.0)])
            .concat();
        let steps = [&[grab("ball")][..], &crossings].concat();
        let trace = room
            .play_with(json!({"start": [0, 2], "steps": steps}), &["--pets", "4", "--seed", seed]);
        for waited in [3, 6, 9, 12].map(|step| trace.during(step).last().unwrap()) {
            assert!(
                waited
                    .pets
                    .iter()
                    .all(|pet| pet.pos.z * waited.head.z > 0.0
                        && waited.gap_to_player(pet.pos) < 1.3),
                "{waited:?}"
            );
        }
    }
}

fn none_of_four_sticks_in_a_long_idle(room: &Room) {
    let trace = room.play_with(json!({"steps": [wait(240.0)]}), FOUR);
    for (pet, stretch) in
        (0..4).flat_map(|pet| trace.chunks_exact(72 * 40).map(move |stretch| (pet, stretch)))
    {
        assert!(
            stretch
                .iter()
                .any(|frame| frame.pets[pet].pos.distance(stretch[0].pets[pet].pos) > 0.3),
            "{pet} at {:?}",
            stretch[0]
        );
    }
}

#[test]
fn a_recording_of_four_starts_afresh_and_plays_the_same() {
    let scratch = Scratch::new();
    // Long pauses bring a moment at which all four are calm.
    let tuning = "[recording]\nsize_mib = 6\n[idle]\nlongest_pause_s = 30";
    let (recording, tuning) = (scratch.path("run.jsonl"), scratch.write("tuning.toml", tuning));
    let options = [
        "--pets",
        "4",
        "--tuning",
        tuning.to_str().unwrap(),
        "--record",
        recording.to_str().unwrap(),
    ];
    let steps = [menu(&["next_dragon", "send_home", "invite", "close"]), wait(125.0)];
    let live = Room::built_in().play_with(json!({ "steps": steps }), &options);
    assert!(scratch.path("run.jsonl.previous").exists());
    let (again, _) = crate::recording::replay(&Room::built_in(), &recording, &scratch);
    assert_eq!(format!("{:?}", again.end().pets), format!("{:?}", live.end().pets));
}

in_every_room!(four_race_for_the_ball_or_the_food_and_one_wins, none_of_four_sticks_in_a_long_idle);
