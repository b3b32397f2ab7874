//! Prints each figure beside its target and the bare engine's.

use std::io::Write;

use crate::platform::Failure;

pub struct Measurement {
    name: String,
    value: f64,
    unit: &'static str,
    at_most: Option<f64>,
    /// The same measurement of Bevy and Rapier, with no game and no renderer.
    bare: Option<f64>,
}

pub fn row(name: impl Into<String>, value: impl Into<f64>, unit: &'static str) -> Measurement {
    Measurement { name: name.into(), value: value.into(), unit, at_most: None, bare: None }
}

pub fn print(rows: impl IntoIterator<Item = Measurement>) -> Result<(), Failure> {
    rows.into_iter().try_for_each(Measurement::print)
}

impl Measurement {
    pub fn at_most(self, target: impl Into<Option<f64>>) -> Self {
        Self { at_most: target.into(), ..self }
    }

    pub fn beside_bare(self, bare: f64) -> Self {
        Self { bare: Some(bare), ..self }
    }

    fn print(self) -> Result<(), Failure> {
        let Self { name, value, unit, at_most, bare } = self;
        let verdict = at_most.map_or(String::new(), |most| {
            if value <= most {
                format!("met: at most {most}")
            } else {
                format!("MISSED: {} over {most}", rounded(value - most))
            }
        });
        let ratio = bare.map_or(String::new(), |bare| {
            format!("{:.1}x the bare engine's {}", value / bare, rounded(bare))
        });
        let line = format!("{name:46} {:>7} {unit:3}  {verdict:22} {ratio}", rounded(value));
        writeln!(std::io::stdout(), "{}", line.trim_end()).map_err(super::cannot_run)
    }
}

fn rounded(value: f64) -> String {
    let decimals = match value.abs() {
        _ if value.fract() == 0.0 => 0,
        ..1.0 => 3,
        ..100.0 => 2,
        _ => 0,
    };
    format!("{value:.decimals$}")
}
