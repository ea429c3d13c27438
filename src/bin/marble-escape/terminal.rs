//! Helpers for what people read on a terminal: colours, progress bars, messages on standard error,
//! and the escaping of text that could otherwise control the terminal.

use std::fmt::Display;
use std::io::Write;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
pub use marble_escape::internals::front_ends::is_unprintable;

// In a format string, `{BOLD}` turns the style on, and `{BOLD:#}` turns it off.
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const RED: Style = AnsiColor::Red.on_default().bold();
pub const BLUE: Style = AnsiColor::Blue.on_default().bold();

/// Makes untrusted text, such as a file name, safe to print. It escapes control characters and the
/// marks that change the direction of text. For example, ESC becomes `\u{1b}`.
pub fn escape_unprintable(text: impl Display) -> String {
    escape_if(&text.to_string(), is_unprintable)
}

/// Replaces each character that `needs_escape` with its Rust escape sequence.
pub fn escape_if(text: &str, needs_escape: fn(char) -> bool) -> String {
    let escape = |character: char| match needs_escape(character) {
        true => character.escape_default().to_string(),
        false => character.to_string(),
    };
    text.chars().map(escape).collect()
}

/// Writes a line to standard error. A failed write is ignored, because there is nowhere left to
/// report it.
pub fn print_stderr(text: impl Display) {
    let _ = anstream::stderr().write_all(format!("{text}\n").as_bytes());
}

/// A progress bar on standard error. It is drawn only on a terminal, and is erased when it is
/// dropped.
pub fn progress_bar(len: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {elapsed:>3} {wide_msg}");
    ProgressBar::new(len).with_style(style.expect("the template is valid"))
}

/// The width to draw in, in characters: the terminal's width, or else `COLUMNS`, or else 80.
pub fn width() -> usize {
    let terminal = console::Term::stdout().size_checked().map(|(_, columns)| columns.into());
    terminal.or_else(|| std::env::var("COLUMNS").ok()?.parse().ok()).unwrap_or(80)
}

/// A count with its noun in the singular or the plural: "1 tilt", "2 tilts".
pub fn count_of<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == N::from(1) { "" } else { "s" })
}
