//! Live depth, from a true room that differs from the scan, and from a sensor that fails.

use std::{f32::consts::PI, path::PathBuf, process::Command};

use super::{
    drawing::{assert_valid_vulkan, validate_vulkan},
    player::*,
    protocol::{DepthQuality, EYE_PIXELS, Happening, RECOMMENDED_PIXELS},
    quest::Quest,
    runtime::Runtime,
};
use crate::support::*;

const GIVEN_UP: &str = "playing without live depth";
const SWITCHED_OFF: &str = "live depth is off";
const SAVE: &str = "save/save.json";
const MARKER: &str = "save/depth-starting";
/// Enough for the sensor's images to catch up with the head or the room.
const LATENCY_S: f32 = 0.35;
/// Enough for the game to stop using an image that has no successor.
const EXPIRY_S: f32 = 0.75;
/// The most that seeing a change and baking it may take.
const REBAKE_S: f32 = 15.0;
const WARDROBE: Vec3 = vec3(-1.3, 1.0, 0.0);

/// Plays in the study until everything has settled in. The game's files are in `scratch`.
fn launch(scratch: Scratch, first: &[Happening], set_up: impl FnOnce(&mut Command)) -> Quest {
    let study = study::write(&scratch);
    let tuning = scratch.write("tuning.toml", "[play]\npatience_s = 1000");
    let (runtime, layer) =
        Runtime::with_depth(scratch, |game| set_up(game.arg("--tuning").arg(tuning)));
    let mut quest = Quest::connect(runtime, &layer, standing(), &[(&study, Vec3::ZERO)], first);
    let is_denied = first.iter().any(|happening| matches!(happening, Happening::DenyScene(true)));
    quest.until_logged(if is_denied { "NotAllowed" } else { IN_A_ROOM });
    quest.wait(1.0);
    quest.until_playing();
    quest
}

fn in_the_study(first: &[Happening]) -> Quest {
    launch(Scratch::new(), first, |_| {})
}

impl Quest {
    /// The dragon sits down to wait for the ball, and so keeps one pose. It is then in the middle of each picture.
    fn crouch_before_the_dragon(&mut self) {
        self.pick_up_ball(bare);
        self.wait(4.5 - LATENCY_S);
        self.world.head = head_looking(self.head() - Vec3::Y * 0.8, self.dragon());
        self.wait(LATENCY_S);
    }

    fn photograph_without_depth(&mut self, name: &str) -> [Eye; 2] {
        self.happen(Happening::Depth(DepthQuality::Absent));
        self.wait(EXPIRY_S);
        self.photograph(name)
    }

    /// Whether a rebake has added a box over this place in the room, and whether one has cleared one.
    fn added_and_cleared(&self, place: Vec3) -> (bool, bool) {
        let place = self.origin.inverse().transform_point3(place).xz();
        let covers = |[min, max]: &[Vec3; 2]| place.clamp(min.xz(), max.xz()) == place;
        let trace = self.trace();
        let rebakes = || trace.iter().filter_map(|frame| frame.rebaked.as_ref());
        (
            rebakes().any(|rebake| rebake.added.iter().any(covers)),
            rebakes().any(|rebake| rebake.cleared.iter().any(covers)),
        )
    }

    #[track_caller]
    fn assert_never_rebaked(&self) {
        let trace = self.trace();
        let rebakes: Vec<_> = trace.iter().filter_map(|frame| frame.rebaked.as_ref()).collect();
        // On a slow start, the scan itself replaces a plain floor.
        let is_the_scan = |bake: &&Rebaked| {
            bake.added.is_empty() && bake.cleared.is_empty() && (bake.floor_m2 - 16.0).abs() < 0.01
        };
        // Sound depth that came before the scan has rightly made that plain floor larger.
        let log = self.runtime.log();
        let was_early = log.split(IN_A_ROOM).next().unwrap().contains(USING_DEPTH);
        let first = rebakes.iter().position(is_the_scan).filter(|_| was_early).unwrap_or(0);
        let since = &rebakes[first..];
        assert!(since.len() <= 1 && since.iter().all(is_the_scan), "{rebakes:?}");
    }
}

/// The dragon is all there, down to its feet and shadow, as it is in pictures without depth.
#[track_caller]
fn assert_whole(eyes: &[Eye; 2], without_depth: &[Eye; 2]) {
    let row = EYE_PIXELS as usize;
    for (eye, whole) in eyes.iter().zip(without_depth) {
        assert!(whole.dragon_pixels() > 300, "{} pixels without depth", whole.dragon_pixels());
        // A lesson's card drifts past its feet from one picture to the next.
        let place = |index: usize| vec2((index % row) as f32, (index / row) as f32);
        let cards = [eye, whole].into_iter().flat_map(|eye| eye.pixels.iter().enumerate());
        let cards = cards.filter(|&(_, &[red, green, blue, alpha])| {
            alpha == 255 && is_panel([red, green, blue])
        });
        let (min, max) = cards.fold((Vec2::MAX, Vec2::MIN), |(min, max), (index, _)| {
            (min.min(place(index)), max.max(place(index)))
        });
        let is_open = |&index: &usize| {
            place(index).cmplt(min - 2.0).any() || place(index).cmpgt(max + 2.0).any()
        };
        let open_from = |first_row: usize| (first_row * row..whole.pixels.len()).filter(is_open);
        let share_from = |first_row: usize, counts: fn(&[u8; 4]) -> bool| {
            let [seen, all] = [eye, whole]
                .map(|eye| open_from(first_row).filter(|&at| counts(&eye.pixels[at])).count());
            seen as f32 / all as f32
        };
        let soles = open_from(0).rfind(|&at| is_dragon(&whole.pixels[at])).unwrap() / row;
        assert_within("the dragon's share", share_from(0, is_dragon), 0.85..=1.15);
        assert_within("its feet's share", share_from(soles - 3, is_dragon), 0.7..=1.4);
        assert_within("its shadow's share", share_from(row / 2, is_shadow), 0.8..=1.25);
    }
}

fn is_panel(colour: [u8; 3]) -> bool {
    colour.into_iter().zip([41, 32, 56]).all(|(own, panel)| own.abs_diff(panel) <= 1)
}

fn is_shadow(&[red, green, blue, alpha]: &[u8; 4]) -> bool {
    (32..255).contains(&alpha) && red.max(green).max(blue) < 40
}

/// A low wall halfway to the dragon, whose top cuts the line of sight to the dragon's middle.
fn wall_between(head: Vec3, dragon: Vec3) -> [Vec3; 2] {
    let (top, back) = (head.midpoint(dragon), head - dragon);
    let facing = if back.x.abs() > back.z.abs() {
        Vec3::X * back.x.signum()
    } else {
        Vec3::Z * back.z.signum()
    };
    let along = facing.cross(Vec3::Y) * 0.4;
    [top + along, (top - along + facing * 0.1).with_y(0.0)]
}

#[test]
#[ignore = "needs Monado"]
fn an_unscanned_box_hides_the_dragon_softly_and_a_higher_floor_does_not() {
    let mut quest = launch(Scratch::new(), &[Happening::RaiseTrueFloor(0.02)], validate_vulkan);
    quest.until_logged(USING_DEPTH);
    assert!(quest.report.depth_running && quest.report.hand_removal);
    quest.crouch_before_the_dragon();
    let open = quest.photograph("depth-open");
    quest.happen(Happening::TrueBoxes(vec![wall_between(quest.head(), quest.dragon())]));
    quest.wait(LATENCY_S);
    let hidden = quest.photograph("depth-hidden");
    assert!(!quest.runtime.log().contains(GIVEN_UP), "{}", quest.runtime.log());
    // The wall is still there, and was in the last image.
    let absent = quest.photograph_without_depth("depth-absent");

    assert_whole(&open, &absent);
    for ((open, hidden), absent) in open.iter().zip(&hidden).zip(&absent) {
        let share = hidden.dragon_pixels() as f32 / open.dragon_pixels() as f32;
        assert_within("the dragon's share over the wall", share, 0.25..=0.8);
        // The outline is partly transparent anyway, so only pixels that are otherwise opaque count.
        let is_faded = |&index: &usize| {
            (16..240).contains(&hidden.pixels[index][3])
                && [open, absent].iter().all(|whole| whole.is_within_dragon(index))
        };
        let faded = (0..hidden.pixels.len()).filter(is_faded).count();
        assert!(faded >= 10, "{faded} pixels fade at the wall's edge");
    }

    quest.happen(Happening::Depth(DepthQuality::Good));
    quest.wait(LATENCY_S);
    quest.sleep();
    assert!(!quest.runtime.scratch.path(MARKER).exists());
    quest.wait(0.25);
    quest.wake();
    let images = quest.report.depth_images;
    quest.until("depth after waking", 6.0, |quest| quest.report.depth_images > images + 4);
    assert_valid_vulkan(&quest.runtime.log());
}

#[test]
#[ignore = "needs Monado"]
fn a_wardrobe_that_has_gone_hides_nothing_and_is_cleared_and_a_new_box_is_added() {
    let (files, new_box) = (Scratch::new(), [vec3(-0.5, 0.0, -1.6), vec3(0.0, 0.4, -1.1)]);
    let mut quest = in_the_study(&[Happening::TrueRoom(write_without_wardrobe(&files))]);
    quest.until_logged(USING_DEPTH);
    quest.pick_up_ball(bare);
    quest.wait(1.0);
    quest.world.head = head_looking(vec3(-1.85, 1.2, 0.2), quest.dragon());
    quest.wait(LATENCY_S);
    let eyes = quest.photograph("depth-wardrobe");
    assert!(quest.dragon().x > -1.0, "the dragon is no longer beyond the wardrobe");
    assert!(eyes.iter().all(|eye| eye.dragon_pixels() > 50));

    quest.world.head = head_looking(standing().translation.into(), vec3(-1.0, 0.6, -0.3));
    quest.happen(Happening::TrueBoxes(vec![new_box]));
    let middle = new_box[0].midpoint(new_box[1]);
    quest.until("rebake with both changes", REBAKE_S, |quest| {
        quest.added_and_cleared(WARDROBE).1 && quest.added_and_cleared(middle).0
    });
    let (table, bare_floor) = (vec3(1.5, 0.7, -1.2), vec3(0.0, 0.0, -0.3));
    for unchanged in [table, bare_floor] {
        assert_eq!(quest.added_and_cleared(unchanged), (false, false), "{unchanged}");
    }

    // Without depth, nothing would ever correct them.
    quest.happen(Happening::Depth(DepthQuality::Absent));
    quest.until("the scan alone", REBAKE_S, |quest| {
        let trace = quest.trace();
        let latest = trace.iter().rev().find_map(|frame| frame.rebaked.as_ref()).unwrap();
        latest.added.is_empty() && latest.cleared.is_empty()
    });
}

fn write_without_wardrobe(files: &Scratch) -> PathBuf {
    let mut capture = study::capture();
    let entities = capture["spatialEntities"].as_array_mut().unwrap();
    entities.retain(|entity| entity["semanticLabel_META"] != "STORAGE");
    files.write("true-room.json", capture.to_string())
}

#[test]
#[ignore = "needs Monado"]
fn with_no_scan_the_floor_grows_beyond_the_plain_circle() {
    let scratch = Scratch::new();
    let true_room = Happening::TrueRoom(study::write(&scratch));
    let (runtime, layer) = Runtime::with_depth(scratch, |_| {});
    let mut quest = Quest::connect(runtime, &layer, standing(), &[], &[true_room]);
    quest.until_logged("plain floor of radius 1.5 m");
    quest.until_logged(USING_DEPTH);
    let floor_m2 = |quest: &Quest| {
        let trace = quest.trace();
        trace.iter().rev().find_map(|frame| frame.rebaked.as_ref()).map_or(0.0, |new| new.floor_m2)
    };
    quest.until("larger floor", REBAKE_S, |quest| floor_m2(quest) > PI * 1.5 * 1.5 + 0.5);
    assert!(floor_m2(&quest) < 18.0, "{} m² reaches well beyond the walls", floor_m2(&quest));
}

/// With the start of play, this lasts longer than a rebake takes, and than a refused provider's retry.
fn assert_plays_without_depth(quest: &mut Quest, name: &str) {
    quest.until_logged(GIVEN_UP);
    quest.crouch_before_the_dragon();
    let eyes = quest.photograph(&format!("depth-{name}"));
    assert_whole(&eyes, &quest.photograph_without_depth(&format!("depth-{name}-absent")));
    quest.assert_never_rebaked();
    let log = quest.runtime.log();
    let lines: Vec<_> = log.lines().filter(|line| line.contains(GIVEN_UP)).collect();
    assert!(matches!(lines[..], [line] if line.contains("WARN")), "{log}");
}

#[test]
#[ignore = "needs Monado"]
fn denied_depth_costs_one_line_and_is_taken_up_once_allowed() {
    let mut quest = in_the_study(&[Happening::DenyScene(true)]);
    quest.press_notice(CLOSE_BUTTON.0, CLOSE_BUTTON.1);
    assert_plays_without_depth(&mut quest, "denied");
    assert!(!quest.report.depth_running);

    quest.happen(Happening::Depth(DepthQuality::Good));
    quest.happen(Happening::DenyScene(false));
    quest.until("depth", 6.0, |quest| quest.report.depth_images > 0);
}

#[test]
#[ignore = "needs Monado"]
fn failing_and_nonsense_depth_each_cost_one_line() {
    use DepthQuality::{Failing, NanNearPlane, NanPose, RandomPixels};
    for quality in [Failing, RandomPixels, NanPose, NanNearPlane] {
        let mut quest = in_the_study(&[Happening::Depth(quality)]);
        assert_plays_without_depth(&mut quest, &format!("{quality:?}"));
        assert!(!quest.runtime.log().contains(USING_DEPTH), "{quality:?} was trusted");
    }
}

#[test]
#[ignore = "needs Monado"]
fn depth_that_turns_to_nonsense_in_play_costs_one_line() {
    let mut quest = in_the_study(&[]);
    quest.until_logged(USING_DEPTH);
    quest.happen(Happening::Depth(DepthQuality::RandomPixels));
    assert_plays_without_depth(&mut quest, "spoiled");
}

/// Kills the game, and keeps those of these files that it had written for another launch.
fn kill_and_keep(mut quest: Quest, files: &[&str]) -> Scratch {
    quest.runtime.game.0.kill().unwrap();
    quest.runtime.game.0.wait().unwrap();
    let kept = Scratch::new();
    std::fs::create_dir(kept.path("save")).unwrap();
    for name in files {
        if let Ok(contents) = std::fs::read(quest.runtime.scratch.path(name)) {
            kept.write(name, contents);
        }
    }
    kept
}

#[test]
#[ignore = "needs Monado"]
fn a_death_while_depth_starts_turns_depth_off_for_later_launches() {
    let mut quest = in_the_study(&[]);
    quest.until("depth", 2.0, |quest| quest.report.depth_images > 0);
    let left = kill_and_keep(quest, &[SAVE, MARKER]);
    assert!(left.path(MARKER).exists());

    let mut quest = launch(left, &[], |_| {});
    quest.until_logged(SWITCHED_OFF);
    assert!(!quest.report.depth_running && quest.report.depth_images == 0);
    // Losing the focus saves.
    quest.happen(Happening::Focus(false));
    quest.wait(0.2);
    let left = kill_and_keep(quest, &[SAVE]);
    let saved: Value = serde_json::from_slice(&std::fs::read(left.path(SAVE)).unwrap()).unwrap();
    assert_eq!(saved["settings"]["depth_is_off"], true);

    let quest = launch(left, &[], |_| {});
    assert!(!quest.report.depth_running && quest.report.depth_images == 0);
    assert!(!quest.runtime.scratch.path(MARKER).exists());
}

#[test]
#[ignore = "needs Monado"]
fn a_session_that_is_lost_while_depth_starts_counts_as_a_death_and_quitting_does_not() {
    for (ending, is_a_death) in [(Happening::LoseSession, true), (Happening::Exit, false)] {
        let mut quest = in_the_study(&[]);
        quest.until("depth", 2.0, |quest| quest.report.depth_images > 0);
        quest.world.happenings.push(ending);
        quest.let_go();
        eventually("the game to end", || quest.runtime.game.0.try_wait().unwrap());
        assert_eq!(quest.runtime.scratch.path(MARKER).exists(), is_a_death);
    }
}

#[test]
#[ignore = "needs Monado"]
fn a_real_hand_on_a_controller_hides_nothing_that_it_holds() {
    let mut quest = in_the_study(&[]);
    quest.until_logged(USING_DEPTH);
    quest.pick_up_ball(|at, closed| controller(at, f32::from(closed), 0.0));
    let (ball, head) = (quest.ball(), quest.head());
    quest.world.head = head_looking(head, ball);
    let in_front = ball.move_towards(head, 0.15);
    quest.happen(Happening::TrueBoxes(vec![[in_front - 0.06, in_front + 0.06]]));
    quest.wait(LATENCY_S);
    assert!(quest.photograph("depth-controller").iter().all(|eye| eye.at(ball)[3] == 255));
}

#[test]
#[ignore = "needs Monado"]
fn a_hot_headset_draws_less_and_rests_depth_until_it_has_been_cool_for_a_while() {
    let (normal, warning, impaired) = (0, 25, 75);
    let mut quest = in_the_study(&[]);
    quest.until_logged(USING_DEPTH);
    let load = |quest: &Quest| (quest.report.eye_pixels, quest.report.depth_running);
    assert_eq!(load(&quest), (Some((1.2 * RECOMMENDED_PIXELS as f32) as i32), true));
    for (level, pixels, has_depth) in
        [(warning, 272, true), (impaired, 224, false), (normal, 224, false)]
    {
        quest.happen(Happening::Heat(level));
        quest.wait(0.25);
        assert_eq!(load(&quest), (Some(pixels), has_depth));
    }
    assert_eq!(quest.runtime.log().matches("THERMAL notice").count(), 3);
    quest.until("recovery", 31.0, |quest| load(quest) == (Some(EYE_PIXELS as i32), true));
}
