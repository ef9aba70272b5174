//! A progress bar on standard error, shown only at a terminal and only for a long run.

use std::io::IsTerminal;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(400);

/// The bar is cleared when this is dropped.
pub struct Progress(Option<ProgressBar>);

impl Progress {
    /// `find_total` is called on another thread, and only if the bar is shown. Without a total there is a spinner.
    pub fn start(task: &str, find_total: impl FnOnce() -> Option<u64> + Send + 'static) -> Self {
        if !std::io::stderr().is_terminal() {
            return Self(None);
        }
        let bar = ProgressBar::hidden().with_prefix(task.to_owned());
        let late = bar.clone();
        let shower = std::thread::Builder::new().spawn(move || {
            std::thread::sleep(PATIENCE);
            show(&late, find_total());
        });
        if shower.is_ok() { Self(Some(bar)) } else { Self(None) }
    }

    /// Moves the bar on by `amount`, with a few words beside it.
    pub fn advance(&self, amount: u64, message: impl FnOnce() -> String) {
        if let Some(bar) = &self.0 {
            bar.inc(amount);
            bar.set_message(message());
        }
    }

    /// Hides the bar while `print` writes to the terminal.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

/// Begins to draw `bar`, unless its task is over already.
fn show(bar: &ProgressBar, total: Option<u64>) {
    let template = match total {
        Some(_) => "{prefix} [{bar:30}] {percent:>3}% {msg} ({eta} left)",
        None => "{prefix} {spinner} {msg}",
    };
    if !bar.is_finished()
        && let Ok(style) = ProgressStyle::with_template(template)
    {
        bar.set_style(style.progress_chars("=> "));
        bar.set_length(total.unwrap_or(u64::MAX));
        bar.set_draw_target(ProgressDrawTarget::stderr());
        bar.enable_steady_tick(Duration::from_millis(100));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = &self.0 {
            bar.finish_and_clear();
        }
    }
}
