//! Standard output. Whatever is printed is flushed, and a failure to write is an error.

use std::io::Write;

use crate::failure::Failure;

pub fn print(bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
    write(std::io::stdout().lock(), bytes.as_ref())
}

/// For text with styles, which are dropped unless a terminal shows them.
pub fn print_styled(text: &str) -> Result<(), Failure> {
    write(anstream::stdout().lock(), text.as_bytes())
}

fn write(mut sink: impl Write, bytes: &[u8]) -> Result<(), Failure> {
    sink.write_all(bytes).and_then(|()| sink.flush()).map_err(Failure::output)
}
