//! Finds what a save holds that would be gone once the game had written it again.

use serde_json::Value;

/// Numbers are kept with about seven digits.
const PRECISION: f64 = 1e-6;

/// The JSON pointers of the parts of `saved` that `rewritten` lacks.
pub fn between(saved: &Value, rewritten: &Value) -> Vec<String> {
    let mut lost = Vec::new();
    compare("", saved, rewritten, &mut lost);
    lost
}

fn compare(pointer: &str, saved: &Value, rewritten: &Value, lost: &mut Vec<String>) {
    let is_kept = match (saved, rewritten) {
        _ if saved == rewritten => true,
        (Value::Object(fields), Value::Object(kept)) => {
            for (key, field) in fields {
                let kept = kept.get(key).or_else(|| kept.get(&tidy(key)));
                compare(&format!("{pointer}/{key}"), field, kept.unwrap_or(&Value::Null), lost);
            }
            true
        }
        (Value::Array(entries), Value::Array(kept))
            if entries.len() == kept.len() && entries.iter().any(Value::is_object) =>
        {
            for (index, (entry, kept)) in entries.iter().zip(kept).enumerate() {
                compare(&format!("{pointer}/{index}"), entry, kept, lost);
            }
            true
        }
        // A list of names is written in the game's own order, with each name once.
        (Value::Array(entries), Value::Array(kept)) => {
            entries.iter().all(|entry| kept.iter().any(|kept| between(entry, kept).is_empty()))
        }
        (Value::String(saved), Value::String(kept)) => tidy(saved) == tidy(kept),
        (Value::Null, _) => true,
        _ => saved
            .as_f64()
            .zip(rewritten.as_f64())
            .is_some_and(|(saved, kept)| (saved - kept).abs() <= PRECISION * saved.abs().max(1.0)),
    };
    if !is_kept {
        lost.push(pointer.into());
    }
}

fn tidy(name: &str) -> String {
    name.trim().to_lowercase()
}
