//! The real window, played with real mouse and key events. The player aims by what is on screen,
//! and the trace says what happened.

use std::{
    io::Read,
    process::Command,
    sync::{Arc, Mutex},
    time::Duration,
};

use crate::support::{classic_room::ClassicRoom, simulator::*, *};

/// The portrait above this is in the colour of a button.
const STATUS_BOTTOM: f32 = 45.0;

#[test]
fn a_mouse_plays_fetch_and_pets_the_dragon() {
    with_simulator(|simulator| {
        simulator.point_at(simulator.see("the ball", is_ball));
        simulator.see("the ball's halo", is_halo);
        simulator.input("mousedown 1");
        let low = WINDOW * vec2(0.5, 0.8);
        simulator.point_at(low);
        assert_eq!(simulator.trace().end().ball().holder(), "right");

        simulator.flick(low, vec2(0.0, -150.0));
        let trace = simulator.wait_for("delivered", 1);
        let (released, launch) =
            (trace.at("released"), trace.launch_velocity(trace.at("released")));
        assert!(
            launch.length() > 2.0 && launch.xz().angle_to(released.gaze.xz()).abs() < 0.2,
            "{launch}"
        );
        assert_eq!(trace.states(), ["Idle", "ReadyToPlay", "GoPickup", "ReturnPickup", "Idle"]);
        // A hard flick rebounds from the wall, and may roll back to the player's feet.
        assert!(trace.iter().any(|frame| frame.gap_to_player(frame.ball().pos) > 1.5));

        let mut sway = 6.0;
        eventually("the dragon to be petted", || {
            let dragon = simulator.see("the dragon", is_dragon);
            sway = -sway;
            simulator.desktop.xdotool(&format!("mousemove {:.0} {:.0}", dragon.x + sway, dragon.y));
            (!simulator.trace().in_state("OnPatting").is_empty()).then_some(())
        });
    });
}

#[test]
fn a_trackpad_and_keys_play_fetch() {
    with_simulator(|simulator| {
        simulator.point_at(simulator.see("the ball", is_ball));
        simulator.input("click 1");
        simulator.point_at(WINDOW / 2.0);
        simulator.input("key Tab");
        let held = simulator.trace();
        assert_eq!(held.end().ball().holder(), "left");

        simulator.input("keydown r sleep 0.2 keyup r");
        let reach = |frame: &Frame| frame.ball().pos.distance(frame.head);
        assert!(reach(simulator.trace().end()) > reach(held.end()) + 0.03);
        simulator.input("keydown f sleep 0.2 keyup f key w key e key Right");
        let (before, moved) = (held.end(), simulator.trace());
        let stride = moved.end().head - before.head;
        assert!(stride.y > 0.0 && stride.xz().dot(before.gaze.xz()) > 0.0, "{stride}");
        assert!(before.gaze.xz().angle_to(moved.end().gaze.xz()) > 0.0);

        std::fs::write(&simulator.tuning, "[play]\npatience_s = 0.5\n").unwrap();
        simulator.wait_for("impatient", 1);

        assert!(simulator.desktop.find(is_navmesh).len() <= 10);
        simulator.input("key o keydown space");
        simulator.see("the overlay", is_navmesh);
        assert!(simulator.trace().all("released").is_empty());
        let aimed_at = simulator.trace().end().head.with_y(0.0)
            + simulator.trace().end().gaze.with_y(0.0).normalize() * 2.2;
        simulator.point_at(simulator.pixel_of(aimed_at));
        simulator.input("keyup space");
        let trace = eventually("the ball's return", || {
            Some(simulator.trace())
                .filter(|trace| trace.all("delivered").len() + trace.all("respawned").len() > 0)
        });
        let mut flight = trace.iter().skip_while(|frame| frame.t < trace.at("released").t);
        let landed = flight.find(|frame| frame.ball().pos.y < 0.08).unwrap().ball().pos;
        assert_within("the miss", landed.xz().distance(aimed_at.xz()), 0.0..=0.3);
    });
}

#[test]
fn keys_sign_call_and_open_the_menu_and_a_shutdown_saves() {
    with_simulator(|simulator| {
        simulator.point_at(WINDOW * vec2(0.6, 0.7));
        for (count, trick) in (1..).zip(["sit", "spin", "fire"]) {
            simulator.input(&format!("key {count}"));
            let trace = simulator.wait_for("signalled", count);
            assert_eq!(
                trace.all("signalled")[count - 1].event("signalled").unwrap().trick.as_deref(),
                Some(trick)
            );
            simulator.let_run(1.0);
        }

        simulator.input("keydown c");
        eventually("the dragon to land on the palm", || {
            (simulator.trace().end().pet().support == "hand").then_some(())
        });
        simulator.input("keyup c");
        simulator.wait_for("released", 1);

        simulator.input("key m");
        simulator.wait_for("menu_opened", 1);
        for corner in
            [vec2(0.05, 0.1), vec2(0.95, 0.9), vec2(0.3, 0.5), vec2(0.7, 0.5), vec2(0.05, 0.9)]
        {
            simulator.point_at(WINDOW * corner);
        }
        assert!(simulator.trace().all("pressed").is_empty(), "only a click presses");
        // The invitation is in the last row but one, on the left.
        let pixels = simulator.desktop.find(is_button);
        // A panel's smoothed edge has stray pixels of nearly the same colour.
        let found: std::collections::HashSet<_> = pixels.iter().map(|at| at.as_ivec2()).collect();
        let is_solid =
            |at: &Vec2| Vec2::AXES.iter().all(|way| found.contains(&(at + 2.0 * way).as_ivec2()));
        let buttons = pixels.into_iter().filter(|at| at.y > STATUS_BOTTOM && is_solid(at));
        let (min, max) =
            buttons.fold((WINDOW, Vec2::ZERO), |(min, max), at| (at.min(min), at.max(max)));
        simulator.point_at(min + (max - min) * vec2(0.25, 0.75));
        simulator.input("click 1");
        simulator.wait_for("joined", 1);
        // The tricks page names these keys, so they must work while the menu is open.
        simulator.input("key 2");
        assert_eq!(simulator.wait_for("signalled", 4).all("pressed").len(), 2);

        simulator.input("key minus");
        simulator.shut_down();
        let save = simulator.saved();
        assert!(
            save["settings"]["volume_percent"] == 70.0 && save["dragons"][1]["present"] == true
        );
    });
}

#[test]
fn a_new_player_hatches_and_names_a_dragon_and_typing_fires_no_shortcut() {
    launch("", &[], |simulator| {
        simulator.point_at(WINDOW / 2.0);
        eventually("the egg to hatch", || {
            simulator.input("click 1");
            (!simulator.trace().all("hatched").is_empty()).then_some(())
        });
        simulator.input("keydown c");
        eventually("the hatchling to land on the palm", || {
            (simulator.trace().end().pet().support == "hand").then_some(())
        });
        simulator.let_run(3.5);
        simulator.input("keyup c");
        let before = simulator.trace().end().head;
        // Each of these is a shortcut at other times.
        simulator.input("key --delay 150 w e k m 1 x BackSpace");
        simulator.input("key Return");
        let trace = simulator.trace();
        assert!(trace.end().head.distance(before) < 0.01 && trace.all("signalled").is_empty());
        assert!(!simulator.scratch.path("save/photos").exists());

        simulator.input("key shift+t");
        simulator.shut_down();
        assert_eq!(simulator.saved()["dragons"][0]["name"], "wekm1");
        assert_eq!(simulator.saved()["settings"]["camera_follows"], false);
    });
}

fn escape_pauses_and_keys_take_a_photo_and_follow_the_dragon() {
    with_simulator(|simulator| {
        simulator.desktop.xdotool("key Escape");
        let paused_at = eventually("the game to stop", || {
            let before = simulator.trace().end().t;
            std::thread::sleep(Duration::from_secs(2));
            (simulator.trace().end().t == before).then_some(before)
        });
        simulator.input("key Escape");
        assert!(simulator.trace().end().t > paused_at);

        simulator.input("key k");
        let photo = eventually("the photo", || {
            let file = std::fs::read_dir(simulator.scratch.path("save/photos")).ok()?.next()?;
            tiny_skia::Pixmap::load_png(file.ok()?.path()).ok()
        });
        assert_eq!(vec2(photo.width() as f32, photo.height() as f32), WINDOW);

        let off_gaze = |trace: Trace| trace.end().off_gaze(trace.end().pet().pos);
        eventually("the dragon to be out of view", || {
            simulator.input("keydown Right sleep 0.25 keyup Right");
            (off_gaze(simulator.trace()) > 60.0).then_some(())
        });
        simulator.input("key t");
        simulator.let_run(1.0);
        assert_within("the angle to the dragon", off_gaze(simulator.trace()), 0.0..=35.0);
    });
}

fn a_click_picks_the_dragon_up_and_another_lets_it_go() {
    with_simulator(|simulator| {
        eventually("the dragon to be picked up", || {
            let dragon = simulator.see("the dragon", is_dragon);
            simulator
                .input(&format!("mousemove {:.0} {:.0} sleep 0.3 click 1", dragon.x, dragon.y));
            simulator.let_run(1.0);
            (simulator.trace().end().pet().state == "Carried").then_some(())
        });
        simulator.point_at(WINDOW / 2.0);
        assert!(simulator.trace().end().pet().pos.y > 0.2);
        simulator.input("click 1");
        eventually("the dragon to land", || {
            (!simulator.trace().end().pet().airborne).then_some(())
        });
    });
}

fn leaving_the_window_never_throws() {
    with_simulator(|simulator| {
        simulator.point_at(simulator.see("the ball", is_ball));
        simulator.input("mousedown 1");
        simulator.point_at(WINDOW * vec2(0.8, 0.5));
        simulator.flick(WINDOW * vec2(0.8, 0.5), vec2(300.0, -100.0));
        simulator.point_at(WINDOW / 2.0);
        simulator.input("keydown space");
        simulator.point_at(vec2(700.0, 100.0));
        simulator.input("keyup space");
        assert!(simulator.trace().all("released").is_empty());

        // Near the feet, as a click any farther off would throw.
        simulator.point_at(WINDOW * vec2(0.75, 0.97));
        simulator.input("click 1");
        let trace = simulator.wait_for("released", 1);
        simulator.let_run(0.1);
        assert!(simulator.trace().launch_velocity(trace.at("released")).length() < 0.1);
    });
}

fn the_headset_view_shows_the_game_over_the_dimmed_room() {
    with_simulator(|simulator| {
        let floor = simulator.desktop.find(is_sunlit_floor).len();
        let ball = simulator.see("the ball", is_ball);
        simulator.input("key p");
        eventually("the room to dim", || {
            (simulator.desktop.find(is_sunlit_floor).len() < floor / 20).then_some(())
        });
        assert!(simulator.see("the ball, undimmed", is_ball).distance(ball) < 2.0);
        // The occluders let the floor show through.
        let is_floor = |red: u8, green: u8, blue: u8| red > green && green > blue;
        assert!(simulator.desktop.find(is_floor).len() > floor / 2);
    });
}

fn a_mouse_plays_with_every_toy() {
    launch("", &["--seed", "0", "--unlocked"], |simulator| {
        let take = |toy| {
            simulator.take(toy);
            simulator.point_at(WINDOW / 2.0);
        };
        take("wand");
        let mut sway = 60.0;
        eventually("a bubble to be snapped", || {
            sway = -sway;
            simulator.desktop.xdotool(&format!(
                "mousemove {} {} sleep 0.2",
                WINDOW.x / 2.0 + sway,
                WINDOW.y / 2.0
            ));
            (!simulator.trace().all("snapped").is_empty()).then_some(())
        });
        simulator.input("click 1");
        take("rope");
        simulator.wait_for("tugged", 1);
        // It may have bitten at the chest, and then has to catch up with the hand.
        simulator.let_run(2.5);
        simulator.input("click 1");
        simulator.wait_for("tumbled", 1);
        simulator.wait_for("delivered", 1);
        take("disc");
        simulator.input("keydown space sleep 0.2 keyup space");
        simulator.wait_for("delivered", 2);
        take("blindfold");
        simulator.wait_for("hid", 1);
        simulator.input("click 1 keydown c");
        eventually("the dragon to come out", || {
            (simulator.trace().end().pet().state != "Hiding").then_some(())
        });
    });
}

fn a_key_adds_a_chair_that_depth_notices_and_takes_it_away_again() {
    with_simulator(|simulator| {
        let added = || {
            simulator
                .trace()
                .iter()
                .rev()
                .find_map(|frame| Some(frame.rebaked.as_ref()?.added.len()))
        };
        let place = vec3(-0.9, 0.0, 0.6);
        simulator.point_at(simulator.pixel_of(place));
        simulator.input("key g");
        eventually("the chair to be noticed", || added().filter(|&blocks| blocks > 0));
        simulator.point_at(simulator.pixel_of(place + Vec3::Y * 0.45));
        simulator.input("key g");
        eventually("the chair to be missed", || added().filter(|&blocks| blocks == 0));
    });
}

fn the_dragon_is_heard_from_its_side_and_the_volume_keys_silence_it() {
    let scratch = Scratch::new();
    let pipe = scratch.path("speakers");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let device =
        format!("pcm.default {{ type file slave.pcm {{ type null }} file {pipe:?} format raw }}");
    let heard: Arc<Mutex<Vec<Vec2>>> = Arc::default();
    let recording = Arc::clone(&heard);
    std::thread::spawn(move || {
        // Reading at about the speed of real speakers sets the mixer's pace.
        let (mut speakers, mut block) = (std::fs::File::open(pipe).unwrap(), [0; 8 * 480]);
        while speakers.read_exact(&mut block).is_ok() {
            let samples: Vec<f32> =
                block.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
            recording.lock().unwrap().extend(samples.chunks(2).map(Vec2::from_slice));
            std::thread::sleep(Duration::from_millis(10));
        }
    });
    launch(&device, &["--seed", "0"], |simulator| {
        // A dragon that wants the ball comes round in front, but one that is eating stays put.
        let peaks_of_next_meal = || {
            heard.lock().unwrap().clear();
            simulator.wait_for("ate", simulator.trace().all("ate").len() + 1);
            simulator.let_run(1.5);
            heard.lock().unwrap().iter().fold(Vec2::ZERO, |peaks, sample| peaks.max(sample.abs()))
        };
        std::fs::write(&simulator.tuning, "[eating]\nmeal_s = 20\n").unwrap();
        let feed = || {
            simulator.take("food");
            simulator.input("click 1");
            eventually("the meal", || {
                (simulator.trace().end().pet().state == "Eating").then_some(())
            });
        };
        feed();
        eventually("the dragon to be on the left", || {
            simulator.input("keydown Right sleep 0.25 keyup Right");
            let trace = simulator.trace();
            let (gaze, to_dragon) =
                (trace.end().gaze.xz(), (trace.end().pet().pos - trace.end().head).xz());
            (0.9..2.2).contains(&to_dragon.angle_to(gaze)).then_some(())
        });
        let peaks = peaks_of_next_meal();
        assert_within("the left ear's peak", peaks.x, 0.05..=0.9);
        assert!(peaks.x > 1.15 * peaks.y, "{peaks}");

        (0..8).for_each(|_| simulator.input("key minus"));
        feed();
        assert_eq!(peaks_of_next_meal(), Vec2::ZERO);
    });
}

long_sweeps!(
    a_mouse_plays_with_every_toy,
    a_key_adds_a_chair_that_depth_notices_and_takes_it_away_again,
    escape_pauses_and_keys_take_a_photo_and_follow_the_dragon,
    a_click_picks_the_dragon_up_and_another_lets_it_go,
    leaving_the_window_never_throws,
    the_headset_view_shows_the_game_over_the_dimmed_room,
    the_dragon_is_heard_from_its_side_and_the_volume_keys_silence_it,
);

#[test]
fn the_player_can_walk_through_a_door_that_only_one_room_has() {
    let (files, square) = (Scratch::new(), || ClassicRoom::rectangle(3.0, 3.0));
    // Each wall is one wide door, so walking straight on leads into a room whichever way that is.
    let corners = [vec2(-1.5, -1.5), vec2(1.5, -1.5), vec2(1.5, 1.5), vec2(-1.5, 1.5)];
    let hall =
        (0..4).fold(square(), |room, side| room.door(corners[side], corners[(side + 1) % 4]));
    let beyond = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].map(|way| square().moved(way * 3.2));
    let home = ClassicRoom::write_home(&[&[hall][..], &beyond].concat(), &files);
    launch("", &["--seed", "0", "--room", home.to_str().unwrap()], |simulator| {
        simulator.let_run(2.0);
        simulator.input("keydown w");
        eventually("the next room", || {
            (simulator.trace().end().head.xz().abs().max_element() > 2.4).then_some(())
        });
        simulator.input("keyup w");
        simulator.shut_down();
        let save = std::fs::read_to_string(simulator.scratch.path("save/save.json")).unwrap();
        assert!(save.contains(r#""of": "doorway""#), "{save}");
    });
}

#[test]
fn a_card_says_that_part_of_a_save_was_reset_and_waits_while_the_menu_is_open() {
    let is_card = |red: u8, green: u8, blue: u8| red < 50 && green < 40 && (50..70).contains(&blue);
    let shown = |save: &str, steps: &[Value]| {
        let home = Home::new();
        home.keep(save);
        let mut game = home.replay(steps);
        game.args(["--frames-every", "72", "--frames"]).arg(home.scratch.path("frames"));
        assert!(game.output().unwrap().status.success());
        let frames = std::fs::read_dir(home.scratch.path("frames")).unwrap();
        let last =
            tiny_skia::Pixmap::load_png(frames.map(|file| file.unwrap().path()).max().unwrap());
        let pixels = last.unwrap().pixels().to_vec();
        pixels.iter().filter(|pixel| is_card(pixel.red(), pixel.green(), pixel.blue())).count()
    };
    let whole = include_str!("../saves/3.json");
    let slipped = whole.replace("\"gifts\"", "\"gift\"");
    let after_the_menu = [menu(&["louder"]), wait(16.0), menu(&["close"]), wait(1.5)];
    // The notice has about 7,400 such pixels, and the lesson that it must replace 3,200.
    assert_within("the notice alone", shown(&slipped, &after_the_menu) as f32, 6500.0..=8500.0);
    assert_within("no notice", shown(whole, &after_the_menu) as f32, 0.0..=4500.0);
}
