//! The rules that spare the search. Each file opens with the reason why its rule is sound.
//!
//! `d` and `s` are Dominator's count with Dominator and with Staller to move. Two facts are used
//! throughout.
//!
//! *Weakening.* Deleting a set never raises a value, and shrinking a set never lowers one: whatever
//! hits all the sets of the harder position hits all those of the easier, so Dominator copies his
//! strategy.
//!
//! *No skip.* Staller's move only shrinks sets, so `d <= s`. Hence neither player gains by passing,
//! and the games in which one of them may pass have the ordinary game's values.
//!
//! Both hold under any bias. Under Staller's count, whatever is worse for Dominator has the smaller
//! value, so both are reversed.

pub(crate) mod balls;
pub(crate) mod cut;
pub(crate) mod dominated;
pub(crate) mod forced;
pub(crate) mod matching;
pub(crate) mod packing;
pub(crate) mod pairing;
pub(crate) mod pendant;
pub(crate) mod potential;
pub(crate) mod sum;
pub(crate) mod supersets;
mod switches;
pub(crate) mod traps;
pub(crate) mod walk;

pub use switches::Rule;
pub(crate) use switches::Switches;
