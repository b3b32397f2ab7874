//! `hearthling model`, on the game's dragon and on files that an artist has got wrong.

use crate::support::*;

#[test]
fn the_dragon_is_within_its_budget() {
    let output = hearthling().arg("model").output().unwrap();
    let summary: Value = serde_json::from_slice(&output.stdout).unwrap();
    let number = |key: &str| summary[key].as_f64().unwrap() as f32;
    assert_within("triangles", number("triangles"), 5000.0..=15_000.0);
    assert_within("draws", number("draws"), 1.0..=3.0);
    assert_within("joints", number("joints"), 25.0..=64.0);
    assert_within("height", number("height_m"), 0.32..=0.38);
    assert!(summary["clips"].as_array().unwrap().len() >= 14);
    assert!(summary["coats"].as_array().unwrap().len() >= 4);
}

#[test]
fn a_faulty_model_is_refused_with_its_fault() {
    let dragon = std::fs::read("assets/dragon.glb").unwrap();
    let renamed = |from: &str, to: &str| {
        let at = dragon.windows(from.len()).position(|bytes| bytes == from.as_bytes()).unwrap();
        [&dragon[..at], to.as_bytes(), &dragon[at + to.len()..]].concat()
    };
    let cases = [
        (renamed("\"jaw\"", "\"Jaw\""), "no joint `jaw`"),
        (renamed("\"roar\"", "\"raor\""), "no clip `roar`"),
        (renamed("image/png", "image/jpg"), "must be PNG"),
        (dragon[..dragon.len() / 2].to_vec(), "not valid glTF"),
        (std::fs::read("assets/ball.glb").unwrap(), "no skin"),
        (b"hello".to_vec(), "not valid glTF"),
    ];
    for (bytes, message) in cases {
        let scratch = Scratch::new();
        let output =
            hearthling().arg("model").arg(scratch.write("my dragon.glb", bytes)).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{message}: {}", stderr(&output));
        assert!(
            stderr(&output).contains("my dragon.glb") && stderr(&output).contains(message),
            "{}",
            stderr(&output)
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_portraits_show_each_coat_in_its_own_colour_over_a_shadow() {
    let scratch = Scratch::new();
    let output = hearthling()
        .args(["model", "--portraits"])
        .arg(scratch.path("sheet.png"))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", stderr(&output));
    let sheet = tiny_skia::Pixmap::load_png(scratch.path("sheet.png")).unwrap();
    let tile = |index: u32| {
        let pixels = (0..640 * 560).map(|at| {
            sheet.pixel(index % 3 * 640 + at % 640, index / 3 * 600 + 40 + at / 640).unwrap()
        });
        pixels
            .map(|pixel| Vec3::from([pixel.red(), pixel.green(), pixel.blue()].map(f32::from)))
            .collect::<Vec<_>>()
    };
    let is_vivid = |colour: &&Vec3| colour.max_element() - colour.min_element() > 70.0;
    let coats: Vec<Vec3> = (6..11)
        .map(|index| tile(index).iter().filter(is_vivid).sum::<Vec3>().normalize())
        .collect();
    for (index, coat) in coats.iter().enumerate() {
        assert!(coats[..index].iter().all(|other| other.angle_between(*coat) > 0.15), "{coats:?}");
    }
    let is_shade = |colour: &&Vec3| {
        colour.max_element() - colour.min_element() < 25.0 && (110.0..200.0).contains(&colour.x)
    };
    assert!(tile(1).iter().filter(is_shade).count() > 3000);
}
