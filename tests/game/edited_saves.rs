//! A save that a person has edited loses at most the field that is wrong.

use std::fs;

use crate::{
    saves::{FIRST_FORMAT, lasting, open},
    support::*,
};

fn first_format() -> Value {
    serde_json::from_str(FIRST_FORMAT).unwrap()
}

fn with_save(text: impl ToString) -> Home {
    let home = Home::new();
    home.keep(text);
    home
}

fn set(mut save: Value, pointer: &str, value: Option<Value>) -> Value {
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    let fields = save.pointer_mut(parent).unwrap().as_object_mut().unwrap();
    match value {
        Some(value) => fields.insert(key.into(), value),
        None => fields.remove(key),
    };
    save
}

#[test]
fn one_wrong_field_costs_that_field_and_one_warning() {
    for (pointer, wrong) in [
        ("/settings/floor_height_cm", Some(json!(2.5))),
        ("/dragons/0/tricks", None),
        ("/dragons/0/tricks/sit", Some(json!("well"))),
        ("/dragons/1/colour", Some(json!("tartan"))),
        ("/dragons/2/name", Some(json!(7))),
        ("/dragons/0/personality/clever", Some(json!([1]))),
        ("/settings", Some(Value::Null)),
        ("/seed", Some(json!(-1))),
        ("/version", None),
    ] {
        let home = with_save(set(first_format(), pointer, wrong));
        let (told, field) = (open(&home), pointer[1..].replace('/', "."));
        assert!(told.lines().count() == 1 && told.contains(&format!("`{field}`")), "{told}");
        let [now, before] =
            [home.saved(), first_format()].map(|save| set(lasting(save), pointer, None));
        assert_eq!(now, before, "{pointer}");
        assert_eq!(open(&home), "");
    }
}

/// Every file in the save's folder that has been copied aside.
fn copies(home: &Home) -> Vec<String> {
    let files = ["save.damaged-1.json", "save.backup-1.json"].map(|name| home.file(name));
    files.iter().filter_map(|file| fs::read_to_string(file).ok()).collect()
}

#[test]
fn no_odd_field_changes_another_and_the_save_and_its_backup_are_first_copied_aside() {
    let unchanged = |save: Value, pointer: &str| {
        let life = set(save["life"].clone(), "/played_s", None);
        let mut save = set(lasting(save), "/life", Some(life));
        // The field may be within one that has been left out already.
        save.pointer_mut(pointer).map(Value::take);
        save
    };
    for text in [include_str!("../saves/2.json"), include_str!("../saves/3.json")] {
        let control = with_save(text);
        assert!(open(&control).is_empty() && copies(&control).is_empty());
        for (pointer, wrong) in [
            ("/egg", Some(json!(0))),
            ("/life", Some(json!(5))),
            ("/life", None),
            ("/life/gifts", None),
            ("/life/gifts", Some(json!("all"))),
            ("/life/days", Some(json!(-1))),
            ("/dragons/0/age", Some(json!(0))),
            ("/dragons/0/age", Some(json!("old"))),
            ("/dragons/0/stage", Some(json!("ancient"))),
            ("/dragons/1/wears", Some(json!("cape"))),
            ("/dragons/0/bond", Some(json!(80))),
            ("/dragons/0/personality/sleeps_on", Some(json!("hammock"))),
            ("/settings/brightness", Some(json!(100))),
            ("/places", Some(json!([{"of": "nest"}]))),
            ("/nest/x", Some(json!(1e39))),
        ] {
            let edited = set(serde_json::from_str(text).unwrap(), pointer, wrong).to_string();
            let home = with_save(&edited);
            fs::write(home.file("save.backup.json"), text).unwrap();
            assert!(open(&home).contains("save.damaged-1.json"), "{pointer}");
            assert_eq!(copies(&home), [&edited, text], "{pointer}");
            assert_eq!(
                unchanged(home.saved(), pointer),
                unchanged(control.saved(), pointer),
                "{pointer}"
            );
            assert_eq!(open(&home), "", "{pointer}");
        }
    }
}

#[test]
fn a_hatchling_with_an_odd_stage_or_age_is_still_a_hatchling() {
    let home = Home::new();
    home.play(&Room::built_in(), &[], &["--egg"]);
    for pointer in ["/dragons/0/stage", "/dragons/0/age"] {
        home.keep(set(home.saved(), pointer, Some(json!([]))));
        open(&home);
        let save = home.saved();
        assert!(save["dragons"][0]["age"] == 1 && save["dragons"][0]["stage"] == "hatchling");
        assert!(save["egg"].is_number());
    }
}

#[test]
fn every_setting_may_be_null() {
    let nulls = json!({"volume_percent": null, "floor_height_cm": null, "floor_radius_m": null});
    let home = with_save(set(first_format(), "/settings", Some(nulls)));
    assert_eq!(open(&home), "");
    assert_eq!(home.saved()["dragons"][0]["name"], first_format()["dragons"][0]["name"]);
}

#[test]
fn an_unknown_lesson_costs_no_other() {
    let home = with_save(set(first_format(), "/lessons_done", Some(json!(["juggle", "throw"]))));
    assert!(open(&home).contains("juggle"));
    assert_eq!(home.saved()["lessons_done"], json!(["throw"]));
}

#[test]
fn unknown_keys_at_any_depth_and_a_fifth_dragon_outlast_saving() {
    let pointers = [
        "/note",
        "/settings/note",
        "/dragons/1/hat",
        "/dragons/0/personality/a b",
        "/dragons/0/tricks/moonwalk",
    ];
    let mut save = pointers
        .into_iter()
        .fold(first_format(), |save, pointer| set(save, pointer, Some(json!({"x": [1, "é"]}))));
    let friend = save["dragons"][2].clone();
    save["dragons"].as_array_mut().unwrap().extend([friend.clone(), friend]);
    let home = with_save(&save);
    for _ in 0..2 {
        open(&home);
        assert_eq!(lasting(home.saved()), lasting(save.clone()));
        assert!(copies(&home).is_empty(), "nothing was lost");
    }
}

#[test]
fn a_large_newer_save_is_left_alone() {
    for bytes in [2 << 20, 9 << 20] {
        let newer = json!({"version": 99, "photo": "x".repeat(bytes)}).to_string();
        let home = with_save(&newer);
        assert!(open(&home).contains("left as it is"));
        assert!(fs::read_to_string(home.file("save.json")).unwrap() == newer);
    }
}

#[test]
fn whatever_is_written_can_be_read() {
    let room = (1 << 20) - first_format().to_string().len() - 20;
    for (pointer, filler) in
        [("/dragons/0/name", json!("x".repeat(room))), ("/notes", json!(vec![[[0]]; room / 6]))]
    {
        let home = with_save(set(first_format(), pointer, Some(filler.clone())));
        for _ in 0..2 {
            assert!(!open(&home).contains("damaged"));
            assert!(home.saved().pointer(pointer) == Some(&filler));
        }
    }
}

#[test]
fn a_grown_dragon_stays_grown_in_a_save_that_has_lost_its_version_and_the_age() {
    let mut save: Value = serde_json::from_str(include_str!("../saves/3.json")).unwrap();
    save = set(save, "/dragons/0/stage", Some(json!("grown")));
    let home = with_save(set(set(save, "/dragons/0/age", None), "/version", None));
    open(&home);
    assert_eq!(home.saved()["dragons"][0]["age"], 14);
}
