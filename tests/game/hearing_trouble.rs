//! A missing or damaged speech model, a failed download and bad sound files cost only hearing.

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    process::Command,
};

use crate::support::{speech::Sound, *};

/// Speaks twice and plays fetch, and returns the one line that says why nothing was heard.
fn complaint(set_up: impl FnOnce(&mut Command, &Scratch)) -> String {
    let home = Home::new();
    let said = say(&Sound::silence(0.2).write(&home.scratch));
    let mut replay = home.replay(&[
        said.clone(),
        said,
        grab("ball"),
        throw(vec3(0.0, 1.0, -1.5)),
        until("delivered"),
    ]);
    replay.env_remove("HEARTHLING_VOICE_MODEL").env("XDG_CACHE_HOME", home.scratch.path("cache"));
    set_up(&mut replay, &home.scratch);
    let output = replay.output().unwrap();
    let said = stderr(&output);
    let lines: Vec<&str> =
        said.lines().filter(|line| !line.contains("fetching the speech model")).collect();
    assert!(output.status.success() && lines.len() == 1, "{said}");
    assert!(!home.scratch.path("cache/hearthling").exists(), "something of it was kept");
    lines[0].into()
}

/// A hub that gives this answer once. Returns its address.
fn hub(answer: &'static str) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let (mut client, _) = listener.accept().unwrap();
        BufReader::new(&client).lines().find(|line| line.as_ref().unwrap().is_empty());
        client.write_all(answer.as_bytes()).unwrap();
    });
    address
}

#[test]
fn a_download_that_fails_is_cut_off_or_is_another_file_is_reported_and_not_kept() {
    for answer in [
        "",
        "HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n",
        "HTTP/1.1 200 OK\r\nContent-Length: 151061672\r\n\r\nthe start",
        "HTTP/1.1 200 OK\r\nContent-Length: 7\r\n\r\nsign in",
    ] {
        let line = complaint(|replay, _| _ = replay.env("HF_ENDPOINT", hub(answer)));
        assert!(line.contains("could not be fetched from http://127.0.0.1"), "{line}");
    }
}

#[test]
fn a_named_folder_without_a_sound_model_is_reported() {
    for (file, cause) in [
        ("notes.txt", "cannot read"),
        ("model.safetensors", "damaged"),
        ("whisper-tiny.cut", "damaged"),
    ] {
        let line = complaint(|replay, scratch| {
            scratch.write(file, "not a model");
            replay.env("HEARTHLING_VOICE_MODEL", scratch.path(""));
        });
        assert!(line.contains("cannot be used") && line.contains(cause), "{line}");
    }
}

#[test]
fn a_bad_sound_or_word_in_a_script_is_refused_by_name() {
    let home = Home::new();
    let (text, sound) =
        (home.scratch.write("Notes.wav", "not a sound"), Sound::silence(0.1).write(&home.scratch));
    for (step, cause) in [
        (say(&text), "Notes.wav: not a WAV file"),
        (say(&home.scratch.path("Missing.wav")), "Missing.wav: cannot read it"),
        (say(&Sound { rate: 1, ..Sound::silence(0.1) }.write(&home.scratch)), "1 Hz"),
        (teach("dance", &[sound]), "unknown word `dance`"),
        (teach("sit", &[]), "`files`"),
    ] {
        let output = home.replay(&[step]).output().unwrap();
        assert!(
            output.status.code() == Some(2) && stderr(&output).contains(cause),
            "{}",
            stderr(&output)
        );
    }
}
