//! Telling files apart by their content.

use std::fs::File;
use std::io;
use std::path::Path;

use xxhash_rust::xxh3::Xxh3;

pub(crate) fn fingerprint(path: &Path) -> io::Result<String> {
    let mut hash = Xxh3::new();
    io::copy(&mut File::open(path)?, &mut hash)?;
    Ok(format!("{:032x}", hash.digest128()))
}
