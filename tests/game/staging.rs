//! Whatever the dragon does for the player, it does where they can see its face.

use crate::{
    animation::NAPS,
    support::{faces::*, *},
};

fn it_faces_the_player_within_a_second_and_a_half_of_a_stroke(room: &Room) {
    for (wandering_s, part) in [(3.0, "head"), (11.0, "back"), (19.0, "head"), (27.0, "back")] {
        let trace = room.play(&[wait(wandering_s), stroke_on(part, 3.0)]);
        let soon = trace.after(trace.in_state("OnPatting")[0], 1.5);
        assert!(soon.pet().state == "OnPatting" && soon.pet().facing(soon.head) > 0.85, "{soon:?}");
    }
}

fn it_stays_and_looks_up_after_a_delivery(room: &Room) {
    let trace = room.play(&[grab("ball"), drop_at(room.near()), until("delivered"), wait(6.0)]);
    let (delivered, end) = (trace.at("delivered"), trace.end());
    assert!(end.gap_to_pet(delivered.pet().pos) < 0.1 && end.pet_faces(end.head), "{end:?}");
    assert_eq!(end.pet().activity, "hoping");
}

fn it_sleeps_facing_the_room(room: &Room) {
    let trace = room.play_tuned(&[wait(150.0)], NAPS);
    let asleep = trace.iter().rfind(|frame| frame.pet().activity == "sleeping").unwrap();
    assert!(asleep.pet().facing(asleep.head) > 0.0, "{asleep:?}");
}

fn a_friend_makes_an_entrance_in_view_and_is_greeted(room: &Room) {
    let trace = room.play(&[wait(1.0), menu(&["invite", "close"]), wait(20.0)]);
    let entrance: Vec<_> = trace
        .iter()
        .filter(|frame| frame.pets.get(1).is_some_and(|friend| friend.activity == "arriving"))
        .collect();
    assert_within("its length", entrance.len() as f32 * STEP, 2.0..=10.0);
    let waving = entrance.last().unwrap();
    assert!(waving.off_gaze(waving.pets[1].pos) < 50.0, "{waving:?}");
    assert!(waving.pets[1].facing(waving.head) > 0.9, "{waving:?}");
    assert!(
        trace
            .iter()
            .any(|frame| frame.pets.get(1).is_some_and(|friend| friend.state == "AgentInteract"))
    );
}

/// The player looks where their own hands take them, and follows the dragon only to pet it.
fn in_a_headset_the_face_is_in_view_and_uncovered_while_it_addresses_the_player(room: &Room) {
    let (home, start) = (Home::new(), walk(room.start().xz()));
    home.keep(save_with_gifts_due(1));
    let ahead = |height: f32| look_at(json!(room.near() + Vec3::Y * height));
    let steps = [
        ahead(0.6),
        until("gift"),
        wait(6.0),
        grab("ball"),
        start.clone(),
        ahead(0.0),
        wait(9.0),
        ahead(1.3),
        wait(9.0),
        drop_at(room.near()),
        until("delivered"),
        wait(3.0),
        stroke(7.0),
        start.clone(),
        ahead(0.3),
        sign("sit"),
        wait(5.0),
        sign("fire"),
        wait(5.0),
        grab("food"),
        start,
        ahead(0.9),
        wait(5.0),
        beckon(),
    ];
    let trace = home.play(room, &steps, &[]);
    assert_within("the share seen", share_seen(&trace, Vec2::splat(0.9), room), 0.95..=1.0);
}

in_every_room!(
    in_a_headset_the_face_is_in_view_and_uncovered_while_it_addresses_the_player,
    it_faces_the_player_within_a_second_and_a_half_of_a_stroke,
    it_stays_and_looks_up_after_a_delivery,
    it_sleeps_facing_the_room,
    a_friend_makes_an_entrance_in_view_and_is_greeted,
);

#[test]
fn it_stays_in_view_while_the_menu_is_open() {
    let trace = Room::built_in().play(&[wait(12.0), menu(&[]), wait(25.0)]);
    let (settled, end) = (trace.after(trace.at("menu_opened"), 12.0), trace.end());
    assert!(end.gap_to_pet(settled.pet().pos) < 0.01 && end.pet_faces(end.head), "{end:?}");
    assert!(end.off_gaze(end.pet().pos) < 50.0, "{end:?}");
}

#[test]
fn every_friend_comes_out_from_behind_the_menu() {
    for seed in 0..6 {
        let script = json!({"pets": 4, "seed": seed, "steps": [wait(2.0), look_at("pet"), menu(&[]), wait(9.0)]});
        let trace = Room::built_in().play_with(script, &[]);
        let end = trace.end();
        let view = glam::Affine3A::look_to_rh(end.head, end.gaze, Vec3::Y);
        let seen = |point| view.transform_point3(point).xy() / view.transform_point3(point).z.abs();
        let (min, max) = end
            .buttons
            .iter()
            .map(|button| seen(button.pos))
            .fold((Vec2::MAX, Vec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
        for face in end.pets.iter().map(face_of).filter(|&face| end.off_gaze(face) < 80.0).map(seen)
        {
            assert!(
                face.clamp(min - 0.08, max + 0.08) != face,
                "seed {seed}: {face} is in {min} to {max}"
            );
        }
    }
}

#[test]
fn it_steps_out_from_behind_the_hand_that_holds_the_ball() {
    let room = Room::built_in();
    let trace = room.play(&[grab("ball"), wait(3.0)]);
    let (head, face) = (trace.end().head, face_of(trace.end().pet()));
    let steps = [
        grab("ball"),
        wait(3.0),
        json!({"do": "hold", "at": head.move_towards(face, 0.5), "seconds": 2.5}),
    ];
    let trace = room.play(&steps);
    let off_the_line = |frame: &Frame| {
        (frame.ball().pos - frame.head).angle_between(face_of(frame.pet()) - frame.head)
    };
    assert!(trace.during(2).iter().any(|frame| off_the_line(frame) < 0.08));
    assert_within("the angle from the ball to the face", off_the_line(trace.end()), 0.15..=1.0);
    assert!(trace.end().pet_faces(trace.end().head));
}

#[test]
fn a_treasure_is_held_up_close_to_the_face() {
    let home = Home::new();
    home.keep(save_with_gifts_due(1));
    let trace = home.play(&Room::built_in(), &[until("gift"), wait(5.0)], &[]);
    assert_eq!(trace.at("gift").event("gift").unwrap().what.as_deref(), Some("pebble"));
    for frame in trace.during(1) {
        assert!(
            frame.pet().mouth.distance(frame.head) < 0.65
                && frame.off_gaze(frame.pet().mouth) < 25.0,
            "{frame:?}"
        );
    }
}

#[test]
fn it_watches_its_nest_being_moved_goes_to_look_and_curls_up() {
    let room = Room::built_in();
    let trace = room.play_with(json!({"steps": [grab("nest"), drop_at(room.near() + Vec3::Y * 0.1), walk(room.far().xz()), wait(10.0)]}), UNLOCKED);
    assert_eq!(trace.during(1)[0].pet().activity, "watching_its_nest");
    assert_eq!(trace.end().pet().activity, "snuggling_down");
    let inspecting =
        trace.iter().rfind(|frame| frame.pet().activity == "inspecting_its_nest").unwrap();
    assert!(inspecting.gap_to_pet(inspecting.item("nest").pos) < 0.35, "{inspecting:?}");
}

#[test]
fn a_friend_backs_away_from_one_that_is_fed_by_hand() {
    let script = json!({"pets": 2, "steps": [grab("food"), wait(3.0), beckon()]});
    let trace = Room::built_in().play_with(script, &[]);
    let frame = trace.at("ate");
    let eater = frame.event("ate").unwrap().pet.unwrap();
    assert_within("the gap", frame.gap_to_player(frame.pets[1 - eater].pos), 1.2..=2.7);
}

#[test]
fn a_sign_waits_for_a_gift_that_is_on_its_way() {
    let home = Home::new();
    home.keep(save_with_gifts_due(1));
    let gift_at = home.play(&Room::built_in(), &[until("gift")], &[]).at("gift").t;
    home.keep(save_with_gifts_due(1));
    let trace = home.play(&Room::built_in(), &[wait(gift_at - 1.6), sign("sit"), wait(8.0)], &[]);
    assert_eq!(trace.at("signalled").pet().activity, "bringing_a_gift");
    assert!(trace.at("gift").t < trace.at("trick").t);
}

#[test]
fn a_dragon_that_is_far_off_comes_up_for_its_trick() {
    let room = Room::built_in();
    let steps = [
        grab("pet"),
        drop_at(room.far() + Vec3::Y * 0.1),
        walk(room.start().xz()),
        look_at("pet"),
        sign("fire"),
        until("trick"),
    ];
    let trace = room.play(&steps);
    let [asked, done] = ["signalled", "trick"]
        .map(|event| trace.at(event).gap_to_player(trace.at(event).pet().pos));
    assert!(asked > 1.5 && done < 1.4, "from {asked} m to {done} m");
}

#[test]
fn a_second_guest_goes_to_greet_the_players_own_dragon() {
    for seed in 0..4 {
        let script = json!({"pets": 2, "seed": seed, "steps": [look_at("pet"), menu(&["invite", "close"]), wait(12.0)]});
        let trace = Room::built_in().play_with(script, &[]);
        let states = |frame: &Frame| {
            Vec::from_iter(frame.pets.iter().map(|pet| pet.state == "AgentInteract"))
        };
        assert!(trace.iter().any(|frame| states(frame) == [true, false, true]), "seed {seed}");
    }
}

#[test]
fn growing_up_that_is_interrupted_waits_until_the_player_has_finished() {
    let (home, mut save) = (Home::new(), save_with_gifts_due(0));
    (save["dragons"][0]["stage"], save["dragons"][0]["age"]) = (json!("youngster"), json!(8));
    home.keep(save);
    let tries = [(); 3].map(|()| [sign("sit"), until("trick"), wait(2.5)]).concat();
    let trace = home.play(&Room::built_in(), &[&tries[..], &[until("grew")]].concat(), &[]);
    let spells = trace.chunk_by(|a, b| a.pet().activity == b.pet().activity);
    assert_eq!(spells.filter(|it| it[0].pet().activity == "growing_up").count(), 2);
}
