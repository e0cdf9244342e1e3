//! Checks certificates.

#![forbid(unsafe_code)]
