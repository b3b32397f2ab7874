//! Fetch, the pickup scan, and giving up.

use std::f32::consts::TAU;

use crate::support::{classic_room::ClassicRoom, *};

fn a_fetch_passes_through_each_state_in_good_time(room: &Room) {
    let trace = room.play(&[
        grab("ball"),
        drop_at(room.far()),
        walk(room.start().xz()),
        until("delivered"),
        wait(1.0),
    ]);
    assert_eq!(trace.states(), ["Idle", "ReadyToPlay", "GoPickup", "ReturnPickup", "Idle"]);
    let (released, picked_up, delivered) =
        (trace.at("released"), trace.at("picked_up"), trace.at("delivered"));
    assert_eq!(released.pet().state, "GoPickup");
    assert!(picked_up.ball().pos.distance(room.far()) < 0.15);
    assert_within("the fetch's time", delivered.t - released.t, 1.0..=10.0);
    for frame in trace.in_state("ReturnPickup") {
        assert_eq!(frame.ball().holder(), "pet");
        assert!(frame.ball().pos.distance(frame.pet().mouth) < 0.05);
    }
    assert_eq!(delivered.ball().holder(), "nobody");
    assert!(trace.end().ball().pos.distance(room.start()) < 0.8);
}

fn throws_in_every_direction_are_fetched_or_come_back(room: &Room) {
    let rounds = (0..12).flat_map(|round| {
        let along =
            Vec2::from_angle(round as f32 * TAU * 5.0 / 12.0) * (1.5 + (round % 4) as f32 * 1.5);
        let velocity = vec3(along.x, (round % 3) as f32, along.y);
        [
            grab("ball"),
            walk(room.start().xz()),
            throw(velocity),
            until_any(&["delivered", "respawned"]),
        ]
    });
    let trace = room.play(&rounds.collect::<Vec<_>>());
    assert!(trace.all("delivered").len() >= 10, "{:?}", trace.event_names());
    assert_eq!(trace.all("delivered").len() + trace.all("gave_up").len(), 12);
    for frame in trace.all("gave_up") {
        let out_of_reach = frame.ball().pos.y - frame.pet().pos.y > 0.3
            || frame.gap_to_pet(frame.ball().pos) > 0.3;
        assert!(out_of_reach, "{frame:?}");
    }
}

fn the_cast_finds_a_ball_ahead_and_it_stops_short_before_stepping_up(room: &Room) {
    // The meal keeps the dragon away until the player has stepped back.
    let trace = room.play_during_meal(&[
        grab("ball"),
        drop_at(room.start() + Vec3::Y * 0.1),
        walk(room.near().xz()),
        until("delivered"),
    ]);
    let (spotted, picked_up) = (*trace.all("spotted").last().unwrap(), trace.all("picked_up")[1]);
    assert_eq!(spotted.pet().scan.as_deref(), Some("cast"));
    assert_within("the scan's range", spotted.gap_to_pet(spotted.ball().pos), 0.3..=1.0);
    assert_within("the pause", picked_up.t - spotted.t, 0.5..=2.0);
    let approach: Vec<_> =
        trace.iter().filter(|frame| (spotted.t..picked_up.t).contains(&frame.t)).collect();
    let stop = approach.windows(2).rfind(|pair| {
        pair[1].gap_to_pet(pair[0].pet().pos) == 0.0
            && pair[0].gap_to_pet(pair[0].ball().pos) > 0.25
    });
    let stop = stop.expect("it never stopped")[0];
    assert_within("the stop", stop.gap_to_pet(stop.ball().pos), 0.3..=0.4);
    assert_within("the step up", picked_up.gap_to_pet(picked_up.ball().pos), 0.1..=0.3);
}

fn the_overlap_finds_a_ball_under_its_belly(room: &Room) {
    let eating = room.play_during_meal(&[left(grab("ball"))]);
    let belly = eating.end().pet().pos + Vec3::Y * 0.05;
    let trace =
        room.play_during_meal(&[left(grab("ball")), left(drop_at(belly)), until("delivered")]);
    let (spotted, picked_up) = (*trace.all("spotted").last().unwrap(), trace.all("picked_up")[1]);
    assert_eq!(spotted.pet().scan.as_deref(), Some("overlap"));
    assert!(spotted.gap_to_pet(spotted.ball().pos) < 0.25, "{spotted:?}");
    assert_within("the pause", picked_up.t - spotted.t, 0.5..=2.5);
}

#[test]
fn a_miss_restarts_the_pause() {
    // The ball rolls under the dragon and out of the scan, too fast to be taken.
    let room = Room::built_in();
    let waiting = room.play(&[grab("ball"), wait(2.0)]);
    let at_dragon = (waiting.end().pet().pos - waiting.end().ball().pos).normalize();
    let trace = room.play(&[grab("ball"), wait(2.0), throw(at_dragon * 5.0), until("picked_up")]);
    let sightings = trace.all("spotted");
    assert!(sightings.len() >= 2, "{:?}", trace.event_names());
    assert!(trace.at("picked_up").t - sightings.last().unwrap().t >= 0.5 - 1e-3);
}

fn the_scan_counts_only_the_item_being_fetched(room: &Room) {
    let trace =
        room.play(&[grab("food"), drop_at(room.near() + vec3(0.1, 0.0, 0.0)), until("ate")]);
    assert!(trace.at("picked_up").gap_to_pet(trace.end().ball().pos) < 0.45);
    let mut events = trace.iter().flat_map(|frame| &frame.events);
    assert!(events.all(|event| event.item.as_deref() == Some("food")));
    assert!(trace.iter().all(|frame| frame.ball().holder() == "nobody"));
}

fn it_brings_the_ball_to_where_the_player_is_now(room: &Room) {
    let trace = room.play(&[
        grab("ball"),
        drop_at(room.near()),
        until("picked_up"),
        walk(room.far().xz()),
        until("delivered"),
    ]);
    let delivered = trace.at("delivered");
    assert!(delivered.pet_faces(delivered.head));
    assert!(delivered.head.distance(trace.at("released").head) > 0.3);
}

#[test]
fn it_walks_round_a_player_who_is_in_the_way() {
    let script = json!({"start": [0.5, 0.5], "steps": [
        grab("ball"), walk(vec2(-1.0, 0.7)), wait(1.0), walk(vec2(0.4, 0.7)), look_at([-0.3, 0.0, 0.7]), wait(2.0), throw(vec3(1.0, 0.0, 0.0)), until("picked_up"),
    ]});
    let trace = Room::built_in().play_with(script, &[]);
    let (released, picked_up) = (trace.at("released"), trace.at("picked_up"));
    assert!(released.pet().pos.x < 0.0 && picked_up.ball().pos.x > 1.0);
    assert!(
        trace.in_state("GoPickup").iter().all(|frame| frame.gap_to_player(frame.pet().pos) > 0.3)
    );
    assert!(picked_up.t - released.t < 4.0);
}

#[test]
fn it_goes_round_a_wall_rather_than_reach_through_it() {
    let scratch = Scratch::new();
    let (end, tip) = (vec2(0.0, -2.0), vec2(0.0, 0.3));
    let room = ClassicRoom::rectangle(4.0, 4.0).wall(end, tip).wall(tip, end).open(&scratch);
    // The dragon follows the ball along the far side of the wall.
    let script = json!({"start": [0.5, -1.0], "steps": [
        grab("ball"), wait(2.0), walk(vec2(-0.6, -1.0)), drop_at(vec3(-0.06, 0.05, -1.0)), until("picked_up"),
    ]});
    let trace = room.play_with(script, &[]);
    assert!(trace[0].pet().pos.x > 0.0);
    assert!(
        trace
            .all("spotted")
            .iter()
            .all(|frame| frame.pet().pos.x < 0.0 || frame.pet().pos.z > tip.y)
    );
    assert!(trace.at("picked_up").pet().pos.x < 0.0);
    for pair in trace.windows(2).filter(|pair| pair[0].pet().pos.x * pair[1].pet().pos.x < 0.0) {
        assert!(pair[1].pet().pos.z > tip.y + 0.1);
    }
}

#[test]
fn it_tries_for_a_ball_in_a_gap_and_gives_up_and_the_ball_comes_back() {
    let scratch = Scratch::new();
    let (room, gap) = ClassicRoom::with_a_gap(&scratch);
    let trace = room.play(&[
        grab("ball"),
        drop_at(gap),
        walk(vec2(0.0, 0.5)),
        until("respawned"),
        wait(1.0),
    ]);
    assert_eq!(trace.states(), ["Idle", "ReadyToPlay", "GoPickup", "Idle"]);
    assert!(trace.all("picked_up").is_empty());
    let (released, gave_up, respawned) =
        (trace.at("released"), trace.at("gave_up"), trace.at("respawned"));
    assert_within("the time it tries", gave_up.t - released.t, 1.5..=6.0);
    assert_within("the wait", respawned.t - gave_up.t, 1.0..=1.5);
    assert!(gave_up.ball().pos.y < 0.1 && gave_up.gap_to_pet(gap) < 0.8);
    assert_within("the gap", trace.end().gap_to_player(trace.end().ball().pos), 0.3..=1.2);
}

#[test]
fn it_takes_nothing_through_a_table_top() {
    let room = Room::built_in();
    let tables = room.volumes("TABLE");
    assert!(!tables.is_empty());
    for table in tables {
        let edge = table.top() + vec3(0.15, 0.05, table.size.z / 2.0 - 0.06);
        let trace =
            room.play(&[grab("ball"), drop_at(edge), walk(room.start().xz()), until("delivered")]);
        assert!(trace.at("picked_up").pet().pos.y > table.top().y - 0.25);
    }
}

in_every_room!(
    a_fetch_passes_through_each_state_in_good_time,
    throws_in_every_direction_are_fetched_or_come_back,
    the_cast_finds_a_ball_ahead_and_it_stops_short_before_stepping_up,
    the_overlap_finds_a_ball_under_its_belly,
    the_scan_counts_only_the_item_being_fetched,
    it_brings_the_ball_to_where_the_player_is_now,
);
