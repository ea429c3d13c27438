//! Writes shell commands for the user to copy: it quotes their words, and suggests a working
//! command when the user's program cannot be started.

use std::ffi::OsStr;
use std::io::{self, ErrorKind};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use crate::terminal::is_unprintable;

/// The message for a program that did not start. It suggests a fix where it can, such as
/// `python3 solution.py` for `solution.py`.
pub fn cannot_run(name: &OsStr, error: &io::Error) -> String {
    let (path, word) = (Path::new(name), quoted(name));
    let file = path.metadata().ok().filter(|file| file.is_file());
    // `0o111` is the execute permission of the owner, the group and the others.
    let is_executable = file.as_ref().is_some_and(|file| file.permissions().mode() & 0o111 != 0);
    // A name without a slash is looked up in `PATH`, and not in the current folder.
    let is_bare_name = !name.as_bytes().contains(&b'/');
    let write = |command: String| format!("; after --, write: {command}");
    let hint = match path.extension().and_then(OsStr::to_str).unwrap_or_default() {
        _ if file.is_none() && name.as_bytes().contains(&b' ') => {
            "; give the command as separate words, without quotes around them all".into()
        }
        _ if file.is_none() => String::new(),
        "py" => write(format!("python3 {word}")),
        "js" | "mjs" => write(format!("node {word}")),
        "java" => write(format!("java {word}")),
        "sh" => write(format!("bash {word}")),
        "c" | "cc" | "cpp" | "go" | "kt" | "rs" => "; compile it, and check the result".into(),
        _ if !is_executable => format!("; first make it executable: chmod +x {word}"),
        _ if is_bare_name && error.kind() == ErrorKind::NotFound => write(format!("./{word}")),
        _ => String::new(),
    };
    format!("cannot run {}: {error}{hint}", path.display())
}

/// Quotes a word for a shell, if it needs quoting. A word with unprintable characters or invalid
/// UTF-8 is written as `$'…'` with escapes, so the result is always safe to print.
pub fn quoted(word: &OsStr) -> String {
    let is_plain =
        |character: char| character.is_ascii_alphanumeric() || "+,-./:@_".contains(character);
    match word.to_str() {
        Some(text) if !text.is_empty() && text.chars().all(is_plain) => text.into(),
        Some(text) if !text.contains(is_unprintable) => {
            format!("'{}'", text.replace('\'', r"'\''"))
        }
        _ => format!("$'{}'", word.as_bytes().escape_ascii()),
    }
}
