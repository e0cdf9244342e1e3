//! Expressions such as `k+l-2`, for columns, lengths and bounds.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Add, Mul, Sub};

use num_integer::Integer;

/// A value for each variable.
pub type Values = BTreeMap<char, i64>;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Linear {
    /// No coefficient is 0.
    terms: Values,
    pub constant: i64,
}

impl Linear {
    pub fn variable(name: char) -> Self {
        Self { terms: [(name, 1)].into(), constant: 0 }
    }

    pub fn number(constant: i64) -> Self {
        Self { terms: Values::new(), constant }
    }

    pub fn coefficient(&self, name: char) -> i64 {
        self.terms.get(&name).copied().unwrap_or(0)
    }

    pub fn at(&self, values: &Values) -> i64 {
        self.terms.iter().fold(self.constant, |sum, (name, times)| sum + times * values[name])
    }

    /// The terms without the constant.
    pub fn varying(&self) -> Self {
        self.clone() + -self.constant
    }

    /// With an expression in the place of each variable.
    pub fn substituted(&self, meanings: &BTreeMap<char, Self>) -> Self {
        let add = |sum: Self, (name, &times): (&char, _)| sum + &(meanings[name].clone() * times);
        self.terms.iter().fold(Self::number(self.constant), add)
    }

    /// Its positive terms, and what is subtracted from them.
    pub fn sides(&self) -> [Self; 2] {
        let terms = self.terms.iter().filter(|term| *term.1 > 0);
        let left =
            Self { terms: terms.map(|(&name, &times)| (name, times)).collect(), constant: 0 };
        [left.clone(), left - self]
    }
}

impl Add<&Linear> for Linear {
    type Output = Self;

    fn add(mut self, other: &Self) -> Self {
        other.terms.iter().for_each(|(&name, times)| *self.terms.entry(name).or_default() += times);
        self.terms.retain(|_, times| *times != 0);
        self + other.constant
    }
}

impl Sub<&Linear> for Linear {
    type Output = Self;

    fn sub(self, other: &Self) -> Self {
        self.add(&other.clone().mul(-1))
    }
}

impl Add<i64> for Linear {
    type Output = Self;

    fn add(self, number: i64) -> Self {
        Self { constant: self.constant + number, ..self }
    }
}

impl Mul<i64> for Linear {
    type Output = Self;

    fn mul(self, factor: i64) -> Self {
        let terms = self.terms.into_iter().map(|(name, times)| (name, times * factor));
        Self { terms: terms.filter(|term| term.1 != 0).collect(), constant: self.constant * factor }
    }
}

impl fmt::Display for Linear {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut terms = Vec::from_iter(&self.terms);
        terms.sort_by_key(|&(&name, &times)| (times < 0, if name == 'ℓ' { 'l' } else { name }));
        let term = |(name, times): (&char, &i64)| match times {
            1 => format!("+{name}"),
            -1 => format!("-{name}"),
            _ => format!("{times:+}{name}"),
        };
        let mut text: String = terms.into_iter().map(term).collect();
        if self.constant != 0 || text.is_empty() {
            text += &format!("{:+}", self.constant);
        }
        f.pad(text.trim_start_matches('+'))
    }
}

/// A linear expression over a whole number, in lowest terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fraction {
    pub above: Linear,
    pub below: i64,
}

impl Fraction {
    pub fn new(mut above: Linear, below: i64) -> Self {
        let common = above.terms.values().fold(below.gcd(&above.constant), |d, times| d.gcd(times));
        above.terms.values_mut().chain([&mut above.constant]).for_each(|number| *number /= common);
        Self { above, below: below / common }
    }

    pub fn plus(self, other: Self) -> Self {
        let above = self.above * other.below + &(other.above * self.below);
        Self::new(above, self.below * other.below)
    }

    /// With no whole part taken out.
    pub fn as_quotient(&self) -> String {
        let Self { above, below } = self;
        match (below, above.terms.len() + usize::from(above.constant != 0)) {
            (1, _) => above.to_string(),
            (_, 1) => format!("{above}/{below}"),
            _ => format!("({above})/{below}"),
        }
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { above, below } = self;
        let (whole, rest) = above.constant.div_rem(below);
        match (below, rest) {
            (2.., 0) if whole != 0 => {
                let varying = Self { above: above.varying(), below: *below };
                write!(f, "{}{whole:+}", varying.as_quotient())
            }
            _ => f.write_str(&self.as_quotient()),
        }
    }
}
