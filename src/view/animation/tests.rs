//! The animator by itself, given expressions that are made up.

use std::sync::{Arc, LazyLock};

use strum::VariantArray;

use super::*;
use crate::{
    game::{
        household::Stage,
        pet::{Hold, Look, PetState, Support},
    },
    input::Side,
    world::{home::Home, physique::Physique},
};

/// A dragon that is off its feet is at the origin, which is this far above the floor.
const HOVER_M: f32 = 1.0;
static MODEL: LazyLock<DragonModel> = LazyLock::new(default);
static ROOM: LazyLock<BakedHome> = LazyLock::new(|| {
    let home = Home::plain_floor(Vec3::NEG_Y * HOVER_M, 2.0).unwrap();
    BakedHome::bake(Arc::new(home), default()).unwrap()
});

#[derive(Clone, Copy, Debug, PartialEq)]
enum Place {
    Floor,
    Air,
    Grip,
    Palm,
}

/// A dragon that is told what to express, with the player in front of it.
struct Actor {
    model: DragonModel,
    animator: Animator,
    pet: Pet,
    dragon: Dragon,
    body: Body,
    face: Vec3,
    /// How far through a trick it is.
    progress: Option<f32>,
    poses: Vec<Pose>,
    cues: Vec<Cue>,
}

impl Actor {
    fn new(place: Place, stage: Stage) -> Self {
        let physique = Physique { size: stage.size_on(0) };
        let mut body =
            Body::standing_at(physique, ROOM.nav.nearest(Vec3::NEG_Y * HOVER_M), -HOVER_M, 0.0);
        let (support, hold, player) = match place {
            Place::Floor => (Support::Floor, None, vec3(0.0, 1.3, -0.7)),
            Place::Air => (Support::Air, None, vec3(0.3, 0.6, -0.6)),
            Place::Grip => (Support::Hand, Some(Hold::Grip(Side::Right)), vec3(0.0, 0.5, -0.5)),
            Place::Palm => (Support::Hand, Some(Hold::Palm(Side::Right)), vec3(0.0, 0.5, -0.5)),
        };
        body.support = support;
        Self {
            model: MODEL.clone(),
            animator: Animator::new(Entity::PLACEHOLDER, 0),
            pet: Pet { id: 0, touch: default(), hold },
            dragon: Dragon { stage, ..Household::new(0).dragons.remove(0) },
            face: body.position() + player,
            body,
            progress: None,
            poses: Vec::new(),
            cues: Vec::new(),
        }
    }

    fn food(&self) -> Vec3 {
        self.body.position() + self.body.scaled(vec3(0.0, 0.16, -0.22))
    }

    /// Returns the last pose.
    fn act(&mut self, expression: Expression, seconds: f32) -> Pose {
        let mouth_to = (expression == Expression::Nibbling).then(|| self.food());
        let now = AnimationInput {
            model: &self.model,
            baked_home: &ROOM,
            player: &Tracking { head: Transform::from_translation(self.face), ..default() },
            pet: &self.pet,
            dragon: &self.dragon,
            body: &self.body,
            status: &PetStatus {
                state: if mouth_to.is_some() { PetState::Eating } else { default() },
                mouth_to,
                look: Look {
                    expression,
                    gaze: Some(self.face),
                    progress: self.progress,
                    ..default()
                },
                ..default()
            },
            events: &[],
            in_mouth: None,
            nest: None,
        };
        for _ in 0..(seconds / STEP) as usize {
            self.poses.push(self.animator.step(&now, &mut self.cues));
        }
        self.poses.last().unwrap().clone()
    }

    /// The angle by which its face is turned from the player's.
    fn aversion_deg(&self, pose: &Pose) -> f32 {
        let head = self.model.rig.head;
        (pose.facing(head) * Vec3::NEG_Z)
            .angle_between(self.face - pose.position(head))
            .to_degrees()
    }
}

/// Each is played in order, as gameplay does: (expression, seconds, its clip).
fn scenes() -> [(Place, Vec<(Expression, f32, Clip)>); 6] {
    use Expression::*;
    [
        (
            Place::Floor,
            vec![
                (Roaring, 0.7, Clip::Roar),
                (Stamping, 1.8, Clip::Stamp),
                (Fuming, 2.8, Clip::Fume),
                (Sulking, 6.0, Clip::Pout),
                (Cowering, 3.0, Clip::Cower),
            ],
        ),
        (
            Place::Floor,
            vec![
                (Inviting, 4.0, Clip::Invite),
                (Purring, 3.5, Clip::Purr),
                (Melting, 5.0, Clip::Melt),
            ],
        ),
        (
            Place::Floor,
            vec![
                (Nibbling, 3.0, Clip::Nibble),
                (Savouring, 1.6, Clip::Savour),
                (Preening, 2.2, Clip::Preen),
                (Triumphant, 1.8, Clip::Triumph),
            ],
        ),
        (
            Place::Air,
            vec![
                (Nibbling, 3.0, Clip::NibbleAloft),
                (Savouring, 1.6, Clip::SavourAloft),
                (Preening, 2.2, Clip::PreenAloft),
                (Triumphant, 1.8, Clip::TriumphAloft),
            ],
        ),
        (
            Place::Grip,
            vec![
                (Clinging, 2.0, Clip::Cling),
                (Cuddling, 4.0, Clip::Cuddle),
                (Clinging, 1.0, Clip::Cling),
            ],
        ),
        (
            Place::Palm,
            vec![
                (Clinging, 2.0, Clip::ClingSeated),
                (Cuddling, 4.0, Clip::CuddleSeated),
                (Clinging, 1.0, Clip::ClingSeated),
            ],
        ),
    ]
}

#[test]
fn each_mood_has_a_clip_and_a_sound_and_shows_the_player_its_face() {
    for (place, scene) in scenes() {
        let mut actor = Actor::new(place, Stage::Youngster);
        for (expression, seconds, clip) in scene {
            (actor.poses, actor.cues) = default();
            actor.act(expression, seconds);
            assert_eq!(actor.animator.mixer.clip(), clip);
            let is_voiced = |cue: &Cue| !matches!(cue.name, CueKind::Footstep | CueKind::Wingbeat);
            assert!(actor.cues.iter().any(is_voiced), "{clip:?}");
            let settled = actor.poses[36..].iter().map(|pose| actor.aversion_deg(pose));
            let worst = settled.fold(0.0, f32::max);
            println!("{clip:?} turns {worst} degrees away");
            assert!(worst < 45.0, "{clip:?}: {worst}");
        }
    }
}

#[test]
fn no_joint_snaps_and_no_foot_sinks_as_one_mood_leads_to_the_next() {
    let (rig, names) = (&MODEL.rig, &MODEL.skeleton.names);
    let stages = [Stage::Hatchling, Stage::Grown];
    for ((place, scene), stage) in stages.into_iter().flat_map(|one| scenes().map(|all| (all, one)))
    {
        let mut actor = Actor::new(place, stage);
        let at_ease =
            if place == Place::Grip { Expression::Dangling } else { Expression::Attentive };
        let sole = actor.act(at_ease, 1.0).position(rig.legs[0].foot).y;
        actor.poses.clear();
        for (expression, seconds, _) in scene {
            actor.act(expression, seconds);
        }
        actor.act(at_ease, 1.0);
        for (step, three) in actor.poses.windows(3).enumerate() {
            for &joint in MODEL.skeleton.skinned.iter().filter(|joint| !rig.lids.contains(joint)) {
                let [a, b, c] = [0, 1, 2].map(|index| three[index].facing(joint));
                let [p, q, r] = [0, 1, 2].map(|index| three[index].position(joint));
                let lurch = (c * b.inverse()).angle_between(b * a.inverse()).to_degrees();
                let is_leg =
                    rig.legs.iter().any(|leg| [leg.upper, leg.lower, leg.foot].contains(&joint));
                let when =
                    format!("{} at {} s, {stage:?}, {place:?}", names[joint], step as f32 * STEP);
                assert!(lurch < if is_leg { 30.0 } else { 15.0 }, "{when}: {lurch}");
                assert!((r - 2.0 * q + p).length() < 0.03, "{when}");
                assert!(place != Place::Floor || !is_leg || p.y > sole - 0.004, "{when}: {p}");
            }
        }
    }
}

#[test]
fn the_longest_horns_stay_out_of_the_floor_when_it_is_on_its_back() {
    let left_tip = vec3(0.016, 0.055, -0.034);
    for &stage in Stage::VARIANTS {
        let mut actor = Actor::new(Place::Floor, stage);
        actor.dragon.features.horns = 1.0;
        actor.act(Expression::Basking, 6.0);
        actor.act(Expression::Attentive, 2.0);
        for step in 0..100 {
            actor.progress = Some(step as f32 / 100.0);
            actor.act(Expression::Rolling, 1.5 * STEP);
        }
        let tips = || MODEL.rig.horns.iter().zip([left_tip, left_tip.with_x(-left_tip.x)]);
        let heights = (actor.poses.iter())
            .flat_map(|pose| tips().map(|(&horn, tip)| (pose.in_room(horn) * tip).y + HOVER_M));
        let lowest = heights.fold(f32::MAX, f32::min);
        assert!((-0.015..0.08).contains(&lowest), "{stage:?}: {lowest}");
    }
}

#[test]
fn the_arch_of_a_smile_shows_under_an_open_eye_only_for_a_moment() {
    let mut actor = Actor::new(Place::Floor, Stage::Youngster);
    for (expression, seconds) in
        [(Expression::Attentive, 1.0), (Expression::Basking, 20.0), (Expression::Attentive, 2.0)]
    {
        actor.act(expression, seconds);
    }
    let (lid, blink) = (MODEL.rig.lids[2], MODEL.clips.sample(Clip::Blink, 0.0));
    // Wide open is 44 degrees below the blink, and a smile 73 above.
    let is_half_way = |pose: &&Pose| {
        let angle = pose.local[lid].rotation.angle_between(blink.local[lid].rotation);
        (45.0..60.0).contains(&angle.to_degrees())
    };
    let steps = actor.poses.iter().filter(is_half_way).count();
    assert!(steps <= 4, "{steps}");
}

#[test]
fn its_head_stays_under_the_hand_as_it_melts_onto_its_side() {
    for &stage in Stage::VARIANTS {
        let (mut actor, rig) = (Actor::new(Place::Floor, stage), &MODEL.rig);
        let head = MODEL.skeleton.find("touch_head").unwrap();
        let sitting = actor.act(Expression::Blissful, 2.5).position(head);
        actor.poses.clear();
        actor.act(Expression::Purring, 3.5);
        let melted = actor.act(Expression::Melting, 5.0);
        let gaps = actor.poses.iter().map(|pose| pose.position(head).distance(sitting));
        let worst = gaps.fold(0.0, f32::max) / actor.body.physique.size;
        println!("{stage:?}: the head strays {worst} m");
        assert!(worst < 0.06, "{stage:?}: {worst}");
        assert!((melted.facing(rig.hips) * Vec3::Y).y.abs() < 0.4);
    }
}

#[test]
fn it_nibbles_with_its_mouth_on_the_food_and_its_face_up() {
    for &stage in Stage::VARIANTS {
        let mut actor = Actor::new(Place::Air, stage);
        let pose = actor.act(Expression::Nibbling, 2.0);
        assert!(pose.position(MODEL.rig.bite).distance(actor.food()) < 0.005);
        assert!(actor.aversion_deg(&pose) < 20.0, "{stage:?}: {}", actor.aversion_deg(&pose));
    }
}

#[test]
fn its_wings_lie_along_its_flanks_while_it_is_calm_and_open_to_show_off() {
    use Expression::*;
    let rig = &MODEL.rig;
    for (&stage, feature) in Stage::VARIANTS.iter().flat_map(|one| [(one, 0.0), (one, 1.0)]) {
        // How far the left wing's longest finger reaches out from the spine, at size 1.
        let reach = |expression, speed| {
            let mut actor = Actor::new(Place::Floor, stage);
            (actor.dragon.features.wings, actor.body.speed) = (feature, speed);
            let pose = actor.act(expression, 1.5);
            let (wrist, hips) = (pose.in_room(rig.fingers[0]), rig.hips);
            let tip = wrist.translation
                + pose.facing(rig.fingers[0]) * clearing::FINGERS[0] * wrist.scale;
            let spine = pose.facing(hips) * Vec3::Z;
            (tip - pose.position(hips)).reject_from(spine).length() / actor.body.physique.size
        };
        let calm = [Attentive, Sitting, Asleep, Blissful, Purring, Melting, Sulking]
            .map(|one| reach(one, 0.0));
        let widest = calm.into_iter().fold(reach(Calm, 0.35), f32::max);
        let open = [Roaring, Fuming, Preening, BreathingFire].map(|one| reach(one, 0.0));
        println!("{stage:?}: {widest} m folded, and {open:?} open");
        assert!(widest < 0.13, "{stage:?}: {calm:?}, {widest}");
        assert!(open.iter().all(|&open| open > 1.4 * widest), "{stage:?}: {open:?}");
    }
}

#[test]
fn a_model_without_the_moods_plays_clips_that_it_has() {
    let mut bytes = include_bytes!("../../../assets/dragon.glb").to_vec();
    for clip in &Clip::VARIANTS[Clip::Stamp as usize..] {
        let name = format!("\"name\":\"{}\"", clip.name());
        let at = bytes.windows(name.len()).position(|own| own == name.as_bytes()).unwrap();
        bytes[at + name.len() - 2] = b'0';
    }
    let model = DragonModel::parse(&bytes).unwrap();
    for (place, scene) in scenes() {
        let mut actor = Actor { model: model.clone(), ..Actor::new(place, Stage::Youngster) };
        for (expression, ..) in scene {
            actor.act(expression, 0.5);
            let clip = actor.animator.mixer.clip();
            assert!(clip != Clip::Idle && clip.spec().stand_in.is_none(), "{clip:?}");
            assert_eq!(clip == Clip::Fly, place == Place::Air);
        }
    }
}
