//! The stand-in's shapes, about 0.35 m tall, with -Z ahead.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;

use super::{Jaws, Part, pose::Pose};
use crate::{
    pet::Body,
    view::{matte, shadow::CastsShadow, smoothing::Follows},
};

const SIDES: [f32; 2] = [-1.0, 1.0];

type Paint = Handle<StandardMaterial>;
type Shape = (Mesh3d, MeshMaterial3d<StandardMaterial>, Transform);

struct Kit {
    sphere: Handle<Mesh>,
    cone: Handle<Mesh>,
    cylinder: Handle<Mesh>,
    membrane: Handle<Mesh>,
    scales: Paint,
    belly: Paint,
    accent: Paint,
    white: Paint,
    dark: Paint,
    fire: Paint,
}

pub fn spawn_models(
    mut commands: Commands,
    pets: Query<(Entity, &Body), Added<Body>>,
    assets: Res<AssetServer>,
) {
    for (pet, body) in &pets {
        let kit = Kit::new(&assets);
        let follows = Follows::new(pet, body.transform());
        let root = (
            Name::new("Drawn dragon"),
            follows,
            Pose::new(body),
            Jaws::default(),
            CastsShadow(0.2),
            pivot(Vec3::ZERO),
        );
        commands.spawn(root).with_children(|dragon| {
            kit.torso(dragon);
            dragon.spawn((Part::Neck, shape(&kit.cylinder, &kit.scales, Transform::IDENTITY)));
            dragon.spawn((Part::Head, pivot(Vec3::ZERO))).with_children(|head| kit.head(head));
            dragon.spawn(pivot(vec3(0.0, 0.12, 0.1))).with_children(|rump| kit.tail(rump, 0.0));
        });
    }
}

fn pivot(at: Vec3) -> (Transform, Visibility) {
    (Transform::from_translation(at), Visibility::default())
}

fn shape(mesh: &Handle<Mesh>, paint: &Paint, pose: Transform) -> Shape {
    (Mesh3d(mesh.clone()), MeshMaterial3d(paint.clone()), pose)
}

impl Kit {
    fn new(assets: &AssetServer) -> Self {
        let paint = |red, green, blue| assets.add(matte(Color::srgb(red, green, blue)));
        let fan = [
            vec3(0.07, 0.11, 0.0),
            vec3(0.19, 0.08, 0.02),
            vec3(0.125, 0.04, 0.035),
            vec3(0.14, -0.02, 0.06),
            vec3(0.08, -0.01, 0.05),
            vec3(0.02, -0.04, 0.06),
        ];
        let mut membrane = Mesh::from(Triangle3d::new(Vec3::ZERO, fan[0], fan[1]));
        for edge in fan[1..].windows(2) {
            membrane
                .merge(&Triangle3d::new(Vec3::ZERO, edge[0], edge[1]).into())
                .expect("triangles have the same attributes");
        }
        Self {
            sphere: assets.add(Sphere::new(1.0).mesh().uv(20, 12)),
            cone: assets.add(Cone::new(1.0, 1.0).mesh().resolution(10).into()),
            cylinder: assets.add(Cylinder::new(1.0, 1.0).mesh().resolution(14).into()),
            membrane: assets.add(membrane),
            scales: paint(0.25, 0.74, 0.42),
            belly: paint(0.98, 0.92, 0.66),
            accent: assets.add(StandardMaterial {
                cull_mode: None,
                double_sided: true,
                ..matte(Color::srgb(1.0, 0.56, 0.2))
            }),
            white: assets.add(StandardMaterial { unlit: true, ..default() }),
            dark: paint(0.05, 0.04, 0.08),
            fire: assets.add(StandardMaterial {
                base_color: Color::srgb(1.0, 0.62, 0.1),
                unlit: true,
                ..default()
            }),
        }
    }

    fn blob(&self, paint: &Paint, at: Vec3, radii: Vec3) -> Shape {
        shape(&self.sphere, paint, Transform::from_translation(at).with_scale(radii))
    }

    /// A cone that leans back by `lean`.
    fn spike(&self, paint: &Paint, at: Vec3, radius: f32, length: f32, lean: f32) -> Shape {
        let pose = Transform {
            translation: at,
            rotation: Quat::from_rotation_x(lean),
            scale: vec3(radius, length, radius),
        };
        shape(&self.cone, paint, pose)
    }

    fn torso(&self, dragon: &mut ChildSpawnerCommands) {
        dragon.spawn(self.blob(&self.scales, vec3(0.0, 0.135, 0.025), vec3(0.078, 0.078, 0.105)));
        dragon.spawn(self.blob(&self.belly, vec3(0.0, 0.125, -0.012), vec3(0.06, 0.07, 0.076)));
        for (z, y) in [(0.02, 0.22), (0.06, 0.213), (0.098, 0.196)] {
            dragon.spawn(self.spike(&self.accent, vec3(0.0, y, z), 0.014, 0.032, 0.4));
        }
        for side in SIDES {
            for (z, phase) in [(-0.035, 0.0), (0.08, PI)] {
                let hip = (
                    Part::Leg { phase: phase + side * FRAC_PI_2 },
                    pivot(vec3(side * 0.055, 0.1, z)),
                );
                dragon.spawn(hip).with_children(|leg| {
                    leg.spawn(self.blob(
                        &self.scales,
                        vec3(0.0, -0.035, 0.0),
                        vec3(0.027, 0.06, 0.03),
                    ));
                    leg.spawn(self.blob(
                        &self.scales,
                        vec3(0.0, -0.084, -0.012),
                        vec3(0.027, 0.016, 0.036),
                    ));
                });
            }
            let wing = shape(
                &self.membrane,
                &self.accent,
                Transform::from_scale(vec3(side, 1.0, 1.0) * 0.8),
            );
            dragon
                .spawn((Part::Wing { side }, pivot(vec3(side * 0.045, 0.19, 0.01))))
                .with_child(wing);
        }
    }

    fn head(&self, head: &mut ChildSpawnerCommands) {
        head.spawn(self.blob(&self.scales, Vec3::ZERO, vec3(0.08, 0.072, 0.074)));
        head.spawn(self.blob(&self.scales, vec3(0.0, -0.02, -0.065), vec3(0.05, 0.032, 0.052)));
        head.spawn(self.blob(&self.dark, vec3(0.0, -0.04, -0.05), vec3(0.038, 0.014, 0.045)));
        let jaw = self.blob(&self.belly, vec3(0.0, -0.004, -0.042), vec3(0.044, 0.016, 0.052));
        head.spawn((Part::Jaw, pivot(vec3(0.0, -0.044, -0.012)))).with_child(jaw);
        let flame = self.spike(&self.fire, vec3(0.0, 0.0, -0.055), 0.03, 0.11, FRAC_PI_2);
        let puff = self.blob(&self.fire, vec3(0.0, 0.0, -0.11), Vec3::splat(0.031));
        head.spawn((Part::Flame, pivot(vec3(0.0, -0.055, -0.09))))
            .with_child(flame)
            .with_child(puff);
        for side in SIDES {
            head.spawn(self.spike(&self.belly, vec3(side * 0.038, 0.07, 0.03), 0.014, 0.055, 0.55));
            head.spawn(self.blob(
                &self.dark,
                vec3(side * 0.017, -0.004, -0.106),
                Vec3::splat(0.005),
            ));
            head.spawn((Part::Eye, pivot(vec3(side * 0.037, 0.022, -0.05)))).with_children(|eye| {
                eye.spawn(self.blob(&self.white, Vec3::ZERO, vec3(0.024, 0.027, 0.02)));
                eye.spawn(self.blob(
                    &self.dark,
                    vec3(0.0, 0.002, -0.009),
                    vec3(0.017, 0.02, 0.014),
                ));
                eye.spawn(self.blob(&self.white, vec3(0.005, 0.011, -0.02), Vec3::splat(0.0045)));
            });
        }
    }

    fn tail(&self, parent: &mut ChildSpawnerCommands, segment: f32) {
        let start = if segment == 0.0 { Vec3::ZERO } else { Vec3::Z * 0.035 };
        parent.spawn((Part::Tail { segment }, pivot(start))).with_children(|tail| {
            let radius = 0.036 - 0.007 * segment;
            tail.spawn(self.blob(&self.scales, Vec3::Z * 0.02, vec3(radius, radius, 0.045)));
            if segment < 3.0 {
                self.tail(tail, segment + 1.0);
            } else {
                tail.spawn(self.spike(&self.accent, Vec3::Z * 0.07, 0.02, 0.04, FRAC_PI_2));
            }
        });
    }
}
