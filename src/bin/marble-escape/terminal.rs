//! What is safe and pleasant to put on a terminal: text, colours, progress bars.

use std::fmt::Display;
use std::io::Write;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
pub use marble_escape::internals::front_ends::is_unprintable;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const RED: Style = AnsiColor::Red.on_default().bold();
pub const BLUE: Style = AnsiColor::Blue.on_default().bold();

/// Somebody else's text, with each unprintable character spelled out.
pub fn escape_unprintable(text: impl Display) -> String {
    escape_if(&text.to_string(), is_unprintable)
}

pub fn escape_if(text: &str, needs_escape: fn(char) -> bool) -> String {
    let escape = |character: char| match needs_escape(character) {
        true => character.escape_default().to_string(),
        false => character.to_string(),
    };
    text.chars().map(escape).collect()
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn print_stderr(text: impl Display) {
    let _ = anstream::stderr().write_all(format!("{text}\n").as_bytes());
}

/// A bar on standard error that is drawn only on a terminal, and is gone once it is dropped.
pub fn progress_bar(len: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {elapsed:>3} {wide_msg}");
    ProgressBar::new(len).with_style(style.expect("the template is valid"))
}

/// The columns to draw in: the terminal's, or else `COLUMNS`, or else 80.
pub fn width() -> usize {
    let terminal = console::Term::stdout().size_checked().map(|(_, columns)| columns.into());
    terminal.or_else(|| std::env::var("COLUMNS").ok()?.parse().ok()).unwrap_or(80)
}

/// "1 tilt", "2 tilts".
pub fn count_of<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == N::from(1) { "" } else { "s" })
}
