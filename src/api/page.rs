//! What the pages of every sport share.

use std::path::Path;

use crate::model::Note;
use crate::model::names::capitalised;
use crate::model::{Error, Notes, Result};

/// What a page or a chart is about.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct PageOptions {
    /// The teams or players to draw in a chart, by default the leaders; or the one that a page follows when it opens.
    pub followed: Vec<String>,
}

impl PageOptions {
    pub(super) fn only_followed(&self) -> Result<Option<&str>> {
        match &self.followed[..] {
            [_, _, ..] => Err(Error::new("a page follows one team or player; name one, or draw several in a chart")),
            names => Ok(names.first().map(String::as_str)),
        }
    }
}

/// The notes, for a page to repeat to its readers. A file goes by its name alone, as its folders are the author's affair.
pub(super) fn for_readers(notes: &Notes) -> Vec<String> {
    let bare = |word| {
        let path = Path::new(word);
        let is_file = path.extension().is_some_and(|ending| ending.to_string_lossy().starts_with(char::is_alphabetic));
        path.file_name().and_then(|name| name.to_str()).filter(|_| is_file).unwrap_or(word)
    };
    let sentence = |note: &'_ Note, words: String| {
        if note.is_warning { format!("Warning: {words}.") } else { capitalised(&words) + "." }
    };
    notes
        .all()
        .iter()
        .map(|note| sentence(note, note.message.split(' ').map(bare).collect::<Vec<_>>().join(" ")))
        .collect()
}
