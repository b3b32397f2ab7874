//! A moment with its time zone, and the game's day that it is in.

/// The length of a day.
const DAY_S: i64 = 24 * 3600;
/// A day begins this long after midnight, so that a late night belongs to its evening.
const DAWN_S: i64 = 4 * 3600;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LocalTime {
    /// Since 1970, in UTC.
    pub seconds: i64,
    /// How many seconds local time is ahead of UTC.
    pub zone_s: i32,
}

impl LocalTime {
    /// The local date, in days since 1970. It changes at 04:00.
    pub fn date(self) -> i64 {
        self.on_the_clock().saturating_sub(DAWN_S).div_euclid(DAY_S)
    }

    /// From 0 to 24.
    pub fn hour(self) -> f32 {
        self.on_the_clock().rem_euclid(DAY_S) as f32 / 3600.0
    }

    fn on_the_clock(self) -> i64 {
        self.seconds.saturating_add(self.zone_s.into())
    }
}

/// As in `2027-01-05T18:00:00+09:00`. The time is local as it is written.
#[cfg(not(target_os = "android"))]
impl std::str::FromStr for LocalTime {
    type Err = jiff::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let seconds = text.parse::<jiff::Timestamp>()?.as_second();
        let offset = jiff::fmt::temporal::Pieces::parse(text)?.to_numeric_offset();
        Ok(Self { seconds, zone_s: offset.map_or(0, |offset| offset.seconds()) })
    }
}
