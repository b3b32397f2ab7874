//! Chooses the clip for what the dragon is doing, and its idle animations.

use rand::seq::IndexedRandom;

use super::{gait::Gait, mixer::Mixer, prelude::*};
use crate::{
    game::{item_kinds::Taste, pet::Hold},
    input::BodyPart,
};

/// The walk clip starts at this pace.
const STARTS_WALKING_M_S: f32 = 0.14;
/// It stops at this one. The gap keeps the clip from flickering.
const STOPS_WALKING_M_S: f32 = 0.06;
/// How long the dragon stands before it sits down or fidgets.
const SETTLING_S: f32 = 0.35;
/// How long the dragon waits eagerly before it sits down.
const EAGER_S: f32 = 2.4;
/// How long the landing clip shows. It doubles as the crouch before any next jump.
const LANDING_S: f32 = 0.26;
/// The idle animations, each as (clip, weight in the random choice).
const FIDGETS: [(Clip, u8); 7] = [
    (Clip::Idle, 3),
    (Clip::Sit, 5),
    (Clip::FidgetWonder, 3),
    (Clip::FidgetFlutter, 2),
    (Clip::FidgetShake, 2),
    (Clip::FidgetYawn, 1),
    (Clip::Chatter, 1),
];

#[derive(Default)]
pub struct Director {
    walking: bool,
    /// Seconds for which the dragon has stood with the same expression.
    stood_for: f32,
    expression: Expression,
    fidget: Option<Clip>,
    last_fidget: Option<Clip>,
}

impl Director {
    pub fn direct(
        &mut self,
        now: &AnimationInput,
        gait: &Gait,
        mixer: &mut Mixer,
        rng: &mut ChaCha8Rng,
    ) {
        self.walking =
            gait.pace > if self.walking { STOPS_WALKING_M_S } else { STARTS_WALKING_M_S };
        if self.walking || now.body.is_airborne() || self.expression != now.status.look.expression {
            (self.stood_for, self.expression, self.fidget) =
                (0.0, now.status.look.expression, None);
        }
        self.stood_for += STEP;
        let clip = now.model.clips.playable(self.choose(now, mixer, rng));
        mixer.play(clip);
        mixer.hold_at(now.status.look.progress.filter(|_| clip.spec().follows_progress));
    }

    fn choose(&mut self, now: &AnimationInput, mixer: &Mixer, rng: &mut ChaCha8Rng) -> Clip {
        let landing = mixer.clip() == Clip::Land
            && mixer.plays() * now.model.clips.seconds(Clip::Land) < LANDING_S;
        let is_aloft = now.body.is_airborne() && !now.status.is_in_nest;
        let is_flying = is_aloft && now.body.support == Support::Air;
        let is_on_palm = matches!(now.pet.hold, Some(Hold::Palm(_)));
        let taste = now.status.item.and_then(|item| Some(item.kind.spec().edible?.taste));
        match now.status.look.expression {
            Expression::Tugging if is_aloft => Clip::TugAloft,
            Expression::Dizzy if is_aloft => Clip::DizzyAloft,
            Expression::Leaping if is_aloft => Clip::Leap,
            Expression::Slapping => Clip::HighFive,
            Expression::Missing => Clip::MissedHighFive,
            Expression::Tumbling => Clip::Tumble,
            Expression::Nibbling if is_flying => match taste {
                Some(Taste::Smoky) => Clip::GnawAloft,
                Some(Taste::Oily) => Clip::GulpAloft,
                Some(Taste::Tart) | None => Clip::NibbleAloft,
            },
            Expression::Savouring if is_flying => Clip::SavourAloft,
            Expression::Offering if is_flying => Clip::OfferAloft,
            Expression::Preening if is_flying => Clip::PreenAloft,
            Expression::Triumphant | Expression::Dancing if is_flying => Clip::TriumphAloft,
            Expression::BreathingFire if is_flying => Clip::BreatheFireAloft,
            Expression::Roaring if is_flying => Clip::RoarAloft,
            Expression::Stamping | Expression::Fuming if is_flying => Clip::FumeAloft,
            Expression::Cowering if is_flying => Clip::CowerAloft,
            Expression::Sulking if is_flying => Clip::PoutAloft,
            Expression::Purring | Expression::Melting if is_flying => Clip::PurrAloft,
            _ if is_flying => Clip::Fly,
            Expression::Clinging if is_on_palm => Clip::ClingSeated,
            Expression::Cuddling if is_on_palm => Clip::CuddleSeated,
            Expression::Clinging => Clip::Cling,
            Expression::Cuddling => Clip::Cuddle,
            Expression::Dangling => Clip::Dangle,
            _ if is_aloft && !now.body.is_held() => Clip::Jump,
            _ if landing || mixer.clip() == Clip::Jump || mixer.clip().spec().is_flight() => {
                Clip::Land
            }
            _ if now.body.is_crouching() => Clip::Crouch,
            Expression::Roaring => Clip::Roar,
            Expression::Sneezing => Clip::Sneeze,
            Expression::Tugging => Clip::Tug,
            Expression::ChasingTail => Clip::ChaseTail,
            _ if self.walking && !now.body.is_held() => Clip::Walk,
            Expression::Blissful => match now.pet.touch.stroke {
                Some(BodyPart::Chin) => Clip::PetChin,
                Some(BodyPart::Back) => Clip::PetBack,
                Some(BodyPart::Head) | None => Clip::PetHead,
            },
            Expression::Chewing | Expression::Nibbling if taste == Some(Taste::Smoky) => Clip::Gnaw,
            Expression::Chewing | Expression::Nibbling if taste == Some(Taste::Oily) => Clip::Gulp,
            Expression::Chewing => Clip::Eat,
            Expression::Straining | Expression::Begging => Clip::Strain,
            Expression::Yawning => Clip::FidgetYawn,
            Expression::Attentive => Clip::Idle,
            Expression::Chattering => Clip::Chatter,
            Expression::Waving => Clip::Goodbye,
            Expression::Puzzled => Clip::FidgetWonder,
            Expression::Sitting => Clip::Sit,
            Expression::Grooming => Clip::Groom,
            Expression::Scratching => Clip::Scratch,
            Expression::Stretching => Clip::Stretch,
            Expression::Swatting => Clip::Swat,
            Expression::Gazing => Clip::Gaze,
            Expression::Basking => Clip::Bask,
            Expression::Sniffing => Clip::Sniff,
            Expression::Nudging => Clip::Nudge,
            Expression::Bowing => Clip::PlayBow,
            Expression::Kneading => Clip::Knead,
            Expression::Dancing => Clip::Dance,
            Expression::BlowingSmoke => Clip::SmokeRing,
            Expression::Panting => Clip::Pant,
            Expression::Digging => Clip::Dig,
            Expression::Nuzzling => Clip::Nuzzle,
            Expression::Laughing => Clip::Laugh,
            Expression::Nodding => Clip::Nod,
            Expression::Growing => Clip::Grow,
            Expression::Hiding => Clip::Hide,
            Expression::Rolling => Clip::RollOver,
            Expression::Toppling => Clip::Topple,
            Expression::Dizzy => Clip::Dizzy,
            Expression::BreathingFire => Clip::BreatheFire,
            Expression::Dejected => Clip::Sulk,
            Expression::Asleep => Clip::Sleep,
            Expression::Stamping => Clip::Stamp,
            Expression::Fuming => Clip::Fume,
            Expression::Sulking => Clip::Pout,
            Expression::Cowering => Clip::Cower,
            Expression::Inviting => Clip::Invite,
            Expression::Purring => Clip::Purr,
            Expression::Melting => Clip::Melt,
            Expression::Nibbling => Clip::Nibble,
            Expression::Savouring => Clip::Savour,
            Expression::Preening => Clip::Preen,
            Expression::Triumphant => Clip::Triumph,
            Expression::Shaking => Clip::FidgetShake,
            Expression::Eager if self.stood_for > EAGER_S => Clip::Sit,
            Expression::Eager | Expression::Leaping | Expression::Offering => Clip::Eager,
            Expression::Calm if self.stood_for < SETTLING_S => Clip::Idle,
            Expression::Calm => self.choose_fidget(mixer, rng),
        }
    }

    /// One idle animation for each pause, and never the same twice running.
    fn choose_fidget(&mut self, mixer: &Mixer, rng: &mut ChaCha8Rng) -> Clip {
        let fidget = *self.fidget.get_or_insert_with(|| {
            let odds = |&(clip, odds): &(Clip, u8)| odds * u8::from(Some(clip) != self.last_fidget);
            FIDGETS.choose_weighted(rng, odds).map_or(Clip::Idle, |(clip, _)| *clip)
        });
        self.last_fidget = Some(fidget);
        if mixer.clip() == fidget && mixer.plays() > 1.0 && fidget != Clip::Sit {
            self.fidget = Some(if rng.random_bool(0.5) { Clip::Sit } else { Clip::Idle });
        }
        fidget
    }
}
