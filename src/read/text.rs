//! Bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::model::{Result, limits};

/// The text, from UTF-8, UTF-16 with a byte-order mark, or a legacy code page.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A western domain makes Windows-1252 the guess when a few accents are all the evidence.
    detector.guess(Some(b"fr"), Utf8Detection::Allow).decode(bytes).0
}

/// The text with every line ending in `\n`, unless a line is over the limit.
pub fn lines(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let mut text = decode(bytes);
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    for (line, number) in text.lines().zip(1..) {
        limits::check(line.len(), limits::LINE_BYTES, "bytes in a line").map_err(|error| error.on_line(number))?;
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let text = "Müller;½-½\nNúñez;Sørensen\n";
        let windows = text.replace('\n', "\r\n");
        let utf16: Vec<u8> = format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let legacy = encoding_rs::WINDOWS_1252.encode(&windows).0.into_owned();
        for bytes in [utf16, legacy, format!("\u{feff}{text}").into(), text.replace('\n', "\r").into()] {
            assert_eq!(lines(&bytes).unwrap(), text);
        }
    }
}
