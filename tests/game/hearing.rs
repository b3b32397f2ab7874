//! Teaching and hearing, with real speech and the model.

use std::f32::consts::TAU;

use crate::{
    recording::{play_of, replay},
    support::{speech::*, *},
};

const SPEAKER: &str = "ar03";

fn play(home: &Home, steps: &[Value]) -> Trace {
    need_model();
    home.play(&Room::built_in(), steps, &[])
}

/// For steps that are expected to warn. Returns the trace and the warnings.
fn play_warned(home: &Home, steps: &[Value]) -> (Trace, String) {
    need_model();
    let trace = home.scratch.path("trace.jsonl");
    let output = home.replay(steps).arg("--trace").arg(&trace).output().unwrap();
    assert!(output.status.success(), "{}", stderr(&output));
    (Trace::read(&trace), stderr(&output))
}

fn said(word: usize) -> Value {
    say(&take(SPEAKER, word, 3))
}

fn a_word_is_taught_in_seconds_kept_and_answered_within_half_a_second() {
    let home = Home::new();
    let trace = play(&home, &[teach("name", &takes(SPEAKER, 0)), teach("sit", &takes(SPEAKER, 1))]);
    assert_eq!(words(&trace, "learned"), ["name", "sit"]);
    assert!(trace.at("learned").t < 10.0 && trace.at("take").pet().activity == "learning_a_word");

    let trace = play(&home, &[said(0), said(1), until("trick"), said(2)]);
    assert_eq!(words(&trace, "heard"), ["name", "sit"]);
    for (step, heard) in trace.all("heard").into_iter().enumerate() {
        let (_, word_ends) = *Sound::read(&take(SPEAKER, step, 3)).active_parts().last().unwrap();
        assert_within("the delay", heard.t - trace.during(step)[0].t - word_ends, 0.0..=0.5);
        assert_eq!(heard.pet().thought, heard.event("heard").unwrap().word);
    }
}

fn after_a_trick_three_takes_teach_its_word_and_a_remark_does_not() {
    let (home, on) = (Home::new(), said(9));
    let teaching = takes(SPEAKER, 1).into_iter().map(|take| say(&take));
    let steps =
        [on, sign("spin"), until("trick"), said(8), wait(11.0), sign("spin"), until("trick")];
    let trace = play(
        &home,
        &steps
            .into_iter()
            .chain(teaching)
            .chain([wait(3.0), said(1), until("heard")])
            .collect::<Vec<_>>(),
    );
    assert!(trace.iter().all(|frame| frame.step > 6 || frame.pet().activity != "learning_a_word"));
    assert_eq!((words(&trace, "learned"), words(&trace, "heard")), (vec!["spin"], vec!["spin"]));
}

fn a_hatchling_that_is_named_while_the_game_listens_asks_to_hear_it() {
    need_model();
    let takes = takes(SPEAKER, 0).into_iter().map(|take| say(&take));
    let steps =
        [said(9), touch_egg("stroke", 4.0), until("hatched"), type_text("Pip\n"), wait(1.0)];
    let trace = Home::new().play(
        &Room::built_in(),
        &steps.into_iter().chain(takes).collect::<Vec<_>>(),
        &["--egg"],
    );
    assert_eq!(words(&trace, "learned"), ["name"]);
}

fn a_silent_clipped_or_unlike_take_is_asked_for_again() {
    let home = Home::new();
    let mut shout = Sound::read(&take(SPEAKER, 0, 4));
    shout.samples.iter_mut().for_each(|sample| *sample *= 100.0);
    let bad =
        [Sound::silence(1.0).write(&home.scratch), shout.write(&home.scratch), take(SPEAKER, 7, 0)];
    let good = takes(SPEAKER, 0);
    let trace =
        play(&home, &[teach("come", &[&good[..1], &bad, &good[1..]].concat()), said(0), said(7)]);
    assert_eq!((trace.count("take"), trace.count("retake"), trace.count("learned")), (2, 2, 1));
    assert_eq!((words(trace.during(1), "heard"), trace.count("heard")), (vec!["come"], 1));
}

fn a_lesson_that_is_met_with_silence_ends() {
    let begin = json!({"do": "menu", "press": ["words", {"teach": "fetch"}]});
    let trace = play(&Home::new(), &[said(9), begin, until("untaught"), wait(1.0)]);
    assert_eq!(trace.after(trace.at("untaught"), -1.0).pet().activity, "learning_a_word");
    assert_ne!(trace.end().pet().activity, "learning_a_word");
}

fn the_menu_opens_during_a_lesson_and_ends_it() {
    let begin = json!({"do": "menu", "press": ["words", {"teach": "fetch"}]});
    let trace = play(&Home::new(), &[said(9), begin, wait(2.0), menu(&["tricks"])]);
    assert_eq!(trace.count("menu_opened"), 2);
    assert_ne!(trace.end().pet().activity, "learning_a_word");
}

fn it_tries_a_trick_while_it_learns_the_word() {
    let home = Home::new();
    let trace = play(&home, &[wait(3.0), teach("spin", &takes(SPEAKER, 1))]);
    assert!(home.saved()["dragons"][0]["tricks"]["spin"].as_f64().unwrap() > 0.7);
    let mut lesson = trace
        .iter()
        .filter(|frame| frame.t > trace.at("take").t && frame.t < trace.at("learned").t);
    assert!(lesson.any(|frame| frame.pet().facing(frame.head) < 0.0) && trace.count("trick") == 0);
}

fn it_runs_off_to_be_called_by_its_new_name() {
    let trace =
        play(&Home::new(), &[teach("name", &takes(SPEAKER, 0)), wait(7.0), said(0), wait(4.0)]);
    let (called, end) = (trace.at("heard"), trace.end());
    assert!(called.gap_to_player(called.pet().pos) > 1.5 && end.gap_to_player(end.pet().pos) < 1.0);
}

fn having_learned_no_it_chases_its_tail_until_it_is_told() {
    let trace =
        play(&Home::new(), &[teach("no", &takes(SPEAKER, 0)), wait(6.0), said(0), wait(1.0)]);
    assert!(trace.during(1).iter().any(|frame| frame.pet().facing(frame.head) < -0.5));
    assert_eq!(trace.after(trace.at("heard"), -0.1).pet().activity, "waiting_for_the_word");
    assert_eq!(trace.end().pet().activity, "keeping_still");
}

fn a_word_too_like_another_is_refused() {
    let again = [2, 3, 4].map(|number| take(SPEAKER, 0, number));
    let (trace, warnings) = play_warned(
        &Home::new(),
        &[teach("sit", &takes(SPEAKER, 0)), teach("spin", &again), said(0)],
    );
    assert_eq!((words(&trace, "learned"), words(&trace, "heard")), (vec!["sit"], vec!["sit"]));
    assert!(
        trace.during(1).iter().all(|frame| frame.event("take").is_none()),
        "it says so at once"
    );
    assert!(trace.count("retake") == 3 && warnings.contains("`spin`"), "{warnings}");
}

fn a_second_person_adds_their_takes_in_their_own_language() {
    let other = || say(&take("en-jackson", 7, 3));
    let steps = [
        teach("come", &takes(SPEAKER, 0)),
        other(),
        teach("come", &takes("en-jackson", 7)),
        other(),
        said(0),
    ];
    let trace = play(&Home::new(), &steps);
    assert!(trace.all("heard").iter().map(|frame| frame.step).eq([3, 4]));
}

fn the_menu_forgets_one_word_or_all_and_a_damaged_word_costs_only_itself() {
    let home = Home::new();
    play(
        &home,
        &["come", "good", "no"]
            .into_iter()
            .zip(0..)
            .map(|(it, word)| teach(it, &takes(SPEAKER, word)))
            .collect::<Vec<_>>(),
    );
    let mut damaged = std::fs::read(home.file("words/no.json")).unwrap();
    damaged[1000] = if damaged[1000] == b'A' { b'B' } else { b'A' };
    std::fs::write(home.file("words/no.json"), &damaged).unwrap();
    let forget = json!({"do": "menu", "press": ["words", {"word": "come"}, "forget", "yes"]});
    let (trace, warnings) = play_warned(&home, &[said(0), said(2), forget, said(0), said(1)]);
    assert!(trace.all("heard").iter().map(|frame| frame.step).eq([0, 4]));
    assert!(
        warnings.lines().count() == 1 && warnings.contains("no.json: it is damaged"),
        "{warnings}"
    );
    assert_eq!(std::fs::read(home.file("words/no.json")).unwrap(), damaged);

    play_warned(&home, &[menu(&["words", "forget_all", "yes"]), wait(0.1)]);
    assert_eq!(std::fs::read_dir(home.file("words")).unwrap().count(), 0);
}

fn a_word_from_a_newer_version_is_not_written_over() {
    let (home, newer) = (Home::new(), r#"{"version": 2, "sounds": []}"#);
    play(&home, &[teach("sit", &takes(SPEAKER, 1))]);
    std::fs::write(home.file("words/come.json"), newer).unwrap();
    let (trace, warnings) = play_warned(&home, &[teach("come", &takes(SPEAKER, 0)), said(0)]);
    assert_eq!(words(&trace, "heard"), ["come"]);
    assert!(warnings.contains("from a newer Hearthling"), "{warnings}");
    assert_eq!(std::fs::read_to_string(home.file("words/come.json")).unwrap(), newer);
}

fn a_recording_replays_what_was_heard_and_holds_no_sound() {
    need_model();
    let (scratch, room) = (Scratch::new(), Room::built_in());
    let file = scratch.path("run.jsonl");
    let steps = [teach("spin", &takes(SPEAKER, 0)), said(0), until("trick"), wait(1.0)];
    let trace = room.play_with(json!({ "steps": steps }), &["--record", file.to_str().unwrap()]);
    assert_eq!(play_of(&replay(&room, &file, &scratch).0), play_of(&trace));
    let text = std::fs::read_to_string(file).unwrap();
    let commands = text
        .lines()
        .skip(1)
        .map(|line| serde_json::from_str::<Value>(line).unwrap()["commands"].to_string());
    assert!(commands.map(|commands| commands.len()).max().unwrap() < 200);
}

fn a_whistle_calls_it_with_no_teaching() {
    let home = Home::new();
    let whistle = Sound::of(0.6, |now| 0.1 * (TAU * (1200.0 + 700.0 * now) * now).sin());
    let trace = play(&home, &[wait(5.0), say(&whistle.write(&home.scratch))]);
    assert_eq!(
        (trace.count("whistled"), trace.at("whistled").pet().activity.as_str()),
        (1, "coming_when_called")
    );
}

fn it_dances_to_music_and_bobs_on_the_beat() {
    need_model();
    let (scratch, period) = (Scratch::new(), 0.47);
    let drum = Sound::of(20.0, |now| {
        (-25.0 * (now % period)).exp() * (0.3 * (TAU * 150.0 * now).sin() + 0.1 * (9e3 * now).sin())
    });
    let film = Room::built_in().film(&[say(&drum.write(&scratch)), wait(4.0)]);
    let hips: Vec<(f32, f32)> = (film.frames())
        .filter(|(frame, drawn)| (14.0..19.0).contains(&frame.t) && drawn.pet().clip == "dance")
        .map(|(frame, drawn)| (frame.t, drawn.joint("hips").pos.y))
        .collect();
    let dips: Vec<f32> = hips
        .windows(3)
        .filter(|it| it[1].1 < it[0].1 && it[1].1 <= it[2].1)
        .map(|it| it[1].0)
        .collect();
    assert!(dips.len() >= 10, "{dips:?}");
    assert!(
        dips.iter().all(|dip| (dip - (dip / period).round() * period).abs() < 0.08),
        "{dips:?}"
    );
    assert_ne!(film.trace.end().pet().activity, "dancing");

    let trace = play(&Home::new(), &[say(&data_path("speech/noise/music.wav"))]);
    assert!(
        trace
            .iter()
            .filter(|frame| frame.pet().thinks_of("company") && frame.pet().activity == "dancing")
            .count()
            > 5 * 72
    );
}

fn talk_music_a_machine_and_its_own_sounds_are_no_word_or_whistle() {
    let home = Home::new();
    let mut own = Sound { rate: 0, samples: Vec::new() };
    let mut files: Vec<_> =
        std::fs::read_dir("assets/sounds").unwrap().map(|file| file.unwrap().path()).collect();
    files.sort();
    for sound in files.iter().map(|file| Sound::read(file)) {
        own.rate = sound.rate;
        own.samples.extend(sound.samples.iter().chain(&vec![0.0; sound.rate as usize * 7 / 10]));
    }
    let own = own.write(&home.scratch);
    let others = ["talk/en", "talk/ru", "noise/music", "noise/washing_machine"]
        .map(|it| data_path(&format!("speech/{it}.wav")));
    let lessons = ["name", "come", "fetch", "good", "no"]
        .into_iter()
        .zip(0..)
        .map(|(it, word)| teach(it, &takes(SPEAKER, word)));
    let trace = play(
        &home,
        &lessons.chain(others.iter().chain([&own]).map(|file| say(file))).collect::<Vec<_>>(),
    );
    let times =
        |event| trace.all(event).iter().map(|frame| (frame.step, frame.t)).collect::<Vec<_>>();
    assert_eq!((trace.count("learned"), times("heard"), times("whistled")), (5, vec![], vec![]));
}

data_sweeps!(speech:
    a_word_is_taught_in_seconds_kept_and_answered_within_half_a_second,
    after_a_trick_three_takes_teach_its_word_and_a_remark_does_not,
    a_hatchling_that_is_named_while_the_game_listens_asks_to_hear_it,
    a_silent_clipped_or_unlike_take_is_asked_for_again,
    a_lesson_that_is_met_with_silence_ends, a_word_too_like_another_is_refused,
    a_second_person_adds_their_takes_in_their_own_language,
    the_menu_forgets_one_word_or_all_and_a_damaged_word_costs_only_itself,
    a_recording_replays_what_was_heard_and_holds_no_sound,
    a_whistle_calls_it_with_no_teaching, a_word_from_a_newer_version_is_not_written_over,
    the_menu_opens_during_a_lesson_and_ends_it, it_tries_a_trick_while_it_learns_the_word,
    it_runs_off_to_be_called_by_its_new_name,
    having_learned_no_it_chases_its_tail_until_it_is_told,
    it_dances_to_music_and_bobs_on_the_beat,
    talk_music_a_machine_and_its_own_sounds_are_no_word_or_whistle,
);
