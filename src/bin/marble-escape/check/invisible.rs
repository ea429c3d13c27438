//! Finds and escapes invisible characters, such as a byte order mark. They make an answer wrong
//! although it looks right, so the report must show them.

use crate::terminal::escape_if;

/// Whether a character leaves no mark of its own. The plain space does not count as invisible.
pub fn is_invisible(character: char) -> bool {
    // The Hangul fillers and the blank Braille pattern need their own test, because Unicode classes
    // them as letters and a symbol. Beyond ASCII, `escape_debug` finds the rest: it leaves a
    // printable character as it is, and turns any other character, or a combining mark, into a
    // longer escape.
    let is_filler =
        matches!(character, '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}' | '\u{2800}');
    is_filler
        || character.is_control()
        || !character.is_ascii() && character.escape_debug().len() > 1
}

/// Spells out each invisible character, such as `\u{feff}`, for text that the user will compare
/// with the expected answer.
pub fn escape_invisible(text: &str) -> String {
    escape_if(text, is_invisible)
}
