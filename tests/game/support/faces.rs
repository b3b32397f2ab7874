//! Measures, from a trace, how often the player can see the face of a dragon that addresses them.

use std::collections::BTreeMap;

use super::*;

/// The radius of a sphere round the palm that stands for a hand.
const HAND_M: f32 = 0.07;
/// The same for what it holds.
const ITEM_M: f32 = 0.045;
/// A dragon addresses the player from within this distance.
const NEAR_M: f32 = 1.3;

/// Between the eyes.
pub fn face_of(pet: &Pet) -> Vec3 {
    pet.mouth + (Vec3::Y * 0.05 - pet.forward * 0.05) * pet.size
}

/// What the first dragon is doing for the player, if it is near and has turned to them.
pub fn occasion(frame: &Frame) -> Option<&'static str> {
    let pet = frame.pets.first()?;
    (frame.gap_to_player(pet.pos) < NEAR_M && pet.facing(frame.head) > 0.5).then_some(())?;
    Some(match pet.activity.as_str() {
        "waiting_for_a_throw" => "begging",
        "bringing" | "hoping" => "fetching",
        "eating" => "feeding",
        "being_petted" => "petting",
        "doing_a_trick" => "tricks",
        "bringing_a_gift" => "gifts",
        _ => return None,
    })
}

/// `half_view` is half of the view's width and height, 1 m from the eyes.
fn is_seen(frame: &Frame, half_view: Vec2, furniture: &[Volume]) -> bool {
    let face = face_of(frame.pet());
    let seen = glam::Affine3A::look_to_rh(frame.head, frame.gaze, Vec3::Y).transform_point3(face);
    let hands = [frame.hands.left, frame.hands.right].into_iter().flatten().map(|at| (at, HAND_M));
    let held = frame.items.iter().filter(|item| ["left", "right"].contains(&item.holder()));
    let (way, distance) = (face - frame.head).normalize_and_length();
    let is_covered = hands.chain(held.map(|item| (item.pos, ITEM_M))).any(|(at, radius)| {
        let along = (at - frame.head).dot(way);
        (0.0..distance).contains(&along) && at.distance(frame.head + way * along) < radius
    });
    let mut line = (1..40).map(|step| frame.head.lerp(face, step as f32 / 40.0));
    seen.xy().abs().cmplt(half_view * -seen.z / frame.zoom.unwrap_or(1.0)).all()
        && !is_covered
        && line.all(|point| furniture.iter().all(|piece| piece.distance(point) > 0.0))
}

/// Prints the share for each occasion, and returns the share over all of them.
pub fn share_seen(trace: &Trace, half_view: Vec2, room: &Room) -> f32 {
    let (furniture, mut counts) = (room.all_volumes(), BTreeMap::<_, Vec2>::new());
    // A dragon that trots after a walking player is not addressing them.
    let standing = trace.windows(2).filter(|pair| pair[1].gap_to_player(pair[0].head) < 0.1 * STEP);
    for (frame, occasion) in standing.filter_map(|pair| Some((&pair[1], occasion(&pair[1])?))) {
        *counts.entry(occasion).or_default() +=
            vec2(is_seen(frame, half_view, &furniture).into(), 1.0);
    }
    assert_eq!(counts.len(), 6, "an occasion is missing from {counts:?}");
    let all: Vec2 = counts.values().sum();
    for (occasion, count) in counts.into_iter().chain([("all", all)]) {
        println!("{occasion}: {:.1}% of {} frames", 100.0 * count.x / count.y, count.y);
    }
    all.x / all.y
}

/// One dragon on its eighth day, which has nothing to teach. Its next gift is a treasure.
pub fn save_with_gifts_due(gifts_due: u32) -> Value {
    let mut save: Value = serde_json::from_str(include_str!("../../saves/2.json")).unwrap();
    save["dragons"].as_array_mut().unwrap().truncate(1);
    save["life"]["gifts"] = json!(["disc", "berry", "flower", "rope", "high_five", "wand"]);
    (save["life"]["gifts_due"], save["settings"]["camera_follows"]) =
        (json!(gifts_due), json!(true));
    save["lessons_done"] = json!(["grab", "throw", "stroke", "feed", "beckon", "trick", "menu"]);
    save
}
