//! Reads a save that a person may have edited. Each of its fields is laid over a new household's,
//! so a wrong one costs only itself.

use serde_json::{Map, Value, json};

use super::losses;
use crate::{
    base::files::{self, Warnings},
    game::household::{Household, MOST_DRAGONS, Stage},
};

/// The most entries of one list or map that are tried one by one. A sound one has under ten.
const MOST_TRIED: usize = 1000;

pub struct Salvaged {
    pub household: Household,
    pub unknown: UnknownFields,
    /// A line for each field that has been dropped or reset.
    pub losses: Vec<String>,
}

/// What a save holds that this build does not know, by the JSON pointer of what held it.
#[derive(Default)]
pub struct UnknownFields {
    fields: Vec<(String, Map<String, Value>)>,
    /// Dragons beyond the most that a household can have.
    dragons: Vec<Value>,
}

impl UnknownFields {
    pub fn is_empty(&self) -> bool {
        self.fields.is_empty() && self.dragons.is_empty()
    }

    pub fn put_back(&self, save: &mut Value) {
        for (pointer, fields) in &self.fields {
            if let Some(object) = save.pointer_mut(pointer).and_then(Value::as_object_mut) {
                object.extend(fields.clone());
            }
        }
        if let Some(dragons) = save["dragons"].as_array_mut() {
            dragons.extend_from_slice(&self.dragons);
        }
    }
}

pub fn salvage(mut saved: Value, warnings: &mut Warnings) -> Result<Salvaged, String> {
    let original = saved.clone();
    let dragons = saved["dragons"]
        .as_array_mut()
        .filter(|dragons| dragons.iter().any(Value::is_object))
        .ok_or(format!("`dragons` must list from 1 to {MOST_DRAGONS}"))?;
    let surplus = dragons.split_off(dragons.len().min(MOST_DRAGONS));
    if !surplus.is_empty() {
        warnings.push(format!("only the first {MOST_DRAGONS} of `dragons` are played"));
    }
    let mut new = Household::blank(dragons.len());
    for (dragon, saved) in new.dragons.iter_mut().zip(dragons) {
        (dragon.age, dragon.stage) = age_and_stage(saved);
    }
    let unknown = UnknownFields { dragons: surplus, ..Default::default() };
    let mut salvager = Salvager { whole: json!(new), unknown, warnings, losses: Vec::new() };
    salvager.lay("", saved);
    let household = files::from_json::<Household>(&salvager.whole)?.checked()?;

    // Whatever else has not come through, such as a number that was out of range.
    let mut rewritten = json!(household);
    salvager.unknown.put_back(&mut rewritten);
    for pointer in losses::between(&original, &rewritten) {
        let is_within = |known: &String| format!("{pointer}/").starts_with(&format!("{known}/"));
        if !salvager.losses.iter().any(|(known, _)| is_within(known)) {
            salvager.warn(&pointer, "cannot be kept as it is");
        }
    }
    let losses =
        salvager.losses.iter().map(|(pointer, what)| format!("`{}` {what}", path(pointer)));
    Ok(Salvaged { household, losses: losses.collect(), unknown: salvager.unknown })
}

/// The defaults for a dragon's age and stage. Each follows from the other, so a wrong one is
/// rebuilt from the right one.
fn age_and_stage(dragon: &Value) -> (u32, Stage) {
    let age = dragon["age"].as_f64().filter(|&age| age >= 1.0).map(|age| age as u32);
    let stage: Option<Stage> = files::in_any_case(&dragon["stage"]).ok();
    let stage = stage.or(age.map(Stage::on)).unwrap_or_default();
    (age.unwrap_or(stage.first_day()), stage)
}

struct Salvager<'a> {
    /// The household so far, which is always valid.
    whole: Value,
    unknown: UnknownFields,
    warnings: &'a mut Warnings,
    /// Each field's pointer, and what became of it.
    losses: Vec<(String, String)>,
}

impl Salvager<'_> {
    /// In a new household the maps and the lists are empty, but for the list of dragons.
    fn lay(&mut self, pointer: &str, mut saved: Value) {
        let default = self.at(pointer).clone();
        match (default, &mut saved) {
            (Value::Object(known), Value::Object(fields)) if !known.is_empty() => {
                for key in known.keys() {
                    let inner = format!("{pointer}/{key}");
                    match fields.remove(key) {
                        Some(field) => self.lay(&inner, field),
                        // A setting that is left out has its default.
                        None if pointer == "/settings" => {}
                        None => self.warn(&inner, "is missing, so it starts afresh"),
                    }
                }
                self.keep(pointer, std::mem::take(fields));
            }
            (Value::Array(known), Value::Array(entries)) if !known.is_empty() => {
                for (index, entry) in entries.drain(..).enumerate() {
                    self.lay(&format!("{pointer}/{index}"), entry);
                }
            }
            (Value::Object(_), Value::Object(entries)) => {
                self.lay_map(pointer, std::mem::take(entries))
            }
            (Value::Array(_), Value::Array(entries)) => {
                let mut sound = Vec::new();
                for mut entry in entries.drain(..).take(MOST_TRIED) {
                    files::whole_floats_to_integers(&mut entry);
                    match self.check(pointer, json!([entry])) {
                        Ok(()) => sound.push(entry),
                        Err(cause) => self.warn(pointer, &format!("loses an entry: {cause}")),
                    }
                }
                *self.at(pointer) = sound.into();
            }
            (_, Value::Array(_) | Value::Object(_)) => {
                self.warn(pointer, "has the wrong type, so it starts afresh")
            }
            _ => {
                files::whole_floats_to_integers(&mut saved);
                match self.check(pointer, saved.clone()) {
                    Ok(()) => *self.at(pointer) = saved,
                    Err(cause) => self.warn(pointer, &format!("starts afresh: {cause}")),
                }
            }
        }
    }

    /// A save's maps hold numbers, so a key that is refused even with a number is an unknown one.
    fn lay_map(&mut self, pointer: &str, entries: Map<String, Value>) {
        let (mut sound, mut unknown) = (Map::new(), Map::new());
        for (tried, (key, value)) in entries.into_iter().enumerate() {
            if tried >= MOST_TRIED || self.check(pointer, json!({ &key: 0 })).is_err() {
                unknown.insert(key, value);
            } else if value.is_number() {
                sound.insert(key, value);
            } else {
                self.warn(&format!("{pointer}/{key}"), "is not a number, so it starts afresh");
            }
        }
        *self.at(pointer) = sound.into();
        self.keep(pointer, unknown);
    }

    fn keep(&mut self, pointer: &str, fields: Map<String, Value>) {
        let Some(first) = fields.keys().next() else {
            return;
        };
        let more = Some(fields.len() - 1).filter(|&more| more > 0);
        self.warnings.push(format!(
            "keeping the unknown field `{}`{}",
            path(&format!("{pointer}/{first}")),
            more.map(|more| format!(", and {more} more")).unwrap_or_default()
        ));
        self.unknown.fields.push((pointer.into(), fields));
    }

    /// Whether the household would be sound with `value` at `pointer`.
    fn check(&mut self, pointer: &str, value: Value) -> Result<(), serde_json::Error> {
        let before = std::mem::replace(self.at(pointer), value);
        let outcome = serde::Deserialize::deserialize(&self.whole).map(|_: Household| ());
        *self.at(pointer) = before;
        outcome
    }

    fn at(&mut self, pointer: &str) -> &mut Value {
        self.whole.pointer_mut(pointer).expect("pointers follow the household's own fields")
    }

    fn warn(&mut self, pointer: &str, what: &str) {
        self.losses.push((pointer.into(), what.into()));
    }
}

fn path(pointer: &str) -> String {
    pointer.trim_start_matches('/').replace('/', ".")
}
