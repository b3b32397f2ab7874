//! In the real window, nothing hides the dragon's face, and the mouse does only what it was asked to.

use std::process::Command;

use crate::support::{desktop::Desktop, faces::*, simulator::*, *};

/// The events that only the player causes.
const ORDERS: [&str; 11] = [
    "grabbed",
    "released",
    "beckoned",
    "signalled",
    "waved",
    "clapped",
    "poked",
    "menu_opened",
    "pressed",
    "hat_on",
    "hat_off",
];
/// The top of the key bar, as a share of the way from the window's middle to its bottom.
const ABOVE_KEY_BAR: f32 = 0.79;

/// Places in the tray, with everything unlocked.
const ROPE_TILE: u8 = 2;
const WAND_TILE: u8 = 3;
const NEST_TILE: u8 = 8;

fn on_save(save: Value, options: &[&str], play: impl FnOnce(&mut Simulator)) {
    let keep = |_: &Desktop, scratch: &Scratch| {
        std::fs::create_dir(scratch.path("save")).unwrap();
        scratch.write("save/save.json", save.to_string());
    };
    launch_on(keep, "", options, play);
}

fn floor_ahead(now: &Frame, distance: f32) -> Vec3 {
    now.head.with_y(0.0) + now.gaze.with_y(0.0).normalize() * distance
}

fn throw_far(simulator: &Simulator) {
    simulator.take("ball");
    simulator.point_at(WINDOW * vec2(0.5, 0.3));
    simulator.input("keydown space sleep 0.6 keyup space");
}

/// How many pictures of an addressing dragon have been looked at, and in how many a card was on its face.
#[derive(Default)]
struct Pictures {
    all: u32,
    covered: u32,
    /// In any picture. A test that cannot see a card would find none on the face.
    most_card_pixels: usize,
}

impl Pictures {
    fn watch(&mut self, simulator: &Simulator, seconds: f32) {
        let until = simulator.trace().end().t + seconds;
        eventually("time to pass", || {
            let (cards, trace) = (simulator.desktop.find(is_card), simulator.trace());
            self.most_card_pixels = self.most_card_pixels.max(cards.len());
            if occasion(trace.end()).is_some() {
                let face = simulator.pixel_of(face_of(trace.end().pet()));
                self.all += 1;
                self.covered +=
                    u32::from(cards.iter().filter(|at| at.distance(face) < 10.0).count() > 20);
            }
            (trace.end().t > until).then_some(())
        });
    }
}

fn the_face_is_on_screen_and_uncovered_while_it_addresses_the_player() {
    on_save(save_with_gifts_due(1), &["--seed", "0"], |simulator| {
        let mut pictures = Pictures::default();
        std::fs::write(&simulator.tuning, "").unwrap();
        simulator.point_at(WINDOW / 2.0);
        simulator.wait_for("gift", 1);
        pictures.watch(simulator, 6.0);

        // The cursor stays wherever it has last been used.
        simulator.take("ball");
        simulator.point_at(WINDOW * vec2(0.5, 0.55));
        pictures.watch(simulator, 14.0);
        simulator.input("keydown space sleep 0.1 keyup space");
        simulator.wait_for("delivered", 1);
        pictures.watch(simulator, 3.0);

        for sway in [8.0, -8.0].repeat(12) {
            let pet = simulator.trace().end().pet().mouth + Vec3::Y * 0.08;
            let at = (simulator.pixel_of(pet) + Vec2::X * sway).clamp(Vec2::ONE, WINDOW - 2.0);
            simulator.desktop.xdotool(&format!("mousemove {:.0} {:.0}", at.x, at.y));
            pictures.watch(simulator, 0.1);
        }
        for trick in ["key 1", "key 3"] {
            simulator.input(trick);
            pictures.watch(simulator, 6.0);
        }
        simulator.take("food");
        pictures.watch(simulator, 6.0);
        simulator.input("keydown c");
        pictures.watch(simulator, 5.0);
        simulator.wait_for("ate", 1);
        simulator.input("keyup c");

        let half_view = vec2(WINDOW.x / WINDOW.y, ABOVE_KEY_BAR) * (FOV_RAD / 2.0).tan();
        let seen = share_seen(&simulator.trace(), half_view, &Room::built_in());
        assert!(pictures.most_card_pixels > 500, "no card was seen");
        let under_cards = pictures.covered as f32 / pictures.all as f32;
        println!("under a card in {} of {} pictures", pictures.covered, pictures.all);
        assert_within("the share seen", seen - under_cards, 0.95..=1.0);
    });
}

fn a_resting_cursor_gives_no_order_wherever_it_is() {
    launch("", &["--seed", "0", "--unlocked", "--pets", "4"], |simulator| {
        let at = |point| simulator.pixel_of(point).clamp(Vec2::ONE, WINDOW - 2.0);
        let start = simulator.trace();
        let (ball, dragon) = (start.end().ball().pos, start.end().pet().pos + Vec3::Y * 0.2);
        for pixel in [at(ball), at(dragon), at(start.end().chest.unwrap()), WINDOW * 0.9] {
            simulator.point_at(pixel);
            simulator.let_run(10.0);
        }
        // With a level gaze, a hand under the cursor is raised as if for a high five.
        simulator.input("keydown Up sleep 0.37 keyup Up");
        simulator.point_at(WINDOW * vec2(0.55, 0.45));
        simulator.let_run(60.0);
        let trace = simulator.trace();
        assert!(trace.end().gaze.y > -0.25, "{}", trace.end().gaze);
        assert!(
            ORDERS.iter().all(|order| trace.all(order).is_empty()),
            "{:?}",
            trace.event_names()
        );
        assert!(trace.iter().flat_map(|frame| &frame.pets).all(|pet| pet.state != "OnPatting"));
    });
}

fn the_camera_keeps_a_thrown_disc_in_the_frame_though_the_cursor_rests_on_a_toy() {
    on_save(save_with_gifts_due(0), &["--seed", "0"], |simulator| {
        simulator.take("disc");
        simulator.let_run(2.5);
        simulator.point_at(simulator.pixel_of(floor_ahead(simulator.trace().end(), 2.4)));
        simulator.input("keydown space sleep 0.2 keyup space");
        let trace = simulator.wait_for("picked_up", 1);
        assert!(trace.at("picked_up").pet().airborne, "the disc is caught in a leap");
        let flight = trace.in_state("GoPickup");
        let framed = flight.iter().filter(|frame| {
            let view = glam::Affine3A::look_to_rh(frame.head, frame.gaze, Vec3::Y);
            let seen = view.transform_point3(frame.item("disc").pos);
            seen.y.abs() * frame.zoom.unwrap() < -seen.z * (FOV_RAD / 2.0).tan()
        });
        assert_within("the share framed", framed.count() as f32 / flight.len() as f32, 0.9..=1.0);

        simulator.wait_for("delivered", 1);
        simulator.let_run(1.0);
        simulator.point_at(simulator.pixel_of(simulator.trace().end().item("disc").pos));
        simulator.let_run(40.0);
        let trace = simulator.trace();
        let lately = &trace[trace.len() - 35 * 72..];
        let lost = lately.iter().filter(|frame| frame.off_gaze(frame.pet().pos) > 40.0).count();
        assert_within("the share out of view", lost as f32 / lately.len() as f32, 0.0..=0.05);
    });
}

fn a_mouse_puts_a_hat_on_and_takes_it_off() {
    launch("", &["--seed", "0", "--unlocked"], |simulator| {
        let hat = || simulator.trace().end().pet().hat.clone();
        let above_the_face = || {
            let trace = simulator.trace();
            simulator.pixel_of(
                trace.end().pet().mouth - trace.end().pet().forward * 0.11 + Vec3::Y * 0.135,
            )
        };
        simulator.choose_from_tray(9, 11);
        // Back comes before the eight hats, and No hat after them.
        simulator.click_tile(2, 10);
        simulator.wait_for("hat_on", 1);
        assert_eq!(hat().as_deref(), Some("party_hat"));
        simulator.click_tile(9, 10);
        simulator.let_run(1.0);
        assert!(hat().is_none());
        simulator.click_tile(1, 10);
        simulator.wait_for("hat_on", 2);
        simulator.input("key b");
        eventually("the hat to come off", || {
            simulator.point_at(above_the_face());
            simulator.input("click 1");
            hat().is_none().then_some(())
        });
        eventually("the dragon to offer its head", || {
            let trace = simulator.trace();
            let pet = trace.end().pet();
            (pet.activity == "waiting_for_a_hat" && trace.end().gap_to_player(pet.pos) < 0.7)
                .then_some(())
        });
        simulator.let_run(1.5);
        simulator.point_at(above_the_face());
        simulator.input("click 1");
        simulator.wait_for("hat_on", 3);
    });
}

fn the_tray_dresses_the_friend_that_is_chosen_in_it() {
    launch("", &["--seed", "0", "--unlocked", "--pets", "2"], |simulator| {
        simulator.choose_from_tray(9, 11);
        simulator.click_tile(1, 11);
        simulator.click_tile(3, 11);
        let trace = simulator.wait_for("hat_on", 1);
        let hats: Vec<_> = trace.end().pets.iter().map(|pet| pet.hat.as_deref()).collect();
        assert_eq!(hats, [None, Some("party_hat")]);
    });
}

fn the_tray_hands_over_a_toy_during_a_sign_and_swaps_it_for_another() {
    launch("", &["--seed", "0", "--unlocked"], |simulator| {
        let start = simulator.trace().end().head;
        simulator.desktop.xdotool("key 5");
        simulator.choose_from_tray(ROPE_TILE, 11);
        assert_eq!(simulator.trace().end().item("rope").holder(), "right");
        simulator.point_at(WINDOW * vec2(0.5, 0.6));
        simulator.wait_for("tugged", 1);
        simulator.let_run(2.0);
        assert!(!simulator.trace().end().pet().airborne, "it pulls with its feet on the floor");
        simulator.choose_from_tray(0, 11);
        simulator.let_run(1.0);
        let trace = simulator.trace();
        assert_eq!(trace.end().ball().holder(), "right");
        assert!(trace.end().head.xz().distance(start.xz()) < 0.05);
    });
}

fn a_click_on_the_hiding_place_finds_the_hider() {
    launch("", &["--seed", "0", "--unlocked"], |simulator| {
        simulator.take("blindfold");
        simulator.wait_for("hid", 1);
        simulator.let_run(4.0);
        let trace = simulator.trace();
        assert!(trace.all("found").is_empty());
        simulator.turn_to(|now| now.pet().pos);
        simulator.point_at(simulator.pixel_of(simulator.trace().end().pet().pos + Vec3::Y * 0.2));
        simulator.input("click 1");
        simulator.let_run(1.6);
        assert_eq!(simulator.trace().all("found").len(), 1);
    });
}

fn the_camera_holds_still_for_a_throw_and_the_hand_keeps_off_the_ball() {
    launch("", &["--seed", "0", "--unlocked"], |simulator| {
        simulator.choose_from_tray(0, 11);
        let since = simulator.trace().end().t;
        let sweep = "mousemove 200 120 sleep 0.1 mousemove 230 120 sleep 0.1";
        eventually("time to aim", || {
            simulator.desktop.xdotool(sweep);
            (simulator.trace().end().t > since + 3.0).then_some(())
        });
        let trace = simulator.trace();
        let aiming = trace.iter().filter(|frame| frame.t > since + 0.6);
        let turns = aiming.map(|frame| frame.gaze.angle_between(trace.end().gaze));
        assert_within("the camera's turn", turns.fold(0.0, f32::max), 0.0..=0.05);

        simulator.input("mousemove 215 120 click 1");
        simulator.wait_for("released", 1);
        simulator.let_run(1.0);
        let trace = simulator.trace();
        assert!(trace.after(trace.at("released"), 0.35).hands.right.is_none());
    });
}

fn a_dragon_is_put_down_promptly_beside_the_furniture() {
    launch("", &["--seed", "0", "--unlocked"], |simulator| {
        eventually("the dragon to be picked up", || {
            simulator
                .point_at(simulator.pixel_of(simulator.trace().end().pet().pos + Vec3::Y * 0.12));
            simulator.input("click 1");
            (simulator.trace().end().pet().state == "Carried").then_some(())
        });
        simulator.let_run(1.0);
        let under_the_chest = simulator.trace().end().chest.unwrap().with_y(0.1);
        simulator.point_at(simulator.pixel_of(under_the_chest));
        let clicked = simulator.trace().end().t;
        simulator.input("click 1");
        assert_within(
            "the wait",
            simulator.wait_for("released", 1).at("released").t - clicked,
            0.0..=2.5,
        );
    });
}

fn the_nest_is_put_down_where_the_cursor_points_and_the_dragon_is_lifted_from_it() {
    launch("", &["--seed", "0", "--unlocked"], |simulator| {
        let floor = simulator.trace()[0].pet().pos;
        simulator.choose_from_tray(NEST_TILE, 11);
        simulator.let_run(1.0);
        simulator.point_at(simulator.pixel_of(floor));
        simulator.input("click 1");
        simulator.wait_for("released", 1);
        simulator.let_run(1.0);
        let nest = simulator.trace().end().item("nest").pos;
        assert!(nest.distance(floor) < 0.12, "{nest} is not at {floor}");

        // From that far off, a hand that came straight back would lose it.
        eventually("the dragon to be picked up", || {
            simulator
                .point_at(simulator.pixel_of(simulator.trace().end().pet().pos + Vec3::Y * 0.12));
            simulator.input("click 1");
            (!simulator.trace().in_state("Carried").is_empty()).then_some(())
        });
        simulator.let_run(2.0);
        assert_eq!(simulator.trace().end().pet().state, "Carried");
    });
}

fn a_far_dragon_is_magnified_and_the_wheel_zooms_at_the_cursor() {
    on_save(save_with_gifts_due(0), &["--seed", "0"], |simulator| {
        throw_far(simulator);
        let trace = simulator.wait_for("delivered", 1);
        assert_within("the zoom at the throw", trace.at("released").zoom.unwrap(), 0.76..=1.05);
        assert_within("the zoom at the ball", trace.at("picked_up").zoom.unwrap(), 1.5..=3.2);

        simulator.input("key shift+t");
        simulator.let_run(1.0);
        let ball = simulator.trace().end().ball().pos;
        let pixel = simulator.pixel_of(ball);
        simulator.point_at(pixel);
        // X11 may report a made-up notch twice.
        simulator.input("click --repeat 3 --delay 100 4");
        assert_within("the zoom", simulator.trace().end().zoom.unwrap(), 1.5..=2.4);
        assert!(simulator.pixel_of(ball).distance(pixel) < 8.0);
        simulator.input("click 1");
        assert_eq!(simulator.trace().end().ball().holder(), "right");
    });
}

fn the_camera_holds_still_while_the_cursor_is_on_its_way() {
    on_save(save_with_gifts_due(0), &["--seed", "0"], |simulator| {
        let sway = |x| simulator.desktop.xdotool(&format!("mousemove {x} 20 sleep 0.05"));
        sway(20);
        simulator.let_run(0.2);
        let start = simulator.trace().len();
        eventually("the dragon to wander", || {
            [30, 20].into_iter().for_each(sway);
            (simulator.trace().len() > start + 20 * 72).then_some(())
        });
        let trace = simulator.trace();
        assert!(trace[start].gaze.angle_between(trace.end().gaze) < 0.05);
    });
}

fn a_long_rub_with_the_button_down_neither_lifts_it_nor_opens_the_menu() {
    launch("", &["--seed", "0"], |simulator| {
        simulator.input("key 1");
        simulator.wait_for("trick", 1);
        simulator.let_run(4.0);
        let crown = || simulator.pixel_of(face_of(simulator.trace().end().pet()) + Vec3::Y * 0.04);
        let at = crown();
        let press = format!("mousemove {:.0} {:.0} sleep 0.3 mousedown 1", at.x, at.y);
        // On a busy machine, reading the trace takes so long that the press would be a hold.
        let rub = "sleep 0.07 mousemove_relative 10 0 sleep 0.07 mousemove_relative -- -9 0 ";
        simulator.desktop.xdotool(&format!("{press} {}", rub.repeat(8).trim_end()));
        let mut sway = 6.0;
        eventually("a long petting", || {
            sway = -sway;
            let at = crown() + Vec2::X * sway;
            simulator.desktop.xdotool(&format!("mousemove {:.0} {:.0} sleep 0.1", at.x, at.y));
            (simulator.trace().in_state("OnPatting").len() > 7 * 72).then_some(())
        });
        let trace = simulator.trace();
        assert!(trace.all("grabbed").is_empty() && trace.all("menu_opened").is_empty());
    });
}

fn food_is_eaten_from_the_hand_once_the_cursor_is_brought_to_the_dragon() {
    on_save(save_with_gifts_due(0), &["--seed", "0"], |simulator| {
        simulator.take("food");
        simulator.let_run(3.5);
        assert!(simulator.trace().all("beckoned").is_empty());
        simulator.point_at(simulator.pixel_of(face_of(simulator.trace().end().pet())));
        let trace = simulator.wait_for("ate", 1);
        assert!(trace.all("picked_up").is_empty());
        for frame in trace.in_state("Eating") {
            assert!(!frame.pet().airborne && frame.pet().facing(frame.head) > 0.0, "{frame:?}");
        }
    });
}

fn a_palm_that_is_held_out_after_a_fetch_calls_it_and_does_not_pet_it() {
    on_save(save_with_gifts_due(0), &["--seed", "0"], |simulator| {
        throw_far(simulator);
        simulator.wait_for("delivered", 1);
        simulator.let_run(1.5);
        simulator.input("key c");
        eventually("the dragon to land on the palm", || {
            (simulator.trace().end().pet().support == "hand").then_some(())
        });
        assert!(simulator.trace().in_state("OnPatting").is_empty());
        simulator.input("key c");
        simulator.wait_for("released", 2);
    });
}

fn a_sign_is_read_as_the_eyes_lean_back_from_petting() {
    launch("", &["--seed", "0"], |simulator| {
        simulator.input("key 1");
        simulator.wait_for("trick", 1);
        simulator.input("keydown s sleep 0.7 keyup s");
        let mut sway = 6.0;
        eventually("a long petting", || {
            sway = -sway;
            let at = simulator.pixel_of(face_of(simulator.trace().end().pet())) + Vec2::X * sway;
            simulator.desktop.xdotool(&format!("mousemove {:.0} {:.0} sleep 0.1", at.x, at.y));
            (simulator.trace().in_state("OnPatting").len() > 3 * 72).then_some(())
        });
        simulator.input("key 1");
        simulator.wait_for("trick", 2);
    });
}

#[test]
fn escape_or_a_click_beside_the_menu_closes_it() {
    with_simulator(|simulator| {
        simulator.input("key m");
        simulator.wait_for("menu_opened", 1);
        simulator.input("key Escape");
        assert!(simulator.trace().end().buttons.is_empty());
        simulator.input("key m");
        simulator.wait_for("menu_opened", 2);
        simulator.point_at(WINDOW * vec2(0.95, 0.2));
        assert!(!simulator.trace().end().buttons.is_empty());
        simulator.input("click 1");
        assert!(simulator.trace().end().buttons.is_empty());
    });
}

#[test]
fn escape_closes_the_tray_and_does_not_pause() {
    with_simulator(|simulator| {
        let has_tiles = || simulator.desktop.find(is_button).len() > 2000;
        simulator.input("key b");
        assert!(has_tiles());
        // Time would stand still in a pause, and this would wait in vain.
        simulator.input("key Escape");
        assert!(!has_tiles());
    });
}

#[test]
fn a_window_that_opens_under_the_cursor_brings_no_hand() {
    with_simulator(|simulator| {
        assert!(simulator.trace().iter().all(|frame| frame.hands.right.is_none()))
    });
}

#[test]
fn a_key_signs_while_the_view_is_steeply_down() {
    launch("", &["--seed", "0", "--unlocked"], |simulator| {
        simulator.input("keydown Down sleep 0.35 keyup Down key 4");
        let trace = simulator.wait_for("signalled", 1);
        let signed = trace.at("signalled");
        assert!(signed.gaze.y < -0.7, "{}", signed.gaze);
        assert_eq!(signed.event("signalled").unwrap().trick.as_deref(), Some("roll_over"));
    });
}

#[test]
fn on_a_french_keyboard_m_opens_the_menu_and_z_walks() {
    let french = |desktop: &Desktop, _: &Scratch| {
        let status = Command::new("setxkbmap").arg("fr").env("DISPLAY", &desktop.display).status();
        assert!(status.expect("setxkbmap is installed with Xvfb").success());
    };
    launch_on(french, "", &["--seed", "0"], |simulator| {
        let before = simulator.trace().end().head;
        simulator.input("keydown z sleep 0.3 keyup z");
        let trace = simulator.trace();
        assert!((trace.end().head - before).xz().dot(trace.end().gaze.xz()) > 0.05);
        simulator.input("key m");
        simulator.wait_for("menu_opened", 1);
    });
}

fn a_click_across_the_room_throws_the_ball_there() {
    on_save(save_with_gifts_due(0), &["--seed", "0"], |simulator| {
        simulator.take("ball");
        simulator.let_run(2.5);
        let aimed_at = floor_ahead(simulator.trace().end(), 1.9);
        simulator.point_at(simulator.pixel_of(aimed_at));
        simulator.input("click 1");
        let trace = simulator.wait_for("picked_up", 1);
        let mut flight = trace.iter().skip_while(|frame| frame.t < trace.at("released").t);
        let landed = flight.find(|frame| frame.ball().pos.y < 0.08).unwrap().ball().pos;
        assert_within("the miss", landed.xz().distance(aimed_at.xz()), 0.0..=0.4);
    });
}

fn the_camera_does_not_bob_with_an_impatient_dragons_jumps() {
    on_save(save_with_gifts_due(0), &["--seed", "0"], |simulator| {
        std::fs::write(&simulator.tuning, "[play]\npatience_s = 4\n").unwrap();
        simulator.take("ball");
        simulator.wait_for("impatient", 1);
        simulator.let_run(4.0);
        let trace = simulator.trace();
        let jumping = || trace.iter().skip_while(|frame| frame.t < trace.at("impatient").t);
        assert!(jumping().any(|frame| frame.pet().airborne));
        let pitches = || jumping().map(|frame| frame.gaze.y);
        let sway = pitches().fold(f32::MIN, f32::max) - pitches().fold(f32::MAX, f32::min);
        assert_within("the sway", sway, 0.0..=0.04);
    });
}

fn food_goes_to_the_dragon_that_is_pointed_at() {
    launch("", &["--seed", "0", "--unlocked", "--pets", "2"], |simulator| {
        for (meals, pet) in [(1, 1), (2, 0)] {
            simulator.choose_from_tray(5, 11);
            simulator.let_run(3.0);
            simulator.point_at(simulator.pixel_of(face_of(&simulator.trace().end().pets[pet])));
            let trace = simulator.wait_for("ate", meals);
            assert_eq!(trace.all("ate")[meals - 1].event("ate").unwrap().pet, Some(pet));
            simulator.let_run(5.0);
        }
    });
}

fn a_click_takes_the_find_that_is_shown_and_another_puts_it_on_or_gives_it_back() {
    let mut save: Value = serde_json::from_str(include_str!("../saves/4.json")).unwrap();
    // A friend might stand where the last click is, and would be given the find to wear.
    save["dragons"].as_array_mut().unwrap().truncate(1);
    on_save(save, &["--seed", "0", "--now", "2027-01-02T13:00:00Z"], |simulator| {
        simulator.input("key t");
        simulator.wait_for("gift", 1);
        simulator.point_at(simulator.pixel_of(face_of(simulator.trace().end().pet())));
        simulator.input("click 1");
        simulator.wait_for("admired", 1);
        simulator.let_run(2.5);
        simulator.point_at(simulator.pixel_of(face_of(simulator.trace().end().pet())));
        simulator.input("click 1");
        assert!(simulator.wait_for("hat_on", 1).all("hoarded").is_empty());
        simulator.let_run(2.0);
        let trace = simulator.trace();
        let pet = trace.end().pet();
        simulator.point_at(simulator.pixel_of(pet.mouth - pet.forward * 0.11 + Vec3::Y * 0.15));
        simulator.input("click 1");
        simulator.wait_for("admired", 2);
        simulator.input("mousemove 20 150");
        simulator.let_run(1.0);
        simulator.input("click 1");
        assert!(simulator.wait_for("hoarded", 1).all("grabbed").is_empty());
    });
}

fn a_click_on_a_prompt_does_what_its_key_does() {
    let save = serde_json::from_str(include_str!("../saves/4.json")).unwrap();
    on_save(save, &["--now", "2027-01-02T13:00:00Z"], |simulator| {
        simulator.point_at(WINDOW * vec2(0.05, 0.935));
        simulator.let_run(0.5);
        simulator.input("click 1");
        assert!(simulator.wait_for("menu_opened", 1).all("grabbed").is_empty());
    });
}

fn a_dragon_on_the_palm_can_be_petted_and_then_comes_straight_down() {
    on_save(save_with_gifts_due(0), &["--seed", "0"], |simulator| {
        let pet = || simulator.trace().end().pet().clone();
        simulator.input("key c");
        eventually("the dragon to land on the palm", || (pet().support == "hand").then_some(()));
        simulator.let_run(2.0);
        let (perch, at) = (pet().pos, simulator.pixel_of(face_of(&pet())));
        let rub = "sleep 0.07 mousemove_relative 10 0 sleep 0.07 mousemove_relative -- -10 0";
        simulator.point_at(at);
        eventually("the other hand to come", || {
            simulator.desktop.xdotool(&[rub; 5].join(" "));
            simulator.trace().end().hands.left.map(drop)
        });
        assert_eq!(pet().support, "hand");
        simulator.input("key c");
        eventually("the dragon to land", || (pet().support == "floor").then_some(()));
        assert_within("its drift", pet().pos.xz().distance(perch.xz()), 0.0..=0.45);
    });
}

fn a_carried_dragon_goes_with_the_cursor() {
    launch("", &["--seed", "0"], |simulator| {
        let pet = || simulator.trace().end().pet().clone();
        eventually("the dragon to be picked up", || {
            let at = simulator.pixel_of(face_of(&pet()));
            simulator.input(&format!("mousemove {:.0} {:.0} sleep 0.3 click 1", at.x, at.y));
            simulator.let_run(1.0);
            (pet().state == "Carried").then_some(())
        });
        for across in [0.25, 0.75] {
            simulator.point_at(WINDOW * vec2(across, 0.8));
            simulator.let_run(1.2);
            let miss = simulator.pixel_of(pet().pos).x / WINDOW.x - across;
            assert_within("its miss", miss, -0.1..=0.1);
        }
    });
}

fn the_palm_goes_back_to_the_side_once_the_ball_is_laid_in_it() {
    on_save(save_with_gifts_due(0), &["--seed", "0"], |simulator| {
        throw_far(simulator);
        simulator.wait_for("released", 1);
        simulator.let_run(1.0);
        simulator.input("key c");
        simulator.wait_for("delivered", 1);
        simulator.let_run(1.5);
        let trace = simulator.trace();
        let hand = trace.end().hands.right.expect("the hand has the ball");
        assert_within("its place", simulator.pixel_of(hand).x / WINDOW.x, 0.75..=1.0);
    });
}

fn a_grown_dragon_is_not_cropped_when_it_comes_close() {
    let mut save = save_with_gifts_due(0);
    (save["dragons"][0]["stage"], save["dragons"][0]["age"]) = (json!("grown"), json!(20));
    on_save(save, &["--seed", "0"], |simulator| {
        throw_far(simulator);
        // A moving cursor keeps the camera from turning.
        eventually("the ball", || {
            simulator.desktop.xdotool("mousemove 100 60 sleep 0.1 mousemove 110 60 sleep 0.1");
            (simulator.trace().end().pet().activity == "hoping").then_some(())
        });
        simulator.input("key 5");
        simulator.wait_for("trick", 1);
        simulator.let_run(3.0);
        simulator.input("key c");
        eventually("it to land on the palm", || {
            (simulator.trace().end().pet().support == "hand").then_some(())
        });
        simulator.let_run(4.0);
        let trace = simulator.trace();
        let is_close = |frame: &&Frame| {
            ["celebrating", "hoping", "doing_a_trick", "being_carried"]
                .contains(&frame.pet().activity.as_str())
        };
        let is_whole = |frame: &&Frame| {
            let horns = face_of(frame.pet()) + Vec3::Y * 0.12 * frame.pet().size;
            let corner = WINDOW * vec2(1.0, ABOVE_KEY_BAR.midpoint(1.0));
            [horns, frame.pet().pos]
                .map(|point| pixel_in(frame, point))
                .iter()
                .all(|at| at.clamp(Vec2::ZERO, corner) == *at)
        };
        let (whole, cropped): (Vec<_>, Vec<_>) = trace.iter().filter(is_close).partition(is_whole);
        let share = whole.len() as f32 / (whole.len() + cropped.len()) as f32;
        println!("whole in {share} of the frames");
        assert_within("the share whole", share, 0.9..=1.0);
    });
}

fn a_waved_wand_keeps_off_the_face() {
    on_save(save_with_gifts_due(0), &["--seed", "0", "--unlocked"], |simulator| {
        simulator.choose_from_tray(WAND_TILE, 11);
        eventually("some snaps", || {
            let sweep = [240, 280, 320, 280].map(|x| format!("mousemove {x} 200 sleep 0.08"));
            simulator.desktop.xdotool(&sweep.join(" "));
            (simulator.trace().count("snapped") >= 6).then_some(())
        });
        let trace = simulator.trace();
        let is_in_line = |frame: &&&Frame| {
            let [wand, face] =
                [frame.item("wand").pos, face_of(frame.pet())].map(|at| pixel_in(frame, at));
            (wand.x - face.x).abs() < 45.0
        };
        let playing = trace.in_state("Snapping");
        let share = playing.iter().filter(is_in_line).count() as f32 / playing.len() as f32;
        println!("in line in {share} of the frames");
        assert_within("the share in line", share, 0.0..=0.25);
    });
}

fn a_click_on_the_menu_presses_it_though_the_hand_is_full() {
    on_save(save_with_gifts_due(0), &["--seed", "0"], |simulator| {
        simulator.take("ball");
        simulator.input("key m");
        simulator.wait_for("menu_opened", 1);
        simulator.let_run(1.0);
        let trace = simulator.trace();
        let story = trace.end().buttons.iter().find(|button| button.caption == "Story").unwrap();
        simulator.point_at(simulator.pixel_of(story.pos));
        simulator.input("click 1");
        assert!(simulator.wait_for("pressed", 1).all("released").is_empty());
    });
}

fn the_camera_is_mostly_still_while_the_dragon_amuses_itself() {
    on_save(save_with_gifts_due(0), &["--seed", "0"], |simulator| {
        simulator.let_run(45.0);
        let trace = simulator.trace();
        let samples: Vec<_> = trace.iter().step_by(18).collect();
        let moves = samples.windows(2).filter(|pair| {
            pair[0].gaze.distance(pair[1].gaze) > 0.002
                || (pair[0].zoom.unwrap() / pair[1].zoom.unwrap() - 1.0).abs() > 0.003
        });
        let share = moves.count() as f32 / samples.len() as f32;
        println!("moving in {share} of the time");
        assert_within("the share moving", share, 0.0..=0.4);
    });
}

fn a_short_shake_of_the_mouse_wins_a_tug() {
    launch("", &["--seed", "0", "--unlocked"], |simulator| {
        simulator.choose_from_tray(ROPE_TILE, 11);
        simulator.point_at(WINDOW * vec2(0.5, 0.6));
        simulator.wait_for("tugged", 1);
        let shake = "mousemove_relative 16 0 sleep 0.06 mousemove_relative -- -16 0 sleep 0.06";
        let trace = eventually("the tug to end", || {
            simulator.desktop.xdotool(&[shake; 16].join(" "));
            Some(simulator.trace()).filter(|it| it.count("won_tug") + it.count("lost_tug") > 0)
        });
        // The events tell it from the dragon's side.
        assert!(trace.all("won_tug").is_empty());
    });
}

fn a_click_on_a_dragon_that_holds_out_a_find_takes_the_find() {
    let mut save: Value = serde_json::from_str(include_str!("../saves/4.json")).unwrap();
    save["dragons"].as_array_mut().unwrap().truncate(1);
    save["dragons"][0]["wears"] = Value::Null;
    on_save(save, &["--seed", "0", "--now", "2027-01-02T13:00:00Z"], |simulator| {
        simulator.input("key t");
        simulator.wait_for("gift", 1);
        simulator.let_run(1.0);
        let crown = face_of(simulator.trace().end().pet()) + Vec3::Y * 0.06;
        simulator.point_at(simulator.pixel_of(crown));
        simulator.input("click 1");
        simulator.let_run(1.5);
        assert_eq!(simulator.trace().count("admired"), 1);
    });
}

fn a_click_beside_a_dragon_that_holds_out_a_new_hat_puts_it_on() {
    let mut save = save_with_gifts_due(1);
    save["life"]["gifts"]
        .as_array_mut()
        .unwrap()
        .extend(["pebble", "blindfold", "fish"].map(Value::from));
    on_save(save, &["--seed", "0"], |simulator| {
        let face = face_of(simulator.wait_for("gift", 1).end().pet());
        simulator.point_at(simulator.pixel_of(face) - Vec2::X * 110.0);
        simulator.input("click 1");
        simulator.let_run(2.0);
        assert_eq!(simulator.trace().end().pet().hat.as_deref(), Some("party_hat"));
    });
}

long_sweeps!(
    a_click_beside_a_dragon_that_holds_out_a_new_hat_puts_it_on,
    the_camera_is_mostly_still_while_the_dragon_amuses_itself,
    a_short_shake_of_the_mouse_wins_a_tug,
    a_click_on_a_dragon_that_holds_out_a_find_takes_the_find,
    a_click_on_the_menu_presses_it_though_the_hand_is_full,
    a_waved_wand_keeps_off_the_face,
    a_grown_dragon_is_not_cropped_when_it_comes_close,
    the_palm_goes_back_to_the_side_once_the_ball_is_laid_in_it,
    a_dragon_on_the_palm_can_be_petted_and_then_comes_straight_down,
    a_carried_dragon_goes_with_the_cursor,
    food_goes_to_the_dragon_that_is_pointed_at,
    a_click_takes_the_find_that_is_shown_and_another_puts_it_on_or_gives_it_back,
    a_click_on_a_prompt_does_what_its_key_does,
    a_click_across_the_room_throws_the_ball_there,
    the_camera_does_not_bob_with_an_impatient_dragons_jumps,
    a_palm_that_is_held_out_after_a_fetch_calls_it_and_does_not_pet_it,
    food_is_eaten_from_the_hand_once_the_cursor_is_brought_to_the_dragon,
    a_sign_is_read_as_the_eyes_lean_back_from_petting,
    the_face_is_on_screen_and_uncovered_while_it_addresses_the_player,
    a_resting_cursor_gives_no_order_wherever_it_is,
    the_camera_keeps_a_thrown_disc_in_the_frame_though_the_cursor_rests_on_a_toy,
    a_mouse_puts_a_hat_on_and_takes_it_off,
    the_tray_dresses_the_friend_that_is_chosen_in_it,
    the_camera_holds_still_for_a_throw_and_the_hand_keeps_off_the_ball,
    the_tray_hands_over_a_toy_during_a_sign_and_swaps_it_for_another,
    a_click_on_the_hiding_place_finds_the_hider,
    a_dragon_is_put_down_promptly_beside_the_furniture,
    the_nest_is_put_down_where_the_cursor_points_and_the_dragon_is_lifted_from_it,
    a_long_rub_with_the_button_down_neither_lifts_it_nor_opens_the_menu,
    the_camera_holds_still_while_the_cursor_is_on_its_way,
    a_far_dragon_is_magnified_and_the_wheel_zooms_at_the_cursor,
);
