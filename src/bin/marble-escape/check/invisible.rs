//! Characters that make an answer wrong, and that nobody can see.

use crate::terminal::escape_if;

/// Whether a character leaves no mark of its own, the plain space aside.
pub fn is_invisible(character: char) -> bool {
    // Unicode calls the Hangul fillers letters, and the blank of Braille a symbol.
    let is_filler =
        matches!(character, '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}' | '\u{2800}');
    is_filler
        || character.is_control()
        || !character.is_ascii() && character.escape_debug().len() > 1
}

/// Text that is compared with another, so each invisible character is spelled out.
pub fn escape_invisible(text: &str) -> String {
    escape_if(text, is_invisible)
}
