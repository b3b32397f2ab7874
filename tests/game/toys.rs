//! What the toy chest holds.

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

use crate::support::{classic_room::ClassicRoom, *};

fn play(room: &Room, steps: &[Value]) -> Trace {
    room.play_with(json!({ "steps": steps }), UNLOCKED)
}

fn settled() -> Value {
    until_any(&["delivered", "ate", "respawned", "stowed"])
}

fn every_game_works_with_either_hand_seated_and_with_four_dragons(room: &Room) {
    let ways =
        [("right", false, 1, "ideal"), ("left", true, 1, "ideal"), ("left", false, 4, "quest")];
    for (hand, seated, pets, hands) in ways {
        let (own, home) = (|step| with(step, "hand", hand), walk(room.start().xz()));
        let lob = throw((room.near() - room.start()).with_y(0.5));
        let steps = [
            own(grab("disc")),
            home.clone(),
            own(lob.clone()),
            settled(),
            own(grab("berry")),
            home.clone(),
            own(lob),
            settled(),
            own(grab("rope")),
            home.clone(),
            look_at(json!(room.near())),
            own(play_for("tug", 4.0)),
            settled(),
            own(grab("wand")),
            home,
            look_at(json!(room.near())),
            own(play_for("blow_bubbles", 5.0)),
            wait(13.0),
            own(hide_and_seek()),
            wait(4.0),
        ];
        let trace = room.play_with(
            json!({"steps": steps, "seated": seated, "pets": pets, "hands": hands}),
            UNLOCKED,
        );
        for event in ["delivered", "ate", "tugged", "tumbled", "snapped", "hid", "found"] {
            assert!(!trace.all(event).is_empty(), "no {event} with {hand}, {seated}, {pets}");
        }
        let end = trace.end();
        assert!(
            ["wand", "blindfold", "berry"].iter().all(|kind| end.item(kind).holder() == "chest"),
            "{end:?}"
        );
        assert!(
            end.bubbles.is_empty()
                && end.pets.iter().all(|pet| pet.state.is_any_of(&["Idle", "AgentInteract"])),
            "{end:?}"
        );
    }
}

#[test]
fn there_is_no_chest_until_there_is_a_gift_and_unlocking_saves_none() {
    let (room, home) = (Room::built_in(), Home::new());
    assert!(home.play(&room, &[wait(1.0)], UNLOCKED).end().chest.is_some());
    let plain = home.play(&room, &[sign("roll_over"), until("puzzled"), sign("high_five")], &[]);
    assert!(
        plain.end().chest.is_none()
            && plain.end().items.len() == 2
            && plain.all("trick").is_empty()
    );
}

#[test]
fn the_disc_curves_and_is_caught_in_the_air() {
    let room = ClassicRoom::rectangle(8.0, 8.0);
    let scratch = Scratch::new();
    let room = room.open(&scratch);
    let round =
        [grab("disc"), walk(vec2(0.0, 2.0)), wait(2.0), throw(vec3(0.0, 0.5, -3.0)), settled()];
    let trace = play(&room, &vec![round; 4].concat());
    let catches: Vec<Vec3> = trace
        .all("picked_up")
        .iter()
        .map(|frame| frame.item("disc").pos)
        .filter(|at| at.y > 0.5)
        .collect();
    assert!(catches.len() >= 3 && catches.iter().all(|at| at.x.abs() > 0.2), "{catches:?}");
    let mut in_the_air = trace.all("picked_up");
    in_the_air.retain(|frame| frame.pet().airborne);
    assert!(in_the_air.len() >= 3);
    for caught in in_the_air {
        let before = trace.iter().rev().skip_while(|frame| frame.t > caught.t);
        let waiting = before.take_while(|frame| frame.pet().pos.distance(caught.pet().pos) < 0.05);
        assert_within("the wait in the air", waiting.count() as f32 / 72.0, 0.0..=0.3);
    }
}

#[test]
fn on_the_rope_it_is_dragged_and_then_lifted_and_drops_when_let_go() {
    let trace = play(
        &Room::built_in(),
        &[grab("rope"), walk(vec2(0.5, 0.8)), wait(0.1), play_for("tug", 10.0), wait(1.2)],
    );
    assert!(trace.end().pet().pos.y < trace.at("tumbled").pet().pos.y - 0.4);
    let trace = &trace[..trace.len() - trace.during(4).len()];
    let hauling = &trace[trace.iter().position(|frame| frame.event("tugged").is_some()).unwrap()..];
    assert!(
        hauling.iter().filter(|frame| !frame.pet().airborne).count() > 150
            && trace.last().unwrap().pet().pos.y > 0.5
    );
    assert!(hauling.iter().all(|frame| frame.pet().mouth.distance(frame.item("rope").pos) < 0.6));
}

#[test]
fn it_comes_round_in_front_of_a_player_who_has_turned_with_the_rope() {
    let turn = [grab("rope"), walk(vec2(0.8, 1.4)), look_at([0.5, 0.0, 0.3])];
    let trace = play(&Room::built_in(), &[&turn[..], &[play_for("tug", 5.0)]].concat());
    let behind = trace
        .during(3)
        .iter()
        .filter(|frame| frame.gaze.xz().angle_to((frame.pet().pos - frame.head).xz()).abs() > 1.1);
    assert_within("the time out of sight", behind.count() as f32 / 72.0, 0.0..=2.0);
}

#[test]
fn it_hides_behind_the_furniture_until_it_is_found() {
    let scratch = Scratch::new();
    let room = Room::open(study::write(&scratch));
    let trace = play(
        &room,
        &[grab("blindfold"), look_at([9.0, 3.0, 0.0]), until("hid"), wait(20.0), hide_and_seek()],
    );
    let hid = trace.at("hid");
    let sight_line =
        (0..200).map(|step| hid.head.lerp(hid.pet().pos + Vec3::Y * 0.18, step as f32 / 200.0));
    let furniture = room.all_volumes();
    assert!(
        sight_line
            .into_iter()
            .any(|point| furniture.iter().any(|piece| piece.distance(point) < 0.0))
    );
    assert!(
        trace.during(3).iter().any(|frame| frame.pet().pos.distance(hid.pet().pos) > 0.1),
        "it peeks"
    );
    assert_eq!(trace.at("found").step, 4);
}

#[test]
fn in_a_bare_room_it_hides_well_beyond_the_edge_of_the_view() {
    let scratch = Scratch::new();
    let room = ClassicRoom::rectangle(6.0, 6.0).open(&scratch);
    for seed in 0..8 {
        let steps = [grab("blindfold"), until("hid")];
        let trace = room.play_with(json!({"steps": steps, "seed": seed}), UNLOCKED);
        let hid = trace.at("hid");
        let aside = hid.gaze.xz().angle_to((hid.pet().pos - hid.head).xz()).abs();
        assert!(aside > 1.0, "seed {seed}: {aside}");
    }
}

#[test]
fn a_hard_pull_wins_the_tug_and_a_limp_hand_loses_the_rope() {
    let tug = |pull| {
        let steps = [
            grab("rope"),
            walk(vec2(0.5, 0.8)),
            with(play_for("tug", 15.0), "pull", pull),
            wait(6.0),
        ];
        play(&Room::built_in(), &steps)
    };
    let (hard, limp) = (tug("hard"), tug("limp"));
    let lost = hard.at("lost_tug");
    assert!(
        lost.t - hard.at("tugged").t < 6.0
            && hard.after(lost, 1.0).item("rope").holder() == "right"
    );
    let won = limp.at("won_tug");
    // Lowering the rope to the floor counts as a short pull.
    assert_within("the limp hand's time", won.t - limp.at("tugged").t, 7.0..=11.0);
    assert!(limp.all("lost_tug").is_empty() && limp.at("delivered").t > won.t);
}

#[test]
fn bubbles_are_snapped_facing_the_player() {
    let trace = play(
        &Room::built_in(),
        &[grab("wand"), walk(vec2(0.5, 0.8)), play_for("blow_bubbles", 20.0)],
    );
    let snaps = trace.all("snapped");
    assert!(snaps.len() >= 8, "{}", snaps.len());
    assert_eq!(trace.count("snapped_ten"), snaps.len() / 10);
    let chase = trace.in_state("Snapping");
    let facing = chase.iter().filter(|frame| frame.pet().facing(frame.head) > 0.5).count();
    assert!(snaps.iter().all(|frame| frame.pet().facing(frame.head) > 0.5));
    assert_within("its share facing", facing as f32 / chase.len() as f32, 0.85..=1.0);
}

#[test]
fn its_first_peeks_are_only_hints_to_a_player_who_is_looking_elsewhere() {
    let scratch = Scratch::new();
    let room = Room::open(study::write(&scratch));
    let count = [grab("blindfold"), until("hid")];
    let hid = play(&room, &count);
    let (head, hider) = (hid.end().head, hid.end().pet().pos);
    let beside = head + glam::Quat::from_rotation_y(0.5) * (hider - head);
    let trace =
        play(&room, &[&count[..], &[look_at(json!(beside)), wait(14.0), wait(40.0)]].concat());
    assert!(trace.during(3).iter().any(|frame| frame.pet().pos.distance(hider) > 0.1), "it peeks");
    assert_eq!(trace.at("found").step, 4);
}

#[test]
fn a_hider_in_plain_sight_is_found_though_it_is_off_the_middle_of_the_view() {
    let scratch = Scratch::new();
    let room = ClassicRoom::rectangle(5.0, 5.0).open(&scratch);
    let count = [grab("blindfold"), until("hid"), wait(4.5)];
    let hid = play(&room, &count);
    let (head, hider) = (hid.end().head, hid.end().pet().pos);
    assert!(hid.all("found").is_empty());
    let beside = head + glam::Quat::from_rotation_y(0.6) * (hider - head);
    let trace = play(&room, &[&count[..], &[look_at(json!(beside)), wait(1.5)]].concat());
    assert!(trace.at("found").off_gaze(hider) > 18.0);
}

#[test]
#[cfg(target_os = "linux")]
fn the_view_is_dark_while_the_player_counts() {
    let home = Home::new();
    let mut game = home.replay(&[grab("blindfold"), wait(9.0)]);
    game.args(["--unlocked", "--frames-every", "144", "--frames"]).arg(home.scratch.path("frames"));
    assert!(game.output().unwrap().status.success());
    let mut frames: Vec<_> = std::fs::read_dir(home.scratch.path("frames"))
        .unwrap()
        .map(|file| file.unwrap().path())
        .collect();
    frames.sort();
    let is_dark = |file| {
        let picture = tiny_skia::Pixmap::load_png(file).unwrap();
        let lit = picture.pixels().iter().filter(|pixel| pixel.red() > 60).count();
        lit < picture.pixels().len() / 50
    };
    let dark: Vec<bool> = frames.iter().map(is_dark).collect();
    assert!(!dark[0] && dark[2] && !dark[dark.len() - 1], "{dark:?}");
}

#[test]
fn get_toys_lays_the_disc_and_the_rope_in_front_of_the_player() {
    let trace = play(&Room::built_in(), &[menu(&["ball"]), wait(1.0)]);
    for toy in ["ball", "disc", "rope"].map(|kind| trace.end().item(kind)) {
        assert!(toy.holder() == "nobody" && trace.end().gap_to_player(toy.pos) < 1.2, "{toy:?}");
    }
}

#[test]
fn it_eats_every_food_and_dances_for_just_one() {
    let room = Room::built_in();
    let meals = ["food", "berry", "fish"]
        .map(|food| [grab(food), drop_at(room.near()), until("ate"), wait(1.0)]);
    let trace = play(&room, &meals.concat());
    let savoured = trace
        .all("ate")
        .into_iter()
        .filter(|meal| trace.after(meal, 0.5).pet().activity == "savouring");
    assert_eq!(savoured.count(), 1);
}

#[test]
fn a_toy_goes_back_in_the_chest_when_it_is_dropped_there_or_recalled() {
    let room = Room::built_in();
    let chest = play(&room, &[]).end().chest.unwrap();
    let trace = play(
        &room,
        &[
            grab("disc"),
            drop_at(chest + Vec3::Y * 0.2),
            until("stowed"),
            grab("rope"),
            throw(Vec3::NEG_Z * 5.0),
            menu(&["ball"]),
            wait(1.0),
        ],
    );
    assert_eq!(trace.at("stowed").item("disc").holder(), "chest");
    assert!(trace.end().gap_to_player(trace.end().item("rope").pos) < 1.5);
}

fn random_play_with_every_toy_and_four_dragons_finds_nothing_stuck(room: &Room) {
    let games = count_from_env("HEARTHLING_TEST_GAMES", 1);
    for seed in 0..games {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut steps = Vec::new();
        for _ in 0..10 {
            let toy = *["ball", "disc", "rope", "wand", "blindfold", "berry", "fish"]
                .choose(&mut rng)
                .unwrap();
            let velocity =
                Vec3::from([4.0, 2.0, 4.0].map(|most: f32| rng.random_range(-most..most)));
            let meanwhile =
                [wait(0.5), stroke(0.5), sign("roll_over"), sign("high_five"), menu(&["ball"])];
            steps.extend([
                grab(toy),
                walk(room.start().xz()),
                wait(rng.random_range(0.0..3.0)),
                throw(velocity),
                wait(1.0),
                meanwhile.choose(&mut rng).unwrap().clone(),
                wait(12.0),
            ]);
        }
        let stage = ["hatchling", "grown"][seed as usize % 2];
        let trace = room.play_with(json!({"seed": seed, "pets": 4, "stage": stage, "steps": ([steps, vec![wait(70.0)]].concat())}), UNLOCKED);
        let is_at_leisure = |pet: usize| {
            trace[trace.len() - 720..]
                .iter()
                .any(|frame| frame.pets[pet].state.is_any_of(&["Idle", "AgentInteract"]))
        };
        // The play may end in the middle of a pastime with a toy. The longest takes under 50 s.
        let all_were_free = trace[trace.len() - 50 * 72..].iter().any(|frame| {
            frame.items.iter().all(|item| ["nobody", "chest"].contains(&item.holder()))
        });
        let none_is_in_a_hand = trace
            .end()
            .items
            .iter()
            .all(|item| ["nobody", "chest", "pet"].contains(&item.holder()));
        assert!(
            (0..4).all(is_at_leisure) && all_were_free && none_is_in_a_hand,
            "{seed}: {:?}",
            trace.end()
        );
    }
}

in_every_room!(
    every_game_works_with_either_hand_seated_and_with_four_dragons,
    random_play_with_every_toy_and_four_dragons_finds_nothing_stuck
);

#[test]
fn the_blindfold_starts_a_game_among_bubbles_and_a_found_dragon_runs_back() {
    let steps = [play_for("blow_bubbles", 3.0), hide_and_seek(), wait(8.0)];
    let trace = play(&Room::built_in(), &steps);
    let taken = trace.all("grabbed")[1];
    assert!(!taken.bubbles.is_empty() && trace.after(taken, 0.2).pet().state == "Hiding");
    let last = *trace.in_state("Hiding").last().unwrap();
    assert!(last.t > trace.at("found").t + 2.0 && last.gap_to_player(last.pet().pos) < 0.9);
}

#[test]
fn a_toy_that_is_set_down_for_a_game_is_not_fetched() {
    let room = Room::built_in();
    let chest = play(&room, &[]).end().chest.unwrap();
    let by_the_chest = chest + (room.start() - chest).with_y(0.0).normalize() * 0.4 + Vec3::Y * 0.2;
    let steps = [grab("ball"), drop_at(by_the_chest), play_for("blow_bubbles", 6.0), wait(20.0)];
    let trace = play(&room, &steps);
    assert!(trace.all("delivered").is_empty() && !trace.all("snapped").is_empty());
}

#[test]
fn a_wand_that_is_held_still_soon_stops_blowing() {
    let trace = play(&Room::built_in(), &[grab("wand"), walk(vec2(0.5, 0.8)), wait(20.0)]);
    assert!(trace.iter().any(|frame| !frame.bubbles.is_empty()));
    assert!(trace[trace.len() - 3 * 72..].iter().all(|frame| frame.bubbles.is_empty()));
}

#[test]
fn a_friend_watches_a_tug_from_beyond_it() {
    let steps = [grab("rope"), walk(vec2(0.5, 0.8)), wait(0.1), play_for("tug", 8.0)];
    let trace = Room::built_in().play_with(json!({"pets": 2, "steps": steps}), UNLOCKED);
    let late = trace.after(trace.during(3).first().unwrap(), 5.0);
    let gap =
        |state| late.gap_to_player(late.pets.iter().find(|pet| pet.state == state).unwrap().pos);
    assert!(gap("ReadyToPlay") > gap("Tugging").max(1.2), "{late:?}");
}

#[test]
fn a_toy_that_is_set_down_for_another_kind_is_not_fetched() {
    let room = Room::built_in();
    for (first, second) in [("rope", "disc"), ("disc", "ball")] {
        let steps = [
            grab(first),
            drop_at(room.near()),
            grab(second),
            throw(vec3(0.0, 1.0, -1.5)),
            wait(15.0),
        ];
        let trace = room.play_with(json!({"seated": true, "pets": 2, "steps": steps}), UNLOCKED);
        let after = trace.iter().filter(|frame| frame.step >= 3);
        let fetched =
            Vec::from_iter(after.filter_map(|frame| frame.event("picked_up")?.item.clone()));
        assert_eq!(fetched, [second]);
    }
}

#[test]
fn a_rope_is_carried_across_the_jaws_by_its_middle() {
    let room = Room::built_in();
    let steps = [grab("rope"), throw(vec3(0.0, 1.0, -2.5)), until("picked_up"), wait(0.5)];
    let film = room.film_with(&steps, "", UNLOCKED);
    let drawn = film.drawn.last().unwrap();
    let knot =
        drawn.joint("head").facing.inverse() * (drawn.items["rope"] - drawn.joint("bite").pos);
    assert!(knot.x.abs() > 0.1 && knot.yz().length() < 0.04, "{knot}");
}
