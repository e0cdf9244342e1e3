//! One small file of hints for the next run. Its content is opaque, and losing it costs only time.

use std::path::Path;

use crate::error::Error;
use crate::files::{HINTS, read_if_present};
use crate::folder::Folder;
use crate::frame::{Frame, frame, unframe};

/// The hints of the store in `dir`, unless they are missing or damaged. It takes no lock.
pub fn read_hints(dir: &Path) -> Option<Vec<u8>> {
    match unframe(&read_if_present(&dir.join(HINTS)).ok()??) {
        Frame::Whole(hints) => Some(hints.to_vec()),
        _ => None,
    }
}

pub(crate) fn are_damaged(dir: &Path) -> bool {
    dir.join(HINTS).exists() && read_hints(dir).is_none()
}

pub(crate) fn save(folder: &Folder, hints: &[u8]) -> Result<(), Error> {
    folder.replace(HINTS, &frame(hints))
}
