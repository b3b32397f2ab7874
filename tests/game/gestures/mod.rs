//! Gestures as many different people make them, through a poor tracker and the whole game. The
//! movements share no code with the scripted player, on whose hands the game was first tuned.

mod actor;
mod clips;
mod holding;
mod petting;
mod real_poses;
mod resting;
mod score;
mod shape;
mod showing;
mod tracker;
mod unsteady;

use std::{ops::Range, sync::LazyLock};

use self::{
    actor::Actor,
    score::{Gesture, Score},
    shape::Poses,
};
use crate::support::{
    classic_room::ClassicRoom,
    samples::{Sample, Stage},
    *,
};

/// A movement's name, and how it is acted.
type Movement = (&'static str, fn(&mut Actor));

/// A corner of the desk's top. The desk reaches 0.7 m along +X and 1.2 m along +Z.
const DESK: Vec3 = vec3(2.2, 0.74, 1.6);

static STAGE: LazyLock<Stage> = LazyLock::new(|| {
    let desk = vec3(0.7, DESK.y, 1.2);
    let room = ClassicRoom::rectangle(6.0, 6.0).furniture("TABLE", DESK.xz(), desk, 0.0);
    // A raised palm means nothing until the dragon knows the high five.
    Stage::new(room.open(&Scratch::new()), UNLOCKED)
});

fn score(movements: &[Movement], poses: &Poses, seeds: Range<u64>, dropouts: bool) -> Score {
    let mut score = Score::default();
    for (index, (name, act)) in movements.iter().enumerate() {
        for seed in seeds.clone() {
            let mut actor = Actor::new(poses, seed, index as u64);
            act(&mut actor);
            let seen = tracker::track(&actor.samples, dropouts, &mut actor.rng);
            score.add(&format!("{name}, seed {seed}"), &actor.meant, &STAGE.play(&seen));
        }
    }
    score
}

#[track_caller]
fn assert_understood(movements: &[Movement], people: u64) {
    let score = score(movements, &Poses::made_up(), 0..people, false);
    assert!(score.mistakes.is_empty(), "{:#?}", score.mistakes);
}

#[test]
fn every_grip_takes_the_ball_and_keeps_it_until_it_opens() {
    assert_understood(holding::NEAR, 2);
}

#[test]
fn pointing_works_in_every_posture() {
    assert_understood(holding::FAR, 5);
}

#[test]
fn every_natural_touch_is_petting_but_a_poke_and_a_lift_are_not() {
    assert_understood(petting::MOVEMENTS, 2);
}

#[test]
fn calls_signs_greetings_and_the_menu_work_in_every_posture() {
    assert_understood(showing::MOVEMENTS, 5);
}

#[test]
fn hands_that_mean_nothing_start_nothing() {
    assert_understood(resting::MOVEMENTS, 2);
}

#[test]
fn a_look_at_the_wrist_outlasts_a_tracker_that_blinks() {
    let poses = Poses::made_up();
    let mut actor = Actor::new(&poses, 0, 0);
    showing::start(&mut actor, Vec3::NEG_Z);
    showing::read_watch(&mut actor);
    let mut seen = tracker::track(&actor.samples, false, &mut actor.rng);
    for second in seen.chunks_mut(72) {
        second.iter_mut().take(6).for_each(|sample| sample.hands = [None, None]);
    }
    assert_eq!(STAGE.play(&seen).event_names(), ["menu_opened"]);
}

#[test]
fn hands_that_are_lost_for_a_moment_as_they_fold_have_not_clapped() {
    let poses = Poses::made_up();
    let mut actor = Actor::new(&poses, 0, 0);
    resting::fold(&mut actor);
    let gap = |sample: &Sample| {
        let [left, right] = sample.hands.each_ref().map(|hand| hand.as_ref().unwrap().1[0]);
        left.distance(right)
    };
    let near = actor.samples.iter().position(|sample| gap(sample) < 0.075).unwrap();
    for lost in near - 3..near + 3 {
        let mut seen = actor.samples.clone();
        seen[lost].hands = [None, None];
        assert!(STAGE.play(&seen).event_names().is_empty(), "lost at {lost}");
    }
}

#[test]
fn a_poke_startles_it_for_a_moment() {
    let poses = Poses::made_up();
    let mut actor = Actor::new(&poses, 0, 0);
    petting::poke(&mut actor);
    actor.wait(3.0);
    let trace = STAGE.play(&actor.samples);
    let poked = trace.at("poked");
    assert_eq!(trace.after(poked, 0.5).pet().activity, "startled");
    assert!(trace.iter().any(|frame| frame.pet().airborne), "it never hopped");
    assert_eq!(trace.end().pet().activity, "looking_about");
}

/// Prints the table in docs/gestures.md.
fn nineteen_meant_gestures_in_twenty_are_recognised_and_idle_hands_fire_none() {
    let first = std::env::var("HEARTHLING_FIRST_SEED").map_or(0, |seed| seed.parse().unwrap());
    let poses = real_poses::load();
    let meant = [holding::NEAR, holding::FAR, petting::MOVEMENTS, showing::MOVEMENTS].concat();
    let run = |movements, people| score(movements, &poses, first..first + people, true);
    let (acted, [clips, idle, idle_clips]) = std::thread::scope(|scope| {
        let acted = scope.spawn(|| run(&meant, 20));
        let rest = [run(clips::MEANT, 10), run(resting::MOVEMENTS, 20), run(clips::IDLE, 5)];
        (acted.join().unwrap(), rest)
    });
    let all = [&acted, &clips, &idle, &idle_clips];
    println!("{}", score::table(&acted, &clips, [&idle, &idle_clips]));
    println!("Runs: {:?}", all.map(|score| score.runs));
    all.iter().flat_map(|score| &score.mistakes).for_each(|mistake| println!("{mistake}"));
    for gesture in Gesture::ALL {
        let [acted, clips] = [&acted, &clips].map(|score| score.of(gesture));
        let (meant, recognised) = (acted.meant + clips.meant, acted.recognised + clips.recognised);
        assert!(meant >= 20 && recognised * 20 >= meant * 19, "{gesture:?}");
    }
    assert!(idle.mistakes.is_empty() && idle_clips.mistakes.is_empty());
    let unmeant: u32 =
        Gesture::ALL.map(|it| acted.of(it).unmeant + clips.of(it).unmeant).iter().sum();
    assert!(unmeant * 50 <= acted.runs + clips.runs, "{unmeant} gestures fired beside meant ones");
}

data_sweeps!(hand_recordings: nineteen_meant_gestures_in_twenty_are_recognised_and_idle_hands_fire_none);
