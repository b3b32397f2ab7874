//! Checks the names of events and states, so that "it never happened" cannot pass by a wrong name.

use std::{collections::BTreeSet, fmt, process::Command, sync::RwLock};

use serde::Deserialize;

use super::{Scratch, Value, json};

/// A state's name in a trace. Comparing it with a name that the program does not know fails the test.
#[derive(Clone, Deserialize)]
pub struct StateName(String);

impl StateName {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    #[track_caller]
    pub fn is_any_of(&self, names: &[&str]) -> bool {
        names.iter().for_each(|name| check_state(name));
        names.contains(&self.as_str())
    }
}

impl PartialEq<&str> for StateName {
    #[track_caller]
    fn eq(&self, name: &&str) -> bool {
        self.is_any_of(&[name])
    }
}

impl fmt::Debug for StateName {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

#[track_caller]
pub fn check_event(name: &str) {
    static KNOWN: RwLock<BTreeSet<String>> = RwLock::new(BTreeSet::new());
    if !KNOWN.read().unwrap().contains(name) {
        // A script may spell a name in any case, but a trace does not.
        let is_known = name == name.to_lowercase() && can_wait_for("events", json!([name]));
        assert!(is_known, "the game has no event `{name}`");
        KNOWN.write().unwrap().insert(name.into());
    }
}

#[track_caller]
pub fn check_state(name: &str) {
    static KNOWN: RwLock<BTreeSet<String>> = RwLock::new(BTreeSet::new());
    if !KNOWN.read().unwrap().contains(name) {
        let is_camel_case = name.starts_with(char::is_uppercase) && !name.contains('_');
        let is_known = is_camel_case && can_wait_for("state", json!(name));
        assert!(is_known, "the game has no state `{name}`");
        KNOWN.write().unwrap().insert(name.into());
    }
}

/// Whether the program accepts a `wait_for` step with this field. The script's next step is
/// invalid, so nothing is played, and the refusal names the first step at fault.
fn can_wait_for(field: &str, value: Value) -> bool {
    // The Android scenarios have no desktop program to ask. They only wait for events, so a wrong
    // name fails there anyway.
    option_env!("CARGO_BIN_EXE_hearthling").is_none_or(|program| {
        let scratch = Scratch::new();
        let step = json!({"do": "wait_for", field: value, "timeout": 1});
        let script = scratch.script(&[step, json!({"do": "no_such_step"})]);
        let output = Command::new(program).arg("replay").arg(script).output().unwrap();
        String::from_utf8_lossy(&output.stderr).contains("step 1: ")
    })
}
