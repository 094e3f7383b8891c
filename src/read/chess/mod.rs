//! Chess files.

mod field;
pub mod players;
pub mod trf;

/// Whether the file is a chess event or game log.
pub fn is_chess(_path: &std::path::Path) -> bool {
    false
}
