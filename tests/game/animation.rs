//! Measures the animated skeleton while the game is played.

use std::collections::BTreeSet;

use glam::Quat;

use crate::support::*;

pub const NAPS: &str = "[idle]\nat_ease_after_s = 9000\nnap_after_s = 25\nnap_s = 6";

/// A bit of everything, with an interruption of each kind of clip.
pub fn a_whole_day(room: &Room) -> Film {
    let steps = [
        grab("ball"),
        until("impatient"),
        wait(2.5),
        throw(((room.far() - room.start()).with_y(0.0).normalize() * 1.5).with_y(0.5)),
        until_any(&["delivered", "respawned"]),
        stroke(1.5),
        stroke_on("chin", 1.5),
        stroke_on("back", 1.5),
        grab("food"),
        drop_at(room.far()),
        until("ate"),
        wait(70.0),
    ];
    room.film_tuned(&steps, NAPS)
}

fn a_planted_foot_slides_under_two_centimetres_a_step(room: &Room) {
    let film = a_whole_day(room);
    let (mut steps, mut worst) = (0, 0.0_f32);
    for foot in FEET {
        let height = |frame: &Frame, drawn: &Drawn| drawn.joint(foot).pos.y - frame.pet().pos.y;
        let standing = height(&film.trace[0], &film.drawn[0]);
        let track: Vec<(bool, Vec2)> = film
            .frames()
            .inspect(|(frame, drawn)| {
                assert!(
                    height(frame, drawn) > standing - 0.004 || frame.pet().airborne,
                    "{foot} sinks: {frame:?}"
                )
            })
            .map(|(frame, drawn)| {
                (
                    !frame.pet().airborne && height(frame, drawn) < standing + 0.003,
                    drawn.joint(foot).pos.xz(),
                )
            })
            .collect();
        for contact in track.chunk_by(|a, b| a.0 == b.0).filter(|run| run[0].0) {
            let slide = contact.windows(2).map(|pair| pair[0].1.distance(pair[1].1)).sum();
            (steps, worst) = (steps + 1, worst.max(slide));
        }
        let planted = track.iter().filter(|(planted, _)| *planted).count();
        assert_within("the share of time planted", planted as f32 / track.len() as f32, 0.5..=0.95);
    }
    println!("{steps} steps; the worst slid {worst} m");
    assert!(steps > 200);
    assert_within("the worst slide", worst, 0.0..=0.02);
}

#[test]
fn the_gait_follows_the_speed_and_a_turn_on_the_spot_is_stepped() {
    let room = Room::built_in();
    let steps = [
        // Otherwise it would sit up and ask to be petted, with its paws in the air.
        stroke(1.0),
        grab("ball"),
        wait(2.0),
        walk(vec2(1.0, -1.2)),
        throw(vec3(-1.5, 1.0, 2.0)),
        until("delivered"),
        wait(40.0),
    ];
    // A perch or a pastime would lift the feet of a dragon that stands still.
    let film = room.film_tuned(&steps, "[idle]\nperch_percent = 0\nat_ease_after_s = 9000");
    // The share of feet on the ground, in frames with a certain speed and rate of turning.
    let planted_share = |wanted: &dyn Fn(f32, f32) -> bool| {
        let pairs = film.trace.windows(2).filter(|pair| {
            let turn = pair[0].pet().forward.angle_between(pair[1].pet().forward) / STEP;
            wanted(pair[1].gap_to_pet(pair[0].pet().pos) / STEP, turn)
        });
        let feet: Vec<bool> = pairs
            .flat_map(|pair| FEET.map(|foot| film.at(&pair[1]).joint(foot).pos.y < 0.025))
            .collect();
        assert!(feet.len() > 40);
        feet.iter().filter(|&&planted| planted).count() as f32 / feet.len() as f32
    };
    assert_within(
        "standing",
        planted_share(&|speed, turn| speed == 0.0 && turn < 0.05),
        0.85..=1.0,
    );
    assert_within("walking", planted_share(&|speed, _| (0.4..0.5).contains(&speed)), 0.45..=0.65);
    assert_within("running", planted_share(&|speed, _| speed > 1.4), 0.15..=0.35);
    assert_within("turning", planted_share(&|speed, turn| speed < 0.05 && turn > 3.0), 0.3..=0.8);
}

fn the_gaze_settles_within_ten_degrees_of_the_item_and_the_face(room: &Room) {
    // The wait ends before the first roar, which tosses the head.
    let film =
        room.film(&[grab("ball"), wait(4.0), drop_at(room.far()), until("delivered"), wait(1.4)]);
    let waiting = film.trace.during(1).iter().rev().take(36).map(|frame| (frame, frame.ball().pos));
    let pleased = film.trace.iter().rev().take(24).map(|frame| (frame, frame.head));
    let misses = waiting
        .chain(pleased)
        .flat_map(|(frame, target)| ["eye.L", "eye.R"].map(|eye| film.at(frame).miss(eye, target)));
    let worst = misses.fold(0.0, f32::max);
    println!("the eyes missed by {worst} degrees at worst");
    assert_within("the worst miss", worst, 0.0..=10.0);
}

#[test]
fn the_eyes_lead_the_head_after_a_thrown_ball() {
    let film =
        Room::built_in().film(&[grab("ball"), wait(2.0), throw(vec3(-2.0, 1.5, -1.0)), wait(1.5)]);
    let released = film.trace.at("released");
    let flight: Vec<&Frame> =
        (36..80).map(|frames| film.trace.after(released, frames as f32 * STEP)).collect();
    let mean_miss = |joint| {
        flight.iter().map(|frame| film.at(frame).miss(joint, frame.ball().pos)).sum::<f32>()
            / flight.len() as f32
    };
    assert!(
        mean_miss("eye.L") < 0.6 * mean_miss("head"),
        "{} and {}",
        mean_miss("eye.L"),
        mean_miss("head")
    );
    for drawn in &film.drawn {
        assert!(drawn.bend("eye.L", "head").angle_between(Quat::IDENTITY).to_degrees() < 32.0);
        assert!(drawn.bend("head", "chest").angle_between(Quat::IDENTITY).to_degrees() < 100.0);
    }
}

fn the_head_goes_down_to_an_item_and_it_stays_within_two_centimetres_of_the_jaws(room: &Room) {
    let steps = [
        grab("ball"),
        drop_at(room.far()),
        until("delivered"),
        grab("food"),
        drop_at(room.near()),
        until("ate"),
    ];
    let film = room.film(&steps);
    let mut worst = 0.0_f32;
    for pickup in film.trace.all("picked_up") {
        let item = pickup.item(pickup.event("picked_up").unwrap().item.as_ref().unwrap());
        assert_within(
            "the gap at pickup",
            film.at(pickup).joint("bite").pos.distance(item.pos),
            0.0..=0.02,
        );
    }
    for (frame, drawn) in film.frames() {
        for item in frame.items.iter().filter(|item| item.holder() == "pet") {
            worst = worst.max(drawn.items[&item.kind].distance(drawn.joint("bite").pos));
            let gape = drawn.bend("jaw", "head").angle_between(Quat::IDENTITY).to_degrees();
            assert_within("the gape", gape, 12.0..=45.0);
        }
    }
    println!("an item strayed {worst} m from the jaws");
    assert_within("the worst gap", worst, 0.0..=0.02);
    for pair in film.drawn.windows(2).zip(&film.trace[1..]).filter(|(_, frame)| {
        frame.pet().state == "ReturnPickup" || frame.event("delivered").is_some()
    }) {
        assert!(
            pair.0[0].items["ball"].distance(pair.0[1].items["ball"]) < 0.05,
            "the ball jumps: {:?}",
            pair.1
        );
    }
}

fn no_joint_snaps(room: &Room) {
    assert_no_joint_snaps(&a_whole_day(room), 12);
}

fn no_joint_snaps_in_a_game_a_trick_or_a_pastime() {
    let room = Room::built_in();
    let home = walk(room.start().xz());
    let mut steps = vec![
        grab("rope"),
        home.clone(),
        play_for("tug", 10.0),
        wait(8.0),
        grab("wand"),
        home,
        play_for("blow_bubbles", 5.0),
        wait(13.0),
        hide_and_seek(),
        wait(4.0),
    ];
    steps.extend(
        ["roll_over", "high_five", "spin", "fire"]
            .into_iter()
            .flat_map(|trick| [sign(trick), wait(6.0)]),
    );
    steps.push(wait(600.0));
    assert_no_joint_snaps(&room.film_with(&steps, "", UNLOCKED), 30);
}

long_sweeps!(no_joint_snaps_in_a_game_a_trick_or_a_pastime);

fn assert_no_joint_snaps(film: &Film, fewest_clips: usize) {
    let clips: BTreeSet<&str> = film.drawn.iter().map(|drawn| drawn.pet().clip.as_str()).collect();
    assert!(clips.len() >= fewest_clips, "{clips:?}");
    let mut worst = [(0.0_f32, String::new()), (0.0, String::new()), (0.0, String::new())];
    for (three, frames) in film.drawn.windows(3).zip(film.trace.windows(3)) {
        for name in three[0].pet().joints.keys().filter(|name| !name.starts_with("lid")) {
            let [a, b, c] = [0, 1, 2].map(|index| three[index].joint(name));
            // A snap is a sudden change in how fast a joint turns or moves, not speed itself.
            let lurch =
                (c.facing * b.facing.inverse()).angle_between(b.facing * a.facing.inverse());
            let [p, q, r] =
                [(a, 0), (b, 1), (c, 2)].map(|(joint, index)| joint.pos - frames[index].pet().pos);
            let is_leg = ["arm", "forearm", "paw", "thigh", "shin", "foot"]
                .iter()
                .any(|bone| name.starts_with(bone));
            for (kind, value) in
                [(usize::from(is_leg), lurch.to_degrees()), (2, (r - 2.0 * q + p).length())]
            {
                if value > worst[kind].0 {
                    worst[kind] =
                        (value, format!("{name} at {} s in {}", frames[2].t, three[2].pet().clip));
                }
            }
        }
    }
    println!("{worst:?}");
    // A cut between two clips would turn the hips or the jaw by over 30 degrees in a frame.
    // A running foot stops dead as it lands, so legs are allowed more.
    for ((value, place), limit) in worst.iter().zip([15.0, 30.0, 0.03]) {
        assert!(*value < limit, "{place}: {value}");
    }
}

#[test]
fn it_crouches_before_a_jump_and_squashes_on_landing() {
    let film = Room::built_in().film(&[grab("ball"), until("impatient"), wait(3.0)]);
    let hips = |frame: &Frame| film.at(frame).joint("hips").pos.y - frame.pet().pos.y;
    let standing = hips(&film.trace[0]);
    let take_off = film.trace.iter().find(|frame| frame.pet().airborne).unwrap();
    let landing = film.trace.iter().rfind(|frame| frame.pet().airborne).unwrap();
    assert_within("the crouch", standing - hips(film.trace.after(take_off, -STEP)), 0.02..=0.05);
    let squashed = film.trace.after(landing, 0.11);
    assert_within("the squash", standing - hips(squashed), 0.02..=0.05);
    assert!(film.at(squashed).joint("belly").scale.x > 1.1);
}

#[test]
fn the_tail_and_the_wings_follow_through() {
    // The jump clip holds the tail still, and every jump is the same, so any swing is the spring's.
    let film = Room::built_in().film(&[grab("ball"), until("impatient"), wait(3.0)]);
    let flight = film.frames().filter(|(frame, _)| frame.pet().airborne).skip(8).take(16);
    let bends: Vec<Quat> = flight.map(|(_, drawn)| drawn.bend("tail5", "tail1")).collect();
    let swing = bends.iter().map(|bend| bend.angle_between(bends[0])).fold(0.0, f32::max);
    assert_within("the tail's swing", swing.to_degrees(), 10.0..=90.0);
    assert!(film.frames().all(|(frame, drawn)| drawn.joint("tail6").pos.y > frame.pet().pos.y));

    // The clips move both wings alike, so only the springs part them in a turn.
    let lopsided = film.drawn.iter().map(|drawn| {
        let (left, right) = (drawn.bend("finger1.L", "wing.L"), drawn.bend("finger1.R", "wing.R"));
        left.angle_between(Quat::from_xyzw(right.x, -right.y, -right.z, right.w))
    });
    assert_within("the wings' swing", lopsided.fold(0.0, f32::max).to_degrees(), 3.0..=45.0);
}

#[test]
fn the_wings_fold_on_the_ground_and_open_in_the_air() {
    let film = a_whole_day(&Room::built_in());
    // The angle at the wrist, after the frames in which a clip fades in.
    let wrists = |clip: &str, fade: usize| {
        let runs = film.drawn.chunk_by(|a, b| a.pet().clip == b.pet().clip);
        let settled =
            runs.filter(|run| run[0].pet().clip == clip).flat_map(|run| run.iter().skip(fade));
        let wrist = |drawn: &Drawn| drawn.bend("finger1.R", "wing.R").angle_between(Quat::IDENTITY);
        let angles: Vec<f32> = settled.map(|drawn| wrist(drawn).to_degrees()).collect();
        assert!(!angles.is_empty(), "{clip}");
        angles
    };
    for (clip, fade) in [("sit", 32), ("sleep", 90), ("pet_head", 32), ("pet_back", 32)] {
        wrists(clip, fade).into_iter().for_each(|angle| assert_within(clip, angle, 90.0..=125.0));
    }
    for (clip, fade) in [("jump", 10), ("roar", 20)] {
        wrists(clip, fade).into_iter().for_each(|angle| assert_within(clip, angle, 0.0..=45.0));
    }
}

#[test]
fn it_blinks_breathes_and_fidgets() {
    let film = Room::built_in().film(&[wait(120.0)]);
    let blinks = film.drawn.chunk_by(|a, b| a.eyes_are_shut() == b.eyes_are_shut());
    let blinks = blinks.filter(|run| run[0].eyes_are_shut() && run.len() < 10).count();
    assert_within("blinks a minute", blinks as f32 / 2.0, 10.0..=30.0);
    let girths = || film.drawn[..144].iter().map(|drawn| drawn.joint("belly").scale.z);
    assert_within(
        "a breath",
        girths().fold(0.0, f32::max) - girths().fold(2.0, f32::min),
        0.04..=0.12,
    );
    let clips: BTreeSet<&str> = film.drawn.iter().map(|drawn| drawn.pet().clip.as_str()).collect();
    assert!(
        clips.contains("sit")
            && clips.iter().filter(|clip| clip.starts_with("fidget")).count() >= 3,
        "{clips:?}"
    );
}

#[test]
fn left_alone_for_long_it_naps_until_an_item_is_taken() {
    let room = Room::built_in();
    let film = room.film_tuned(&[wait(40.0), grab("ball"), wait(1.0)], "[idle]\nnap_after_s = 5");
    let head_height = |frame: &Frame| film.at(frame).joint("touch_head").pos.y - frame.pet().pos.y;
    let asleep = film.trace.during(0).last().unwrap();
    assert!(film.at(asleep).eyes_are_shut() && head_height(asleep) < 0.16);
    assert_eq!(film.trace.end().pet().state, "ReadyToPlay");
    assert!(head_height(film.trace.end()) > 0.22);
}

fn animating_changes_nothing_in_the_trace(room: &Room) {
    let steps = [grab("ball"), drop_at(room.far()), until("delivered"), stroke(1.0), wait(10.0)];
    assert!(
        format!("{:?}", &room.film(&steps).trace[..]) == format!("{:?}", &room.play(&steps)[..])
    );
}

in_every_room!(
    a_planted_foot_slides_under_two_centimetres_a_step,
    the_gaze_settles_within_ten_degrees_of_the_item_and_the_face,
    the_head_goes_down_to_an_item_and_it_stays_within_two_centimetres_of_the_jaws,
    no_joint_snaps,
    animating_changes_nothing_in_the_trace,
);
