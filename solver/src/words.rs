//! The memory of the tables that are reserved whole, and used bit by bit.

use std::sync::atomic::AtomicU64;

/// Zeroed words in at most `bytes`, or `least` of them: a power of two. A budget is only a ceiling,
/// so one that is more than the system will reserve is halved until it does.
pub(crate) fn zeroed(bytes: usize, least: usize) -> Vec<AtomicU64> {
    let mut powers = (least.ilog2() + 1..=(bytes / 8).max(least).ilog2()).rev();
    let granted = powers.find_map(|power| bytemuck::try_zeroed_vec(1 << power).ok());
    granted.unwrap_or_else(|| bytemuck::zeroed_vec(least))
}
