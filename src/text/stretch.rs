//! Lets several threads read one stream. Each reads the middle of a piece without knowing what came
//! before it, and one [`Scanner`] then goes through the pieces in order and skips those middles.
//!
//! ```text
//!   … #  #####⏎ │ 3 5⏎ #####⏎ #ROB#⏎ #####⏎ … #####⏎ │ 3 5⏎ #####⏎ #R …
//!        head   └ cut              stretch           └ cut    tail
//! ```
//!
//! A *cut* is the start of a size line or of a blank line. Either usually ends whatever came before
//! it, and the scanner checks that it does before it skips.

use std::ops::Range;

use super::clean;
use super::scanner::Scanner;
use crate::board::Board;

/// The text between a piece's first and last cut, if it holds no error.
#[derive(Default)]
pub struct Stretch {
    /// Where it lies in the piece: nowhere, if it has an error.
    pub place: Range<usize>,
    /// Its boards.
    pub boards: Vec<Board>,
    pub(super) lines: u64,
}

impl Stretch {
    /// Becomes the stretch of `piece`.
    pub fn read(&mut self, piece: &[u8]) {
        let is_cut =
            |&at: &usize| piece[at - 1] == b'\n' && clean::is_size_or_blank_line(&piece[at..]);
        let mut cuts = (1..piece.len()).filter(is_cut);
        self.place = cuts.next().zip(cuts.next_back()).map_or(0..0, |(first, last)| first..last);
        self.boards.clear();
        match Scanner::read_apart(&piece[self.place.clone()], &mut self.boards) {
            Some(lines) => self.lines = lines,
            None => {
                self.place = 0..0;
                self.boards.clear();
            }
        }
    }
}
