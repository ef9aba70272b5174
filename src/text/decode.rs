//! Bytes in any everyday encoding, with any line ends, to UTF-8 with `\n`.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text of a whole file.
pub fn decode(bytes: &[u8]) -> String {
    let mut text = String::new();
    Decoder::new(bytes, None, None).push(bytes, true, &mut text);
    text
}

/// Decodes a stream a block at a time. The result does not depend on where the blocks end.
pub struct Decoder {
    /// `None` for UTF-8, in which a byte that is not UTF-8 is read as Windows-1252.
    transcoder: Option<Box<encoding_rs::Decoder>>,
    has_mark: bool,
    mark_left: usize,
    /// Carriage returns whose meaning depends on the byte after them.
    returns: usize,
    /// The start of a character that the last block cut in two.
    unfinished: Vec<u8>,
    /// Where in the output the first byte that was read as Windows-1252 went, until that is taken.
    first_guess: Option<usize>,
    has_guessed: bool,
}

impl Decoder {
    /// Chooses the encoding from the first bytes. A byte-order mark outranks the one that the user
    /// has `given`, which outranks the one that the file has `declared`.
    pub fn new(
        head: &[u8],
        given: Option<&'static Encoding>,
        declared: Option<&'static Encoding>,
    ) -> Self {
        let unmarked = || given.or_else(|| unmarked_utf16(head)).or(declared);
        let (encoding, mark) =
            Encoding::for_bom(head).unwrap_or_else(|| (unmarked().unwrap_or(UTF_8), 0));
        Self {
            transcoder: (encoding != UTF_8)
                .then(|| Box::new(encoding.new_decoder_without_bom_handling())),
            has_mark: mark > 0 || encoding == UTF_16LE || encoding == UTF_16BE,
            mark_left: mark,
            returns: 0,
            unfinished: Vec::new(),
            first_guess: None,
            has_guessed: false,
        }
    }

    /// Whether the stream has a byte-order mark or is UTF-16, which naive readers trip over.
    pub fn has_mark(&self) -> bool {
        self.has_mark
    }

    /// Where in `out` the last [`push`](Self::push) put the stream's first character that was not UTF-8.
    pub fn take_first_guess(&mut self) -> Option<usize> {
        self.first_guess.take()
    }

    /// Appends the text of the next block to `out`.
    pub fn push(&mut self, block: &[u8], is_last: bool, out: &mut String) {
        let skipped = self.mark_left.min(block.len());
        self.mark_left -= skipped;
        let mut block = &block[skipped..];
        let mut transcoded = String::new();
        if let Some(transcoder) = &mut self.transcoder {
            transcoded.reserve(transcoder.max_utf8_buffer_length(block.len()).unwrap_or(0));
            // The buffer has room for the worst case, so all of the block is consumed.
            let _ = transcoder.decode_to_string(block, &mut transcoded, is_last);
            block = transcoded.as_bytes();
        }
        let is_clean = self.returns == 0 && self.unfinished.is_empty();
        if is_clean && memchr::memchr(b'\r', block).is_none() {
            self.push_utf8(block, is_last, out);
        } else {
            let mut bytes = std::mem::take(&mut self.unfinished);
            self.unify_line_ends(block, is_last, &mut bytes);
            self.push_utf8(&bytes, is_last, out);
        }
    }

    /// CR, CRLF and the CRCRLF of a file converted twice are each one line end.
    fn unify_line_ends(&mut self, block: &[u8], is_last: bool, out: &mut Vec<u8>) {
        if self.returns == 0 && has_only_crlf(block) {
            // Every byte is written, and a return is then written over, so that there is no branch.
            let mut length = out.len();
            out.resize(length + block.len(), 0);
            let room = out.as_mut_slice();
            let mut write = |&byte: &u8| {
                room[length] = byte;
                length += usize::from(byte != b'\r');
            };
            // Eight at a time, so that the loop is unrolled.
            let (eights, rest) = block.as_chunks::<8>();
            eights
                .iter()
                .for_each(|eight| eight.iter().for_each(&mut write));
            rest.iter().for_each(write);
            return out.truncate(length);
        }
        out.reserve(block.len());
        let mut returns = self.returns;
        for &byte in block {
            if byte == b'\r' {
                returns += 1;
                continue;
            }
            let ends = if byte == b'\n' {
                returns.saturating_sub(2)
            } else {
                returns
            };
            if ends > 0 {
                out.resize(out.len() + ends, b'\n');
            }
            returns = 0;
            out.push(byte);
        }
        if is_last {
            out.resize(out.len() + std::mem::take(&mut returns), b'\n');
        }
        self.returns = returns;
    }

    fn push_utf8(&mut self, bytes: &[u8], is_last: bool, out: &mut String) {
        if let Some(text) = UTF_8.decode_without_bom_handling_and_without_replacement(bytes) {
            return out.push_str(&text);
        }
        let mut runs = bytes.utf8_chunks().peekable();
        while let Some(run) = runs.next() {
            out.push_str(run.valid());
            if runs.peek().is_none() && !is_last {
                self.unfinished.extend_from_slice(run.invalid());
            } else if !run.invalid().is_empty() {
                if !std::mem::replace(&mut self.has_guessed, true) {
                    self.first_guess = Some(out.len());
                }
                out.push_str(&WINDOWS_1252.decode_without_bom_handling(run.invalid()).0);
            }
        }
    }
}

fn has_only_crlf(block: &[u8]) -> bool {
    let pairs = block.iter().zip(block.get(1..).unwrap_or_default());
    let has_lone_return = pairs.fold(false, |so_far, (&byte, &next)| {
        so_far | ((byte == b'\r') & (next != b'\n'))
    });
    !has_lone_return && block.last() != Some(&b'\r')
}

/// UTF-16 without a mark shows as Latin letters that alternate with zero bytes.
fn unmarked_utf16(head: &[u8]) -> Option<&'static Encoding> {
    let head = &head[..head.len().min(64)];
    memchr::memchr(0, head)?;
    let units = head.len() / 2;
    let mostly = |zero: usize| {
        let latin = head
            .chunks_exact(2)
            .filter(|unit| unit[zero] == 0 && unit[1 - zero] != 0);
        units > 0 && latin.count() * 4 >= units * 3
    };
    [(1, UTF_16LE), (0, UTF_16BE)]
        .into_iter()
        .find(|(zero, _)| mostly(*zero))
        .map(|found| found.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode_in_blocks(bytes: &[u8], size: usize) -> String {
        let mut decoder = Decoder::new(bytes, None, None);
        let mut text = String::new();
        for block in bytes.chunks(size) {
            decoder.push(block, false, &mut text);
        }
        decoder.push(&[], true, &mut text);
        text
    }

    #[test]
    fn every_encoding_and_line_end_decodes_alike_at_any_block_size() {
        let utf16 = |text: &str| {
            text.encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect::<Vec<_>>()
        };
        let forms: [Vec<u8>; 6] = [
            "Zoë €\n\nb\n".into(),
            "\u{feff}Zoë €\r\rb\r".into(),
            "Zoë €\r\r\n\r\r\nb\r\n".into(),
            b"Zo\xeb \x80\r\n\r\nb\r\n".into(),
            utf16("\u{feff}Zoë €\r\n\r\nb\r\n"),
            utf16("Zoë €\n\nb\n"),
        ];
        for form in forms {
            for size in 1..=form.len() {
                assert_eq!(
                    decode_in_blocks(&form, size),
                    "Zoë €\n\nb\n",
                    "{form:?} by {size}"
                );
            }
        }
    }
}
