//! Script steps.

use super::{Path, PathBuf, Value, Vec2, Vec3, json};

pub fn wait(seconds: f32) -> Value {
    json!({"do": "wait", "seconds": seconds})
}

pub fn walk(to: Vec2) -> Value {
    json!({"do": "walk", "to": to})
}

pub fn grab(target: &str) -> Value {
    json!({"do": "grab", "target": target})
}

pub fn throw(velocity: Vec3) -> Value {
    json!({"do": "throw", "velocity": velocity})
}

pub fn drop_at(at: Vec3) -> Value {
    json!({"do": "drop", "at": at})
}

pub fn stroke(seconds: f32) -> Value {
    json!({"do": "stroke", "seconds": seconds})
}

pub fn stroke_on(part: &str, seconds: f32) -> Value {
    json!({"do": "stroke", "part": part, "seconds": seconds})
}

pub fn until(event: &str) -> Value {
    until_any(&[event])
}

pub fn until_any(events: &[&str]) -> Value {
    json!({"do": "wait_for", "events": events, "timeout": 30})
}

pub fn until_state(state: &str) -> Value {
    json!({"do": "wait_for", "state": state, "timeout": 30})
}

pub fn beckon() -> Value {
    json!({"do": "beckon"})
}

/// The same step with one more field.
pub fn with(mut step: Value, field: &str, value: impl Into<Value>) -> Value {
    step[field] = value.into();
    step
}

/// The same step with the left hand.
pub fn left(step: Value) -> Value {
    with(step, "hand", "left")
}

pub fn look_at(at: impl Into<Value>) -> Value {
    json!({"do": "look", "at": at.into()})
}

/// Holds the palm out until the dragon has landed on it.
pub fn call_onto_palm() -> Value {
    with(beckon(), "seconds", 8)
}

pub fn sign(trick: &str) -> Value {
    json!({"do": "sign", "trick": trick})
}

pub fn menu(buttons: &[&str]) -> Value {
    json!({"do": "menu", "press": buttons})
}

pub fn touch_egg(how: &str, seconds: f32) -> Value {
    json!({"do": "touch_egg", "how": how, "seconds": seconds})
}

pub fn type_text(text: &str) -> Value {
    json!({"do": "type", "text": text})
}

/// `tug` or `blow_bubbles`.
pub fn play_for(game: &str, seconds: f32) -> Value {
    json!({"do": game, "seconds": seconds})
}

pub fn hide_and_seek() -> Value {
    json!({"do": "hide_and_seek"})
}

/// As if the word had been said, with no sound or model.
pub fn hear(word: &str) -> Value {
    json!({"do": "hear", "word": word})
}

pub fn say(file: &Path) -> Value {
    json!({"do": "say", "file": file})
}

pub fn teach(word: &str, files: &[PathBuf]) -> Value {
    json!({"do": "teach", "word": word, "files": files})
}
