//! The store's folder of certificates. Their content is opaque to this crate.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::error::{Context, Error};
use crate::files::CERTIFICATES;
use crate::folder::{Folder, sync_folder};

/// Where the store in `dir` keeps the certificate of this name.
pub fn certificate_path(dir: &Path, name: &str) -> PathBuf {
    dir.join(CERTIFICATES).join(name)
}

/// The name is random, so that a record of a deleted file never comes to mean a later one.
pub(crate) fn create(folder: &Folder) -> Result<(File, PathBuf), Error> {
    let dir = folder.path.join(CERTIFICATES);
    fs::create_dir_all(&dir).context("create", &dir)?;
    let mut names = tempfile::Builder::new();
    names.prefix("").rand_bytes(12).suffix(".cert");
    let draft = names.make_in(&dir, |path| File::create_new(path));
    let created = draft.and_then(|draft| Ok(draft.keep()?)).context("write to", &dir)?;
    sync_folder(&dir).and(folder.sync())?;
    Ok(created)
}
