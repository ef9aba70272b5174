//! Standard input a line at a time, without waiting for more than a line.

use std::io::{self, BufRead};

use crate::text::Decoder;

const MAX_LINE_BYTES: usize = 64 << 10;

/// What has been typed and not yet taken.
#[derive(Default)]
pub struct Keyboard {
    decoder: Decoder,
    typed: String,
    taken: usize,
    at_end: bool,
}

impl Keyboard {
    /// The next line without its end, or `None` when the input is over.
    pub fn line(&mut self) -> io::Result<Option<String>> {
        loop {
            let rest = &self.typed[self.taken..];
            if let Some((line, _)) = rest.split_once('\n') {
                self.taken += line.len() + 1;
                return Ok(Some(line.to_owned()));
            }
            if self.at_end {
                self.taken += rest.len();
                return Ok((!rest.is_empty()).then(|| rest.to_owned()));
            }
            if rest.len() > MAX_LINE_BYTES {
                return Err(io::Error::new(
                    io::ErrorKind::InvalidData,
                    "a line of the input is longer than 64 KiB",
                ));
            }
            self.read()?;
        }
    }

    fn read(&mut self) -> io::Result<()> {
        self.typed.drain(..std::mem::take(&mut self.taken));
        let mut input = io::stdin().lock();
        let block = match input.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            block => block?,
        };
        let length = block.len();
        self.at_end = length == 0;
        self.decoder.push(block, self.at_end, &mut self.typed);
        input.consume(length);
        Ok(())
    }
}
