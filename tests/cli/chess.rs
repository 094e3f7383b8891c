//! The chess commands.
