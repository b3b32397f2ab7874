//! Every animation clip of the dragon, each with its one [`ClipSpec`]. `art/dragon/` makes the
//! keyframes, under the variant's name in snake case.

mod spec;

pub use spec::{Carriage, ClipSpec, Thumps};
use spec::{FLIGHT, LOOP, ONCE, REQUIRED_LOOP, REQUIRED_ONCE, medium, strong, weak};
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
    Cower,
    Invite,
    Purr,
    Melt,
    Nibble,
    NibbleAloft,
    Gnaw,
    GnawAloft,
    Gulp,
    GulpAloft,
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
    BreatheFireAloft,
    FumeAloft,
    PoutAloft,
    PurrAloft,
    OfferAloft,
    CowerAloft,
    Sneeze,
}

impl Clip {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub const fn spec(self) -> ClipSpec {
        use CueKind::*;
        match self {
            Self::Idle | Self::Run | Self::Eager => REQUIRED_LOOP,
            Self::FidgetWonder => REQUIRED_ONCE.cues(&[(Chirp, &[0.08])]),
            Self::FidgetYawn => REQUIRED_ONCE.gaze(0.2).cues(&[(Yawn, &[0.25])]),
            Self::FidgetShake => REQUIRED_ONCE.gaze(0.2),
            Self::FidgetFlutter => REQUIRED_ONCE.cues(&[(Wingbeat, &[0.27, 0.52, 0.77])]),
            Self::Sit => REQUIRED_LOOP.fade_in(weak(0.42)),
            Self::Sleep => REQUIRED_LOOP
                .fade_in(strong(1.2))
                .fade_out(weak(0.45))
                .gaze(0.0)
                .own_eyelids()
                .cues(&[(Snore, &[0.12])]),
            Self::Walk => REQUIRED_LOOP.fade_in(weak(0.2)),
            Self::Crouch => REQUIRED_ONCE.fade_in(strong(0.11)),
            Self::Jump => REQUIRED_ONCE
                .fade_in(strong(0.11))
                .carriage(Carriage::Hanging)
                .cues(&[(Wingbeat, &[0.1])]),
            Self::Land => REQUIRED_ONCE.fade_in(strong(0.11)).cues(&[(Landing, &[0.01])]),
            Self::Roar => REQUIRED_ONCE.fade_in(weak(0.2)).gaze(0.6).own_eyelids().cues(&[
                (Roar, &[0.16]),
                (Flame, &[0.34, 0.44, 0.54, 0.64]),
                (Huff, &[0.86]),
            ]),
            Self::PickUp => REQUIRED_ONCE,
            Self::Eat => REQUIRED_LOOP.cues(&[(Chew, &[0.01, 0.51])]),
            Self::Strain => ClipSpec { opening_cue: Some(Grumble), ..REQUIRED_LOOP },
            Self::Sulk => REQUIRED_LOOP.fade_in(weak(0.42)).gaze(0.2).cues(&[(Whimper, &[0.05])]),
            Self::PetHead | Self::PetBack => REQUIRED_LOOP
                .fade_in(weak(0.42))
                .gaze(0.0)
                .own_eyelids()
                .cues(&[(Purr, &[0.05, 0.55])]),
            Self::PetChin => {
                Self::PetHead.spec().cues(&[(Purr, &[0.05, 0.55]), (Thump, &[0.25, 0.43, 0.61])])
            }
            Self::Fly => ClipSpec { stand_in: None, ..FLIGHT },
            Self::Dangle => REQUIRED_LOOP.carriage(Carriage::Hanging),
            Self::Chatter => REQUIRED_LOOP.cues(&[(Chirp, &[0.08, 0.42])]),
            Self::Goodbye => REQUIRED_ONCE.cues(&[(Cheer, &[0.2])]),
            // Only its eyelids and its shut jaw are used.
            Self::Blink => REQUIRED_LOOP,
            // Only its jaw is used.
            Self::Hold => REQUIRED_LOOP,
            Self::Groom => LOOP.gaze(0.0).cues(&[(Lick, &[0.14, 0.3, 0.46])]),
            Self::Scratch => LOOP.gaze(0.0).cues(&[(Scratch, &[0.1])]),
            Self::Stretch => ONCE.gaze(0.0).cues(&[(Groan, &[0.12]), (Sigh, &[0.6])]),
            Self::ChaseTail => LOOP.gaze(0.0).cues(&[(Yip, &[0.25])]),
            Self::Swat => LOOP.fade_in(medium(0.42)).fade_out(weak(0.42)).cues(&[(Snap, &[0.25])]),
            Self::Gaze => LOOP.fade_in(medium(0.42)).fade_out(weak(0.42)).cues(&[(Coo, &[0.4])]),
            Self::Bask => {
                LOOP.fade_in(medium(0.8)).fade_out(medium(0.8)).gaze(0.0).cues(&[(Sigh, &[0.3])])
            }
            Self::Sniff => LOOP.gaze(0.0).cues(&[(Sniff, &[0.08])]),
            Self::Nudge => LOOP.fade_in(medium(0.15)).gaze(0.0).cues(&[(Boop, &[0.55])]),
            Self::PlayBow => LOOP.cues(&[(Plead, &[0.15])]),
            Self::Knead => {
                LOOP.gaze(0.0).cues(&[(Rustle, &[0.07, 0.23, 0.55, 0.8]), (Straw, &[0.56, 0.81])])
            }
            Self::Dance => ClipSpec {
                follows_progress: true,
                ..LOOP.fade_in(medium(0.42)).fade_out(weak(0.42)).cues(&[(Hum, &[0.02, 0.52])])
            },
            Self::SmokeRing => LOOP.gaze(0.0).cues(&[(Puff, &[0.47])]),
            Self::Pant => LOOP.cues(&[(Pant, &[0.05])]),
            Self::Dig => LOOP.gaze(0.0).cues(&[(Dig, &[0.1, 0.6])]),
            Self::Nuzzle => LOOP.gaze(0.0).cues(&[(Coo, &[0.1]), (Hearts, &[0.2])]),
            Self::Laugh => LOOP.cues(&[(Giggle, &[0.1])]),
            Self::Nod => LOOP,
            Self::Grow => ONCE.gaze(0.6),
            Self::Tug | Self::TugAloft => LOOP.cues(&[(Growl, &[0.45])]),
            Self::Tumble => ONCE
                .fade_in(medium(0.15))
                .gaze(0.0)
                .carriage(Carriage::Tumbling)
                .cues(&[(Squeak, &[0.05]), (Landing, &[0.8])]),
            Self::Hide => LOOP.gaze(0.0).cues(&[(Giggle, &[0.52])]),
            Self::RollOver => ClipSpec {
                follows_progress: true,
                fade_in: medium(0.15),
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
            Self::Dizzy => LOOP.gaze(0.6),
            Self::BreatheFire => ClipSpec {
                gaze: 0.0,
                cues: &[(Whoosh, &[0.27]), (Firework, &[0.72])],
                fire_jet: Some(0.27..0.72),
                ..ONCE
            },
            Self::HighFive => ONCE.carriage(Carriage::Upright).cues(&[(Slap, &[0.4])]),
            Self::MissedHighFive => ONCE.carriage(Carriage::Upright).cues(&[
                (Wingbeat, &[0.28]),
                (Yip, &[0.36]),
                (Whimper, &[0.72]),
            ]),
            Self::DizzyAloft => LOOP.cues(&[(Wingbeat, &[0.1])]),
            Self::Leap => ClipSpec {
                fade_in: strong(0.16),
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
            Self::Cower => {
                LOOP.stand_in(Self::Sulk).fade_in(strong(0.4)).cues(&[(Whimper, &[0.58])])
            }
            Self::Pout => LOOP
                .stand_in(Self::Sulk)
                .fade_in(strong(0.55))
                .cues(&[(Huff, &[0.08]), (Sigh, &[0.46])]),
            Self::Invite => LOOP.stand_in(Self::Sit).fade_in(weak(0.42)).cues(&[(Coo, &[0.1])]),
            Self::Purr => {
                LOOP.stand_in(Self::PetHead).fade_in(strong(0.55)).gaze(0.2).own_eyelids().cues(&[
                    (Purr, &[0.03, 0.53]),
                    (Thump, &[0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875, 0.999]),
                    (Hearts, &[0.28, 0.78]),
                ])
            }
            Self::Melt => LOOP
                .stand_in(Self::PetHead)
                .fade_in(strong(0.9))
                .fade_out(strong(0.5))
                .gaze(0.0)
                .own_eyelids()
                .cues(&[(Purr, &[0.02, 0.35, 0.68]), (Sigh, &[0.2])]),
            Self::Nibble => {
                LOOP.stand_in(Self::Eat).own_eyelids().cues(&[(Chew, &[0.1, 0.35, 0.6, 0.85])])
            }
            Self::NibbleAloft => Self::Nibble.spec().aloft(),
            Self::Gnaw => {
                Self::Nibble.spec().gaze(0.3).cues(&[(Growl, &[0.05]), (Chew, &[0.6, 0.85])])
            }
            Self::GnawAloft => Self::Gnaw.spec().aloft(),
            Self::Gulp => {
                Self::Nibble.spec().gaze(0.3).cues(&[(Snap, &[0.2, 0.7]), (Lick, &[0.4, 0.9])])
            }
            Self::GulpAloft => Self::Gulp.spec().aloft(),
            Self::Savour => ONCE.stand_in(Self::Eager).gaze(0.8).own_eyelids().cues(&[
                (Lick, &[0.12, 0.34]),
                (Coo, &[0.5]),
                (Hearts, &[0.52, 0.72]),
            ]),
            Self::SavourAloft => Self::Savour.spec().aloft(),
            Self::Cling => {
                Self::ClingSeated.spec().stand_in(Self::Dangle).carriage(Carriage::Hanging)
            }
            Self::ClingSeated => {
                ClipSpec { stand_in: Some(Self::Sit), opening_cue: Some(Squeak), ..LOOP }
            }
            Self::Cuddle => {
                Self::CuddleSeated.spec().stand_in(Self::Dangle).carriage(Carriage::Hanging)
            }
            Self::CuddleSeated => LOOP
                .stand_in(Self::PetHead)
                .fade_in(strong(0.55))
                .gaze(0.0)
                .own_eyelids()
                .cues(&[(Purr, &[0.1, 0.6])]),
            Self::Preen => ClipSpec {
                stand_in: Some(Self::Eager),
                gaze: 0.6,
                blinks: false,
                looks_at_hat: Some(0.04..0.42),
                cues: &[(Chirp, &[0.08]), (Cheer, &[0.5]), (Glitter, &[0.56])],
                ..ONCE
            },
            Self::PreenAloft => Self::Preen.spec().aloft(),
            Self::Triumph => ONCE.stand_in(Self::Eager).gaze(0.6).cues(&[
                (Growl, &[0.04]),
                (Hum, &[0.45]),
                (Glitter, &[0.47]),
            ]),
            Self::TriumphAloft => Self::Triumph.spec().aloft(),
            Self::OfferAloft => FLIGHT.gaze(0.6).own_eyelids().cues(&[(Chirp, &[0.62])]),
            Self::Sneeze => LOOP
                .stand_in(Self::FidgetShake)
                .gaze(0.6)
                .own_eyelids()
                .cues(&[(Sniff, &[0.08, 0.28]), (Sneeze, &[0.53])]),
            Self::CowerAloft => Self::Cower.spec().aloft(),
            Self::BreatheFireAloft => Self::BreatheFire.spec().aloft(),
            Self::RoarAloft => Self::Roar.spec().aloft(),
            Self::FumeAloft => FLIGHT.cues(&[(Huff, &[0.1, 0.7]), (Growl, &[0.35])]),
            Self::PoutAloft => Self::Pout.spec().aloft(),
            Self::PurrAloft => FLIGHT
                .gaze(0.2)
                .own_eyelids()
                .cues(&[(Purr, &[0.03, 0.53]), (Hearts, &[0.28, 0.78])]),
        }
    }
}
