//! The frames in which records are written.
//!
//! A frame is a mark, the length, a checksum of the record, a checksum of those three, and the
//! record. After a bad frame, a reader moves on a byte at a time until a whole frame checks again.

use xxhash_rust::xxh3::xxh3_64;

use crate::format::{from_bytes, to_bytes};

/// The last byte is the frame's version.
const MARK: [u8; 4] = *b"\xffmb\x01";
/// The mark, the length and the record's checksum.
const FIELDS: usize = 20;
pub(crate) const HEAD: usize = FIELDS + 4;

pub(crate) fn frames(records: &[Vec<u8>]) -> Vec<u8> {
    records.iter().flat_map(|record| frame(record)).collect()
}

pub(crate) fn frame(record: &[u8]) -> Vec<u8> {
    let mut bytes = to_bytes(&(MARK, record.len() as u64, xxh3_64(record)));
    bytes.extend(head_check(&bytes));
    bytes.extend(record);
    bytes
}

fn head_check(fields: &[u8]) -> [u8; 4] {
    (xxh3_64(fields) as u32).to_le_bytes()
}

pub(crate) enum Frame<'a> {
    Whole(&'a [u8]),
    /// The bytes end inside a frame that is sound so far.
    Torn,
    Bad,
}

/// The frame at the start of `bytes`.
pub(crate) fn unframe(bytes: &[u8]) -> Frame<'_> {
    if !MARK.starts_with(&bytes[..bytes.len().min(MARK.len())]) {
        return Frame::Bad;
    }
    let Some((head, rest)) = bytes.split_at_checked(HEAD) else { return Frame::Torn };
    let (fields, check) = head.split_at(FIELDS);
    match from_bytes::<([u8; 4], usize, u64)>(fields) {
        Some((_, length, sum)) if *check == head_check(fields) => match rest.get(..length) {
            Some(record) if xxh3_64(record) == sum => Frame::Whole(record),
            Some(_) => Frame::Bad,
            None => Frame::Torn,
        },
        _ => Frame::Bad,
    }
}

/// The record at the start of `bytes`, if its frame is whole.
pub(crate) fn whole(bytes: &[u8]) -> Option<&[u8]> {
    if let Frame::Whole(record) = unframe(bytes) { Some(record) } else { None }
}
