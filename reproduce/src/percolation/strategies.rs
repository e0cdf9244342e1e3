//! The statements that rest on the paper's strategies.

use super::Case;
use crate::claim::Claim;

pub(super) fn claims() -> Vec<Claim<Case>> {
    Vec::new()
}
