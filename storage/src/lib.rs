//! The table of proven bounds and the log of rows.
