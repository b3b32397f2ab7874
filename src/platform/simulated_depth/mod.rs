//! Live depth without a headset: a true room that can come to differ from its scan, and a camera
//! that looks at it. The game learns of the true room only through that camera's images.

mod camera;
mod furniture;
mod objects;
mod true_room;
mod visitor;

use std::sync::Arc;

use bevy::prelude::*;
pub use camera::DepthScene;
pub use furniture::Furniture;
pub use objects::RealObject;
pub use true_room::{Movable, TrueRoom};
pub use visitor::Visit;

use self::{
    objects::Limb,
    true_room::{follow_the_scan, open_walked_doorways},
};
use super::{
    live_room::{self, LiveRoom},
    sight::Sight,
};
use crate::{
    base::step::GameSystems,
    input::Tracking,
    view::{DrawnHome, DrawnThing},
    world::depth::FUSED_PX,
};

pub fn plugin(app: &mut App) {
    app.add_plugins(live_room::plugin).add_systems(
        FixedUpdate,
        (follow_the_scan, open_walked_doorways, take_depth_image, draw)
            .chain()
            .run_if(resource_exists::<TrueRoom>)
            .in_set(GameSystems::Settle),
    );
}

fn take_depth_image(
    mut room: ResMut<TrueRoom>,
    (player, sight): (Res<Tracking>, Sight),
    mut live: ResMut<LiveRoom>,
    mut images: Local<u64>,
) {
    room.move_visitor(&player, sight.first_pet().map(|(body, _)| body.xz()));
    if live.wants_an_image() {
        *images += 1;
        let (scene, head, seed) = (room.seen_by(&player), player.head, *images);
        live.look(&player, move || scene.photograph(head, FUSED_PX, seed));
    }
}

/// A limb, or else the rest of them.
#[derive(Component)]
struct DrawnVisitor(Option<Limb>);

fn draw(
    mut commands: Commands,
    (room, drawn): (Res<TrueRoom>, Option<Res<DrawnHome>>),
    mut objects: Query<(Entity, &mut Transform, Option<&DrawnVisitor>), With<DrawnThing>>,
    mut version: Local<u32>,
) {
    if drawn.is_none_or(|drawn| !Arc::ptr_eq(&drawn.home, &room.fixed.home)) {
        commands.insert_resource(room.fixed.clone());
    }
    if std::mem::replace(&mut *version, room.version) != room.version {
        objects.iter().for_each(|(entity, ..)| commands.entity(entity).despawn());
        for (object, pose) in &room.objects {
            commands.spawn((DrawnThing(object.drawn.clone()), *pose));
        }
        if let Some(visitor) = &room.visitor {
            let thing = DrawnThing(visitor.object.drawn.clone());
            commands.spawn((thing, visitor.pose(), DrawnVisitor(None)));
            for limb in Limb::all() {
                commands.spawn((
                    DrawnThing(RealObject::limb(limb).drawn),
                    visitor.pose_of(limb),
                    DrawnVisitor(Some(limb)),
                ));
            }
        }
    }
    for (_, mut pose, part) in &mut objects {
        if let Some((visitor, DrawnVisitor(limb))) = room.visitor.as_ref().zip(part) {
            *pose = limb.map_or(visitor.pose(), |limb| visitor.pose_of(limb));
        }
    }
}
