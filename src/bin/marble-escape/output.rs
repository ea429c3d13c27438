//! Standard output. Whatever is printed is flushed, and a failure to write is an error.

use std::io::Write;
use std::sync::LazyLock;

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;

use crate::failure::Failure;

pub fn print(bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
    write(std::io::stdout().lock(), bytes.as_ref())
}

/// For text with styles, which are dropped unless a terminal shows them.
pub fn print_styled(text: &str) -> Result<(), Failure> {
    write(anstream::stdout().lock(), text.as_bytes())
}

/// Appends `part` in a style to a text for [`print_styled`]. A style that standard output would drop is
/// not written at all, because for a picture with a style in each cell, that would be most of the work.
pub fn push_styled(text: &mut String, style: Style, part: &str) {
    static SHOWS_STYLES: LazyLock<bool> =
        LazyLock::new(|| AutoStream::choice(&std::io::stdout()) != ColorChoice::Never);
    if *SHOWS_STYLES {
        *text += &format!("{style}{part}{style:#}");
    } else {
        *text += part;
    }
}

fn write(mut sink: impl Write, bytes: &[u8]) -> Result<(), Failure> {
    sink.write_all(bytes).and_then(|()| sink.flush()).map_err(Failure::output)
}
