//! What all the rules assume about text: what a blank is, what a comment mark is, and that each
//! line has been respelled so that its blanks and cells are ASCII.

use std::borrow::Cow;

use crate::text::alphabet::from_full_width;

/// The input's first line without its byte order mark, which does not count as a column.
pub fn without_byte_order_mark(first_line: &[u8]) -> &[u8] {
    first_line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(first_line)
}

/// The line with each blank as a space, and each full-width cell in its ASCII form. Notes may be in
/// any encoding, so invalid UTF-8 is not an error.
pub fn respell(line: &[u8]) -> Cow<'_, str> {
    // `from_utf8_lossy` is slow even on valid text, so the strict conversion is tried first.
    let text = str::from_utf8(line).map_or_else(|_| String::from_utf8_lossy(line), Cow::from);
    // A fold has no early exit, so the compiler vectorises it.
    let may_change = line.iter().fold(false, |any, &byte| any | may_start_another_form(byte));
    if may_change { text.chars().map(usual_form).collect() } else { text }
}

/// Whether a byte of UTF-8 can be the first of a character that [`usual_form`] changes. A test
/// checks this for every character.
fn may_start_another_form(byte: u8) -> bool {
    // In order: control characters such as a tab; U+0085 and U+00A0; the blanks from U+1680 to
    // U+3000; and the byte order mark and the full-width cells.
    matches!(byte, ..b' ' | 0xc2 | 0xe1..=0xe3 | 0xef)
}

/// A space for any blank, `#.ORB` for `＃．ＯＲＢ`, and any other character unchanged.
fn usual_form(character: char) -> char {
    if is_blank(character) { ' ' } else { from_full_width(character).unwrap_or(character) }
}

/// White space, or an invisible character that editors and web pages leave in text: a byte order
/// mark, a zero-width space, or Ctrl-Z, which ends a DOS file.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// The line without its leading comment marks and outer blanks: `> // 3 5 ` gives `3 5`.
pub fn after_comment_marks(line: &str) -> &str {
    let mut rest = line.trim_ascii();
    while let Some(after) = after_one_comment_mark(rest) {
        rest = after.trim_ascii_start();
    }
    rest
}

/// The rest of a line that starts with a comment mark. A mark is two or more slashes, or one of
/// `--`, `#`, `*`, `>` and `;` before a blank or the line's end.
fn after_one_comment_mark(line: &str) -> Option<&str> {
    if line.starts_with("//") {
        return Some(line.trim_start_matches('/'));
    }
    let after = line.strip_prefix("--").or_else(|| line.strip_prefix(['#', '*', '>', ';']))?;
    (after.is_empty() || after.starts_with(' ')).then_some(after)
}

/// Whether a line has only blanks and comment marks, as ` * ` does.
pub fn is_blank_or_comment_marks(line: &str) -> bool {
    after_comment_marks(line).is_empty()
}

/// The lines of a text without its first and last, which may be only parts of lines: `a⏎b⏎c⏎d`
/// gives `b` and `c`.
pub fn inner_lines(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive('\n').skip(1).filter_map(|line| line.strip_suffix('\n'))
}

pub fn count_line_ends(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_test_of_first_bytes_misses_no_character_that_has_another_form() {
        for character in (char::MIN..=char::MAX).filter(|&it| usual_form(it) != it) {
            let first_byte = character.to_string().as_bytes()[0];
            assert!(may_start_another_form(first_byte), "{character:?}");
        }
    }
}
