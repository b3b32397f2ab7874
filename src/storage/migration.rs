//! Brings a household that an earlier release wrote, in a save or a recording, up to date.
//! Each step adds only what is missing.

use serde_json::{Value, json};

use crate::game::household::{Household, Stage};

/// `format` is that of the save.
pub fn migrate(household: &mut Value, format: u64) {
    let blank = json!(Household::blank(1));
    if format < 2 {
        let added = ["settings", "lessons_done", "egg", "awaits_name", "life", "nest", "seed"];
        fill(household, &blank, &added);
        // Dragons had no age. They were youngsters, unless they were still to hatch.
        let stage = if household["egg"].is_number() { Stage::Hatchling } else { Stage::Youngster };
        let age = json!({"age": stage.first_day(), "stage": stage});
        for dragon in household["dragons"].as_array_mut().into_iter().flatten() {
            // A later save that has lost its version may have one of them, which then gives the other.
            if dragon.get("age").or(dragon.get("stage")).is_none() {
                fill(dragon, &age, &["age", "stage"]);
            }
            fill(dragon, &blank["dragons"][0], &["markings", "features", "wears"]);
        }
    }
    // `nest` and `life.last_day_at` stay as they are. The game converts the first once it has
    // found the room, and the second once it knows the time zone.
    if format < 3 {
        fill(household, &blank, &["places"]);
        if let Some(life) = household.get_mut("life") {
            fill(life, &blank["life"], &["last_dates"]);
        }
    }
    if format < 4
        && let Some(life) = household.get_mut("life")
    {
        // Each counted day has had its gift, or has one due.
        let counted = life.get("last_dates").filter(|dates| dates.is_array()).cloned();
        fill(life, &json!({"brought_on": counted.unwrap_or(json!([]))}), &["brought_on"]);
        fill(life, &blank["life"], &["finds", "sets_shown", "built", "visitors", "games"]);
    }
    // Early saves of format 3 lack the first of these, and all of them the second.
    for dragon in household.get_mut("dragons").and_then(Value::as_array_mut).into_iter().flatten() {
        fill(dragon, &blank["dragons"][0], &["has_shown_favourite", "wears_treasure"]);
    }
}

fn fill(object: &mut Value, from: &Value, keys: &[&str]) {
    if let Some(object) = object.as_object_mut() {
        for &key in keys {
            object.entry(key).or_insert_with(|| from[key].clone());
        }
    }
}
