//! Prints each figure beside its target and its baseline.

use std::io::Write;

use crate::platform::Failure;

#[derive(Default)]
pub struct Figure<'a> {
    pub name: &'a str,
    pub value: f64,
    pub unit: &'a str,
    pub at_most: Option<f64>,
    pub baseline: Option<Baseline>,
}

/// The same measure of something else.
#[derive(Clone, Copy)]
pub enum Baseline {
    /// Bevy and Rapier, with no game and no renderer.
    Bare(f64),
    /// The game, on Bevy's default plugins and passes.
    Stock(f64),
}

impl Figure<'_> {
    pub fn print(&self) -> Result<(), Failure> {
        let Self { name, value, unit, at_most, baseline } = *self;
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
