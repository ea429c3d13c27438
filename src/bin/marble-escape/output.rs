//! Writes to standard output. Every write is flushed, so that a program on the other end of a pipe
//! sees it at once. A failed write returns an error, where `print!` would panic.

use std::io::Write;
use std::sync::LazyLock;

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;

use crate::failure::Failure;

pub fn print(bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
    write(std::io::stdout().lock(), bytes.as_ref())
}

/// Prints text that contains ANSI styles. The styles are stripped if standard output should have no
/// colour, as when it is not a terminal.
pub fn print_styled(text: &str) -> Result<(), Failure> {
    write(anstream::stdout().lock(), text.as_bytes())
}

/// Appends `part` in `style` to a text that will go to [`print_styled`].
///
/// If `print_styled` would strip the style, it is not written at all. A picture has a style in each
/// cell, so writing and stripping the styles would be most of the work.
pub fn push_styled(text: &mut String, style: Style, part: &str) {
    static SHOWS_STYLES: LazyLock<bool> =
        LazyLock::new(|| AutoStream::choice(&std::io::stdout()) != ColorChoice::Never);
    if *SHOWS_STYLES {
        // `{style}` writes the escape sequence that turns the style on, and `{style:#}` the one
        // that turns it off.
        *text += &format!("{style}{part}{style:#}");
    } else {
        *text += part;
    }
}

fn write(mut sink: impl Write, bytes: &[u8]) -> Result<(), Failure> {
    sink.write_all(bytes).and_then(|()| sink.flush()).map_err(Failure::output)
}
