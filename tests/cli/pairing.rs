//! The pairing commands.
