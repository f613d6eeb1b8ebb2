//! One run, to look through.
