//! Reads JSON as people and their tools write it, within limits that bound memory use.

use std::{borrow::Cow, sync::LazyLock};

use regex::{Captures, Regex};
use serde::{Deserialize, Deserializer, de::DeserializeOwned};
use serde_json::{Value, error::Category};

use super::Warnings;

/// The most values in a file, keys included. A million triangles are five million values.
const MOST_VALUES: usize = 8_000_000;
/// The most objects in a file. An object takes far more memory than a number does.
const MOST_OBJECTS: usize = 250_000;
/// The most arrays in a file. Even an array of one value takes the memory of five.
const MOST_ARRAYS: usize = 2_000_000;

pub fn parse_json(text: &str) -> Result<Value, String> {
    if text.trim().is_empty() {
        return Err("the file is empty".into());
    }
    check_limits(text)?;
    let json =
        serde_json::from_str(text).or_else(|_| serde_json::from_str(&quote_non_finite(text)));
    json.map_err(|error| match error.classify() {
        Category::Eof => format!("the file is cut off: {error}"),
        _ => format!("not valid JSON: {error}"),
    })
}

/// Counts punctuation, which bounds what the text can hold before any of it is built.
fn check_limits(text: &str) -> Result<(), String> {
    let count = |mark: u8| text.bytes().filter(|&byte| byte == mark).count();
    let [arrays, objects, commas, colons] = b"[{,:".map(count);
    if arrays > MOST_ARRAYS {
        Err(format!("it has more than {MOST_ARRAYS} arrays"))
    } else if arrays + objects + commas + colons > MOST_VALUES || objects > MOST_OBJECTS {
        Err(format!("it has more than {MOST_VALUES} values or {MOST_OBJECTS} objects"))
    } else {
        Ok(())
    }
}

/// Some tools write `NaN`, `Infinity` or `1e999`, which serde refuses. As a string, such a number
/// spoils only its own part of the file.
fn quote_non_finite(text: &str) -> Cow<'_, str> {
    // Strings are matched too, so that what is inside them is passed over.
    static STRING_OR_NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#""(?:[^"\\]|\\.)*"?|(?i-u)[-+]?(?:nan|inf(?:inity)?|[0-9.]+e\+?[0-9]{3,})"#)
            .expect("the pattern is valid")
    });
    STRING_OR_NUMBER.replace_all(text, |found: &Captures| match found[0].parse::<f64>() {
        Ok(number) if !number.is_finite() => format!("\"{}\"", &found[0]),
        _ => found[0].to_owned(),
    })
}

/// Converts JSON to `T`. An error gives the path of the bad value.
pub fn from_json<T: DeserializeOwned>(json: &Value) -> Result<T, String> {
    serde_path_to_error::deserialize(json).map_err(|error| error.to_string())
}

/// Like [`from_json`], with a warning for each key that `T` does not have.
pub fn from_json_with_warnings<T: DeserializeOwned>(
    mut json: Value,
    warnings: &mut Warnings,
) -> Result<T, String> {
    let mut unknown = Vec::new();
    whole_floats_to_integers(&mut json);
    let mut note = |key: serde_ignored::Path| unknown.push(key.to_string());
    let value = serde_path_to_error::deserialize(serde_ignored::Deserializer::new(json, &mut note));
    warnings.extend(unknown.iter().map(|key| format!("ignoring the unknown field `{key}`")));
    // A field that is missing has often just been misspelt.
    value.map_err(|error| match unknown.last() {
        Some(key) => format!("{error}, after the unknown field `{key}`"),
        None => error.to_string(),
    })
}

/// Some tools write every number with a point, as in `1.0`.
pub fn whole_floats_to_integers(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(whole_floats_to_integers),
        Value::Object(fields) => fields.values_mut().for_each(whole_floats_to_integers),
        Value::Number(number) if number.is_f64() => {
            if let Some(whole) =
                number.as_f64().filter(|number| number.fract() == 0.0 && number.abs() < 1e15)
            {
                *number = (whole as i64).into();
            }
        }
        _ => {}
    }
}

/// How many values `json` is made of, itself included.
pub fn count_values(json: &Value) -> usize {
    1 + match json {
        Value::Array(items) => items.iter().map(count_values).sum(),
        Value::Object(fields) => fields.values().map(count_values).sum(),
        _ => 0,
    }
}

/// Reads a lower-case name that may have been typed in any case.
pub fn in_any_case<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    deserializer: D,
) -> Result<T, D::Error> {
    let mut name = Value::deserialize(deserializer)?;
    to_lower_case(&mut name);
    T::deserialize(name).map_err(serde::de::Error::custom)
}

/// Trims and lower-cases a name, the names in a list, or the keys of an object.
pub fn to_lower_case(json: &mut Value) {
    let tidy =
        |name: &str| if name.trim().is_empty() { name.into() } else { name.trim().to_lowercase() };
    match json {
        Value::String(name) => *name = tidy(name),
        Value::Array(names) => names.iter_mut().for_each(to_lower_case),
        Value::Object(fields) => {
            let entries = std::mem::take(fields).into_iter();
            *fields = entries.map(|(key, value)| (tidy(&key), value)).collect();
        }
        _ => {}
    }
}
