//! The crate as its callers see it.

mod families;
mod names;
