//! Lays a player's TOML over the defaults, and says on which line any mistake is.

use toml::{
    Table, Value,
    de::{DeTable, DeValue},
};

use crate::base::files::Warnings;

/// The upper limit of every tuning value that is not a percentage.
const LARGEST_VALUE: f64 = 10_000.0;
/// More items of one kind would not find room in front of the player.
const MOST_OF_A_KIND: f64 = 8.0;
/// Values that bound a range: their section, the lower's key and the upper's.
const ORDERED: [[&str; 3]; 7] = [
    ["hands", "pinch_close_m", "pinch_open_m"],
    ["hands", "fist_open_deg", "fist_close_deg"],
    ["stroke", "slowest_m_s", "fastest_m_s"],
    ["movement", "avoid_player_m", "pass_player_m"],
    ["idle", "shortest_pause_s", "longest_pause_s"],
    ["meeting", "shortest_talk_s", "longest_talk_s"],
    ["fetch", "return_to_m", "deliver_within_m"],
];

pub fn lay_over(defaults: &str, overrides: &str, warnings: &mut Warnings) -> Result<Table, String> {
    let mut values: Table = defaults.parse().map_err(|error| format!("the defaults: {error}"))?;
    let mut overlay = Overrides {
        line_ends: overrides.match_indices('\n').map(|(at, _)| at).collect(),
        warnings,
    };
    let table = DeTable::parse(overrides).map_err(|error| {
        let line = overlay.line_at(error.span().map_or(0, |span| span.start));
        format!("not valid TOML at line {line}: {}", error.message())
    })?;
    overlay.apply(&mut values, table.get_ref(), "")?;
    for [section, low, high] in ORDERED {
        let number = |key: &str| values[section][key].clone().try_into::<f32>().ok();
        if number(low) > number(high) {
            return Err(format!("{section}.{low} must not exceed {high}"));
        }
    }
    Ok(values)
}

struct Overrides<'a> {
    line_ends: Vec<usize>,
    warnings: &'a mut Warnings,
}

impl Overrides<'_> {
    fn line_at(&self, offset: usize) -> usize {
        1 + self.line_ends.partition_point(|&end| end < offset)
    }

    fn apply(&mut self, base: &mut Table, overrides: &DeTable, prefix: &str) -> Result<(), String> {
        for (key, value) in overrides {
            let (line, key) = (self.line_at(key.span().start), key.get_ref().to_lowercase());
            let name = format!("{prefix}{key}");
            match (base.get_mut(&key), value.get_ref()) {
                (None, _) => {
                    self.warnings.push(format!("line {line}: ignoring the unknown value `{name}`"))
                }
                (Some(Value::Table(section)), DeValue::Table(overrides)) => {
                    self.apply(section, overrides, &format!("{name}."))?;
                }
                (Some(Value::Table(_)), _) => {
                    return Err(format!("line {line}: `{name}` must be a heading: [{name}]"));
                }
                (Some(default), value) => {
                    *default = checked(&name, value)
                        .map_err(|rule| format!("line {line}: `{name}` must be a number {rule}"))?
                        .into();
                }
            }
        }
        Ok(())
    }
}

/// The number, or the rule that it breaks.
fn checked(name: &str, value: &DeValue) -> Result<f64, String> {
    let number = match value {
        DeValue::Float(number) => number.as_str().parse().ok(),
        DeValue::Integer(number) => {
            i64::from_str_radix(number.as_str(), number.radix()).ok().map(|whole| whole as f64)
        }
        _ => None,
    };
    let between = |low, high| (low..=high, format!("from {low} to {high}"));
    let up_to = |high| (f32::MIN_POSITIVE.into()..=high, format!("above 0 and at most {high}"));
    let is_count = name.ends_with("_count");
    let (allowed, rule) = match name {
        "dragon.size" => between(0.5, 1.5),
        "headset.render_scale" => between(0.5, 2.0),
        "items.ball_bounce" => up_to(0.95),
        _ if is_count => (1.0..=MOST_OF_A_KIND, format!("from 1 to {MOST_OF_A_KIND}, and whole")),
        _ if name.ends_with("_percent") => between(0.0, 100.0),
        _ => up_to(LARGEST_VALUE),
    };
    number
        .filter(|number| allowed.contains(number) && (!is_count || number.fract() == 0.0))
        .ok_or(rule)
}
