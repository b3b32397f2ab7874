//! Rules that hold in every frame of every replay.

use glam::Quat;

use super::*;

pub fn check(room: &Room, trace: &Trace) {
    let solid_furniture: Vec<_> =
        room.all_volumes().into_iter().filter(|volume| volume.label != "TABLE").collect();
    for (index, frames) in trace.windows(3).enumerate() {
        let [earlier, before, now] = frames else { unreachable!() };
        // In a hand, it moves as the player does. Another dragon can stop it short, as they can.
        if frames.iter().all(|frame| frame.pet().support != "hand") {
            if now.pets.len() == 1 {
                moves_smoothly(earlier, before, now);
            }
            keeps_off_the_player(before, now);
        }
        dragons_keep_apart(now);
        items_move_continuously(room, before, now);
        let chest = now.pet().pos + Vec3::Y * 0.2;
        // A box is not the furniture's true shape, but only a mesh can show the room in one.
        let on_floor = !now.pet().airborne && now.pet().support == "floor";
        let only_boxes = room.summary["mesh_triangles"] == 0;
        assert!(
            !(on_floor || only_boxes)
                || solid_furniture.iter().all(|volume| volume.distance(chest) > 0.08),
            "in furniture: {now:?}"
        );
        if let (Some(scan), 0) = (room.scan(), index % 4) {
            let nearest = scan.project_point(Vec3::ZERO, Quat::IDENTITY, chest, false).point;
            assert!(nearest.distance(chest) > 0.08, "in the scan: {now:?}");
            let ground = scan.cast_ray(Vec3::ZERO, Quat::IDENTITY, chest, Vec3::NEG_Y, 0.26, false);
            assert!(now.pet().airborne || ground.is_some(), "floating: {now:?}");
        }
    }
    trace
        .all("picked_up")
        .into_iter()
        .for_each(|frame| pickup_is_earned(trace, trace[0].pet().pos.y, frame));
    for frame in trace.all("delivered") {
        assert!(frame.gap_to_player(frame.ball().pos) <= 0.8, "delivered too far away: {frame:?}");
    }
}

fn moves_smoothly(earlier: &Frame, before: &Frame, now: &Frame) {
    let velocity = |from: &Frame, to: &Frame| (to.pet().pos - from.pet().pos).xz() / STEP;
    let (speed, last_speed) = (velocity(before, now).length(), velocity(earlier, before).length());
    assert!(
        speed < if now.pet().airborne || before.pet().airborne { 2.3 } else { 1.7 },
        "too fast: {now:?}"
    );
    // Brushing the navmesh's edge checks it sharply, and a player who steps into it stops it dead.
    let least = if now.gap_to_player(now.pet().pos) < 0.29 { -last_speed } else { -0.7 };
    assert!(
        (least..0.35).contains(&(speed - last_speed)),
        "jerks from {last_speed} to {speed}: {now:?}"
    );
    let turn = before.pet().forward.xz().angle_to(now.pet().forward.xz()).abs();
    assert!(turn.to_degrees() < 6.0, "snaps round: {now:?}");
}

/// The scripted player may step on the dragon, but the dragon never walks into them. Cornered,
/// it may fly closer by.
fn keeps_off_the_player(before: &Frame, now: &Frame) {
    let (was, is) = (now.gap_to_player(before.pet().pos), now.gap_to_player(now.pet().pos));
    assert!(
        now.pet().pos.y > now.head.y + 0.1
            || is > if now.pet().airborne || before.pet().airborne { 0.18 } else { 0.27 }
            || is > was - 2e-4,
        "walks into the player: {now:?}"
    );
}

fn dragons_keep_apart(now: &Frame) {
    for (index, pet) in now.pets.iter().enumerate() {
        assert!(
            now.pets[..index].iter().all(|other| other.pos.distance(pet.pos) > 0.28),
            "dragons overlap: {now:?}"
        );
    }
}

fn items_move_continuously(room: &Room, before: &Frame, now: &Frame) {
    if ["respawned", "served", "released"].into_iter().any(|event| now.event(event).is_some()) {
        return;
    }
    for (from, to) in before.items.iter().zip(&now.items) {
        let travel = to.pos - from.pos;
        assert!(
            travel.length() < if to.holder() == "pet" { 0.07 } else { 0.45 },
            "the {} jumps: {now:?}",
            to.kind
        );
        if let (Some(scan), "nobody", "nobody") = (room.scan(), from.holder(), to.holder()) {
            let crossing = scan.cast_ray(Vec3::ZERO, Quat::IDENTITY, from.pos, travel, 1.0, false);
            assert!(crossing.is_none(), "the {} tunnels: {now:?}", to.kind);
        }
    }
}

fn pickup_is_earned(trace: &Trace, floor: f32, pickup: &Frame) {
    let event = pickup.event("picked_up").unwrap();
    let taker = event.pet.unwrap();
    let before = trace.after(pickup, -STEP).ball().pos;
    let is_catch = pickup.pets[taker].airborne
        && before.distance(trace.after(pickup, -2.0 * STEP).ball().pos) > STEP
        && before.y > floor + 0.5;
    let pause = (0..=36).map(|frames| trace.after(pickup, -(frames as f32) * STEP));
    assert!(
        is_catch || pause.into_iter().all(|frame| frame.pets[taker].scan.is_some()),
        "no pause before {pickup:?}"
    );
    let item = pickup.item(event.item.as_ref().unwrap());
    assert!(
        pickup.pets[taker].mouth.distance(item.pos) < 0.05,
        "its mouth is not on the item: {pickup:?}"
    );
}
