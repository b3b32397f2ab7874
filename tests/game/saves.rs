//! The save: nothing that befalls the game or its files loses a dragon.

use std::{fs, process::Stdio, time::Duration};

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use crate::support::*;

pub const FIRST_FORMAT: &str = include_str!("../saves/1.json");

/// Plays one frame, which must succeed, and returns what the player was told.
pub fn open(home: &Home) -> String {
    let output = home.replay(&[]).output().unwrap();
    assert!(output.status.success(), "{}", stderr(&output));
    stderr(&output)
}

/// All but the needs, which move on at every frame. A field that the save is too old to have gets
/// the value that it must open with.
pub fn lasting(mut save: Value) -> Value {
    let fill = |object: &mut Value, key: &str, value: Value| {
        object.as_object_mut().unwrap().entry(key).or_insert(value);
    };
    fill(&mut save, "egg", Value::Null);
    fill(&mut save, "awaits_name", json!(false));
    for (key, value) in [
        ("camera_follows", json!(false)),
        ("depth_is_off", json!(false)),
        ("is_recording", json!(false)),
        ("is_listening", json!(false)),
        ("brightness", json!(0)),
        ("warmth", json!(0)),
    ] {
        fill(&mut save["settings"], key, value);
    }
    // The first format has none of these.
    save.as_object_mut()
        .unwrap()
        .retain(|key, _| !["version", "life", "nest", "places"].contains(&key.as_str()));
    for dragon in save["dragons"].as_array_mut().unwrap() {
        fill(dragon, "markings", json!("plain"));
        fill(dragon, "age", json!(3));
        fill(dragon, "stage", json!("youngster"));
        fill(dragon, "wears", Value::Null);
        fill(dragon, "wears_treasure", Value::Null);
        fill(dragon, "has_shown_favourite", json!(false));
        fill(
            dragon,
            "features",
            json!({"horns": 0.0, "wings": 0.0, "tail": 0.0, "ears": 0.0, "belly": 0.0, "stripes": 0.0, "blaze": 0.0}),
        );
        dragon
            .as_object_mut()
            .unwrap()
            .retain(|key, _| !["hunger", "energy", "bond"].contains(&key.as_str()));
    }
    save
}

#[track_caller]
fn assert_whole(home: &Home) {
    let kept: Value = serde_json::from_str(FIRST_FORMAT).unwrap();
    for key in ["hunger", "energy", "bond"] {
        assert!(
            (home.dragons(key) - kept["dragons"][0][key].as_f64().unwrap() as f32).abs() < 0.01,
            "{key}"
        );
    }
    assert_eq!(lasting(home.saved()), lasting(kept));
}

#[test]
fn a_save_in_the_first_format_opens_whole() {
    let home = Home::lived_in();
    assert_eq!(open(&home), "");
    assert_whole(&home);
    assert_eq!(home.play(&Room::built_in(), &[], &[])[0].pets.len(), 2);
}

#[test]
fn a_save_that_was_edited_on_windows_opens_whole() {
    let edited = FIRST_FORMAT
        .replace('\n', "\r\n")
        .replace("\"plum\"", "\"Plum\"")
        .replace("COUCH", "couch")
        .replace("\"seed\": 5", "\"seed\": 5.0")
        .replace("\"sit\"", "\"Sit\"")
        .replacen('{', r#"{"note": "mine","#, 1);
    let utf16: Vec<u8> =
        format!("\u{feff}{edited}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let home = Home::lived_in();
    fs::write(home.file("save.json"), utf16).unwrap();
    assert!(open(&home).contains("unknown field `note`"));
    let mut saved = home.saved();
    assert_eq!(saved.as_object_mut().unwrap().remove("note").unwrap(), "mine");
    fs::write(home.file("save.json"), saved.to_string()).unwrap();
    assert_whole(&home);
}

#[test]
fn killed_while_it_saves_it_loads_a_whole_save() {
    kill_while_saving(10);
}

fn killed_200_times_while_it_saves_it_loads_a_whole_save_every_time() {
    let cut_short = kill_while_saving(200);
    assert!(cut_short > 20, "only {cut_short} kills fell within a write");
}

/// Checks the save after each kill, and returns how many of them fell within a write.
fn kill_while_saving(kills: usize) -> usize {
    let (home, mut rng) = (Home::lived_in(), ChaCha8Rng::seed_from_u64(0));
    home.scratch.write("tuning.toml", "[save]\nevery_s = 0.001");
    let (mut cut_short, name) = (0, home.saved()["dragons"][0]["name"].clone());
    for _ in 0..kills {
        let before = fs::read(home.file("save.json")).unwrap();
        let mut game = home.replay(&[wait(86_400.0)]).stderr(Stdio::piped()).spawn().unwrap();
        while fs::read(home.file("save.json")).unwrap() == before
            && game.try_wait().unwrap().is_none()
        {
            std::thread::sleep(Duration::from_millis(1));
        }
        std::thread::sleep(Duration::from_micros(rng.random_range(0..5000)));
        game.kill().unwrap();
        assert_eq!(
            stderr(&game.wait_with_output().unwrap()),
            "",
            "the last kill left a damaged save"
        );
        assert!(
            home.saved()["dragons"][0]["name"] == name
                && home.saved()["dragons"].as_array().unwrap().len() == 3
        );
        cut_short += usize::from(
            ["save.json.part", "save.backup.json.part"]
                .iter()
                .any(|draft| home.file(draft).exists()),
        );
    }
    assert_eq!(open(&home), "");
    cut_short
}

#[test]
fn a_damaged_save_is_set_aside_and_the_last_good_one_is_used() {
    let home = Home::lived_in();
    open(&home);
    let no_dragons = r#"{"version": 1, "dragons": []}"#;
    for (number, damaged) in (1..).zip([&FIRST_FORMAT[..200], "", "\0\0\0\0", "[]", no_dragons]) {
        fs::write(home.file("save.json"), damaged).unwrap();
        let (told, aside) = (open(&home), format!("save.damaged-{number}.json"));
        assert!(told.contains(&aside) && told.contains("last good one"), "{told}");
        assert_eq!(fs::read_to_string(home.file(&aside)).unwrap(), damaged);
        assert_whole(&home);
    }
}

#[test]
fn with_no_good_save_a_new_game_starts_and_the_old_one_is_kept() {
    let home = Home::lived_in();
    fs::write(home.file("save.json"), &FIRST_FORMAT[..300]).unwrap();
    assert!(open(&home).contains("a new game starts"));
    assert!(
        home.saved()["dragons"][0]["name"] == "Deno" && home.file("save.damaged-1.json").exists()
    );
}

#[test]
fn a_save_from_a_newer_version_is_never_overwritten() {
    for file in ["save.json", "save.backup.json"] {
        let (home, newer) = (Home::lived_in(), r#"{"version": 99, "flock": []}"#);
        fs::write(home.file(file), newer).unwrap();
        assert!(stderr(&home.replay(&[wait(30.0)]).output().unwrap()).contains("newer Hearthling"));
        assert_eq!(fs::read_to_string(home.file(file)).unwrap(), newer);
    }
}

#[test]
fn the_time_between_games_changes_nothing() {
    let home = Home::lived_in();
    for years in [0, 200] {
        let then = std::time::UNIX_EPOCH + Duration::from_secs(years * 365 * 86_400);
        fs::File::options()
            .append(true)
            .open(home.file("save.json"))
            .unwrap()
            .set_modified(then)
            .unwrap();
        assert_eq!(open(&home), "");
        assert_whole(&home);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_leaves_the_save_as_it_was_and_the_player_is_told() {
    let home = Home::lived_in();
    // With a limit on the size of files, each write fails part of the way.
    let game = home.replay(&[wait(30.0)]);
    let output = std::process::Command::new("sh")
        .args(["-c", r#"trap '' XFSZ; ulimit -f 1; exec "$@""#, "sh"])
        .arg(game.get_program())
        .args(game.get_args())
        .output()
        .unwrap();
    assert!(
        stderr(&output).contains("Saving failed") && output.status.code() == Some(2),
        "{}",
        stderr(&output)
    );
    assert_eq!(fs::read_to_string(home.file("save.json")).unwrap(), FIRST_FORMAT);
    assert!(!home.file("save.json.part").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn a_second_copy_plays_the_same_dragons_and_saves_beside_the_first() {
    let home = Home::lived_in();
    let _first = Running(home.replay(&[wait(86_400.0)]).spawn().unwrap());
    eventually("the first save", || home.file("save.backup.json").exists().then_some(()));
    let output = home.replay(&[menu(&["name", "x", "done"])]).output().unwrap();
    assert!(
        output.status.success() && stderr(&output).contains("save.copy-1.json"),
        "{}",
        stderr(&output)
    );
    let copy: Value =
        serde_json::from_slice(&fs::read(home.file("save.copy-1.json")).unwrap()).unwrap();
    assert!(
        copy["dragons"][0]["name"] == "X"
            && copy["dragons"][1]["name"] == home.saved()["dragons"][1]["name"]
    );
    assert_ne!(home.saved()["dragons"][0]["name"], "X");
}

#[test]
fn a_replay_saves_nothing_unless_it_is_asked_to() {
    let scratch = Scratch::new();
    assert!(
        hearthling()
            .arg("replay")
            .arg(scratch.script(&[wait(1.0)]))
            .env("XDG_DATA_HOME", scratch.path("data"))
            .status()
            .unwrap()
            .success()
    );
    assert!(!scratch.path("data").exists());
}

long_sweeps!(killed_200_times_while_it_saves_it_loads_a_whole_save_every_time);
