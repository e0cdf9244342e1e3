//! The percolation game's rows. They share the store, the limits and the certificate files with
//! the domination game's.

mod book;
mod proof;
mod request;
mod row;
mod run;

pub use book::Book;
pub(crate) use proof::claimed;
pub use proof::copy_certificates;
pub use request::{Request, Task};
pub use row::{Row, bias, kind, name};
pub use run::run;
