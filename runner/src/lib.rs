//! Resumable sweeps.
