//! A trace, read back.

use std::{ops::Deref, path::Path};

use serde::Deserialize;

use super::{
    Vec3, Vec3Swizzles,
    names::{StateName, check_event, check_state},
};

#[derive(Debug, Deserialize)]
pub struct Frame {
    pub t: f32,
    pub step: usize,
    pub head: Vec3,
    pub gaze: Vec3,
    /// Only in the simulator.
    pub zoom: Option<f32>,
    pub hands: Hands,
    pub egg: Option<Egg>,
    pub pets: Vec<Pet>,
    pub items: Vec<Item>,
    pub events: Vec<Event>,
    pub chest: Option<Vec3>,
    #[serde(default)]
    pub bubbles: Vec<Vec3>,
    pub rebaked: Option<Rebaked>,
    #[serde(default)]
    pub buttons: Vec<Button>,
}

#[derive(Debug, Deserialize)]
pub struct Button {
    pub caption: String,
    pub pos: Vec3,
}

/// Each block is its least corner and its greatest.
#[derive(Debug, Deserialize)]
pub struct Rebaked {
    pub added: Vec<[Vec3; 2]>,
    pub cleared: Vec<[Vec3; 2]>,
    pub floor_m2: f32,
}

#[derive(Debug, Deserialize)]
pub struct Hands {
    pub left: Option<Vec3>,
    pub right: Option<Vec3>,
}

#[derive(Debug, Deserialize)]
pub struct Egg {
    pub pos: Vec3,
    pub cracked: f32,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Pet {
    pub state: StateName,
    pub activity: String,
    pub stage: String,
    pub hat: Option<String>,
    pub size: f32,
    pub pos: Vec3,
    pub forward: Vec3,
    pub airborne: bool,
    pub support: String,
    pub mouth: Vec3,
    pub scan: Option<String>,
    pub thought: Option<String>,
}

#[derive(Debug, Deserialize)]
pub struct Item {
    pub kind: String,
    pub pos: Vec3,
    pub held_by: Option<String>,
}

#[derive(Debug, Deserialize)]
pub struct Event {
    name: String,
    pub pet: Option<usize>,
    pub item: Option<String>,
    pub item_index: Option<usize>,
    pub hand: Option<String>,
    pub with: Option<serde_json::Value>,
    pub opening: Option<String>,
    pub trick: Option<String>,
    pub what: Option<String>,
    pub word: Option<String>,
}

impl Event {
    #[track_caller]
    pub fn is(&self, name: &str) -> bool {
        check_event(name);
        self.name == name
    }
}

impl Pet {
    /// The cosine of the angle by which it faces away from a point.
    pub fn facing(&self, point: Vec3) -> f32 {
        (point - self.pos).xz().normalize().dot(self.forward.xz())
    }

    pub fn thinks_of(&self, thought: &str) -> bool {
        self.thought.as_deref() == Some(thought)
    }
}

impl Item {
    pub fn holder(&self) -> &str {
        self.held_by.as_deref().unwrap_or("nobody")
    }
}

impl Frame {
    pub fn pet(&self) -> &Pet {
        &self.pets[0]
    }

    pub fn item(&self, kind: &str) -> &Item {
        self.items.iter().find(|item| item.kind == kind).unwrap()
    }

    /// Where the items of this kind are in `items`.
    pub fn indices_of(&self, kind: &str) -> Vec<usize> {
        (0..self.items.len()).filter(|&index| self.items[index].kind == kind).collect()
    }

    pub fn ball(&self) -> &Item {
        self.item("ball")
    }

    pub fn food(&self) -> &Item {
        self.item("food")
    }

    #[track_caller]
    pub fn event(&self, name: &str) -> Option<&Event> {
        check_event(name);
        self.events.iter().find(|event| event.name == name)
    }

    /// Along the floor.
    pub fn gap_to_player(&self, point: Vec3) -> f32 {
        self.head.xz().distance(point.xz())
    }

    pub fn gap_to_pet(&self, point: Vec3) -> f32 {
        self.pet().pos.xz().distance(point.xz())
    }

    /// In degrees.
    pub fn off_gaze(&self, point: Vec3) -> f32 {
        self.gaze.angle_between(point - self.head).to_degrees()
    }

    pub fn pet_faces(&self, point: Vec3) -> bool {
        self.pet().facing(point) > 0.95
    }
}

pub struct Trace(Vec<Frame>);

impl Deref for Trace {
    type Target = [Frame];

    fn deref(&self) -> &[Frame] {
        &self.0
    }
}

impl Trace {
    /// Reads the whole lines, so the game may still be writing.
    pub fn read(path: &Path) -> Self {
        let text = std::fs::read_to_string(path).unwrap_or_default();
        let lines = text.split_inclusive('\n').filter(|line| line.ends_with('\n'));
        Self(lines.map(|line| serde_json::from_str(line).unwrap()).collect())
    }

    pub fn end(&self) -> &Frame {
        self.last().unwrap()
    }

    #[track_caller]
    pub fn all(&self, event: &str) -> Vec<&Frame> {
        check_event(event);
        self.iter().filter(|frame| frame.event(event).is_some()).collect()
    }

    /// How often the event happened, counting each of several in one frame.
    #[track_caller]
    pub fn count(&self, event: &str) -> usize {
        check_event(event);
        self.event_names().into_iter().filter(|name| *name == event).count()
    }

    /// The first frame with this event.
    #[track_caller]
    pub fn at(&self, event: &str) -> &Frame {
        self.all(event)
            .first()
            .unwrap_or_else(|| panic!("no {event} among {:?}", self.event_names()))
    }

    /// The frame this many seconds after another.
    pub fn after(&self, frame: &Frame, seconds: f32) -> &Frame {
        &self[((frame.t + seconds) * 72.0).round() as usize]
    }

    pub fn during(&self, step: usize) -> &[Frame] {
        &self[self.partition_point(|frame| frame.step < step)
            ..self.partition_point(|frame| frame.step <= step)]
    }

    #[track_caller]
    pub fn in_state(&self, state: &str) -> Vec<&Frame> {
        check_state(state);
        self.iter().filter(|frame| frame.pet().state == state).collect()
    }

    /// The states in the order that they were entered.
    pub fn states(&self) -> Vec<&str> {
        let mut states: Vec<&str> = self.iter().map(|frame| frame.pet().state.as_str()).collect();
        states.dedup();
        states
    }

    pub fn event_names(&self) -> Vec<&str> {
        self.iter().flat_map(|frame| &frame.events).map(|event| event.name.as_str()).collect()
    }

    /// The ball's velocity as it left the hand.
    pub fn launch_velocity(&self, release: &Frame) -> Vec3 {
        let step = super::STEP;
        (self.after(release, step).ball().pos - release.ball().pos) / step
            + Vec3::Y * 9.81 * 1.5 * step
    }
}
