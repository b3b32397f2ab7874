//! Lays a player's TOML over the defaults, and says on which line any mistake is.

use toml::{
    Table, Value,
    de::{DeTable, DeValue},
};

use crate::base::files::Warnings;

/// The upper limit of every tuning value that is not a percentage.
const LARGEST_VALUE: f64 = 10_000.0;

pub fn lay_over(defaults: &str, overrides: &str, warnings: &mut Warnings) -> Result<Table, String> {
    let mut values: Table = defaults.parse().map_err(|error| format!("the defaults: {error}"))?;
    let mut overlay =
        Overlay { line_ends: overrides.match_indices('\n').map(|(at, _)| at).collect(), warnings };
    let table = DeTable::parse(overrides).map_err(|error| {
        let line = overlay.line_at(error.span().map_or(0, |span| span.start));
        format!("not valid TOML at line {line}: {}", error.message())
    })?;
    overlay.apply(&mut values, table.get_ref(), "")?;
    Ok(values)
}

struct Overlay<'a> {
    line_ends: Vec<usize>,
    warnings: &'a mut Warnings,
}

impl Overlay<'_> {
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
    let (allowed, rule) = if name.ends_with("_percent") {
        (0.0..=100.0, "from 0 to 100".into())
    } else {
        (f32::MIN_POSITIVE.into()..=LARGEST_VALUE, format!("above 0 and at most {LARGEST_VALUE}"))
    };
    number.filter(|number| allowed.contains(number)).ok_or(rule)
}
