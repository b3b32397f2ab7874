//! Doorways that the player walks through, and doors that they shut.

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

use crate::support::{classic_room::ClassicRoom, rescans::any_frame, *};

/// The first room's wall is at x = 2, and a doorway through it is this wide, about z = 0.
const WIDTH_M: f32 = 0.8;

/// Each label is what that room has where the doorway is, if anything.
fn two_rooms(labels: [&str; 2], wall_m: f32) -> [ClassicRoom; 2] {
    let room = |depth: f32, label: &str, x: f32| {
        let room =
            ClassicRoom::rectangle(4.0, depth).plane("CEILING", Vec3::Y * 2.5, vec2(4.0, depth));
        let half = WIDTH_M / 2.0 * x.signum();
        if label.is_empty() {
            room
        } else {
            room.upright(label, vec2(x, -half), vec2(x, half), 0.0..2.0)
        }
    };
    [room(4.0, labels[0], 2.0), room(3.0, labels[1], -2.0).moved(Vec3::X * (4.0 + wall_m))]
}

fn open(rooms: &[ClassicRoom], scratch: &Scratch) -> Room {
    Room::open(ClassicRoom::write_home(rooms, scratch))
}

fn play(home: &Room, steps: &[Value], options: &[&str]) -> Trace {
    home.play_changing(json!({"start": [0, 0], "steps": steps}), options)
}

fn shut(x: f32) -> Value {
    json!({"do": "add_furniture", "at": [x, 0.0], "size": [0.04, 2.0, WIDTH_M]})
}

fn unshut(x: f32) -> Value {
    json!({"do": "remove_furniture", "at": [x, 0.0]})
}

const DOORS: [&str; 2] = ["DOOR_FRAME"; 2];

#[test]
fn where_the_player_has_walked_there_is_a_doorway_whatever_the_labels_say() {
    for (labels, wall_m, has_depth) in [
        (["DOOR_FRAME", "WINDOW_FRAME"], 0.12, false),
        (["", "DOOR_FRAME"], 0.25, true),
        (["", ""], 0.0, false),
        (["WALL_ART", ""], 0.4, true),
        (DOORS, 1.1, false),
    ] {
        let scratch = Scratch::new();
        let home = open(&two_rooms(labels, wall_m), &scratch);
        let steps = [
            grab("ball"),
            walk(Vec2::ZERO),
            walk(vec2(3.2 + wall_m, 0.0)),
            look_at([2.0, 0.8, 0.0]),
            wait(6.0),
            throw(vec3(-4.5, 0.5, 0.0)),
            until("delivered"),
        ];
        let trace =
            home.play_changing(json!({"start": [0, 0], "depth": has_depth, "steps": steps}), &[]);
        assert!(trace.all("relocated").is_empty() && trace.all("served").is_empty(), "{labels:?}");
        assert!(
            trace.at("picked_up").ball().pos.x < 2.0 && trace.end().ball().pos.x > 2.0 + wall_m
        );
    }
}

#[test]
fn a_walked_doorway_is_there_on_another_day_and_in_a_recording_but_a_lean_makes_none() {
    let (scratch, player, mut rng) = (Scratch::new(), Home::new(), ChaCha8Rng::seed_from_u64(1));
    let (rooms, save) = (two_rooms(["DOOR_FRAME", ""], 0.2), player.scratch.path("save"));
    let recording = scratch.path("recording");
    let options = ["--save", save.to_str().unwrap(), "--record", recording.to_str().unwrap()];
    for (reach, is_open) in [(2.35, false), (3.0, true)] {
        play(&open(&rooms, &scratch), &[walk(vec2(reach, 0.0)), walk(Vec2::ZERO)], &options);
        let frame = any_frame(&mut rng);
        let home = open(&rooms.clone().map(|room| room.in_frame(frame)), &scratch);
        let start = frame.transform_point3(Vec3::X * 0.5).xz();
        let bowl = throw(frame.transform_vector3(vec3(4.0, 0.0, 0.0)));
        let steps = [grab("ball"), walk(start), bowl, until("delivered")];
        let live = home.play_changing(json!({"start": start, "steps": steps}), &options);
        let farthest = |of: &Frame| frame.inverse().transform_point3(of.ball().pos).x;
        assert_eq!(live.iter().any(|frame| farthest(frame) > 2.3), is_open);
        let (again, _) = crate::recording::replay_unchecked(&recording, &scratch);
        assert!(crate::recording::play_of(&again) == crate::recording::play_of(&live));
    }
}

#[test]
fn a_walked_doorway_makes_no_hole_in_another_home_with_a_like_room() {
    let (scratch, player) = (Scratch::new(), Home::new());
    let ([own, next], save) = (two_rooms(["", ""], 0.2), player.scratch.path("save"));
    let options = ["--save", save.to_str().unwrap()];
    play(&open(&[own.clone(), next], &scratch), &[walk(vec2(3.0, 0.0))], &options);
    let other = [own, ClassicRoom::rectangle(2.5, 5.0).moved(Vec3::X * 3.45)];
    let steps = [grab("ball"), walk(Vec2::ZERO), throw(Vec3::X * 4.0), until("delivered")];
    assert!(
        play(&open(&other, &scratch), &steps, &options)
            .iter()
            .all(|frame| frame.ball().pos.x < 2.0)
    );
}

#[test]
fn behind_a_shut_door_it_waits_a_moment_and_then_reappears() {
    let ways = [
        (DOORS, 0.24, 2.0),
        (DOORS, 0.24, 2.12),
        (DOORS, 0.24, 2.26),
        (DOORS, 0.1, 2.05),
        (["", ""], 0.2, 2.2),
    ];
    for (labels, wall_m, door) in ways {
        let scratch = Scratch::new();
        let steps = [
            grab("food"),
            drop_at(vec3(-1.5, 0.1, 1.0)),
            walk(vec2(1.0, 0.0)),
            walk(vec2(4.0, 0.0)),
            shut(door),
            look_at([2.0, 0.8, 0.0]),
            wait(12.0),
        ];
        let trace = play(&open(&two_rooms(labels, wall_m), &scratch), &steps, &[]);
        let waited = trace.at("relocated").t - trace.during(4)[0].t;
        assert_within("its wait", waited, 3.0..=8.0);
        assert!(trace.end().pet().pos.x > 2.3 && trace.end().ball().pos.x > 2.3, "{door}");
    }
}

#[test]
fn a_shut_door_stops_the_ball_to_its_very_edge_until_it_is_opened() {
    let scratch = Scratch::new();
    let home = open(&two_rooms(DOORS, 0.2), &scratch);
    let roll = |z: f32| {
        [
            grab("ball"),
            walk(vec2(0.5, z - 0.12)),
            look_at([2.0, 0.8, z]),
            wait(4.0),
            throw(vec3(3.5, -1.0, 0.0)),
            until("delivered"),
        ]
    };
    let steps = [&[shut(2.1)][..], &roll(0.0), &roll(0.33), &[unshut(2.1)], &roll(0.0)].concat();
    let trace = play(&home, &steps, &[]);
    let farthest =
        |step| trace.during(step).iter().map(|frame| frame.ball().pos.x).fold(0.0, f32::max);
    assert!(farthest(6) < 2.1 && farthest(12) < 2.1 && farthest(19) > 2.4);
    assert!(trace.all("relocated").is_empty());
}

#[test]
fn a_door_that_the_player_has_walked_through_is_open_even_unseen_and_a_crate_is_no_door() {
    let scratch = Scratch::new();
    let home = open(&two_rooms(DOORS, 0.2), &scratch);
    let seen = [walk(vec2(0.3, 0.0)), look_at([2.0, 0.8, 0.0]), wait(5.0)];
    let through = [walk(vec2(1.7, 0.0)), unshut(2.1), walk(vec2(4.5, 0.0)), wait(8.0)];
    let low = json!({"do": "add_furniture", "at": [2.1, 0.0], "size": [0.2, 0.5, WIDTH_M]});
    let over = [walk(vec2(4.5, 0.0)), look_at([2.0, 0.8, 0.0]), wait(8.0)];
    for steps in [[&[shut(2.1)][..], &seen, &through].concat(), [&[low][..], &seen, &over].concat()]
    {
        let trace = play(&home, &steps, &[]);
        assert!(trace.all("relocated").is_empty() && trace.end().pet().pos.x > 2.2);
    }
}

/// The longest that any dragon travels, or is left in another room, without getting nearer.
fn longest_fruitless_trip(trace: &Trace, room_of: impl Fn(Vec3) -> usize) -> f32 {
    let longest = (0..trace[0].pets.len()).map(|index| {
        let (mut longest, mut best) = (0.0_f32, None::<(Vec3, f32, f32)>);
        for frame in trace.iter() {
            let pet = &frame.pets[index];
            let goal = if pet.state == "GoPickup" { frame.ball().pos } else { frame.head };
            let left = goal.xz().distance(pet.pos.xz());
            let is_coming = pet.state.is_any_of(&["ReadyToPlay", "ReturnPickup"]) && left > 1.2;
            let is_apart =
                room_of(pet.pos) != room_of(frame.head) && left > 1.4 && pet.activity != "sleeping";
            best = best
                .filter(|&(known, least, _)| {
                    known.xz().distance(goal.xz()) < 0.5 && left > least - 0.1
                })
                .or(Some((goal, left, frame.t)))
                .filter(|_| is_coming || is_apart || pet.state == "GoPickup");
            longest = longest.max(best.map_or(0.0, |(.., since)| frame.t - since));
        }
        longest
    });
    longest.fold(0.0, f32::max)
}

/// Three rooms in a row. The player opens each door that they go through, and may shut any.
fn play_among_doors(seed: u64) -> f32 {
    let (scratch, mut rng) = (Scratch::new(), ChaCha8Rng::seed_from_u64(seed));
    let wall_m = rng.random_range(0.08..0.4);
    let pitch = 4.0 + wall_m;
    let rooms = [0.0, 1.0, 2.0].map(|number| {
        let mut room =
            ClassicRoom::rectangle(4.0, 4.0).plane("CEILING", Vec3::Y * 2.5, Vec2::splat(4.0));
        for x in [-2.0, 2.0] {
            if rng.random_bool(0.8) {
                room = room.door(vec2(x, -WIDTH_M / 2.0), vec2(x, WIDTH_M / 2.0));
            }
        }
        let size = vec3(rng.random_range(0.5..1.5), rng.random_range(0.4..0.9), 0.6);
        room.furniture("TABLE", vec2(-0.8, 1.3), size, 0.0).moved(Vec3::X * pitch * number)
    });
    let doors = [0.0, 1.0].map(|number| 2.0 + pitch * number + rng.random_range(0.0..=wall_m));
    let (mut steps, mut is_shut, mut here) = (Vec::new(), [false; 2], 0_usize);
    for _ in 0..8 {
        let there = *[here.saturating_sub(1), (here + 1).min(2)].choose(&mut rng).unwrap();
        let (door, middle) = (here.min(there).min(1), |room: usize| vec2(pitch * room as f32, 0.0));
        let (is_carrying, is_thrown_first) = (rng.random_bool(0.6), rng.random_bool(0.5));
        let way = vec3(rng.random_range(-4.0..4.0), 1.0, rng.random_range(-1.5..1.5));
        steps.extend(
            is_carrying.then(|| [menu(&["ball"]), wait(0.5), grab("ball")]).into_iter().flatten(),
        );
        steps.push(walk(middle(here)));
        steps.extend((is_carrying && is_thrown_first).then(|| throw(way)));
        steps.extend(std::mem::take(&mut is_shut[door]).then(|| unshut(doors[door])));
        steps.push(walk(middle(there)));
        is_shut[door] = rng.random_bool(0.65);
        steps.extend(is_shut[door].then(|| shut(doors[door])));
        steps.extend([
            look_at([doors[door], rng.random_range(0.2..1.4), 0.0]),
            wait(rng.random_range(1.0..25.0)),
        ]);
        steps.extend(
            (is_carrying && !is_thrown_first)
                .then(|| [throw(way), wait(8.0)])
                .into_iter()
                .flatten(),
        );
        here = there;
    }
    let script =
        json!({"start": [0, 0], "seed": seed, "pets": 1 + seed % 3, "depth": true, "steps": steps});
    let trace = open(&rooms, &scratch).play_changing(script, &[]);
    let longest = longest_fruitless_trip(&trace, |at| doors.partition_point(|&door| door < at.x));
    assert!(longest < 20.0, "seed {seed}: {longest} s");
    longest
}

#[test]
fn with_doors_shut_and_opened_at_random_no_dragon_travels_in_vain() {
    play_among_doors(0);
}

fn no_dragon_travels_in_vain_in_many_games_among_doors() {
    let games = count_from_env("HEARTHLING_TEST_GAMES", 6);
    let longest = (1..=games).map(play_among_doors).fold(0.0, f32::max);
    println!("in {games} games, the longest trip that got no nearer took {longest:.1} s");
}

long_sweeps!(no_dragon_travels_in_vain_in_many_games_among_doors);

#[test]
#[cfg(target_os = "linux")]
fn an_open_doorway_is_drawn_open_in_any_wall_and_a_door_to_nowhere_shut() {
    let middle_of_view = |rooms: &[ClassicRoom], at: Vec3, first: &[Value]| {
        let scratch = Scratch::new();
        let steps = [first, &[walk(Vec2::ZERO), look_at(json!(at)), wait(2.0)]].concat();
        let mut replay = hearthling();
        let script = json!({"start": [0, 0], "steps": steps}).to_string();
        replay.arg("replay").arg(scratch.write("script.json", script));
        replay.arg("--room").arg(ClassicRoom::write_home(rooms, &scratch));
        replay.args(["--frames-every", "72", "--frames"]).arg(scratch.path("frames"));
        assert!(replay.output().unwrap().status.success());
        let last = std::fs::read_dir(scratch.path("frames"))
            .unwrap()
            .map(|file| file.unwrap().path())
            .max();
        let picture = tiny_skia::Pixmap::load_png(last.unwrap()).unwrap();
        let pixels = (180..200).flat_map(|y| (440..520).map(move |x| (x, y)));
        let colours = pixels.map(|(x, y)| picture.pixel(x, y).unwrap());
        colours
            .map(|pixel| vec3(pixel.red().into(), pixel.green().into(), pixel.blue().into()))
            .sum::<Vec3>()
            / 1600.0
    };
    let shut = middle_of_view(&two_rooms(DOORS, 0.2)[..1], vec3(2.0, 1.0, 0.0), &[]);
    assert!(shut.y > shut.x, "a shut door is green, not {shut}");
    let walk_through = [walk(vec2(4.0, 0.0))];
    for (labels, wall_m, first) in [
        (DOORS, 0.05, &[][..]),
        (DOORS, 0.25, &[]),
        (DOORS, 0.55, &[]),
        (["WINDOW_FRAME", "DOOR_FRAME"], 0.9, &walk_through),
    ] {
        // The floorboards of the next room are far warmer than any wall, door or frame.
        let floor = middle_of_view(&two_rooms(labels, wall_m), vec3(3.0, 0.0, 0.0), first);
        assert!(floor.x > 1.15 * floor.z && floor.x > floor.y, "{wall_m} m: {floor}");
    }
}
