//! Where items are drawn: in the drawn jaws rather than at gameplay's mouth point.

use std::{f32::consts::FRAC_PI_2, mem::replace};

use bevy_rapier3d::prelude::Velocity;

use super::{Figure, JUMP_M, prelude::*};
use crate::{
    base::step::GRAVITY,
    game::{
        item_kinds::Knock,
        items::{Holder, Item},
    },
    view::model::DragonModel,
    world::{baked_home::BakedHome, solid::Solid},
};

/// The decay rate of an item's drawn offset, as it enters or leaves the jaws. Too high pops.
const CATCH_UP_PER_S: f32 = 22.0;
/// The decay rate at which a toy turns to the way that it should lie.
const LYING_PER_S: f32 = 12.0;
/// The sine of the steepest angle at which a rope hangs. Straight down, it would have no heading.
const HANGING: f32 = 0.98;
/// A rope in the chest is drawn at this share of its length, or it would hide the hats.
const STOWED_ROPE: f32 = 0.55;
/// The same for a disc, which would not fit.
const STOWED_DISC: f32 = 0.7;
/// A flying disc lifts its nose by this, or its thrower would see only its edge.
const NOSE_UP_RAD: f32 = 0.5;
/// How far above the bite a rope is carried.
const ROPE_RISE_M: f32 = 0.016;
/// The same for a disc, which hangs below its middle.
const DISC_RISE_M: f32 = 0.034;
/// The change in an item's velocity, from the softest bounce sound to the loudest.
const BOUNCE_M_S: Range<f32> = 0.6..6.0;

#[derive(Component)]
pub struct Prop {
    pub item: Entity,
    previous: Transform,
    latest: Transform,
    gap: Vec3,
    /// The item's rotation in the frame of the head that carries it.
    in_jaws: Option<Quat>,
    /// Whether it is a rope that is carried by its middle.
    is_crosswise: bool,
    /// Set while the item is loose.
    velocity: Option<Vec3>,
}

impl Prop {
    /// At this share of the way from the previous step to the latest.
    pub fn pose(&self, share: f32) -> Transform {
        blend(self.previous, self.latest, share)
    }
}

pub fn spawn_props(mut commands: Commands, items: Query<(Entity, &Transform), Added<Item>>) {
    for (item, &pose) in &items {
        let prop = Prop {
            item,
            previous: pose,
            latest: pose,
            gap: Vec3::ZERO,
            in_jaws: None,
            is_crosswise: false,
            velocity: None,
        };
        commands.spawn((Name::new("Drawn item"), prop));
    }
}

pub(super) fn place_props(
    (model, baked_home): (Res<DragonModel>, Res<BakedHome>),
    items: Query<(&Item, &Transform, &Velocity)>,
    dragons: Query<&Figure>,
    mut props: Query<&mut Prop>,
    mut cues: MessageWriter<Cue>,
) {
    for mut prop in &mut props {
        let Ok((item, &(mut place), velocity)) = items.get(prop.item) else {
            continue;
        };
        let loose = place.translation + prop.gap;
        let carrier = dragons.iter().find(|figure| item.holder == Holder::Pet(figure.id));
        let bites = |figure: &&Figure| figure.prop == Some(ShownProp::RopeEnd(item.id));
        let far_end = dragons.iter().find(bites).map(|figure| between_teeth(figure, &model, item));
        // A rope that hung from the jaws would stick its tassel through the nose.
        let crosswise = item.spec().tug_length().filter(|_| carrier.is_some() && far_end.is_none());
        let changed_grip =
            replace(&mut prop.is_crosswise, crosswise.is_some()) != prop.is_crosswise;
        let changed_holder = carrier.is_some() != prop.in_jaws.is_some();
        prop.in_jaws = carrier.map(|figure| {
            let head = figure.pose().facing(model.rig.head);
            let mut turn = prop.in_jaws.unwrap_or(head.inverse() * prop.latest.rotation);
            if item.spec().edible.is_some() || item.spec().held.is_some() {
                // The bone goes across the mouth.
                let wanted = crosswise.map_or(Quat::IDENTITY, |_| Quat::from_rotation_y(FRAC_PI_2));
                turn.smooth_nudge(&wanted, CATCH_UP_PER_S, STEP);
            }
            place = Transform::from_translation(between_teeth(figure, &model, item))
                .with_rotation((head * turn).normalize());
            turn
        });
        if let Some(length) = crosswise {
            place.translation += place.back() * length / 2.0;
        } else if item.spec().held.is_some() && item.holder != Holder::Chest {
            place = lie(item, (place, velocity.linear), prop.latest, far_end, &baked_home.solid);
        }
        place.scale *= match item.spec() {
            _ if item.holder != Holder::Chest => Vec3::ONE,
            spec if spec.tug_length().is_some() => Vec3::ONE.with_z(STOWED_ROPE),
            spec if spec.glides.is_some() => Vec3::splat(STOWED_DISC),
            _ => Vec3::ONE,
        };
        if changed_holder {
            // A ball that is caught has moved on since it was last drawn.
            let from = if carrier.is_some() { loose } else { prop.latest.translation };
            prop.gap = from - place.translation;
        } else if changed_grip {
            prop.gap = prop.latest.translation - place.translation;
        }
        prop.gap.smooth_nudge(&Vec3::ZERO, CATCH_UP_PER_S, STEP);
        let jumped = place.translation.distance(prop.latest.translation) > JUMP_M;
        if jumped {
            (prop.gap, prop.latest) = (Vec3::ZERO, place);
        }
        place.translation += prop.gap;
        (prop.previous, prop.latest) = (prop.latest, place);

        let velocity = (item.holder == Holder::Nobody && !jumped).then_some(velocity.linear);
        if let (Some(before), Some(after)) =
            (std::mem::replace(&mut prop.velocity, velocity), velocity)
        {
            cues.write_batch(bounce(item.spec().knock, place.translation, after - before));
        }
    }
}

/// The rig's bite is the middle of a ball. A thin toy is higher, against the upper teeth.
fn between_teeth(figure: &Figure, model: &DragonModel, item: &Item) -> Vec3 {
    let (pose, spec) = (figure.pose(), item.spec());
    let rise = match (spec.held, spec.glides) {
        (None, _) => 0.0,
        (Some(_), None) => ROPE_RISE_M,
        (Some(_), Some(_)) => DISC_RISE_M,
    };
    pose.position(model.rig.bite)
        + pose.facing(model.rig.head) * vec3(0.0, rise, rise / 2.0) * pose.body.scale.x
}

/// A toy lies flat and spins as it flies. A rope hangs, or stretches to the dragon at its far end.
fn lie(
    item: &Item,
    (place, velocity): (Transform, Vec3),
    before: Transform,
    far_end: Option<Vec3>,
    solid: &Solid,
) -> Transform {
    let (length, way) = (item.spec().tug_length(), before.forward().xz().normalize_or(Vec2::X));
    let flat = Quat::from_rotation_y(yaw_of(way));
    let ground = |depth| solid.below(place.translation, depth + item.radius());
    let rotation = match (length, far_end) {
        (Some(length), Some(end)) => {
            let stretch = end.distance(place.translation) / length;
            return place.looking_at(end, Vec3::Y).with_scale(Vec3::ONE.with_z(stretch));
        }
        (Some(length), None) => {
            let drop = ground(length)
                .map_or(1.0, |hit| (place.translation.y - hit.point.y - item.radius()) / length);
            flat * Quat::from_rotation_x(-drop.clamp(0.0, HANGING).asin())
        }
        (None, _) if item.holder != Holder::Nobody => return place,
        (None, _) if item.spec().glides.is_some() && ground(0.01).is_none() => {
            let nose_up = velocity.cross(Vec3::Y).clamp_length_max(1.0) * NOSE_UP_RAD;
            let spin = Quat::from_rotation_y(item.spin.clamp(-1.0, 1.0));
            Quat::from_scaled_axis(nose_up) * spin * flat
        }
        (None, _) => flat,
    };
    let mut eased = before.with_translation(place.translation);
    eased.rotation.smooth_nudge(&rotation, LYING_PER_S, STEP);
    eased.scale.smooth_nudge(&Vec3::ONE, LYING_PER_S, STEP);
    eased.with_rotation(eased.rotation.normalize())
}

fn bounce(knock: Knock, at: Vec3, change: Vec3) -> Option<Cue> {
    let (towards, blow) = (change + Vec3::Y * GRAVITY * STEP).normalize_and_length();
    let name = match knock {
        Knock::Springy => CueKind::Bounce,
        Knock::Dull => CueKind::Landing,
    };
    let strength = (blow / BOUNCE_M_S.end).min(1.0);
    (blow > BOUNCE_M_S.start).then_some(Cue { towards, strength, ..Cue::at(name, at) })
}
