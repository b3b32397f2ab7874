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
    let home = Home::lived_in();
    fs::write(home.file("save.json"), text.to_string()).unwrap();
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
    }
}

#[test]
fn a_large_newer_save_is_left_alone() {
    for bytes in [2 << 20, 9 << 20] {
        let newer = json!({"version": 3, "photo": "x".repeat(bytes)}).to_string();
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
