//! Results as records, tables, charts and bundles, for the command line and the Python package.
//! Nothing here prints: a writer returns its text.
//!
//! [`data`] and [`grid`] know the formats and no game. [`fields`] and [`table`] say what a row of the
//! domination game puts in them, and [`percolation`] a row of the percolation game. A census, an
//! explanation and a theorem have writers of their own.

#![expect(missing_docs, reason = "the manual does not offer this crate to other programs")]

pub mod biases;
pub mod bundle;
pub mod census_rows;
pub mod census_summary;
mod census_text;
pub mod data;
pub mod explanation;
mod family;
pub mod fields;
mod folder;
pub mod format;
pub mod grid;
pub mod lean;
pub mod notation;
pub mod percolation;
pub mod pictures;
pub mod proving;
pub mod reasons;
pub mod rows;
pub mod table;
pub mod theorem;
pub mod wording;
