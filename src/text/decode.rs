//! Bytes to text with `\n`. A byte-order mark says what the encoding is, or else the caller does, or
//! else it is UTF-8. Nothing is guessed.

use encoding_rs::{CoderResult, Encoding, UTF_8};

use super::line_ends::LineEnds;

/// Stands in the text for bytes that are not in its encoding.
pub const LOST: char = char::REPLACEMENT_CHARACTER;

/// The first line of a file that is not in the encoding that it was read in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line} is not {} text; name the file's encoding, as in `--encoding windows-1252`", encoding.name())]
pub struct Undecodable {
    pub line: u64,
    pub encoding: &'static Encoding,
}

/// Decodes a stream a block at a time. The result does not depend on where the blocks end.
pub struct Decoder {
    decoder: encoding_rs::Decoder,
    line_ends: LineEnds,
    has_lost_text: bool,
}

impl Default for Decoder {
    fn default() -> Self {
        Self::new(None)
    }
}

impl Decoder {
    pub fn new(encoding: Option<&'static Encoding>) -> Self {
        Self {
            decoder: encoding.unwrap_or(UTF_8).new_decoder(),
            line_ends: LineEnds::default(),
            has_lost_text: false,
        }
    }

    /// Appends the text of the next block to `out`.
    pub fn push(&mut self, mut block: &[u8], is_last: bool, out: &mut String) {
        let start = out.len();
        loop {
            // Beyond the block, there must be room for a character that the last one cut in two.
            out.reserve(block.len() + 8);
            let (result, read, has_lost_text) = self.decoder.decode_to_string(block, out, is_last);
            self.has_lost_text |= has_lost_text;
            block = &block[read..];
            if result == CoderResult::InputEmpty {
                break;
            }
        }
        self.line_ends.unify(out, start, is_last);
    }

    /// Where `text`, which it has decoded and which begins on `first_line`, first lost a character.
    pub fn first_loss(&self, text: &str, first_line: u64) -> Option<(usize, Undecodable)> {
        if !self.has_lost_text {
            return None;
        }
        let at = text.find(LOST)?;
        let line = first_line + bytecount::count(&text.as_bytes()[..at], b'\n') as u64;
        Some((at, Undecodable { line, encoding: self.decoder.encoding() }))
    }
}

/// The text of a whole file, and its first line that has lost a character, if any has.
///
/// A class's files come from many computers, so `encoding` is only for those that are not UTF-8.
pub fn decode(bytes: &[u8], encoding: Option<&'static Encoding>) -> (String, Option<Undecodable>) {
    let encoding = match encoding {
        Some(other) if str::from_utf8(bytes).is_err() => other,
        _ => UTF_8,
    };
    let mut decoder = Decoder::new(Some(encoding));
    let mut text = String::new();
    decoder.push(bytes, true, &mut text);
    let loss = decoder.first_loss(&text, 1).map(|(_, loss)| loss);
    (text, loss)
}

/// A file's name as text. A byte that is not UTF-8 is spelled out, as in `Zo%EB`, so that two names stay two.
pub fn decode_name(bytes: &[u8]) -> String {
    let mut name = String::new();
    for run in bytes.utf8_chunks() {
        name.push_str(run.valid());
        name.extend(run.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    name
}

#[cfg(test)]
mod tests {
    use encoding_rs::{WINDOWS_1252, WINDOWS_1253};

    use super::*;

    fn decode_in_blocks(bytes: &[u8], encoding: Option<&'static Encoding>, size: usize) -> String {
        let mut decoder = Decoder::new(encoding);
        let mut text = String::new();
        for block in bytes.chunks(size) {
            decoder.push(block, false, &mut text);
        }
        decoder.push(&[], true, &mut text);
        text
    }

    #[test]
    fn every_encoding_and_line_end_decodes_alike_at_any_block_size() {
        let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
        let forms: [(Vec<u8>, _); 6] = [
            ("Zoë €\n\nb\n".into(), None),
            ("\u{feff}Zoë €\r\rb\r".into(), Some(WINDOWS_1253)),
            ("Zoë €\r\r\n\r\r\nb\r\n".into(), None),
            (b"Zo\xeb \x80\r\n\r\nb\r\n".into(), Some(WINDOWS_1252)),
            (utf16("\u{feff}Zoë €\r\n\r\nb\r\n"), None),
            (utf16("Zoë €\n\nb\n"), Some(encoding_rs::UTF_16LE)),
        ];
        for (form, encoding) in forms {
            for size in 1..=form.len() {
                assert_eq!(
                    decode_in_blocks(&form, encoding, size),
                    "Zoë €\n\nb\n",
                    "{form:?} by {size}"
                );
            }
        }
    }

    #[test]
    fn only_bytes_that_were_not_understood_are_a_loss() {
        assert_eq!(decode(b"a\r\nZo\xeb", None).1, Some(Undecodable { line: 2, encoding: UTF_8 }));
        assert_eq!(decode("Zo\u{fffd}".as_bytes(), None).1, None);
        assert_eq!(
            decode("Zoë".as_bytes(), Some(WINDOWS_1252)),
            decode(b"Zo\xeb", Some(WINDOWS_1252))
        );
    }
}
