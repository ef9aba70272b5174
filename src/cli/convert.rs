//! `convert`.

use std::collections::HashSet;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;

use super::Exit;
use super::flags::{self, OriginFlags, OutputFlags, ReadFlags, SelectFlags, WorkFlags};
use crate::io::output::{self, tell};
use crate::jobs::batch::{Batch, Input};
use crate::jobs::convert::{OutputFolder, Part, Spool, Target, Unconvertible};
use crate::model::Verdict;
use crate::report;
use crate::text::{escape, phrase::count};

const MAX_IN_MEMORY: usize = 4 << 20;

/// Rewrite valid records in another format
#[derive(Args)]
pub struct Convert {
    /// Files, folders and archives; `-` is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The format to write; with --mend it is `aqa` unless you say
    #[arg(long, value_name = "FORMAT", value_parser = flags::target_names(), ignore_case = true, required_unless_present = "mend")]
    to: Option<String>,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    origin: OriginFlags,
    /// Repair a Dame save if exactly one repair fits. With --out-dir, appended saves get a file each
    #[arg(long, help_heading = "Input")]
    mend: bool,
    #[command(flatten)]
    select: SelectFlags,
    /// Write a file for each input under this folder, mirroring the input tree
    #[arg(long, value_name = "DIR", conflicts_with = "output", help_heading = "Output")]
    out_dir: Option<PathBuf>,
    /// With --out-dir, write a file for each record
    #[arg(long, requires = "out_dir", conflicts_with = "output", help_heading = "Output")]
    split: bool,
    #[command(flatten)]
    output: OutputFlags,
    /// Print only errors and warnings
    #[arg(long, short, help_heading = "Output")]
    quiet: bool,
    /// List every file that was skipped
    #[arg(long, short, help_heading = "Output")]
    verbose: bool,
    #[command(flatten)]
    work: WorkFlags,
}

/// An input's place among the files, and among those of its archive.
type FileNumber = (u64, u64);

/// One record on its way from a worker to the writer.
struct Rewritten {
    file: FileNumber,
    index: u64,
    source: PathBuf,
    /// Where the input stands in its tree.
    relative: PathBuf,
    is_a_save: bool,
    complaints: String,
    /// `None` for an invalid record.
    part: Option<Result<Part, Unconvertible>>,
}

fn rewrite(target: Target, input: &Input, verdict: &Verdict) -> Rewritten {
    Rewritten {
        file: (input.number, input.number_inside),
        index: verdict.index,
        source: input.path.clone(),
        relative: if input.is_stdin() { "stdin".into() } else { input.relative() },
        is_a_save: verdict.format == Some("aqa"),
        complaints: flags::complaints(&input.path, verdict),
        part: target.rewrite(verdict),
    }
}

/// Says what went wrong or was lost, and says each thing once for each file.
#[derive(Default)]
struct Messenger {
    file: FileNumber,
    said: HashSet<String>,
    /// Some record could not be written in this format.
    has_failed: bool,
    written: u64,
}

impl Messenger {
    fn sound_part(&mut self, record: &mut Rewritten) -> Option<Part> {
        flags::complain(&record.complaints);
        let path = record.source.to_string_lossy();
        let (part, message) = match record.part.take()? {
            Ok(mut part) => {
                let loss = part.loss.take().map(|loss| {
                    report::diagnostic::render(&path, &loss, output::wants_colour(&io::stderr()))
                });
                (Some(part), loss)
            }
            Err(reason) => {
                (None, Some(format!("error: {}\n", escape::terminal(&format!("{path}: {reason}")))))
            }
        };
        if std::mem::replace(&mut self.file, record.file) != record.file || self.said.len() > 1000 {
            self.said.clear();
        }
        if let Some(message) = message.filter(|message| self.said.insert(message.clone())) {
            flags::complain(&message);
        }
        self.has_failed |= part.is_none();
        self.written += u64::from(part.is_some());
        part
    }
}

/// Gathers the parts of each input file, and stages them when the next file begins.
struct Mirror {
    tree: OutputFolder,
    open: Option<(Rewritten, &'static str, Spool)>,
    /// The file whose records are being written to a file each.
    numbered: Option<FileNumber>,
    /// Saves get a file each, since the skeleton loads only the first of a file.
    parts_saves: bool,
    /// Every record gets a file.
    splits: bool,
}

impl Mirror {
    fn add(&mut self, record: Rewritten, part: &Part) -> io::Result<()> {
        if let Some((first, _, spool)) = &mut self.open
            && first.file == record.file
        {
            let stands_alone = self.splits || (self.parts_saves && record.is_a_save);
            if part.writer.holds.many_records && !stands_alone {
                return spool.push(part);
            }
            self.numbered = Some(record.file);
        }
        self.stage()?;
        // Its name stays the same when the records before it are left out.
        if record.index > 1 && self.splits {
            self.numbered = Some(record.file);
        }
        let mut spool = Spool::new(MAX_IN_MEMORY);
        spool.push(part)?;
        self.open = Some((record, part.writer.extension, spool));
        Ok(())
    }

    fn stage(&mut self) -> io::Result<()> {
        let Some((record, extension, spool)) = self.open.take() else {
            return Ok(());
        };
        let mut name = OsString::from(record.relative.file_stem().unwrap_or_default());
        if self.numbered == Some(record.file) {
            name.push(format!("-{}", record.index));
        }
        name.push(format!(".{extension}"));
        self.tree.stage(&record.source, &record.relative.with_file_name(name), spool)
    }
}

impl Convert {
    pub fn run(self) -> Result<Exit> {
        match &self.out_dir {
            Some(folder) => self.to_tree(folder),
            None => self.to_one_output(),
        }
    }

    /// Hands each valid record to `keep`, in order. Returns the status so far and how many there were.
    fn rewrite_all(
        &self,
        mut keep: impl FnMut(Rewritten, Part) -> io::Result<()>,
    ) -> Result<(Exit, u64)> {
        let mut options = self.origin.add_to(self.read.options()?)?;
        options.settings.mends = self.mend;
        options.settings.keeps_notes = true;
        let target = flags::target(self.to.as_deref().unwrap_or("aqa"), &options.settings)?;
        let selection = self.select.selection()?;
        let batch = Batch {
            output: self.out_dir.as_deref().or(self.output.output.as_deref()),
            selection: selection.as_ref(),
            shards_whole_files: self.out_dir.is_some(),
            lists_skipped: self.verbose,
            ..self.work.batch(&self.paths, &options.settings)
        };
        let mut messenger = Messenger::default();
        let visit = |records: &mut Vec<Rewritten>, input: &Input, verdict: Verdict| {
            records.push(rewrite(target, input, &verdict))
        };
        let tally = batch.run("Converting", visit, |records| {
            records.into_iter().try_for_each(|mut record| {
                messenger.sound_part(&mut record).map_or(Ok(()), |part| keep(record, part))
            })
        })?;
        if !self.quiet
            && let Some(unchosen) = report::left_out(&tally)
        {
            tell(&format!("{} chosen; {unchosen}", count(tally.records(), "record")));
        }
        let left_out = tally.records() - messenger.written;
        if left_out > 0 {
            tell(&format!("{} of {} not converted", left_out, count(tally.records(), "record")));
        }
        if messenger.has_failed {
            return Ok((Exit::Failed, messenger.written));
        }
        Ok((Exit::of(&tally)?, messenger.written))
    }

    fn to_one_output(&self) -> Result<Exit> {
        let mut output = self.output.open_for_records(&self.read.inputs(&self.paths))?;
        let mut spool = Spool::new(MAX_IN_MEMORY);
        let (exit, _) = self.rewrite_all(|_, part| spool.push(&part))?;
        let is_incomplete = exit != Exit::Valid || spool.is_empty();
        if is_incomplete
            && let Some(path) = &self.output.output
            && path.is_file()
        {
            tell(&escape::terminal(&format!("{} is left as it was", path.display())));
        } else if !spool.is_empty() {
            spool.join(&mut output)?;
            output.finish()?;
        }
        Ok(exit)
    }

    fn to_tree(&self, folder: &Path) -> Result<Exit> {
        let mut mirror = Mirror {
            tree: OutputFolder::new(folder, self.output.force),
            open: None,
            numbered: None,
            parts_saves: self.mend,
            splits: self.split,
        };
        let (exit, records) = self.rewrite_all(|record, part| mirror.add(record, &part))?;
        mirror.stage()?;
        let (placed, spared) = mirror.tree.commit(exit != Exit::Valid)?;
        if spared > 0 {
            tell(&format!(
                "{} not replaced, since not every record could be converted",
                count(spared, "existing file")
            ));
        } else if !self.quiet {
            tell(&escape::terminal(&format!(
                "wrote {} to {} in {}",
                count(records, "record"),
                count(placed, "file"),
                folder.display()
            )));
        }
        Ok(exit)
    }
}
