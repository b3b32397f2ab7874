//! Gathers takes of a word until enough agree.

use super::template::Template;

/// Two takes are of one word if they are this near.
/// Nearly all takes of one word are, and few of two.
const AGREEMENT: f32 = 0.385;
/// The most takes that are kept.
const MOST_KEPT: usize = 6;

pub enum TakesSoFar {
    /// This many agree, the latest among them.
    Agreeing(u8),
    /// The latest is like none of the others.
    Unlike,
    Complete(Template),
}

/// A take that is unlike the others is kept, as it may be they that were wrong.
#[derive(Default)]
pub struct Takes(Vec<Template>);

impl Takes {
    pub fn add(&mut self, take: Template, needed: u8) -> TakesSoFar {
        self.0.drain(..self.0.len().saturating_sub(MOST_KEPT - 1));
        let (mut group, mut rest) = (vec![&take], Vec::from_iter(&self.0));
        // A take may agree with the latest only by way of another.
        while let Some(next) =
            rest.iter().position(|other| group.iter().any(|take| take.distance(other) < AGREEMENT))
        {
            group.push(rest.remove(next));
        }
        let so_far = match group.len() as u8 {
            1 if !self.0.is_empty() => TakesSoFar::Unlike,
            count if count < needed => TakesSoFar::Agreeing(count),
            _ => TakesSoFar::Complete(Template::mean_of(&group)),
        };
        self.0.push(take);
        so_far
    }
}
