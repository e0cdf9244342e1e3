//! Where a store keeps a row's proof.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// That the checker has accepted a value's proof, and where a store keeps it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Certified {
    /// A name in the store's folder of certificates; empty if the proof is not there.
    pub(crate) file: String,
    /// Cut at this length, the file is a whole certificate that holds the claim.
    pub(crate) bytes: u64,
}

impl Certified {
    pub(crate) fn path(&self, store: &Path) -> PathBuf {
        mbd_storage::certificate_path(store, &self.file)
    }

    /// Whether the name stays inside the folder of certificates.
    pub(crate) fn is_plain(&self) -> bool {
        Path::new(&self.file).file_name().is_some_and(|name| *name == *self.file)
    }
}
