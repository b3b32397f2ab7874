//! The eyes' pass, with antialiasing on, under Khronos's Vulkan validation layer.

use std::process::Command;

use super::{player::*, quest::Quest, runtime::Runtime};
use crate::support::*;

/// Debian 13's layer takes a copy's padded rows for part of the image, and so finds overlaps that
/// are not there (its issue 9537). Version 1.4.341 finds none.
const FALSE_ALARM: &str = "VUID-vkCmdCopyBufferToImage-pRegions-00173";

/// Puts the game under the validation layer, with antialiasing on.
pub fn validate_vulkan(game: &mut Command) {
    game.env("HEARTHLING_FORCE_MSAA", "1")
        .env("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation")
        .env("VK_LAYER_MESSAGE_ID_FILTER", FALSE_ALARM)
        .env("VK_LOADER_DEBUG", "layer");
}

#[track_caller]
pub fn assert_valid_vulkan(log: &str) {
    assert!(log.contains(r#"Insert instance layer "VK_LAYER_KHRONOS_validation""#), "{log}");
    assert!(!log.contains("Validation Error") && !log.contains("Validation Warning"), "{log}");
}

#[test]
#[ignore = "needs Monado"]
fn the_eyes_are_valid_vulkan_with_smooth_edges_and_show_what_is_at_the_face() {
    let (runtime, layer) = Runtime::under_test_layer(&[], validate_vulkan);
    let files = Scratch::new();
    let room = [(&*study::write(&files), Vec3::ZERO)];
    let mut quest = Quest::connect(runtime, &layer, standing(), &room, &[]);
    quest.until_logged(IN_A_ROOM);
    quest.wait(1.0);
    quest.pick_up_ball(bare);
    quest.wait(2.0);
    let dragon = quest.dragon();
    quest.world.head = head_looking(quest.head() - Vec3::Y * 0.8, dragon);
    for eye in quest.photograph("antialiased") {
        assert!(eye.dragon_pixels() > 300 && eye.smoothed_pixels() > 50);
    }

    // All of the ball is nearer than bevy_oxr's own near plane, at 0.1 m.
    let ball = quest.ball();
    let ahead = quest.origin.transform_vector3(Vec3::Z * 0.09);
    quest.world.head = head_looking(ball - ahead, ball);
    assert!(quest.photograph("near").iter().all(|eye| eye.at(ball)[3] == 255));

    quest.sleep();
    quest.wait(0.25);
    quest.wake();
    assert_valid_vulkan(&quest.runtime.log());
}
