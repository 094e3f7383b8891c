//! The update commands.
