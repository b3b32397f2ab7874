//! Names in other scripts, as they are drawn. `scripts/test` installs the fonts.

use crate::support::*;

/// The open menu of a dragon with this name, and the log. Fonts are looked for under `data`.
fn menu_picture(name: &str, data: &str) -> (Vec<u8>, String) {
    let home = Home::lived_in();
    let mut save = home.saved();
    save["dragons"][0]["name"] = json!(name);
    std::fs::write(home.file("save.json"), save.to_string()).unwrap();
    let output = home
        .replay(&[menu(&[]), wait(1.0)])
        .args(["--frames-every", "144", "--frames"])
        .arg(home.scratch.path(""))
        .envs([("XDG_DATA_DIRS", data), ("XDG_DATA_HOME", data)])
        .env("HOME", home.scratch.path(""))
        // Vulkan looks for its drivers under the same folders as fonts.
        .env("XDG_CONFIG_DIRS", "/etc/xdg:/usr/local/share:/usr/share")
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", stderr(&output));
    (std::fs::read(home.scratch.path("000144.png")).unwrap(), stderr(&output))
}

#[test]
fn a_name_is_drawn_in_its_own_script_or_else_in_brackets_with_a_warning() {
    let (stand_in, _) = menu_picture("[nwr]", "/usr/share");
    let (own, log) = menu_picture("نور", "/usr/share");
    assert!(own != stand_in && !log.contains("no font"), "{log}");

    // A broken font is all that this system has.
    let data = Scratch::new();
    std::fs::create_dir(data.path("fonts")).unwrap();
    std::fs::write(data.path("fonts/broken.ttf"), b"\0\x01\0\0\xff\xff not a font").unwrap();
    let (without, log) = menu_picture("نور", data.path("").to_str().unwrap());
    assert!(without == stand_in && log.contains("no font can draw U+0646 (Arabic)"), "{log}");
}
