//! A finite bound as an expression: a linear part, and logarithms.

use std::fmt;

use itertools::Itertools;

use super::linear::{Fraction, Linear, Values};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Amount {
    pub linear: Fraction,
    pub logs: Vec<Log>,
}

/// ⌊log₂(x/unit)⌋ for the greatest x among the gauges, which is subtracted if it `falls`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Log {
    pub falls: bool,
    pub gauges: Vec<Linear>,
    pub unit: i64,
}

impl Log {
    /// With its sign.
    pub fn at(&self, values: &Values) -> i64 {
        let gauge = self.gauges.iter().map(|gauge| gauge.at(values)).max().unwrap_or(0);
        let level = i64::from((gauge / self.unit).max(1).ilog2());
        if self.falls { -level } else { level }
    }
}

impl Amount {
    pub fn number(number: i64) -> Self {
        Self { linear: Fraction::new(Linear::number(number), 1), logs: Vec::new() }
    }

    pub fn plus(self, other: Self) -> Self {
        Self { linear: self.linear.plus(other.linear), logs: [self.logs, other.logs].concat() }
    }

    pub fn at(&self, values: &Values) -> i64 {
        let logs = self.logs.iter().map(|log| log.at(values)).sum::<i64>();
        self.linear.above.at(values) / self.linear.below + logs
    }
}

impl fmt::Display for Log {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (greatest, unit) = (self.gauges.iter().join(", "), self.unit);
        let argument = match &self.gauges[..] {
            [one] if unit == 1 && one.to_string().chars().count() == 1 => format!(" {one}"),
            [one] => format!("({})", Fraction::new(one.clone(), unit).as_quotient()),
            _ if unit == 1 => format!(" max({greatest})"),
            _ => format!("(max({greatest})/{unit})"),
        };
        write!(f, "{}⌊log₂{argument}⌋", if self.falls { '-' } else { '+' })
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (linear, logs) = (self.linear.to_string(), self.logs.iter().join(""));
        match (logs.strip_prefix('+'), linear.parse::<i64>()) {
            (Some(logs), Ok(0)) => write!(f, "{logs}"),
            (Some(logs), Ok(number)) => write!(f, "{logs}{number:+}"),
            _ => write!(f, "{linear}{logs}"),
        }
    }
}
