//! Live depth without a headset: a true room that can come to differ from its scan, and a camera
//! that looks at it. The game learns of the true room only through that camera's images.

mod camera;
mod furniture;
mod shapes;

use std::sync::Arc;

use bevy::{math::Affine3A, prelude::*};
pub use camera::Sights;
pub use furniture::Furniture;
pub use shapes::Shape;

use super::live_room::{self, LiveRoom};
use crate::{
    base::{
        files::Warnings,
        geometry::{at_height, heading, yaw_of},
        step::{GameSystems, STEP},
    },
    input::{Side, Tracking},
    view::{DrawnHome, DrawnThing},
    world::{
        baked_home::BakedHome,
        depth::FUSED_PX,
        home::{CurrentHome, Home, changes::Block},
        room::Volume,
        solid::Solid,
    },
};

/// A thing that was brought in is taken from within this distance of its middle.
const GRASP_M: f32 = 0.35;
/// The most things that can be brought in.
const MOST_THINGS: usize = 32;
/// How far behind their eyes the player's body is.
const BEHIND_EYES_M: f32 = 0.15;
/// A forearm's width, height and length.
const FOREARM_M: Vec3 = vec3(0.08, 0.08, 0.3);

pub fn plugin(app: &mut App) {
    app.add_plugins(live_room::plugin).add_systems(
        FixedUpdate,
        (follow_the_scan, open_walked_doorways, look, show)
            .chain()
            .run_if(resource_exists::<TrueRoom>)
            .in_set(GameSystems::Settle),
    );
}

/// While this resource exists, the game has depth.
#[derive(Resource, Clone)]
pub struct TrueRoom {
    /// The scan that it began as.
    scan: Arc<Home>,
    /// With the scanned furniture where it is now.
    fixed: DrawnHome,
    /// What has been brought in.
    things: Vec<(Shape, Transform)>,
    visitor: Option<Visitor>,
    body: Solid,
    forearm: Solid,
    /// Counts the changes that must be drawn afresh.
    version: u32,
}

/// Something that has been picked up.
#[derive(Clone)]
pub enum Piece {
    Scanned(Furniture),
    Brought(Shape),
}

#[derive(Clone)]
struct Visitor {
    shape: Shape,
    at: Vec3,
    to: Vec2,
    facing: Quat,
    speed: f32,
    stays_for: f32,
}

impl TrueRoom {
    pub fn new(scan: &Arc<Home>) -> Self {
        Self {
            scan: Arc::clone(scan),
            fixed: with_solid(scan.joined(&mut Warnings::new())),
            things: Vec::new(),
            visitor: None,
            body: Shape::headless().solid,
            forearm: Shape::crate_of(FOREARM_M).solid,
            version: 0,
        }
    }

    pub fn home(&self) -> &Home {
        &self.fixed.home
    }

    /// What a new scan would have, with a box for each thing that has been brought in.
    pub fn scanned_afresh(&self) -> Home {
        let mut home = self.home().clone();
        for (shape, pose) in &self.things {
            let room = home.room_index(pose.translation + Vec3::Y);
            let corners = shape.drawn.iter().flat_map(|(triangle, _)| triangle.vertices);
            let (min, max) = corners.fold((Vec3::MAX, Vec3::MIN), |(min, max), corner| {
                (min.min(corner), max.max(corner))
            });
            let own = Block { room, min, max }.volume();
            let placed = Volume { centre: *pose * own.centre, rotation: pose.rotation, ..own };
            Arc::make_mut(&mut home.rooms[room]).obstacles.push(placed);
        }
        home
    }

    /// The piece of furniture at this place, on the storey of `head`.
    pub fn take(&mut self, at: Vec2, head: Vec3) -> Option<Piece> {
        self.version += 1;
        let is_here = |(_, pose): &(Shape, Transform)| pose.translation.xz().distance(at) < GRASP_M;
        if let Some(index) = self.things.iter().position(is_here) {
            return Some(Piece::Brought(self.things.remove(index).0));
        }
        let mut home = self.home().clone();
        let room = home.room_index(at_height(at, head.y));
        let piece = Furniture::take(Arc::make_mut(&mut home.rooms[room]), at)?;
        self.fixed = with_solid(home);
        Some(Piece::Scanned(piece))
    }

    pub fn put(&mut self, piece: Piece, at: Vec2, yaw: f32, head: Vec3) -> Result<(), String> {
        self.version += 1;
        let above = at_height(at, head.y);
        let pose = Transform::from_translation(above.with_y(self.home().ground_height(above)))
            .with_rotation(Quat::from_rotation_y(yaw));
        match piece {
            Piece::Brought(_) if self.things.len() >= MOST_THINGS => {
                return Err(format!("at most {MOST_THINGS} things can be added"));
            }
            Piece::Brought(shape) => self.things.push((shape, pose)),
            Piece::Scanned(furniture) => {
                let mut home = self.home().clone();
                let room = home.room_index(above);
                furniture.put(Arc::make_mut(&mut home.rooms[room]), pose);
                self.fixed = with_solid(home);
            }
        }
        Ok(())
    }

    /// Someone walks from one place to another, stands there for some seconds, and is gone.
    pub fn send_visitor(&mut self, [from, to]: [Vec2; 2], speed: f32, stays_for: f32, head: Vec3) {
        let at = at_height(from, self.home().ground_height(at_height(from, head.y)));
        let facing = Quat::from_rotation_y(yaw_of(from - to));
        self.visitor = Some(Visitor { shape: Shape::person(), at, to, facing, speed, stays_for });
        self.version += 1;
    }

    /// The room and its furniture, without any person.
    pub fn furnished(&self) -> Sights {
        let things =
            self.things.iter().map(|(shape, pose)| (shape.solid.clone(), pose.compute_affine()));
        Sights([(self.fixed.solid.clone(), Affine3A::IDENTITY)].into_iter().chain(things).collect())
    }

    /// The same with the visitor.
    pub fn as_drawn(&self) -> Sights {
        let mut sights = self.furnished();
        sights.0.extend(
            self.visitor
                .iter()
                .map(|visitor| (visitor.shape.solid.clone(), visitor.pose().compute_affine())),
        );
        sights
    }

    /// All that the player's depth camera can see. Like a Quest's, it leaves out their hands.
    pub fn sights(&self, player: &Tracking) -> Sights {
        let head = player.head.translation;
        let ground = self.home().ground_height(head);
        let body = Transform {
            translation: at_height(player.feet() - heading(player.yaw()) * BEHIND_EYES_M, ground),
            rotation: Quat::from_rotation_y(player.yaw() + std::f32::consts::PI),
            scale: Vec3::ONE.with_y(((head.y - ground) / shapes::EYES_M).max(0.1)),
        };
        let forearms = Side::BOTH.into_iter().filter_map(|side| player.hands[side]).map(|hand| {
            let elbow = Transform::from_xyz(0.0, -FOREARM_M.y / 2.0, FOREARM_M.z * 0.8);
            (self.forearm.clone(), hand.palm() * elbow)
        });
        let mut sights = self.as_drawn();
        let own = forearms.chain([(self.body.clone(), body)]);
        sights.0.extend(own.map(|(solid, pose)| (solid, pose.compute_affine())));
        sights
    }
}

impl Visitor {
    fn pose(&self) -> Transform {
        Transform::from_translation(self.at).with_rotation(self.facing)
    }
}

fn with_solid(home: Home) -> DrawnHome {
    DrawnHome { solid: Solid::new(&home).expect("a home has a floor"), home: Arc::new(home) }
}

/// A new scan is taken to be right. A plain floor is no scan, and leaves the true room as it is.
fn follow_the_scan(home: Res<CurrentHome>, mut room: ResMut<TrueRoom>) {
    if !Arc::ptr_eq(&home, &room.scan) && home.plain().is_none() {
        *room = TrueRoom { version: room.version + 1, ..TrueRoom::new(&home) };
    }
}

/// Where the player has walked, the true room has no wall.
fn open_walked_doorways(baked_home: Res<BakedHome>, mut room: ResMut<TrueRoom>) {
    let home = &baked_home.home;
    let walked = home.all_doorways().filter(|doorway| {
        home.rooms.len() == room.scan.rooms.len()
            && home.passages.iter().any(|&head| doorway.is_at(head))
            && !room.home().doorways.iter().any(|own| own.is_at(doorway.middle()))
    });
    for doorway in walked.collect::<Vec<_>>() {
        let mut opened = room.home().clone();
        opened.open(doorway);
        room.fixed = with_solid(opened);
    }
}

fn look(
    mut room: ResMut<TrueRoom>,
    player: Res<Tracking>,
    mut live: ResMut<LiveRoom>,
    mut images: Local<u64>,
) {
    if let Some(visitor) = &mut room.visitor {
        let goal = at_height(visitor.to, visitor.at.y);
        visitor.at = visitor.at.move_towards(goal, visitor.speed * STEP);
        visitor.stays_for -= if visitor.at == goal { STEP } else { 0.0 };
        if visitor.stays_for < 0.0 {
            (room.visitor, room.version) = (None, room.version + 1);
        }
    }
    if live.wants_an_image() {
        *images += 1;
        let (sights, head, seed) = (room.sights(&player), player.head, *images);
        live.look(&player, move || sights.photograph(head, FUSED_PX, seed));
    }
}

#[derive(Component)]
struct DrawnVisitor;

fn show(
    mut commands: Commands,
    (room, drawn): (Res<TrueRoom>, Option<Res<DrawnHome>>),
    mut things: Query<(Entity, &mut Transform, Has<DrawnVisitor>), With<DrawnThing>>,
    mut version: Local<u32>,
) {
    if drawn.is_none_or(|drawn| !Arc::ptr_eq(&drawn.home, &room.fixed.home)) {
        commands.insert_resource(room.fixed.clone());
    }
    if std::mem::replace(&mut *version, room.version) != room.version {
        things.iter().for_each(|(entity, ..)| commands.entity(entity).despawn());
        for (shape, pose) in &room.things {
            commands.spawn((DrawnThing(shape.drawn.clone()), *pose));
        }
        if let Some(visitor) = &room.visitor {
            commands.spawn((DrawnThing(visitor.shape.drawn.clone()), visitor.pose(), DrawnVisitor));
        }
    }
    for (_, mut pose, _) in things.iter_mut().filter(|(.., is_visitor)| *is_visitor) {
        *pose = room.visitor.as_ref().map_or(*pose, Visitor::pose);
    }
}
