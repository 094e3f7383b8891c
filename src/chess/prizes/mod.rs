//! Cash prizes.
