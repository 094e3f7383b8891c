//! Bytes to text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::model::names::file_name;
use crate::model::{Error, Notes, Remedy, Result, limits};

/// The encoding of text that nobody has named one for.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    // Not a statistical detector: those take a column of ½-½ for Japanese or Cyrillic.
    Encoding::for_bom(bytes)
        .map_or_else(|| if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 }, |found| found.0)
}

/// Says so if the text is read as Windows-1252, which garbles the names of any other old encoding.
pub fn note_fallback(bytes: &[u8], file: &str, notes: &mut Notes) {
    if encoding_of(bytes) == WINDOWS_1252 {
        let file = file_name(file);
        notes.info_with(Remedy::Encoding, format!("{file} is not UTF-8, so it is read as Windows-1252"));
    }
}

/// The text, from UTF-8, UTF-16 with a byte-order mark, or Windows-1252, with each accented letter as one character.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let text = encoding_of(bytes).decode(bytes).0;
    if text.is_ascii() || is_nfc(&text) { text } else { text.nfc().collect() }
}

/// The text with every line ending in `\n`, unless a line is over the limit.
pub fn lines(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let mut text = decode(bytes);
    if text.bytes().take(100).filter(|&byte| byte == 0).count() > 4 {
        return Err(Error::new("this is not text; save an old .xls as .xlsx, and anything else as CSV in UTF-8"));
    }
    // Files joined end to end keep their byte-order marks, and DOS's end-of-file marks. Text from the web has
    // spaces that do not break.
    for (found, plain) in [("\r\n", "\n"), ("\r", "\n"), ("\u{feff}", ""), ("\u{1a}", ""), ("\u{a0}", " ")] {
        if memchr::memmem::find(text.as_bytes(), found.as_bytes()).is_some() {
            text = text.replace(found, plain).into();
        }
    }
    let mut start = 0;
    for (end, number) in memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]).zip(1..) {
        limits::check(end - start, limits::LINE_BYTES, "bytes in a line").map_err(|error| error.on_line(number))?;
        start = end + 1;
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let draws = "Ann;Bob;½-½\n".repeat(2_000);
        for text in ["Müller;½-½\nNúñez;Sørensen\n", "NÚÑEZ;Þórsson;½-½\n", "1–0\n", &draws] {
            let windows = text.replace('\n', "\r\n");
            let utf16: Vec<u8> = format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect();
            let legacy = WINDOWS_1252.encode(&windows).0.into_owned();
            let (marked, decomposed) = (format!("\u{feff}{text}\u{feff}\u{1a}"), text.nfd().collect::<String>());
            for bytes in [utf16, legacy, marked.into(), decomposed.into(), text.replace('\n', "\r").into()] {
                assert_eq!(lines(&bytes).unwrap(), text);
            }
        }
    }
}
