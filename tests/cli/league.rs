//! The league commands.
