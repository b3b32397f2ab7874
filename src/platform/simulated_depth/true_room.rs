//! The room as it really is, which may differ from its scan.

use std::sync::Arc;

use bevy::{math::Affine3A, prelude::*};

use super::{
    DepthScene, Furniture, RealObject,
    objects::EYES_M,
    visitor::{Visit, Visitor},
};
use crate::{
    base::{
        files::Warnings,
        geometry::{at_height, heading},
    },
    input::{Side, Tracking},
    view::DrawnHome,
    world::{
        baked_home::BakedHome,
        home::{CurrentHome, Home, changes::Block},
        room::Volume,
        solid::Solid,
    },
};

/// An object that was brought in is taken from within this distance of its middle.
const GRASP_M: f32 = 0.35;
/// The most objects that can be brought in.
const MOST_THINGS: usize = 32;
/// How far behind their eyes the player's body is.
const BEHIND_EYES_M: f32 = 0.15;
/// A forearm's width, height and length.
const FOREARM_M: Vec3 = vec3(0.08, 0.08, 0.3);

/// While this resource exists, the game has depth.
#[derive(Resource, Clone)]
pub struct TrueRoom {
    /// The scan that the room began as.
    scan: Arc<Home>,
    /// The home, with the scanned furniture where it is now.
    pub(super) fixed: DrawnHome,
    /// What has been brought in.
    pub(super) objects: Vec<(RealObject, Transform)>,
    pub(super) visitor: Option<Visitor>,
    body: Solid,
    forearm: Solid,
    /// Goes up whenever the objects or the visitor must be drawn again.
    pub(super) version: u32,
}

/// Furniture that has been picked up, to be put down elsewhere.
#[derive(Clone)]
pub enum Movable {
    Scanned(Furniture),
    Brought(RealObject),
}

impl TrueRoom {
    pub fn new(scan: &Arc<Home>) -> Self {
        Self {
            scan: Arc::clone(scan),
            fixed: with_solid(scan.joined(&mut Warnings::new())),
            objects: Vec::new(),
            visitor: None,
            body: RealObject::headless().solid,
            forearm: RealObject::crate_of(FOREARM_M).solid,
            version: 0,
        }
    }

    pub fn home(&self) -> &Home {
        &self.fixed.home
    }

    /// What a new scan would have, with a box for each object that has been brought in.
    pub fn rescanned(&self) -> Home {
        let mut home = self.home().clone();
        for (object, pose) in &self.objects {
            let room = home.room_index(pose.translation + Vec3::Y);
            let corners = object.drawn.iter().flat_map(|(triangle, _)| triangle.vertices);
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
    pub fn take(&mut self, at: Vec2, head: Vec3) -> Option<Movable> {
        self.version += 1;
        let is_here =
            |(_, pose): &(RealObject, Transform)| pose.translation.xz().distance(at) < GRASP_M;
        if let Some(index) = self.objects.iter().position(is_here) {
            return Some(Movable::Brought(self.objects.remove(index).0));
        }
        let mut home = self.home().clone();
        let room = home.room_index(at_height(at, head.y));
        let piece = Furniture::take(Arc::make_mut(&mut home.rooms[room]), at)?;
        self.fixed = with_solid(home);
        Some(Movable::Scanned(piece))
    }

    pub fn put(&mut self, piece: Movable, at: Vec2, yaw: f32, head: Vec3) -> Result<(), String> {
        self.version += 1;
        let above = at_height(at, head.y);
        let pose = Transform::from_translation(above.with_y(self.home().ground_height(above)))
            .with_rotation(Quat::from_rotation_y(yaw));
        match piece {
            Movable::Brought(_) if self.objects.len() >= MOST_THINGS => {
                return Err(format!("at most {MOST_THINGS} things can be added"));
            }
            Movable::Brought(object) => self.objects.push((object, pose)),
            Movable::Scanned(furniture) => {
                let mut home = self.home().clone();
                let room = home.room_index(above);
                furniture.put(Arc::make_mut(&mut home.rooms[room]), pose);
                self.fixed = with_solid(home);
            }
        }
        Ok(())
    }

    pub fn send_visitor(&mut self, visit: Visit, head: Vec3) {
        self.visitor =
            Some(Visitor::new(visit, self.home().ground_height(at_height(visit.from, head.y))));
        self.version += 1;
    }

    /// Call once a step.
    pub(super) fn move_visitor(&mut self, player: &Tracking, dragon: Option<Vec2>) {
        if self
            .visitor
            .take_if(|visitor| !visitor.walk(player.feet(), dragon.unwrap_or(player.feet())))
            .is_some()
        {
            self.version += 1;
        }
    }

    /// Where a visitor stops, for as long as they are in the room.
    pub fn visitors_stage(&self) -> Option<Vec3> {
        self.visitor.as_ref().map(Visitor::stage)
    }

    /// The room and its furniture, without any person.
    pub fn furnished(&self) -> DepthScene {
        let objects =
            self.objects.iter().map(|(object, pose)| (object.solid.clone(), pose.compute_affine()));
        DepthScene(
            [(self.fixed.solid.clone(), Affine3A::IDENTITY)].into_iter().chain(objects).collect(),
        )
    }

    /// The room, its furniture and the visitor.
    pub fn as_drawn(&self) -> DepthScene {
        let mut scene = self.furnished();
        if let Some(visitor) = &self.visitor {
            scene.push((visitor.object.solid.clone(), visitor.pose().compute_affine()));
        }
        scene
    }

    /// All that the player's depth camera can see. Like a Quest's, it leaves out their hands.
    pub fn seen_by(&self, player: &Tracking) -> DepthScene {
        let head = player.head.translation;
        let ground = self.home().ground_height(head);
        let body = Transform {
            translation: at_height(player.feet() - heading(player.yaw()) * BEHIND_EYES_M, ground),
            rotation: Quat::from_rotation_y(player.yaw() + std::f32::consts::PI),
            scale: Vec3::ONE.with_y(((head.y - ground) / EYES_M).max(0.1)),
        };
        let forearms = Side::BOTH.into_iter().filter_map(|side| player.hands[side]).map(|hand| {
            let elbow = Transform::from_xyz(0.0, -FOREARM_M.y / 2.0, FOREARM_M.z * 0.8);
            (self.forearm.clone(), hand.palm() * elbow)
        });
        let mut scene = self.as_drawn();
        let own = forearms.chain([(self.body.clone(), body)]);
        scene.extend(own.map(|(solid, pose)| (solid, pose.compute_affine())));
        scene
    }
}

fn with_solid(home: Home) -> DrawnHome {
    DrawnHome { solid: Solid::new(&home).expect("a home has a floor"), home: Arc::new(home) }
}

/// A new scan is taken to be right. A plain floor is no scan, and leaves the true room as it is.
pub fn follow_the_scan(home: Res<CurrentHome>, mut room: ResMut<TrueRoom>) {
    if !Arc::ptr_eq(&home, &room.scan) && home.plain().is_none() {
        *room = TrueRoom { version: room.version + 1, ..TrueRoom::new(&home) };
    }
}

/// Where the player has walked, the true room has no wall.
pub fn open_walked_doorways(baked_home: Res<BakedHome>, mut room: ResMut<TrueRoom>) {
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
