//! Graph families and labels.
