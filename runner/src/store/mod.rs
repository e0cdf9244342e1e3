//! What a store's log says of rows and requests. The log's bytes are `mbd_storage`'s business.

mod archive;
mod export;
mod ledger;
mod record;

pub use archive::{Archive, SweepStatus};
pub use export::{Export, Selection};
pub(crate) use ledger::Ledger;
pub(crate) use record::Record;
