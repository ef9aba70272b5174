//! `explain`.

use anyhow::{Result, anyhow};
use clap::Args;

use super::Exit;
use crate::io::output::Output;
use crate::registry;
use crate::report::explain;
use crate::text::phrase::{nearest, quote};

/// Say what a diagnostic code or an AQA error number means, or list a game's rule options
#[derive(Args)]
pub struct Explain {
    /// A code such as `wrong-side`, a number from 1 to 4, or a game; without it, the list of codes
    code: Option<String>,
}

impl Explain {
    pub fn run(self) -> Result<Exit> {
        let output = Output::standard();
        let text = match &self.code {
            None => explain::list(),
            Some(topic) => explain::page(topic, output.wants_colour()).ok_or_else(|| {
                let hint = nearest(topic, registry::codes().map(|code| code.name))
                    .map(|meant| format!("did you mean `{meant}`?"));
                anyhow!(
                    "there is no code {}; {}",
                    quote(topic),
                    hint.as_deref().unwrap_or("`scoresheet explain` lists them")
                )
            })?,
        };
        super::print(output, text)
    }
}
