//! The scripted player takes a treasure, looks at it, and lets it go or puts it on the dragon.

use super::prelude::*;
use crate::game::{household::SetTheme, trinkets::TrinketPlace};

/// Where a right hand holds it, from the head with -Z ahead.
const LOOKED_AT: Vec3 = vec3(0.12, -0.22, -0.35);
/// How far above its place it is let go, give or take as much.
const OVER_HEAD_M: f32 = 0.06;

impl StepContext<'_, '_, '_> {
    /// A furnishing if one is named. Otherwise the treasure that a dragon is showing, or else its handiwork,
    /// or else the newest on the hoard.
    pub(super) fn admire(
        &mut self,
        seconds: f64,
        wear: bool,
        furnishing: Option<SetTheme>,
        side: Side,
    ) -> StepResult {
        let is_holding = self.sight.held_trinkets[side].is_some();
        if !self.action.has_toy && !is_holding {
            let places = self.sight.trinkets.iter().filter_map(|(place, middle)| match place {
                _ if let Some(theme) = furnishing => {
                    (place == TrinketPlace::Den(theme)).then_some((0, middle))
                }
                TrinketPlace::Mouth(_) => Some((2, middle)),
                TrinketPlace::Floor(_) => Some((1, middle)),
                TrinketPlace::Hoard(_) => Some((0, middle)),
                TrinketPlace::Lid(_) | TrinketPlace::Head(_) | TrinketPlace::Den(_) => None,
            });
            let (_, middle) =
                places.max_by_key(|(rank, _)| *rank).ok_or("admire: there is no such treasure")?;
            self.require_empty(side, "admire")?;
            return match self.seconds() > CHASE_S {
                true => Err("admire: the player cannot reach the treasure".into()),
                false => self.pinch(middle, side),
            };
        } else if !std::mem::replace(&mut self.action.has_toy, true) {
            self.enter(StepPhase::Act)?;
        }
        let is_over = self.has_lasted(seconds);
        if wear && is_over && is_holding {
            if self.has_lasted(seconds + f64::from(CHASE_S)) {
                return Err("admire: the player cannot reach the dragon".into());
            }
            let (body, _) = self.sight.first_pet().ok_or("admire: there is no dragon")?;
            let crown = body.hat() + Vec3::Y * OVER_HEAD_M;
            self.go_and_reach(side, crown, !self.hand_is_at(side, crown, OVER_HEAD_M));
            return Ok(false);
        }
        self.reach(side, self.puppet.beside(side, LOOKED_AT), !is_over);
        Ok(!is_holding)
    }
}
