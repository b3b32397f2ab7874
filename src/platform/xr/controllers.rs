//! Touch controllers as hands: the trigger pinches, the grip button makes a fist, and the
//! two face buttons hold out one finger or two.

use bevy::prelude::*;
use bevy_mod_openxr::session::OxrSession;
use bevy_mod_xr::{session::XrSessionCreated, spaces::XrSpace};
use openxr::{Action, ActionSet, ActionTy, Binding, Haptic, HapticVibration, Path, Posef};

use super::{XrSystems, frame::Locator, hands::HandSample};
use crate::input::{
    HandShape, PerHand, Side,
    hand_model::{GripStyle, HandPose},
};

/// The hand is shut at this much of a trigger's travel.
const FULL_PULL: f32 = 0.7;

pub fn plugin(app: &mut App) {
    app.add_systems(XrSessionCreated, attach).add_systems(PreUpdate, sync.in_set(XrSystems::Frame));
}

#[derive(Resource)]
pub struct Controllers {
    actions: ActionSet,
    hands: PerHand<Controller>,
}

struct Controller {
    pose: Action<Posef>,
    space: XrSpace,
    trigger: Action<f32>,
    squeeze: Action<f32>,
    one_finger: Action<bool>,
    two_fingers: Action<bool>,
    motor: Action<Haptic>,
}

fn attach(mut commands: Commands, session: Res<OxrSession>) {
    match Controllers::attach(&session) {
        Ok(controllers) => commands.insert_resource(controllers),
        Err(error) => warn!("controllers will not work: {error}"),
    }
}

fn sync(session: Res<OxrSession>, controllers: If<Res<Controllers>>) {
    if let Err(error) = session.sync_actions(&[(&controllers.actions).into()]) {
        warn_once!("cannot read the controllers: {error}");
    }
}

fn action<T: ActionTy>(set: &ActionSet, side: Side, input: &str) -> openxr::Result<Action<T>> {
    let name = format!("{}_{input}", side.name());
    set.create_action(&name, &name, &[])
}

impl Controllers {
    fn attach(session: &OxrSession) -> openxr::Result<Self> {
        let instance = session.instance();
        let actions = instance.create_action_set("hands", "Hands", 0)?;
        let create = |side: Side| -> openxr::Result<Controller> {
            let pose = action(&actions, side, "pose")?;
            Ok(Controller {
                space: session.create_action_space(&pose, Path::NULL, Isometry3d::IDENTITY)?,
                pose,
                trigger: action(&actions, side, "pinch")?,
                squeeze: action(&actions, side, "fist")?,
                one_finger: action(&actions, side, "one_finger")?,
                two_fingers: action(&actions, side, "two_fingers")?,
                motor: action(&actions, side, "motor")?,
            })
        };
        let hands = PerHand::from([create(Side::Left)?, create(Side::Right)?]);
        let mut bindings = Vec::new();
        for side in Side::BOTH {
            let part =
                |part: &str| instance.string_to_path(&format!("/user/hand/{}/{part}", side.name()));
            let path = |input: &str| part(&format!("input/{input}"));
            let [lower, upper] =
                if side == Side::Left { ["x/click", "y/click"] } else { ["a/click", "b/click"] };
            bindings.extend([
                Binding::new(&hands[side].one_finger, path(lower)?),
                Binding::new(&hands[side].two_fingers, path(upper)?),
                Binding::new(&hands[side].pose, path("grip/pose")?),
                Binding::new(&hands[side].trigger, path("trigger/value")?),
                Binding::new(&hands[side].squeeze, path("squeeze/value")?),
                Binding::new(&hands[side].motor, part("output/haptic")?),
            ]);
        }
        let touch = instance.string_to_path("/interaction_profiles/oculus/touch_controller")?;
        instance.suggest_interaction_profile_bindings(touch, &bindings)?;
        session.attach_action_sets(&[&actions])?;
        Ok(Self { actions, hands })
    }

    /// `strength` is from 0 to 1. This replaces any vibration that is under way.
    pub fn vibrate(
        &self,
        side: Side,
        strength: f32,
        seconds: f32,
        session: &OxrSession,
    ) -> openxr::Result<()> {
        let vibration = HapticVibration::new()
            .amplitude(strength)
            .duration(openxr::Duration::from_nanos((seconds * 1e9) as i64))
            .frequency(openxr::FREQUENCY_UNSPECIFIED);
        self.hands[side].motor.apply_feedback(session, Path::NULL, &vibration)
    }

    /// A model hand round the controller, relative to the tracking origin.
    pub fn locate(&self, side: Side, locator: &Locator) -> Option<HandSample> {
        let controller = &self.hands[side];
        if !controller.pose.is_active(&locator.session, Path::NULL).ok()? {
            return None;
        }
        let (grip, is_tracked) = locator.track(controller.space)?;
        let pull = |action: &Action<f32>| {
            let state = action.state(&locator.session, Path::NULL);
            state.map_or(0.0, |state| (state.current_state / FULL_PULL).min(1.0))
        };
        let (trigger, squeeze) = (pull(&controller.trigger), pull(&controller.squeeze));
        let is_down = |action: &Action<bool>| {
            action.state(&locator.session, Path::NULL).is_ok_and(|state| state.current_state)
        };
        let (style, closure) = match trigger.max(squeeze) {
            ..0.5 if is_down(&controller.two_fingers) => {
                (GripStyle::Sign(HandShape::TwoFingers), 1.0)
            }
            ..0.5 if is_down(&controller.one_finger) => {
                (GripStyle::Sign(HandShape::OneFinger), 1.0)
            }
            closure if squeeze > trigger => (GripStyle::Fist, closure),
            closure => (GripStyle::Pinch, closure),
        };
        // A grip pose has -Z towards the thumb, and +X out of the back of a right hand.
        let back = side.mirror(Vec3::X);
        let mut hand = HandPose {
            rotation: grip.rotation
                * Quat::from_mat3(&Mat3::from_cols(back.cross(Vec3::Y), back, Vec3::Y)),
            style,
            closure,
            ..HandPose::open(side, Vec3::ZERO)
        };
        hand.fingertips = hand.fingertips_for_palm_on(grip.translation);
        let joints = hand.joints();
        Some(HandSample { joints, is_tracked, system_gesture: false, is_pinching: false })
    }
}
