//! The NFL's rules.
