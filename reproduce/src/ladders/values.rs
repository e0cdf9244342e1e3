//! Clauses that give a family's values over a range of lengths.

use std::ops::RangeInclusive;

use mbd_engine::{Player, Value};
use mbd_graphs::MAX_ORDER;

use super::ON;
use crate::claim::Clause;
use crate::domination::{Case, Instance};
use crate::theorem::{Formula, Stretch};

/// Three copies cost far more than two, so they go only one column past the last threshold.
const THREE_COPIES: usize = 14;

type Lengths = RangeInclusive<usize>;

/// A family's name, and the certificate of its theorems.
pub(super) type Family = (&'static str, &'static [u8]);

/// The most columns of a ladder, and the most vertices of a product's factor.
#[derive(Clone, Copy)]
pub(super) struct Sizes(pub usize);

impl Sizes {
    /// The cases of each length that is within reach. `scope` words them, from their range.
    pub fn clause<I: IntoIterator<Item = Case>>(
        self,
        lengths: Lengths,
        scope: impl Fn(&str) -> String,
        cases: impl Fn(usize) -> I,
    ) -> Clause<Case> {
        let reached = *lengths.start()..=self.0.min(*lengths.end());
        let range = match (if reached.is_empty() { lengths } else { reached.clone() }).into_inner()
        {
            (first, ON) => format!("{first}.."),
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}..{last}"),
        };
        Clause { scope: scope(&range), cases: reached.flat_map(cases).collect() }
    }

    /// The value is the length, less `saving`.
    pub fn short_by(
        self,
        family: &str,
        first: Player,
        lengths: Lengths,
        saving: usize,
    ) -> Clause<Case> {
        let case = |n| [equals(format!("{family}:{n}"), first, n - saving)];
        self.clause(lengths, |range| format!("{family}:{range}"), case)
    }

    /// A formula for every length: searched on each of its stretches, and then held against a theorem.
    pub fn always(
        self,
        (family, certificate): Family,
        first: Player,
        stretches: &[Stretch],
    ) -> Vec<Clause<Case>> {
        let search =
            |(lengths, saving): &Stretch| self.short_by(family, first, lengths.clone(), *saving);
        let least = stretches[0].0.start();
        let scope = format!("{family}:n for every n ≥ {least}, by a checked certificate");
        let formula = Formula { family, first, stretches: stretches.to_vec(), certificate };
        let proved = Clause { scope, cases: vec![Case::Always(formula)] };
        stretches.iter().map(search).chain([proved]).collect()
    }

    /// The value at one length is at least `least`.
    pub fn at_least(self, family: &str, first: Player, n: usize, least: u32) -> Clause<Case> {
        let case = |n| [Case::AtLeast(Instance::new(format!("{family}:{n}"), first), least)];
        self.clause(n..=n, |range| format!("{family}:{range}"), case)
    }

    /// Dominator loses if he has to pass once, however he times it.
    pub fn no_pass(self, family: &str, first: Player, lengths: Lengths) -> Clause<Case> {
        let game = |n| Instance::new(format!("{family}:{n}"), first).with_a_pass();
        let scope = |range: &str| format!("{family}:{range} with --skip must");
        self.clause(lengths, scope, |n| [Case::Equals(game(n), Value::Infinite)])
    }

    /// The value of equal ladders side by side is their total length, less `saving`.
    pub fn copies(self, first: Player, lengths: Lengths, saving: usize) -> Clause<Case> {
        let fitting = Self(self.0.min(MAX_ORDER / 4));
        let case = move |k, n| equals(format!("copies({k},ladder:{n})"), first, k * n - saving);
        let scope =
            |range: &str| format!("ladder:{range} in 1, 2 and, up to n = {THREE_COPIES}, 3 copies");
        let most = |n| if n <= THREE_COPIES { 3 } else { 2 };
        fitting.clause(lengths, scope, |n| (1..=most(n)).map(move |k| case(k, n)))
    }
}

fn equals(graph: String, first: Player, moves: usize) -> Case {
    Case::Equals(Instance::new(graph, first), Value::Finite(moves as u32))
}
