//! The FIDE Dutch pairing system.
