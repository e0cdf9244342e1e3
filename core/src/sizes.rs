//! The limits on a board.

/// The most vertices that a board may have.
pub const MAX_VERTICES: usize = 256;
/// The most sets that a board may have.
pub const MAX_SETS: usize = 65_535;
