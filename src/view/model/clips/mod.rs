//! Every animation clip of the dragon, each with its one [`ClipSpec`]. `art/dragon/` makes the
//! keyframes, under the variant's name in snake case.

mod spec;

pub use spec::{Carriage, ClipSpec, Thumps};
use spec::{FLIGHT, Fade, LOOP, ONCE, REQUIRED_LOOP, REQUIRED_ONCE};
use strum::{IntoStaticStr, VariantArray};

use crate::view::cue::CueKind;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Clip {
    #[default]
    Idle,
    FidgetWonder,
    FidgetYawn,
    FidgetShake,
    FidgetFlutter,
    Sit,
    Sleep,
    Walk,
    Run,
    Crouch,
    Jump,
    Land,
    Eager,
    Roar,
    PickUp,
    Eat,
    Strain,
    Sulk,
    PetHead,
    PetChin,
    PetBack,
    Fly,
    Dangle,
    Chatter,
    Goodbye,
    Blink,
    Hold,
    Groom,
    Scratch,
    Stretch,
    ChaseTail,
    Swat,
    Gaze,
    Bask,
    Sniff,
    Nudge,
    PlayBow,
    Knead,
    Dance,
    SmokeRing,
    Pant,
    Dig,
    Nuzzle,
    Laugh,
    Nod,
    Grow,
    Tug,
    Tumble,
    Hide,
    RollOver,
    Topple,
    Dizzy,
    BreatheFire,
    HighFive,
    TugAloft,
    MissedHighFive,
    DizzyAloft,
    Leap,
    Stamp,
    Fume,
    Pout,
    Invite,
    Purr,
    Melt,
    Nibble,
    NibbleAloft,
    Savour,
    SavourAloft,
    Cling,
    ClingSeated,
    Cuddle,
    CuddleSeated,
    Preen,
    PreenAloft,
    Triumph,
    TriumphAloft,
    RoarAloft,
    FumeAloft,
    PoutAloft,
    PurrAloft,
}

impl Clip {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub const fn spec(self) -> ClipSpec {
        use CueKind::*;
        match self {
            Self::Idle | Self::Run | Self::Eager => REQUIRED_LOOP,
            Self::FidgetWonder => ClipSpec { cues: &[(Chirp, &[0.08])], ..REQUIRED_ONCE },
            Self::FidgetYawn => ClipSpec { gaze: 0.2, cues: &[(Yawn, &[0.25])], ..REQUIRED_ONCE },
            Self::FidgetShake => ClipSpec { gaze: 0.2, ..REQUIRED_ONCE },
            Self::FidgetFlutter => {
                ClipSpec { cues: &[(Wingbeat, &[0.27, 0.52, 0.77])], ..REQUIRED_ONCE }
            }
            Self::Sit => ClipSpec { fade_in: Fade::weak(0.42), ..REQUIRED_LOOP },
            Self::Sleep => ClipSpec {
                fade_in: Fade::strong(1.2),
                fade_out: Some(Fade::weak(0.45)),
                gaze: 0.0,
                blinks: false,
                cues: &[(Snore, &[0.12])],
                ..REQUIRED_LOOP
            },
            Self::Walk => ClipSpec { fade_in: Fade::weak(0.2), ..REQUIRED_LOOP },
            Self::Crouch => ClipSpec { fade_in: Fade::strong(0.11), ..REQUIRED_ONCE },
            Self::Jump => ClipSpec {
                fade_in: Fade::strong(0.11),
                carriage: Carriage::Hanging,
                cues: &[(Wingbeat, &[0.1])],
                ..REQUIRED_ONCE
            },
            Self::Land => ClipSpec {
                fade_in: Fade::strong(0.11),
                cues: &[(Landing, &[0.01])],
                ..REQUIRED_ONCE
            },
            Self::Roar => ClipSpec {
                fade_in: Fade::weak(0.2),
                gaze: 0.6,
                blinks: false,
                cues: &[(Roar, &[0.16]), (Flame, &[0.34, 0.44, 0.54, 0.64]), (Huff, &[0.86])],
                ..REQUIRED_ONCE
            },
            Self::PickUp => REQUIRED_ONCE,
            Self::Eat => ClipSpec { cues: &[(Chew, &[0.01, 0.51])], ..REQUIRED_LOOP },
            Self::Strain => ClipSpec { opening_cue: Some(Grumble), ..REQUIRED_LOOP },
            Self::Sulk => ClipSpec {
                fade_in: Fade::weak(0.42),
                gaze: 0.2,
                cues: &[(Whimper, &[0.05])],
                ..REQUIRED_LOOP
            },
            Self::PetHead | Self::PetBack => ClipSpec {
                fade_in: Fade::weak(0.42),
                gaze: 0.0,
                blinks: false,
                cues: &[(Purr, &[0.05, 0.55])],
                ..REQUIRED_LOOP
            },
            Self::PetChin => ClipSpec {
                fade_in: Fade::weak(0.42),
                gaze: 0.0,
                blinks: false,
                cues: &[(Purr, &[0.05, 0.55]), (Thump, &[0.25, 0.43, 0.61])],
                ..REQUIRED_LOOP
            },
            Self::Fly => ClipSpec { stand_in: None, ..FLIGHT },
            Self::Dangle => ClipSpec { carriage: Carriage::Hanging, ..REQUIRED_LOOP },
            Self::Chatter => ClipSpec { cues: &[(Chirp, &[0.08, 0.42])], ..REQUIRED_LOOP },
            Self::Goodbye => ClipSpec { cues: &[(Cheer, &[0.2])], ..REQUIRED_ONCE },
            // Only its eyelids are used.
            Self::Blink => REQUIRED_LOOP,
            // Only its jaw is used.
            Self::Hold => REQUIRED_LOOP,
            Self::Groom => ClipSpec { gaze: 0.0, cues: &[(Lick, &[0.14, 0.3, 0.46])], ..LOOP },
            Self::Scratch => ClipSpec { gaze: 0.0, cues: &[(Scratch, &[0.1])], ..LOOP },
            Self::Stretch => {
                ClipSpec { gaze: 0.0, cues: &[(Groan, &[0.12]), (Sigh, &[0.6])], ..ONCE }
            }
            Self::ChaseTail => ClipSpec { gaze: 0.0, cues: &[(Yip, &[0.25])], ..LOOP },
            Self::Swat => ClipSpec {
                fade_in: Fade::medium(0.42),
                fade_out: Some(Fade::weak(0.42)),
                cues: &[(Snap, &[0.25])],
                ..LOOP
            },
            Self::Gaze => ClipSpec {
                fade_in: Fade::medium(0.42),
                fade_out: Some(Fade::weak(0.42)),
                cues: &[(Coo, &[0.4])],
                ..LOOP
            },
            Self::Bask => ClipSpec {
                fade_in: Fade::medium(0.8),
                fade_out: Some(Fade::medium(0.8)),
                gaze: 0.0,
                cues: &[(Sigh, &[0.3])],
                ..LOOP
            },
            Self::Sniff => ClipSpec { gaze: 0.0, cues: &[(Sniff, &[0.08])], ..LOOP },
            Self::Nudge => ClipSpec {
                fade_in: Fade::medium(0.15),
                gaze: 0.0,
                cues: &[(Boop, &[0.55])],
                ..LOOP
            },
            Self::PlayBow => ClipSpec { cues: &[(Plead, &[0.15])], ..LOOP },
            Self::Knead => ClipSpec {
                gaze: 0.0,
                cues: &[(Rustle, &[0.07, 0.23, 0.55, 0.8]), (Straw, &[0.56, 0.81])],
                ..LOOP
            },
            Self::Dance => ClipSpec {
                fade_in: Fade::medium(0.42),
                fade_out: Some(Fade::weak(0.42)),
                cues: &[(Hum, &[0.02, 0.52])],
                ..LOOP
            },
            Self::SmokeRing => ClipSpec { gaze: 0.0, cues: &[(Puff, &[0.47])], ..LOOP },
            Self::Pant => ClipSpec { cues: &[(Pant, &[0.05])], ..LOOP },
            Self::Dig => ClipSpec { gaze: 0.0, cues: &[(Dig, &[0.1, 0.6])], ..LOOP },
            Self::Nuzzle => {
                ClipSpec { gaze: 0.0, cues: &[(Coo, &[0.1]), (Hearts, &[0.2])], ..LOOP }
            }
            Self::Laugh => ClipSpec { cues: &[(Giggle, &[0.1])], ..LOOP },
            Self::Nod => LOOP,
            Self::Grow => ClipSpec { gaze: 0.6, ..ONCE },
            Self::Tug | Self::TugAloft => ClipSpec { cues: &[(Growl, &[0.45])], ..LOOP },
            Self::Tumble => ClipSpec {
                fade_in: Fade::medium(0.15),
                gaze: 0.0,
                carriage: Carriage::Somersault,
                cues: &[(Squeak, &[0.05]), (Landing, &[0.8])],
                ..ONCE
            },
            Self::Hide => ClipSpec { gaze: 0.0, cues: &[(Giggle, &[0.52])], ..LOOP },
            Self::RollOver => ClipSpec {
                follows_progress: true,
                fade_in: Fade::medium(0.15),
                gaze: 0.0,
                cues: &[(Rustle, &[0.2]), (Chirp, &[0.85])],
                ..ONCE
            },
            Self::Topple => ClipSpec {
                follows_progress: true,
                gaze: 0.6,
                cues: &[(Yip, &[0.3]), (Landing, &[0.8])],
                ..ONCE
            },
            Self::Dizzy => ClipSpec { gaze: 0.6, ..LOOP },
            Self::BreatheFire => ClipSpec {
                gaze: 0.0,
                cues: &[(Whoosh, &[0.27]), (Firework, &[0.72])],
                fire_jet: Some(0.27..0.72),
                ..ONCE
            },
            Self::HighFive => {
                ClipSpec { carriage: Carriage::Upright, cues: &[(Slap, &[0.4])], ..ONCE }
            }
            Self::MissedHighFive => ClipSpec {
                carriage: Carriage::Upright,
                cues: &[(Wingbeat, &[0.28]), (Yip, &[0.36]), (Whimper, &[0.72])],
                ..ONCE
            },
            Self::DizzyAloft => ClipSpec { cues: &[(Wingbeat, &[0.1])], ..LOOP },
            Self::Leap => ClipSpec {
                fade_in: Fade::strong(0.16),
                carriage: Carriage::Upright,
                cues: &[(Wingbeat, &[0.05])],
                pickup_cue: Some(Snap),
                ..LOOP
            },
            Self::Stamp => ClipSpec {
                stand_in: Some(Self::Roar),
                gaze: 0.8,
                cues: &[(Thump, &[0.23, 0.48, 0.73, 0.97]), (Huff, &[0.26, 0.76])],
                thumps: Thumps::Forefeet { beats: 4.0 },
                ..LOOP
            },
            Self::Fume => ClipSpec {
                stand_in: Some(Self::Roar),
                gaze: 0.6,
                blinks: false,
                cues: &[
                    (Roar, &[0.09]),
                    (Growl, &[0.12]),
                    (Flame, &[0.14, 0.17, 0.2, 0.23, 0.26, 0.29, 0.32]),
                    (Grumble, &[0.4]),
                    (Steam, &[0.42, 0.52, 0.62, 0.72]),
                    (Thump, &[0.43, 0.5, 0.57, 0.64, 0.71]),
                    (Landing, &[0.86]),
                    (Huff, &[0.92]),
                ],
                thumps: Thumps::HindFeet { beats: 14.0 },
                roar_pitch: 0.78,
                ..ONCE
            },
            Self::Pout => ClipSpec {
                stand_in: Some(Self::Sulk),
                fade_in: Fade::strong(0.55),
                cues: &[(Huff, &[0.08]), (Sigh, &[0.46])],
                ..LOOP
            },
            Self::Invite => ClipSpec {
                stand_in: Some(Self::Sit),
                fade_in: Fade::weak(0.42),
                cues: &[(Coo, &[0.1])],
                ..LOOP
            },
            Self::Purr => ClipSpec {
                stand_in: Some(Self::PetHead),
                fade_in: Fade::strong(0.55),
                gaze: 0.2,
                blinks: false,
                cues: &[
                    (Purr, &[0.03, 0.53]),
                    (Thump, &[0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875, 0.999]),
                    (Hearts, &[0.28, 0.78]),
                ],
                ..LOOP
            },
            Self::Melt => ClipSpec {
                stand_in: Some(Self::PetHead),
                fade_in: Fade::strong(0.9),
                fade_out: Some(Fade::strong(0.5)),
                gaze: 0.0,
                blinks: false,
                cues: &[(Purr, &[0.02, 0.35, 0.68]), (Sigh, &[0.2])],
                ..LOOP
            },
            Self::Nibble => ClipSpec {
                stand_in: Some(Self::Eat),
                blinks: false,
                cues: &[(Chew, &[0.1, 0.35, 0.6, 0.85])],
                ..LOOP
            },
            Self::NibbleAloft => Self::Nibble.spec().aloft(),
            Self::Savour => ClipSpec {
                stand_in: Some(Self::Eager),
                gaze: 0.8,
                blinks: false,
                cues: &[(Lick, &[0.12, 0.34]), (Coo, &[0.5]), (Hearts, &[0.52, 0.72])],
                ..ONCE
            },
            Self::SavourAloft => Self::Savour.spec().aloft(),
            Self::Cling => ClipSpec {
                stand_in: Some(Self::Dangle),
                carriage: Carriage::Hanging,
                opening_cue: Some(Squeak),
                ..LOOP
            },
            Self::ClingSeated => {
                ClipSpec { stand_in: Some(Self::Sit), opening_cue: Some(Squeak), ..LOOP }
            }
            Self::Cuddle => ClipSpec {
                stand_in: Some(Self::Dangle),
                fade_in: Fade::strong(0.55),
                gaze: 0.0,
                blinks: false,
                carriage: Carriage::Hanging,
                cues: &[(Purr, &[0.1, 0.6])],
                ..LOOP
            },
            Self::CuddleSeated => ClipSpec {
                stand_in: Some(Self::PetHead),
                fade_in: Fade::strong(0.55),
                gaze: 0.0,
                blinks: false,
                cues: &[(Purr, &[0.1, 0.6])],
                ..LOOP
            },
            Self::Preen => ClipSpec {
                stand_in: Some(Self::Eager),
                gaze: 0.6,
                blinks: false,
                looks_at_hat: Some(0.04..0.42),
                cues: &[(Chirp, &[0.08]), (Cheer, &[0.5]), (Glitter, &[0.56])],
                ..ONCE
            },
            Self::PreenAloft => Self::Preen.spec().aloft(),
            Self::Triumph => ClipSpec {
                stand_in: Some(Self::Eager),
                gaze: 0.6,
                cues: &[(Growl, &[0.04]), (Hum, &[0.45]), (Glitter, &[0.47])],
                ..ONCE
            },
            Self::TriumphAloft => Self::Triumph.spec().aloft(),
            Self::RoarAloft => Self::Roar.spec().aloft(),
            Self::FumeAloft => {
                ClipSpec { cues: &[(Huff, &[0.1, 0.7]), (Growl, &[0.35])], ..FLIGHT }
            }
            Self::PoutAloft => Self::Pout.spec().aloft(),
            Self::PurrAloft => ClipSpec {
                gaze: 0.2,
                blinks: false,
                cues: &[(Purr, &[0.03, 0.53]), (Hearts, &[0.28, 0.78])],
                ..FLIGHT
            },
        }
    }
}
