//! Where items are drawn: in the drawn jaws rather than at gameplay's mouth point.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;

use super::{Animator, Cue, CueKind, Figure, JUMP_M};
use crate::{
    base::{
        geometry::blend,
        step::{GRAVITY, STEP},
    },
    game::{
        item_kinds::Knock,
        items::{Holder, Item},
    },
    view::model::DragonModel,
};

/// The decay rate of an item's drawn offset, as it enters or leaves the jaws. Too high pops.
const CATCH_UP_PER_S: f32 = 22.0;
/// The changes in an item's velocity that make the (softest, loudest) bounce sound.
const BOUNCE_M_S: (f32, f32) = (0.6, 6.0);

#[derive(Component)]
pub struct Prop {
    pub item: Entity,
    previous: Transform,
    latest: Transform,
    gap: Vec3,
    /// The item's rotation in the frame of the head that carries it.
    in_jaws: Option<Quat>,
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
            velocity: None,
        };
        commands.spawn((Name::new("Drawn item"), prop));
    }
}

pub(super) fn place_props(
    model: Res<DragonModel>,
    items: Query<(&Item, &Transform, &Velocity)>,
    dragons: Query<(&Animator, &Figure)>,
    mut props: Query<&mut Prop>,
    mut cues: MessageWriter<Cue>,
) {
    for mut prop in &mut props {
        let Ok((item, &(mut place), velocity)) = items.get(prop.item) else {
            continue;
        };
        let loose = place.translation + prop.gap;
        let carrier = dragons.iter().find(|(dragon, _)| item.holder == Holder::Pet(dragon.pet));
        let changed_holder = carrier.is_some() != prop.in_jaws.is_some();
        prop.in_jaws = carrier.map(|(_, figure)| {
            let head = figure.pose().facing(model.rig.head);
            let mut turn = prop.in_jaws.unwrap_or(head.inverse() * prop.latest.rotation);
            if item.spec().edible.is_some() {
                // The bone goes across the mouth.
                turn.smooth_nudge(&Quat::IDENTITY, CATCH_UP_PER_S, STEP);
            }
            place = Transform::from_translation(figure.pose().position(model.rig.bite))
                .with_rotation((head * turn).normalize());
            turn
        });
        if changed_holder {
            // A ball that is caught has moved on since it was last drawn.
            let from = if carrier.is_some() { loose } else { prop.latest.translation };
            prop.gap = from - place.translation;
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

fn bounce(knock: Knock, at: Vec3, change: Vec3) -> Option<Cue> {
    let (towards, blow) = (change + Vec3::Y * GRAVITY * STEP).normalize_and_length();
    let name = match knock {
        Knock::Springy => CueKind::Bounce,
        Knock::Dull => CueKind::Landing,
    };
    (blow > BOUNCE_M_S.0).then_some(Cue {
        name,
        at,
        towards,
        strength: (blow / BOUNCE_M_S.1).min(1.0),
    })
}
