//! The table of proven bounds and the log of rows.

mod entry;
mod error;
mod mapping;
mod slots;
mod table;

pub use entry::Entry;
pub use error::Error;
pub use mapping::{Scratch, free_space};
pub use table::Table;
