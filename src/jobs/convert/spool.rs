//! Holds written records until all of the input is known to be sound.

use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use tempfile::SpooledTempFile;

use super::Part;
use crate::model::{Parts, Writer};

/// The parts of one output.
pub struct Spool {
    store: BufWriter<SpooledTempFile>,
    count: u64,
    writer: Option<&'static Writer>,
}

impl Spool {
    /// A spool that goes to a temporary file beyond this many bytes.
    pub fn new(max_in_memory: usize) -> Self {
        Self { store: BufWriter::new(SpooledTempFile::new(max_in_memory)), count: 0, writer: None }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Adds a part, unless the format has room for only the one that is there.
    pub fn push(&mut self, part: &Part) -> io::Result<()> {
        let first = *self.writer.get_or_insert(part.writer);
        if self.count > 0 && !(first.holds.many_records && part.writer.holds.many_records) {
            let reason = "a file of this format holds one record, and there are more; `--out-dir` writes a file for each";
            return Err(io::Error::new(io::ErrorKind::InvalidInput, reason));
        }
        self.count += 1;
        let stored = self
            .store
            .write_all(&part.text.len().to_ne_bytes())
            .and_then(|()| self.store.write_all(part.text.as_bytes()));
        stored.map_err(|error| crate::io::output::cannot_write(&std::env::temp_dir(), &error))
    }

    /// Writes the parts as one file.
    pub fn join(mut self, out: &mut dyn Write) -> io::Result<()> {
        self.writer.map_or(Ok(()), |writer| (writer.join)(&mut self, out))
    }
}

impl Parts for Spool {
    fn count(&self) -> u64 {
        self.count
    }

    fn each(&mut self, visit: &mut dyn FnMut(&str) -> io::Result<()>) -> io::Result<()> {
        self.store.rewind()?;
        let mut stored = BufReader::new(self.store.get_mut());
        let mut text = String::new();
        for _ in 0..self.count {
            let mut length = [0; size_of::<usize>()];
            stored.read_exact(&mut length)?;
            text.clear();
            stored.by_ref().take(usize::from_ne_bytes(length) as u64).read_to_string(&mut text)?;
            visit(&text)?;
        }
        Ok(())
    }
}
