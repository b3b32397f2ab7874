//! All that the animation needs to know about a clip, apart from its keyframes.

use std::ops::Range;

use super::Clip;
use crate::view::cue::CueKind;

/// Times within a clip are shares of its length, from 0 to 1.
pub struct ClipSpec {
    /// What a model that lacks this clip plays instead. `None` makes the clip required.
    pub stand_in: Option<Clip>,
    /// A clip that does not loop stops on its last frame.
    pub loops: bool,
    /// The game sets the clip's time, to keep it in step with a gesture.
    pub follows_progress: bool,
    pub fade_in: Fade,
    /// Replaces the next clip's `fade_in`, unless that one is stronger.
    pub fade_out: Option<Fade>,
    pub carriage: Carriage,
    /// How far the head turns to what the dragon watches, from 0 to 1.
    pub gaze: f32,
    /// False if the clip moves the eyelids itself.
    pub blinks: bool,
    /// When the eyes roll up to the hat.
    pub looks_at_hat: Option<Range<f32>>,
    /// Each sound or effect, with the times at which it comes.
    pub cues: &'static [(CueKind, &'static [f32])],
    /// Given as the clip begins, and not again when it loops.
    pub opening_cue: Option<CueKind>,
    /// Given if the dragon picks an item up during the clip.
    pub pickup_cue: Option<CueKind>,
    /// When a fully skilled dragon breathes fire. A beginner runs out of breath sooner.
    pub fire_jet: Option<Range<f32>>,
    pub thumps: Thumps,
    /// A factor on the pitch of its roar. A lower roar also lasts longer.
    pub roar_pitch: f32,
}

/// A clip that repeats. The other starting points below differ from this one.
pub const LOOP: ClipSpec = ClipSpec {
    stand_in: Some(Clip::Idle),
    loops: true,
    follows_progress: false,
    fade_in: weak(0.3),
    fade_out: None,
    carriage: Carriage::Level,
    gaze: 1.0,
    blinks: true,
    looks_at_hat: None,
    cues: &[],
    opening_cue: None,
    pickup_cue: None,
    fire_jet: None,
    thumps: Thumps::Happy,
    roar_pitch: 1.0,
};
pub const ONCE: ClipSpec = ClipSpec { loops: false, ..LOOP };
pub const REQUIRED_LOOP: ClipSpec = ClipSpec { stand_in: None, ..LOOP };
pub const REQUIRED_ONCE: ClipSpec = ClipSpec { stand_in: None, ..ONCE };
pub const FLIGHT: ClipSpec = LOOP.aloft();

impl ClipSpec {
    pub const fn stand_in(self, clip: Clip) -> Self {
        Self { stand_in: Some(clip), ..self }
    }

    pub const fn fade_in(self, fade_in: Fade) -> Self {
        Self { fade_in, ..self }
    }

    pub const fn fade_out(self, fade: Fade) -> Self {
        Self { fade_out: Some(fade), ..self }
    }

    pub const fn carriage(self, carriage: Carriage) -> Self {
        Self { carriage, ..self }
    }

    pub const fn gaze(self, gaze: f32) -> Self {
        Self { gaze, ..self }
    }

    pub const fn own_eyelids(self) -> Self {
        Self { blinks: false, ..self }
    }

    pub const fn cues(self, cues: &'static [(CueKind, &'static [f32])]) -> Self {
        Self { cues, ..self }
    }

    /// The same face and cues, for a dragon that hovers.
    pub(super) const fn aloft(self) -> Self {
        Self {
            stand_in: Some(Clip::Fly),
            loops: true,
            fade_in: strong(0.16),
            fade_out: Some(strong(0.24)),
            carriage: Carriage::Flying,
            ..self
        }
    }

    pub fn is_flight(&self) -> bool {
        self.carriage == Carriage::Flying
    }

    /// How long the change from this clip to the next takes.
    pub fn fade_seconds_to(&self, next: &Self) -> f32 {
        let fade_out = self.fade_out.filter(|fade| fade.strength >= next.fade_in.strength);
        fade_out.unwrap_or(next.fade_in).seconds
    }
}

/// A cross-fade between clips. Its strength settles which of the two clips has its way.
#[derive(Clone, Copy)]
pub struct Fade {
    seconds: f32,
    strength: u8,
}

pub const fn weak(seconds: f32) -> Fade {
    Fade { seconds, strength: 0 }
}

pub const fn medium(seconds: f32) -> Fade {
    Fade { seconds, strength: 1 }
}

pub const fn strong(seconds: f32) -> Fade {
    Fade { seconds, strength: 2 }
}

/// How a clip holds the body.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Carriage {
    Level,
    /// The legs hang below where the feet would stand.
    Hanging,
    /// The wings beat at the rate of [`Clip::Fly`], and the dragon lands when the clip ends.
    Flying,
    /// On end, so off the ground the tail may hang far below the feet.
    Upright,
    /// Over backwards, so the tail swings free even on the floor.
    Tumbling,
}

/// Which feet make a clip's [`CueKind::Thump`]s.
#[derive(Clone, Copy, PartialEq)]
pub enum Thumps {
    /// The left hind foot, softly.
    Happy,
    /// Left and right by turns, in a rhythm of this many beats to the clip.
    Forefeet {
        beats: f32,
    },
    HindFeet {
        beats: f32,
    },
}
