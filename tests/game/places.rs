//! The nest stays where the player has put it, and the things that the game places keep apart.

use std::path::{Path, PathBuf};

use glam::{Affine3A, Quat};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

use crate::support::{
    classic_room::ClassicRoom,
    rescans::{self, MadeUpHome, any_frame, flat},
    *,
};

/// A player who has a nest, in rooms that change from one launch to the next.
struct Player(Home);

impl Player {
    fn new() -> Self {
        Self(Home::new())
    }

    /// `room` is a room's file, or the built-in room.
    fn launch(&self, room: Option<&Path>, start: Vec2, steps: &[Value]) -> Trace {
        let Home { scratch } = &self.0;
        let script = json!({"unlocked": true, "room": room, "start": start, "steps": steps});
        let mut game = hearthling();
        game.arg("replay").arg(scratch.write("script.json", script.to_string()));
        game.arg("--save").arg(scratch.path("save")).arg("--trace").arg(scratch.path("trace"));
        let output = game.output().unwrap();
        assert!(
            output.status.success() && !stderr(&output).contains("save"),
            "{}",
            stderr(&output)
        );
        Trace::read(&scratch.path("trace"))
    }

    fn write(&self, rooms: &[ClassicRoom]) -> PathBuf {
        ClassicRoom::write_home(rooms, &self.0.scratch)
    }

    fn put(&self, rooms: &[ClassicRoom], at: Vec3) -> Vec3 {
        let nest = nest_of(&self.launch(Some(&self.write(rooms)), at.xz(), &put_at(at)));
        assert!(nest.distance(at) < 0.1, "{nest}");
        nest
    }

    fn find(&self, rooms: &[ClassicRoom], start: Vec2) -> Vec3 {
        nest_of(&self.launch(Some(&self.write(rooms)), start, &[wait(0.1)]))
    }
}

fn put_at(at: Vec3) -> [Value; 3] {
    [grab("nest"), drop_at(at), wait(1.0)]
}

fn nest_of(trace: &Trace) -> Vec3 {
    trace.end().item("nest").pos
}

#[track_caller]
fn assert_near(nest: Vec3, place: Vec3, metres: f32) {
    assert!(nest.distance(place) <= metres, "the nest is at {nest}, and not at {place}");
}

fn lounge(couch_m: f32) -> ClassicRoom {
    ClassicRoom::rectangle(5.0, 4.0)
        .furniture("COUCH", vec2(-2.0, -1.9), vec3(couch_m, 0.5, 0.9), 0.0)
        .furniture("TABLE", vec2(1.2, 0.4), vec3(0.8, 0.7, 1.2), 0.0)
}

const ON_THE_COUCH: Vec3 = vec3(-0.8, 0.58, -1.4);

#[test]
fn on_the_corner_of_a_table_it_slides_in_and_the_dragon_climbs_in() {
    let (player, room) = (Player::new(), [lounge(2.0)]);
    let steps =
        [grab("nest"), drop_at(vec3(1.23, 0.78, 0.43)), wait(2.0), walk(Vec2::ZERO), wait(5.0)];
    let trace = player.launch(Some(&player.write(&room)), Vec2::ZERO, &steps);
    let nest = nest_of(&trace);
    assert!(nest.x > 1.3 && nest.z > 0.5 && nest.y > 0.7, "{nest}");
    assert!(trace.iter().any(|frame| frame.pet().pos.distance(nest) < 0.08));
    assert_near(player.find(&room, Vec2::ZERO), nest, 0.01);
}

#[test]
fn in_a_symmetric_room_it_stays_by_its_own_wall() {
    for size in [vec2(3.0, 4.0), vec2(4.0, 4.0)] {
        for side in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
            let (player, room) = (Player::new(), [ClassicRoom::rectangle(size.x, size.y)]);
            let at = flat(side * (size / 2.0 - 0.3) + side.perp() * 0.7) + Vec3::Y * 0.08;
            let put = player.put(&room, at);
            assert_near(player.find(&room, Vec2::ZERO), put, 0.01);
            let rescan = [ClassicRoom::rectangle(size.x + 0.2, size.y - 0.1)];
            assert_near(player.find(&rescan, Vec2::ZERO), put, 0.15);
        }
    }
}

#[test]
fn uuids_tell_twin_rooms_apart_and_which_way_round_they_lie() {
    let twin = |name, x| ClassicRoom::rectangle(4.0, 4.0).moved(Vec3::X * x).named(name);
    let player = Player::new();
    let put = player.put(&[twin("a", 0.0), twin("b", 4.2)], vec3(5.5, 0.08, 0.6));
    // This frame lays each room exactly over the other.
    let frame = Affine3A::from_rotation_translation(
        Quat::from_rotation_y(std::f32::consts::PI),
        Vec3::X * 4.2,
    );
    let turned = [twin("b", 4.2), twin("a", 0.0)].map(|room| room.in_frame(frame));
    assert_near(player.find(&turned, Vec2::ZERO), frame.transform_point3(put), 0.01);
}

#[test]
fn rooms_that_only_their_uuids_tell_apart_each_keep_a_place() {
    let (player, flats) = (Player::new(), ["a", "b"].map(|name| [lounge(2.0).named(name)]));
    let places = [player.put(&flats[0], ON_THE_COUCH), player.put(&flats[1], vec3(0.0, 0.08, 1.5))];
    for (flat, put) in flats.iter().zip(places) {
        assert_near(player.find(flat, Vec2::ZERO), put, 0.01);
    }
}

#[test]
fn furniture_that_has_changed_sides_does_not_turn_the_room_round() {
    let bare = || ClassicRoom::rectangle(4.0, 5.0);
    let furnish = |room: ClassicRoom, side: f32| {
        let pieces =
            [("COUCH", vec2(-1.0, 1.5)), ("STORAGE", vec2(-1.0, -2.3)), ("TABLE", vec2(0.0, 0.5))];
        pieces.into_iter().fold(room, |room, (label, corner)| {
            room.furniture(label, corner * side, vec3(1.2, 0.5, 0.7), 90.0 - 90.0 * side)
        })
    };
    let with_a_door = |side| furnish(bare().door(vec2(2.0, 0.8), vec2(2.0, 1.6)), side);
    let with_uuids = |side| furnish(bare(), side).named("a");
    for [before, after] in [[1.0, -1.0].map(with_a_door), [1.0, -1.0].map(with_uuids)] {
        let player = Player::new();
        let put = player.put(&[before], vec3(1.6, 0.08, -2.0));
        assert_near(player.find(&[after], Vec2::ZERO), put, 0.01);
    }
}

#[test]
fn each_home_keeps_its_own_place_even_if_their_walls_are_alike() {
    let elsewhere = ClassicRoom::rectangle(3.6, 3.2);
    let alike = ClassicRoom::rectangle(5.0, 4.0).furniture(
        "BED",
        vec2(0.5, -1.9),
        vec3(1.4, 0.5, 2.0),
        0.0,
    );
    let homes = [
        (lounge(2.0), ON_THE_COUCH),
        (elsewhere, vec3(1.2, 0.08, 1.0)),
        (alike, vec3(-2.0, 0.08, 1.5)),
    ];
    let player = Player::new();
    let places = homes.clone().map(|(room, at)| player.put(&[room], at));
    for ((room, _), put) in homes.into_iter().zip(places) {
        player.launch(None, Vec2::ZERO, &[wait(25.0)]);
        assert_near(player.find(&[room], Vec2::ZERO), put, 0.01);
    }
}

#[test]
fn the_latest_choice_in_a_home_counts_whichever_room_the_player_starts_in() {
    let home = [lounge(2.0), ClassicRoom::rectangle(3.0, 3.0).moved(Vec3::X * 4.2)];
    let player = Player::new();
    player.put(&home[..1], ON_THE_COUCH);
    let put = player.put(&home, vec3(5.0, 0.08, 1.0));
    for start in [Vec2::ZERO, vec2(4.2, 0.0)] {
        assert_near(player.find(&home, start), put, 0.01);
    }
    assert_near(player.find(&home[..1], Vec2::ZERO), ON_THE_COUCH, 0.1);
}

#[test]
fn it_goes_with_its_couch_makes_do_without_it_and_comes_back_with_it() {
    let player = Player::new();
    let put = player.put(&[lounge(2.0)], ON_THE_COUCH);
    assert_near(player.find(&[lounge(2.2)], Vec2::ZERO), put, 0.15);
    let table = || {
        ClassicRoom::rectangle(5.0, 4.0).furniture(
            "TABLE",
            vec2(1.2, 0.4),
            vec3(0.8, 0.7, 1.2),
            0.0,
        )
    };
    let moved = table().furniture("COUCH", vec2(-2.0, 1.0), vec3(2.0, 0.5, 0.9), 0.0);
    assert_near(player.find(&[moved], Vec2::ZERO), put + Vec3::Z * 2.9, 0.02);
    let without = player.launch(Some(&player.write(&[table()])), Vec2::ZERO, &[wait(30.0)]);
    assert!(nest_of(&without).distance(put) > 0.4);
    assert_near(player.find(&[lounge(2.0)], Vec2::ZERO), put, 0.01);
}

#[test]
fn it_makes_way_for_something_that_lies_there_and_returns_when_that_has_gone() {
    let (player, at) = (Player::new(), vec3(-0.8, 0.08, 0.6));
    let put = player.put(&[lounge(2.0)], at);
    let dog = json!({"do": "add_furniture", "at": at.xz(), "size": [0.8, 0.35, 0.7]});
    let gone = json!({"do": "remove_furniture", "at": at.xz()});
    let (room, start) = (player.write(&[lounge(2.0)]), vec2(0.7, 0.0));
    let lying = [look_at(json!(at)), dog, wait(30.0)];
    assert!(nest_of(&player.launch(Some(&room), start, &lying)).distance(put) > 0.3);
    let trace = player.launch(Some(&room), start, &[&lying[..], &[gone, wait(10.0)]].concat());
    assert_near(trace[0].item("nest").pos, put, 0.01);
    assert_near(nest_of(&trace), put, 0.06);
}

#[test]
fn a_ball_that_knocks_it_changes_nothing_and_a_choice_counts_before_it_has_landed() {
    let (player, at) = (Player::new(), vec3(0.0, 0.3, -0.5));
    let room = player.write(&[lounge(2.0)]);
    player.launch(Some(&room), Vec2::ZERO, &put_at(at)[..2]);
    let put = player.find(&[lounge(2.0)], Vec2::ZERO);
    assert_near(put, at.with_y(0.035), 0.03);
    let saved = player.0.saved()["places"].clone();
    let knock = [grab("ball"), drop_at(put + vec3(0.03, 0.9, 0.0)), wait(25.0)];
    player.launch(Some(&room), Vec2::ZERO, &knock);
    assert_eq!(player.0.saved()["places"], saved);
}

#[test]
fn where_the_dragon_has_put_it_it_stays_too() {
    let (home, scratch) = (Home::new(), Scratch::new());
    home.keep(include_str!("../saves/2.json"));
    let room = ClassicRoom::rectangle(4.0, 5.0).open(&scratch);
    let first = nest_of(&home.play(&room, &[walk(vec2(1.5, 2.0))], &[]));
    let script = json!({"start": first.xz() * 0.9, "steps": []});
    let again = room.play_with(script, &["--save", home.scratch.path("save").to_str().unwrap()]);
    assert_near(nest_of(&again), first, 0.01);
}

#[test]
fn a_second_format_save_has_its_nest_in_place_even_after_a_trip() {
    let (home, scratch, room) = (Home::new(), Scratch::new(), Room::built_in());
    home.keep(include_str!("../saves/2.json"));
    home.play(&lounge(2.0).open(&scratch), &[wait(25.0)], &[]);
    let tables = room.volumes("TABLE");
    let table =
        tables.iter().find(|table| table.size.distance(vec3(1.0, 0.42, 0.5)) < 0.01).unwrap();
    for _ in 0..2 {
        assert_near(nest_of(&home.play(&room, &[], &[])), table.top(), 0.05);
        assert_eq!(home.saved()["places"][0]["of"], "nest");
    }
}

#[track_caller]
fn assert_apart(frame: &Frame) {
    let (chest, nest) = (frame.chest.unwrap(), frame.item("nest").pos);
    assert!(chest.distance(nest) > 0.42, "{frame:?}");
    for item in [frame.ball(), frame.food()] {
        assert!(item.pos.distance(chest) > 0.38 && item.pos.distance(nest) > 0.3, "{frame:?}");
    }
}

fn the_chest_the_ball_and_the_food_keep_clear_of_the_nest(room: &Room) {
    let first = &room.play_with(json!({"steps": []}), UNLOCKED)[0];
    assert_apart(first);
    for taken in [first.chest.unwrap(), first.ball().pos, first.food().pos] {
        let home = Home::new();
        let clear_away = [grab("food"), drop_at(room.far()), until("ate"), walk(room.start().xz())];
        let steps = [&clear_away[..], &put_at(taken + vec3(0.02, 0.2, 0.0))].concat();
        let put = home.play(room, &steps, UNLOCKED);
        assert!(put.end().chest.unwrap().distance(nest_of(&put)) > 0.42);
        let next = home.play(room, &[], UNLOCKED);
        assert_near(nest_of(&next), nest_of(&put), 0.1);
        assert_apart(next.end());
    }
}

#[test]
fn nothing_is_placed_in_a_doorway() {
    let (player, door) =
        (Player::new(), |room: ClassicRoom, x| room.door(vec2(x, -0.5), vec2(x, 0.5)));
    let square = || ClassicRoom::rectangle(3.0, 3.0);
    let home = [door(door(square(), 1.5), -1.5), door(square(), -1.5).moved(Vec3::X * 3.2)];
    for (x, facing) in [(0.4, 1.5), (0.7, 1.5), (-0.5, -1.5), (2.6, 1.5)] {
        let steps = [look_at([facing, 0.3, 0.0]), menu(&["ball"]), wait(0.5)];
        let trace = player.launch(Some(&player.write(&home)), vec2(x, 0.0), &steps);
        let frame = trace.end();
        for at in [frame.chest.unwrap(), frame.ball().pos, frame.item("nest").pos] {
            let is_by_a_door = [-1.5, 1.6].iter().any(|door| (at.x - door).abs() < 0.6);
            assert!(!is_by_a_door || at.z.abs() > 0.6, "{at}");
        }
    }
}

/// The points of a 0.1 m grid that are on a scan's open floor.
fn open_floor(room: &Room) -> Vec<Vec3> {
    let grid = (-60..60).flat_map(|x| (-60..60).map(move |z| vec2(x as f32, z as f32) * 0.1));
    let above = grid.map(|offset| room.start() + flat(offset) + Vec3::Y * 0.2);
    above.filter_map(|point| scan::floor_below(room.scan().unwrap(), point)).collect()
}

/// One try of the sweep. It gives how far off the nest was at worst, and whether it left its room.
fn put_and_come_back(
    scan: &mut dyn FnMut(Affine3A, f32, &mut ChaCha8Rng) -> String,
    (start, at): (Vec2, Vec3),
    is_in_its_room: &dyn Fn(Vec3) -> bool,
    rng: &mut ChaCha8Rng,
) -> Option<(f32, bool)> {
    let player = Player::new();
    let file = player.0.scratch.write("scan.json", scan(Affine3A::IDENTITY, 0.0, rng));
    let trace = player.launch(Some(&file), start, &put_at(at));
    let put = nest_of(&trace);
    // It has rolled off something, or cannot be got at there.
    (put.xz().distance(at.xz()) < 0.1).then_some(())?;
    let mut come_back = |error: f32, rng: &mut ChaCha8Rng| {
        let frame = any_frame(rng);
        let file = player.0.scratch.write("scan.json", scan(frame, error, rng));
        let trace = player.launch(Some(&file), frame.transform_point3(flat(start)).xz(), &[]);
        frame.inverse().transform_point3(nest_of(&trace))
    };
    let relaunched = come_back(0.0, rng);
    let away = ClassicRoom::rectangle(rng.random_range(3.0..5.0), rng.random_range(3.0..5.0));
    player.put(
        &[away.furniture("BED", vec2(-1.4, -1.4), vec3(1.0, 0.5, 2.0), 0.0)],
        vec3(1.0, 0.08, 1.0),
    );
    let found = [relaunched, come_back(0.2, rng)];
    let off = found.iter().map(|nest| nest.distance(put)).fold(0.0, f32::max);
    if off > 0.25 {
        println!("put at {put}, and found at {found:?}");
    }
    Some((off, !found.into_iter().all(is_in_its_room)))
}

fn of_200_nests_99_percent_are_found_again_and_none_in_another_room() {
    let seed = std::env::var("HEARTHLING_TEST_SEED").map_or(0, |seed| seed.parse().unwrap());
    let (mut rng, mut results) = (ChaCha8Rng::seed_from_u64(seed), Vec::new());
    for (number, (name, _)) in SCANS.into_iter().enumerate() {
        let room = Room::scanned(name);
        let text = std::fs::read(room.file.as_ref().unwrap()).unwrap();
        let text: Value = serde_json::from_slice(&text).unwrap();
        let floor = open_floor(&room);
        let tops: Vec<Volume> =
            ["TABLE", "COUCH", "BED"].iter().flat_map(|label| room.volumes(label)).collect();
        println!("in {name}");
        while results.len() < 20 * (number + 1) {
            let at = match tops.choose(&mut rng).filter(|_| rng.random_bool(0.5)) {
                Some(piece) => {
                    piece.on_top(vec2(rng.random_range(-0.7..0.7), rng.random_range(-0.7..0.7)))
                }
                None => *floor.choose(&mut rng).unwrap(),
            };
            let mut scan = |frame, error, rng: &mut _| {
                rescans::real_scan(&text, frame, error, rng).to_string()
            };
            let from = (room.start().xz(), at + Vec3::Y * 0.12);
            results.extend(put_and_come_back(&mut scan, from, &|_| true, &mut rng));
        }
    }
    println!("in made-up homes");
    while results.len() < 200 {
        let home = MadeUpHome::at_random(&mut rng);
        let room = home.rooms.choose(&mut rng).unwrap();
        let share = vec2(rng.random(), rng.random());
        let at = match room.furniture.choose(&mut rng).filter(|_| rng.random_bool(0.5)) {
            Some((_, corner, size)) => {
                flat(room.min + corner + 0.1 + (size.xz() - 0.2) * share) + Vec3::Y * (size.y + 0.1)
            }
            None => flat(room.min + 0.2 + (room.max - room.min - 0.4) * share) + Vec3::Y * 0.9,
        };
        let mut scan = |frame, error, rng: &mut _| {
            ClassicRoom::home_json(&home.scan(frame, error, rng)).to_string()
        };
        let is_in_its_room =
            |nest: Vec3| nest.xz().clamp(room.min - 0.2, room.max + 0.2) == nest.xz();
        let from = (room.min.midpoint(room.max), at);
        results.extend(put_and_come_back(&mut scan, from, &is_in_its_room, &mut rng));
    }
    results.sort_by(|a, b| a.0.total_cmp(&b.0));
    let found = results.iter().filter(|(off, _)| *off <= 0.25).count();
    let strayed = results.iter().filter(|(_, has_strayed)| *has_strayed).count();
    println!(
        "{found} of 200 within 25 cm, median {:.3} m, worst {:.3} m",
        results[100].0, results[199].0
    );
    assert!(found >= 198 && strayed == 0, "{found} found, {strayed} in another room");
}

in_every_room!(the_chest_the_ball_and_the_food_keep_clear_of_the_nest);
data_sweeps!(all_scans: of_200_nests_99_percent_are_found_again_and_none_in_another_room);
