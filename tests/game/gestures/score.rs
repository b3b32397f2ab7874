//! Compares the gestures that fired with those that were meant.

use super::STAGE;
use crate::support::*;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Gesture {
    Take,
    Release,
    Pet,
    Poke,
    Lift,
    Call,
    Sit,
    Spin,
    Fire,
    RollOver,
    HighFive,
    Menu,
    Wave,
    Clap,
}

impl Gesture {
    pub const ALL: [Self; 14] = {
        use Gesture::*;
        [
            Take, Release, Pet, Poke, Lift, Call, Sit, Spin, Fire, RollOver, HighFive, Menu, Wave,
            Clap,
        ]
    };

    fn shows_in(self, frame: &Frame) -> bool {
        let of_item = |name| frame.event(name).map(|event| event.item.is_some());
        let signed = frame.event("signalled").and_then(|event| event.trick.as_deref());
        match self {
            Self::Take => of_item("grabbed") == Some(true),
            Self::Release => frame.event("released").is_some(),
            Self::Pet => frame.pet().state == "OnPatting",
            Self::Poke => frame.event("poked").is_some(),
            Self::Lift => of_item("grabbed") == Some(false),
            Self::Call => frame.event("beckoned").is_some(),
            Self::Sit => signed == Some("sit"),
            Self::Spin => signed == Some("spin"),
            Self::Fire => signed == Some("fire"),
            Self::RollOver => signed == Some("roll_over"),
            Self::HighFive => signed == Some("high_five"),
            Self::Menu => frame.event("menu_opened").is_some(),
            Self::Wave => frame.event("waved").is_some(),
            Self::Clap => frame.event("clapped").is_some(),
        }
    }
}

#[derive(Default, Clone, Copy)]
pub struct Count {
    pub meant: u32,
    pub recognised: u32,
    pub unmeant: u32,
}

#[derive(Default)]
pub struct Score {
    counts: [Count; Gesture::ALL.len()],
    pub runs: u32,
    pub mistakes: Vec<String>,
}

impl Score {
    /// Each gesture is meant from a sample on. One that fires sooner is both false and missed.
    pub fn add(&mut self, run: &str, meant: &[(Gesture, usize)], trace: &Trace) {
        self.runs += 1;
        for (gesture, count) in Gesture::ALL.into_iter().zip(&mut self.counts) {
            let from = meant.iter().find(|(own, _)| *own == gesture).map(|(_, from)| *from);
            let fired = trace[STAGE.opening.len()..].iter().position(|at| gesture.shows_in(at));
            let is_recognised = from.zip(fired).is_some_and(|(from, fired)| fired >= from);
            count.meant += u32::from(from.is_some());
            count.recognised += u32::from(is_recognised);
            count.unmeant += u32::from(fired.is_some() && !is_recognised);
            if !is_recognised && from.or(fired).is_some() {
                self.mistakes
                    .push(format!("{run}: {gesture:?} meant at {from:?}, fired at {fired:?}"));
            }
        }
    }

    pub fn of(&self, gesture: Gesture) -> Count {
        self.counts[gesture as usize]
    }
}

pub fn table(acted: &Score, clips: &Score, idle: [&Score; 2]) -> String {
    let rows = Gesture::ALL.map(|gesture| {
        let counts = [acted, clips].map(|score| score.of(gesture));
        let [acted, clips] = counts.map(|count| match count.meant {
            0 => String::new(),
            meant => format!("{} of {meant}", count.recognised),
        });
        let beside = counts[0].unmeant + counts[1].unmeant;
        let idle: u32 = idle.iter().map(|score| score.of(gesture).unmeant).sum();
        format!("| {gesture:?} | {acted} | {clips} | {beside} | {idle} |\n")
    });
    "| Gesture | Recognised: acted | Recognised: real clips | False: beside a meant one | False: idle |\n\
     |---|---|---|---|---|\n"
        .to_string()
        + &rows.concat()
}
