//! Rules that hold for every dragon in every frame of every replay.

use bevy_rapier3d::prelude::Collider;
use glam::Quat;

use super::{trace::Pet, *};

/// Within this of another, a dragon may be stopped short, or swerve in flight and brush a wall.
const CROWDED_M: f32 = 0.75;

/// Every rule.
pub fn check(room: &Room, frames: &[Frame]) {
    for frame in frames {
        assert!(frame.event("relocated").is_none(), "it was relocated: {frame:?}");
    }
    check_relocating(room, frames);
}

/// For a dragon that is cut off from the player, and so reappears by them.
pub fn check_relocating(room: &Room, frames: &[Frame]) {
    check_changing(frames);
    keep_out_of_the_furniture(room, frames);
    if let Some(scan) = room.scan() {
        keep_to_the_scan(scan, frames);
    }
}

/// For a room that changes: every rule but those about its furniture.
pub fn check_changing(frames: &[Frame]) {
    let mut dragons = frames.iter().flat_map(|frame| &frame.pets);
    let floor = dragons.find(|pet| pet.support == "floor").map_or(0.0, |pet| pet.pos.y);
    for (at, now) in frames.iter().enumerate() {
        let so_far = &frames[..=at];
        (0..now.pets.len()).for_each(|index| moves_properly(so_far, index));
        dragons_keep_apart(now);
        if let [.., before, _] = so_far {
            items_move_continuously(before, now);
        }
        for event in &now.events {
            let item = || event.item_index.unwrap();
            if event.is("picked_up") {
                pickup_is_earned(so_far, floor, event.pet.unwrap(), item());
            } else if event.is("delivered") {
                let gap = now.gap_to_player(now.items[item()].pos);
                assert!(gap <= 0.8, "delivered too far away: {now:?}");
            }
        }
    }
}

/// One dragon in one frame.
#[derive(Clone, Copy)]
struct Sighting<'a> {
    frame: &'a Frame,
    index: usize,
}

impl<'a> Sighting<'a> {
    fn pet(self) -> &'a Pet {
        &self.frame.pets[self.index]
    }

    fn is_crowded(self) -> bool {
        let mut others = self.frame.pets.iter().enumerate().filter(|&(own, _)| own != self.index);
        others.any(|(_, other)| other.pos.distance(self.pet().pos) < CROWDED_M)
    }

    /// The same dragon in the frame before, unless it has only just appeared where it is.
    fn in_frame_before(self, before: &'a Frame) -> Option<Self> {
        let befell = |name: &str, index: usize| {
            self.frame.events.iter().any(|event| event.is(name) && event.pet == Some(index))
        };
        if ["hatched", "joined", "relocated"].iter().any(|name| befell(name, self.index)) {
            return None;
        }
        // Those who stay keep their order. One who leaves is named by the index that it had.
        let place = (0..self.index).filter(|&index| !befell("joined", index)).count();
        let index = (0..before.pets.len()).filter(|&index| !befell("left", index)).nth(place);
        let index = index.unwrap_or_else(|| panic!("a dragon came unannounced: {:?}", self.frame));
        Some(Self { frame: before, index })
    }
}

/// Follows the dragon with this index in the last frame back in time.
fn history(frames: &[Frame], index: usize) -> impl Iterator<Item = Sighting<'_>> {
    let mut earlier = frames.iter().rev();
    let last = earlier.next().map(|frame| Sighting { frame, index });
    std::iter::successors(last, move |later| later.in_frame_before(earlier.next()?))
}

fn moves_properly(so_far: &[Frame], index: usize) {
    let mut history = history(so_far, index);
    let (Some(now), Some(before)) = (history.next(), history.next()) else { return };
    assert!(
        before.pet().pos.distance(now.pet().pos) < 6.0 * STEP,
        "dragon {index} jumps from {:?}: {:?}",
        before.pet(),
        now.frame
    );
    let Some(earlier) = history.next() else { return };
    // In a hand, it moves as the player does.
    if [earlier, before, now].iter().all(|seen| seen.pet().support != "hand") {
        if ![earlier, before, now].into_iter().any(Sighting::is_crowded) {
            moves_smoothly(earlier.pet(), before.pet(), now);
        }
        keeps_off_the_player(before.pet(), now);
    }
}

fn moves_smoothly(earlier: &Pet, before: &Pet, seen: Sighting) {
    let (Sighting { frame, index }, now) = (seen, seen.pet());
    let velocity = |from: &Pet, to: &Pet| (to.pos - from.pos).xz() / STEP;
    let (speed, last_speed) = (velocity(before, now).length(), velocity(earlier, before).length());
    assert!(
        speed < if now.airborne || before.airborne { 2.3 } else { 1.7 },
        "dragon {index} is too fast: {frame:?}"
    );
    // Brushing the navmesh's edge checks it sharply, and a player who steps into it stops it dead.
    let least = if frame.gap_to_player(now.pos) < 0.29 { -last_speed } else { -0.7 };
    assert!(
        (least..0.35).contains(&(speed - last_speed)),
        "dragon {index} jerks from {last_speed} to {speed}: {frame:?}"
    );
    let turn = before.forward.xz().angle_to(now.forward.xz()).abs();
    assert!(turn.to_degrees() < 6.0, "dragon {index} snaps round: {frame:?}");
}

/// The scripted player may step on the dragon, but the dragon never walks into them. Cornered,
/// it may fly closer by.
fn keeps_off_the_player(before: &Pet, seen: Sighting) {
    let (Sighting { frame, index }, now) = (seen, seen.pet());
    let (was, is) = (frame.gap_to_player(before.pos), frame.gap_to_player(now.pos));
    assert!(
        !(frame.head.y - 2.0..frame.head.y + 0.1).contains(&now.pos.y)
            || is > if now.airborne || before.airborne { 0.18 } else { 0.27 }
            || is > was - 2e-4,
        "dragon {index} walks into the player: {frame:?}"
    );
}

fn dragons_keep_apart(now: &Frame) {
    for (index, pet) in now.pets.iter().enumerate() {
        assert!(
            now.pets[..index].iter().all(|other| other.pos.distance(pet.pos) > 0.28 * pet.size),
            "dragons overlap: {now:?}"
        );
    }
}

fn places_an_item(frame: &Frame) -> bool {
    ["respawned", "served", "released", "stowed"]
        .into_iter()
        .any(|event| frame.event(event).is_some())
}

fn items_move_continuously(before: &Frame, now: &Frame) {
    if places_an_item(now) {
        return;
    }
    for (from, to) in before.items.iter().zip(&now.items) {
        assert!(
            from.pos.distance(to.pos) < if to.holder() == "pet" { 0.07 } else { 0.45 },
            "the {} jumps: {now:?}",
            to.kind
        );
    }
}

fn pickup_is_earned(so_far: &[Frame], floor: f32, taker: usize, item: usize) {
    let [.., earlier, before, pickup] = so_far else { panic!("a pickup at once: {so_far:?}") };
    let (pet, before) = (&pickup.pets[taker], before.items[item].pos);
    // A disc floats, and so flies more slowly than anything that falls.
    let flying_m_s = if pickup.items[item].kind == "disc" { 0.2 } else { 1.0 };
    let is_catch = pet.airborne
        && before.distance(earlier.items[item].pos) > flying_m_s * STEP
        && before.y > floor + 0.5;
    let pause = history(so_far, taker).take(37).filter(|seen| seen.pet().scan.is_some());
    assert!(is_catch || pause.count() == 37, "no pause before {pickup:?}");
    assert!(
        pet.mouth.distance(pickup.items[item].pos) < 0.05,
        "its mouth is not on the item: {pickup:?}"
    );
}

fn chest(pet: &Pet) -> Vec3 {
    pet.pos + Vec3::Y * 0.2 * pet.size
}

fn keep_out_of_the_furniture(room: &Room, frames: &[Frame]) {
    let solid_furniture: Vec<_> =
        room.all_volumes().into_iter().filter(|volume| volume.label != "TABLE").collect();
    // A box is not the furniture's true shape, but only a mesh can show the room in one.
    let only_boxes = room.summary["mesh_triangles"] == 0;
    for now in frames {
        for (index, pet) in now.pets.iter().enumerate() {
            let on_floor = !pet.airborne && pet.support == "floor";
            assert!(
                !(on_floor || only_boxes)
                    || solid_furniture
                        .iter()
                        .all(|volume| volume.distance(chest(pet)) > 0.08 * pet.size),
                "dragon {index} is in furniture: {now:?}"
            );
        }
    }
}

fn keep_to_the_scan(scan: &Collider, frames: &[Frame]) {
    let is_hit = |from, along, reach| {
        scan.cast_ray(Vec3::ZERO, Quat::IDENTITY, from, along, reach, false).is_some()
    };
    for now in frames.iter().skip(2).step_by(4) {
        for (index, pet) in now.pets.iter().enumerate() {
            let chest = chest(pet);
            let nearest = scan.project_point(Vec3::ZERO, Quat::IDENTITY, chest, false).point;
            assert!(
                nearest.distance(chest) > 0.08 * pet.size,
                "dragon {index} is in the scan: {now:?}"
            );
            assert!(
                pet.airborne || is_hit(chest, Vec3::NEG_Y, 0.06 + 0.2 * pet.size),
                "dragon {index} floats: {now:?}"
            );
        }
    }
    for pair in frames.windows(2).filter(|pair| !places_an_item(&pair[1])) {
        for (from, to) in pair[0].items.iter().zip(&pair[1].items) {
            let is_loose = from.holder() == "nobody" && to.holder() == "nobody";
            assert!(
                !(is_loose && is_hit(from.pos, to.pos - from.pos, 1.0)),
                "the {} tunnels: {:?}",
                to.kind,
                pair[1]
            );
        }
    }
}
