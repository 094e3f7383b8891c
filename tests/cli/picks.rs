//! The picks commands.
