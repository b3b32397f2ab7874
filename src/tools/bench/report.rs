//! Prints each figure beside its target and its baseline.

use std::io::Write;

use crate::platform::Failure;

pub struct Measurement {
    name: String,
    value: f64,
    unit: &'static str,
    at_most: Option<f64>,
    baseline: Option<Baseline>,
}

/// The same measurement of something simpler, for comparison.
#[derive(Clone, Copy)]
pub enum Baseline {
    /// Bevy and Rapier, with no game and no renderer.
    Bare(f64),
    /// The game, on Bevy's default plugins and passes.
    Stock(f64),
}

pub fn row(name: impl Into<String>, value: impl Into<f64>, unit: &'static str) -> Measurement {
    Measurement { name: name.into(), value: value.into(), unit, at_most: None, baseline: None }
}

pub fn print(rows: impl IntoIterator<Item = Measurement>) -> Result<(), Failure> {
    rows.into_iter().try_for_each(Measurement::print)
}

impl Measurement {
    pub fn at_most(self, target: impl Into<Option<f64>>) -> Self {
        Self { at_most: target.into(), ..self }
    }

    pub fn beside(self, baseline: Baseline) -> Self {
        Self { baseline: Some(baseline), ..self }
    }

    fn print(self) -> Result<(), Failure> {
        let Self { name, value, unit, at_most, baseline } = self;
        let verdict = at_most.map_or(String::new(), |most| {
            if value <= most {
                format!("met: at most {most}")
            } else {
                format!("MISSED: {} over {most}", rounded(value - most))
            }
        });
        let ratio = baseline.map_or(String::new(), |baseline| match baseline {
            Baseline::Bare(bare) => {
                format!("{:.1}x the bare engine's {}", value / bare, rounded(bare))
            }
            Baseline::Stock(stock) => format!("stock Bevy's is {}", rounded(stock)),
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
