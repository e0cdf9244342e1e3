//! The table of proven bounds and the log of rows. Keys and rows are opaque to this crate.
//!
//! A [`Table`] lives in memory. A [`Store`] is a folder that keeps a table's bounds and a log of
//! records from one run to the next, and [`read`] looks into one without disturbing its writer.
//!
//! ```
//! use mbd_storage::{Entry, Options, Store};
//!
//! let dir = tempfile::tempdir()?;
//! let options = Options { memory: 1 << 20, store_size: None, key_version: 1, soundness_version: 1 };
//! let key = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c834;
//! let entry = Entry { lower: [2, 3], upper: [4, 4] };
//!
//! let store = Store::open(dir.path(), options)?;
//! store.table().tighten(key, entry, 100);
//! store.append(b"a row")?;
//! store.close()?;
//!
//! let store = Store::open(dir.path(), options)?;
//! assert_eq!(store.table().get(key), entry);
//! assert_eq!(store.records(), [b"a row"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod compact;
pub mod durable;
mod entry;
mod error;
mod files;
mod folder;
mod format;
mod frame;
mod journal;
mod lock;
mod log;
mod mapping;
mod segment;
mod shared;
mod slots;
mod snapshot;
mod source;
mod status;
mod store;
mod table;
mod verify;

pub use entry::Entry;
pub use error::Error;
pub use files::{certificate_path, read_hints};
pub use lock::Lock;
pub use mapping::{Scratch, free_space};
pub use snapshot::{Snapshot, read};
pub use status::Status;
pub use store::{Options, Store};
pub use table::Table;
pub use verify::{Health, verify};
