//! Makes `\n` of every line end: CR, CRLF, and the CRCRLF of a file that was converted twice.

/// Unifies the line ends of a stream, a block at a time.
#[derive(Default)]
pub struct LineEnds {
    /// Carriage returns whose meaning depends on the character after them.
    returns: usize,
}

impl LineEnds {
    /// Rewrites the latest block, which is `text` from `start` on.
    pub fn unify(&mut self, text: &mut String, start: usize, is_last: bool) {
        let block = &text.as_bytes()[start..];
        if self.returns == 0 && memchr::memchr(b'\r', block).is_none() {
            return;
        }
        let unified = if self.returns == 0 && has_only_crlf(block) {
            without_returns(block)
        } else {
            self.with_any_ends(block, is_last)
        };
        text.truncate(start);
        // Only ASCII was changed, so this merely checks. It is faster at that than `str::from_utf8`.
        text.push_str(&encoding_rs::UTF_8.decode_without_bom_handling(&unified).0);
    }

    fn with_any_ends(&mut self, block: &[u8], is_last: bool) -> Vec<u8> {
        let mut out = Vec::with_capacity(block.len());
        for &byte in block {
            if byte == b'\r' {
                self.returns += 1;
                continue;
            }
            let returns = std::mem::take(&mut self.returns);
            let ends = if byte == b'\n' { returns.saturating_sub(2) } else { returns };
            out.resize(out.len() + ends, b'\n');
            out.push(byte);
        }
        if is_last {
            out.resize(out.len() + std::mem::take(&mut self.returns), b'\n');
        }
        out
    }
}

fn has_only_crlf(block: &[u8]) -> bool {
    let pairs = block.iter().zip(block.get(1..).unwrap_or_default());
    // Without a branch, many bytes are tested side by side.
    let has_lone_return =
        pairs.fold(false, |so_far, (&byte, &next)| so_far | ((byte == b'\r') & (next != b'\n')));
    !has_lone_return && block.last() != Some(&b'\r')
}

/// Every byte is written, and a return is then written over, so that there is no branch.
fn without_returns(block: &[u8]) -> Vec<u8> {
    let (mut out, mut length) = (vec![0; block.len()], 0);
    let mut write = |&byte: &u8| {
        out[length] = byte;
        length += usize::from(byte != b'\r');
    };
    // Eight at a time, so that the loop is unrolled.
    let (eights, rest) = block.as_chunks::<8>();
    eights.iter().for_each(|eight| eight.iter().for_each(&mut write));
    rest.iter().for_each(write);
    out.truncate(length);
    out
}
