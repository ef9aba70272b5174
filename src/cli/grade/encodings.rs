//! `grade --encoding`. One Windows computer has two encodings: one for text, and one for a zip's names.

use anyhow::{Context, Result};
use clap::Args;
use encoding_rs::Encoding;

use crate::api::Options;
use crate::io::archive::CodePage;

#[derive(Args)]
pub struct Encodings {
    /// The encoding of any roster, assignment, source or name in a zip that is not UTF-8, such as windows-1252; one of DOS's, such as cp850, is for the names only, and can be given as well
    #[arg(long, value_name = "NAME", value_parser = parse)]
    encoding: Vec<Choice>,
}

/// What one label stands for.
#[derive(Clone)]
struct Choice {
    text: Option<&'static Encoding>,
    dos: Option<CodePage>,
}

fn parse(label: &str) -> Result<Choice> {
    let dos = CodePage::of_dos(label);
    let text = match Options::new().encoding(label) {
        Ok(options) => Some(options.settings.encoding.context("no such encoding")?),
        Err(_) if dos.is_some() => None,
        Err(unknown) => return Err(unknown.into()),
    };
    Ok(Choice { text, dos })
}

impl Encodings {
    /// A label such as `cp866` is of both kinds, and gives way to one that is only for text.
    pub fn of_text(&self) -> Option<&'static Encoding> {
        let for_text = self.encoding.iter().filter(|choice| choice.text.is_some());
        for_text.max_by_key(|choice| choice.dos.is_none())?.text
    }

    pub fn of_names(&self) -> Option<CodePage> {
        let dos = self.encoding.iter().rev().find_map(|choice| choice.dos);
        dos.or_else(|| CodePage::of_text(self.of_text()?))
    }
}
