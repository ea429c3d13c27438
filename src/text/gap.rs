//! All the text between two rows, in a fixed amount of memory.

use std::ops::Range;

use super::error::Place;
use super::line::{Line, Pieces, cell, has_word, pieces, walls};

/// Gaps are compared by their first so many signs.
const LONGEST_OUTLINE: usize = 200;
/// Rows that are more lines apart have nothing to do with each other.
pub(super) const FAR_LINES: usize = 100;

#[derive(Default)]
pub(super) struct Gap {
    pub line_ends: usize,
    /// Its characters, but for comment marks and the blanks at the ends of a line.
    pub len: usize,
    /// Its signs and line ends, with `w` for each word or number: `", // row 1⏎ "` is `",//w⏎"`.
    outline: String,
    /// Its walls, but for those of a remark, `# like this`.
    pub walls: usize,
    /// How often a wall in it or at its edge touches a cell, as in `#.` or `##`.
    pub crumbs: usize,
    /// It has two walls with one sign between them, like a row whose floor is `_`.
    pub has_hollow_row: bool,
    /// The most walls on a line that is wholly in it, those of a remark included.
    pub walls_on_a_line: usize,
    /// The capitals beside its walls, as in `#**R**.#`.
    pub pieces: Pieces,
    /// Where a row would be if one were in it: on its first whole line, or else at its first wall.
    pub suspect: Option<Place>,
}

impl Gap {
    /// Takes a part of a line that is in no row.
    pub fn add(&mut self, line: &Line, Range { start, end }: Range<usize>) {
        let is_whole_line = start == 0 && end == line.content.end;
        let edge = |is_by_a_row: bool| if is_by_a_row { &['#'][..] } else { &[] };
        let framed = [edge(start > 0), &line.text[start..end], edge(end < line.content.end)];
        self.pieces |= capitals_by_walls(&framed.concat());
        let first = if start == 0 { line.content.start.min(end) } else { start };
        let text = &line.text[first..end];
        self.len += text.len();
        if is_whole_line {
            self.walls_on_a_line = self.walls_on_a_line.max(walls(text));
        }
        text.iter().filter(|&&sign| sign != ' ').for_each(|&sign| self.draw(sign));
        let wall = text.iter().position(|&sign| sign == '#');
        let is_first_line = is_whole_line && first < end && self.line_ends <= 1;
        if is_first_line || wall.is_some() && self.suspect.is_none() {
            self.suspect = Some(line.place(first + wall.unwrap_or(0)));
        }
        let mark = text.windows(2).position(|two| matches!(two, [' ', '#'] | ['/', '/']));
        let remark = mark.filter(|&at| end == line.content.end && has_word(&text[at..]));
        let end = remark.map_or(end, |at| first + at);
        let is_crumb = |two: &&[char]| walls(two) > 0 && two.iter().all(|&it| cell(it) == Some(it));
        let with_edges = &line.text[first.max(1) - 1..line.text.len().min(end + 1)];
        self.crumbs += with_edges.windows(2).filter(is_crumb).count();
        self.walls += walls(&line.text[first..end]);
        let mut floors = between_walls(&line.text[if is_whole_line { 0 } else { first }..end]);
        self.has_hollow_row |= floors.any(|floor| floor.chunk_by(char::eq).count() == 1);
    }

    pub fn end_line(&mut self) {
        self.line_ends += 1;
        self.draw('\n');
    }

    fn draw(&mut self, sign: char) {
        let sign = if sign.is_alphanumeric() { 'w' } else { sign };
        if self.outline.len() < LONGEST_OUTLINE && !(sign == 'w' && self.outline.ends_with('w')) {
            self.outline.push(sign);
        }
    }

    /// Whether it parts rows of different widths for good.
    pub fn is_far(&self) -> bool {
        self.line_ends > 8 && self.walls == 0 && self.pieces == 0 && !self.has_hollow_row
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        (self.len, &self.outline) == (other.len, &other.outline)
    }

    /// Whether they differ at most by a remark, or by a line end in a list.
    pub fn is_like(&self, other: &Self) -> bool {
        match [self, other].map(|gap| gap.outline.split_once('\n')) {
            [Some(a), Some(b)] => a.1 == b.1 && (a.0.starts_with(b.0) || b.0.starts_with(a.0)),
            [Some((tail, head)), None] => other.outline == [tail, head].concat() && self.len > 0,
            [None, Some(_)] => other.is_like(self),
            [None, None] => self.outline == other.outline,
        }
    }
}

fn between_walls(text: &[char]) -> impl Iterator<Item = &[char]> {
    text.split(|&sign| sign == '#').skip(1).take(walls(text).saturating_sub(1))
}

/// The pieces that no blank parts from a wall, or that stand between two walls and not in prose.
fn capitals_by_walls(text: &[char]) -> Pieces {
    let is_word = |word: &[char]| word.iter().all(|it| it.is_alphabetic()) && has_word(word);
    let inside = between_walls(text).filter(|part| !part.split(|&it| it == ' ').any(is_word));
    let beside = text.split(|&sign| sign == ' ').filter(|word| walls(word) > 0);
    let letters = inside.chain(beside).flat_map(|part| part.split(|it| !it.is_alphabetic()));
    // The `n` of a `\n` and a wrong key after it make no word.
    let letters = letters.map(|it| it.strip_prefix(&['n']).unwrap_or(it));
    pieces(letters.filter(|it| !has_word(it)).flatten().copied().filter(char::is_ascii_uppercase))
}
