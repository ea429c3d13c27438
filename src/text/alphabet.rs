//! The characters that stand for cells, in every spelling that the reader takes.
//!
//! The clean form and grids use only `#.ORB`. In other text, people also write `r`, `b` and `o`,
//! the digit `0` for the hole, and the full-width characters of East Asian keyboards.

/// Wall, floor, hole, red and blue.
pub(super) const CLEAN_CELLS: [u8; 5] = *b"#.ORB";

/// The full-width form of each of the [`CLEAN_CELLS`]. The reader replaces them before any rule
/// runs.
const FULL_WIDTH_CELLS: [char; 5] = ['＃', '．', 'Ｏ', 'Ｒ', 'Ｂ'];

/// The two bytes of `##` in UTF-8, misread as one character of UTF-16.
pub(super) const MISREAD_WALLS: char = '\u{2323}';

/// The digit that may stand for a board's only hole.
pub(super) const ZERO: char = '0';

/// The clean cell that a character stands for, such as `R` for `r`.
#[inline]
pub(super) const fn clean_cell(character: char) -> Option<u8> {
    match character {
        '#' | '.' | 'O' | 'R' | 'B' | 'o' | 'r' | 'b' => Some(character.to_ascii_uppercase() as u8),
        ZERO => Some(b'O'),
        _ => None,
    }
}

/// Whether a character has a [`clean_cell`]. This tests a bit, because a `match` would mispredict.
pub(super) fn is_cell(character: char) -> bool {
    // One bit for each of the 128 ASCII codes.
    const CELLS: [u8; 16] = {
        let (mut cells, mut ascii) = (0u128, 0);
        while ascii < 128 {
            cells |= (clean_cell(ascii as char).is_some() as u128) << ascii;
            ascii += 1u8;
        }
        cells.to_le_bytes()
    };
    CELLS.get(character as usize / 8).is_some_and(|bits| bits >> (character as u8 % 8) & 1 == 1)
}

/// Whether a character is one of the [`CLEAN_CELLS`].
pub(super) fn is_clean_cell(character: char) -> bool {
    CLEAN_CELLS.map(char::from).contains(&character)
}

pub(super) fn is_red(character: char) -> bool {
    character.eq_ignore_ascii_case(&'R')
}

pub(super) fn is_blue(character: char) -> bool {
    character.eq_ignore_ascii_case(&'B')
}

/// A *piece* is a marble or a hole. Outside a row, only a letter counts as one, because there a
/// [`ZERO`] is more often a digit, as in the colour `#000`.
pub(super) fn is_piece_letter(character: char) -> bool {
    character.is_ascii_alphabetic() && is_cell(character)
}

/// The clean cell that a full-width character stands for.
pub(super) fn from_full_width(character: char) -> Option<char> {
    let index = FULL_WIDTH_CELLS.iter().position(|&cell| cell == character)?;
    Some(CLEAN_CELLS[index].into())
}

/// Whether a byte of UTF-8 can be the first of a wall in any spelling. A line without such a byte
/// has no wall, which the scanner can thus tell without decoding the line.
#[inline(always)]
pub(super) fn may_start_a_wall(byte: u8) -> bool {
    const fn first_byte(character: char) -> u8 {
        character.encode_utf8(&mut [0; char::MAX_LEN_UTF8]).as_bytes()[0]
    }
    const FULL_WIDTH: u8 = first_byte(FULL_WIDTH_CELLS[0]);
    const MISREAD: u8 = first_byte(MISREAD_WALLS);
    matches!(byte, b'#' | FULL_WIDTH | MISREAD)
}
