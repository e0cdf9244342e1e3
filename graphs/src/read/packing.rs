//! What an input's first bytes say: that it is gzipped, or binary.

use std::io::{Cursor, Read};

use flate2::read::MultiGzDecoder;

use super::{Fault, NO_LINE, Result, fail};

pub(super) type Source<'a> = Box<dyn Read + Send + 'a>;

const GZIP: &[u8] = b"\x1f\x8b";
pub(super) const PLANAR_CODE: &[u8] = b">>planar_code";
/// What is not read, with the way out.
const REFUSED: [(&[u8], &str); 6] = [
    (b"PK\x03\x04", "a zip archive or a workbook; unpack it, or save it as CSV"),
    (b"BZh91AY&SY", "packed with bzip2; unpack it, or use gzip"),
    (b"\xfd7zXZ", "packed with xz; unpack it, or use gzip"),
    (b"\x28\xb5\x2f\xfd", "packed with zstd; unpack it, or use gzip"),
    (b">>edge_code", "plantri's edge_code; have it write planar_code, ascii or graph6"),
    (GZIP, "gzipped twice; unpack it"),
];

/// The unpacked bytes, and whether they are `planar_code`.
pub(super) fn unpack(source: Source) -> Result<(Source, bool)> {
    let (mut magic, mut source) = opening(source)?;
    if magic == GZIP {
        (magic, source) = opening(Box::new(MultiGzDecoder::new(source)))?;
    }
    match REFUSED.iter().find(|(known, _)| magic == *known) {
        Some((_, what)) => fail(NO_LINE, format!("this is {what}")),
        None => Ok((source, magic == PLANAR_CODE)),
    }
}

/// The first bytes, and the source with them put back. A pipe is asked for no more than it takes.
fn opening(mut source: Source) -> Result<(Vec<u8>, Source)> {
    let mut first = Vec::new();
    let known = || REFUSED.iter().map(|(magic, _)| *magic).chain([PLANAR_CODE]);
    while known().any(|magic| magic.len() > first.len() && magic.starts_with(&first)) {
        let count = source.by_ref().take(1).read_to_end(&mut first);
        if count.map_err(|cause| Fault::new(NO_LINE, cause))? == 0 {
            break;
        }
    }
    Ok((first.clone(), Box::new(Cursor::new(first).chain(source))))
}
