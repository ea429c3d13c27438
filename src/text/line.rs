//! One line of input: its marks, its parts, and what they look like.

use std::ops::Range;

use super::error::Place;

/// The cell that a character stands for, in its clean spelling.
pub(super) fn cell(character: char) -> Option<char> {
    match character {
        '#' | '.' | 'O' | 'R' | 'B' => Some(character),
        'o' | '0' => Some('O'),
        'r' => Some('R'),
        'b' => Some('B'),
        _ => None,
    }
}

/// White space, with the byte order mark, the zero-width space and DOS's end-of-file mark.
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// Input methods for Chinese, Japanese and Korean also type the cells in full width.
fn narrow(character: char) -> char {
    match character {
        '＃' => '#',
        '．' => '.',
        'Ｏ' => 'O',
        'Ｒ' => 'R',
        'Ｂ' => 'B',
        _ => character,
    }
}

#[derive(Default)]
pub(super) struct Line {
    pub number: u64,
    characters: Vec<char>,
}

impl Line {
    /// Becomes the next line. Notes may be in any encoding, so bad UTF-8 is no error.
    pub fn advance(&mut self, bytes: &[u8]) {
        self.number += 1;
        self.characters.clear();
        for chunk in bytes.utf8_chunks() {
            self.characters.extend(chunk.valid().chars().map(narrow));
            match chunk.invalid() {
                [] => {}
                [0xa0] => self.characters.push('\u{a0}'), // Latin-1's no-break space
                _ => self.characters.push(char::REPLACEMENT_CHARACTER),
            }
        }
    }

    pub fn characters(&self) -> &[char] {
        &self.characters
    }

    /// Every `step`th character of a range.
    pub fn span(&self, Range { start, end }: Range<usize>, step: usize) -> Span<'_> {
        Span { line: self, start, end, step }
    }

    /// The line without the white space around it and the comment or quotation marks before it.
    pub fn content(&self) -> Span<'_> {
        let mut span = self.span(0..self.characters.len(), 1).trimmed();
        let mut after_hash = false;
        loop {
            // Only the first `#` can start spaced cells. Trying each would take quadratic time.
            if !after_hash && span.is_spaced_row() {
                return Span { step: 2, ..span };
            }
            let ends_word = |rest: &[char]| rest.first().is_none_or(|&next| is_blank(next));
            span.start += match span.characters() {
                all @ ['/', '/', ..] => {
                    all.iter().take_while(|&&character| character == '/').count()
                }
                ['-', '-', rest @ ..] if ends_word(rest) => 2,
                ['*' | '>' | ';', rest @ ..] if ends_word(rest) => 1,
                ['#', rest @ ..] if ends_word(rest) => {
                    after_hash = true;
                    1
                }
                _ => return span,
            };
            span = span.trimmed();
        }
    }

    /// The place of the character at `index`.
    pub fn place(&self, index: usize) -> Place {
        const REACH: usize = 40;
        let shown = |range: Range<usize>| self.characters[range].iter().copied().map(printable);
        let (start, end) = (index.saturating_sub(REACH), self.characters.len().min(index + REACH));
        let mut excerpt: String =
            (start > 0).then_some('…').into_iter().chain(shown(start..index)).collect();
        let caret = excerpt.len();
        excerpt.extend(shown(index..end).chain((end < self.characters.len()).then_some('…')));
        Place { line: self.number, column: index + 1, excerpt, caret }
    }
}

/// Whether a character could command a terminal or reorder its text.
pub fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn printable(character: char) -> char {
    match character {
        _ if is_blank(character) => ' ',
        _ if is_unprintable(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

/// A part of a line.
#[derive(Clone, Copy)]
pub(super) struct Span<'a> {
    line: &'a Line,
    start: usize,
    end: usize,
    /// More than 1 for a row with something between its cells.
    step: usize,
}

impl<'a> Span<'a> {
    pub fn iter(self) -> impl ExactSizeIterator<Item = char> + 'a {
        self.characters().iter().copied().step_by(self.step)
    }

    pub fn len(self) -> usize {
        self.iter().len()
    }

    /// The place of the span's character number `position`, or of its end.
    pub fn place(self, position: usize) -> Place {
        self.line.place(self.end.min(self.start + position * self.step))
    }

    pub fn line(self) -> &'a Line {
        self.line
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    pub fn step(self) -> usize {
        self.step
    }

    fn words(self) -> impl Iterator<Item = Span<'a>> {
        let mut rest = self;
        std::iter::from_fn(move || {
            let len =
                rest.characters().iter().take_while(|&&character| !is_blank(character)).count();
            let word = Span { end: rest.start + len, step: 1, ..rest };
            rest = Span { start: word.end, ..rest }.trimmed();
            (len > 0).then_some(word)
        })
    }

    /// A whole number. One past any integer counts as the largest.
    fn number(self) -> Option<usize> {
        self.iter().try_fold(0usize, |number, character| {
            Some(number.saturating_mul(10).saturating_add(character.to_digit(10)? as usize))
        })
    }

    /// The rows and columns of a size line: exactly two whole numbers.
    pub fn size(self) -> Option<(usize, usize)> {
        let mut words = self.words();
        let size = (words.next()?.number()?, words.next()?.number()?);
        words.next().is_none().then_some(size)
    }

    /// Whether this is a row and nothing else: three or more cells with two walls among them, or such
    /// a row with one typo between its two walls.
    pub fn is_bare_row(self) -> bool {
        let typos = self.iter().filter(|&character| cell(character).is_none()).count();
        let is_walled = matches!(self.characters(), ['#', .., '#']) && !self.iter().any(is_blank);
        let walls = self.iter().filter(|&character| character == '#').count();
        // Several `#` marks before it may rather be spaced cells.
        let marks = self.line.characters[..self.start].iter().filter(|&&mark| mark == '#').count();
        self.len() >= 3 && walls >= 2 && marks <= 1 && typos <= usize::from(is_walled)
    }

    /// Whether this is rather all the rows of a board, with nothing between them.
    pub fn is_a_whole_board(self) -> bool {
        self.len() >= 15 && self.holds('R') && self.holds('B') && self.holds('O')
    }

    pub fn holds(self, wanted: char) -> bool {
        self.iter().any(|character| cell(character) == Some(wanted))
    }

    /// For a span that starts with a wall.
    pub fn to_last_wall(self) -> Self {
        let last = self.iter().enumerate().filter(|&(_, character)| character == '#').last();
        Self { end: self.start + last.map_or(0, |(position, _)| position * self.step + 1), ..self }
    }

    /// The rest of a row whose first wall may be a comment mark: `# # . R #`.
    pub fn without_mark(self) -> Option<Self> {
        let may_be_mark = matches!(self.characters(), ['#', space, '#', ..] if is_blank(*space));
        (self.step == 2 && may_be_mark).then_some(Self { start: self.start + 2, ..self })
    }

    pub fn is_all_wall(self) -> bool {
        self.iter().all(|character| character == '#')
    }

    fn is_spaced_row(self) -> bool {
        let characters = self.characters();
        matches!(characters, ['#', _, _, _, .., '#'])
            && characters
                .chunks(2)
                .all(|pair| cell(pair[0]).is_some() && pair[1..].iter().copied().all(is_blank))
    }

    fn trimmed(mut self) -> Self {
        self.start +=
            self.characters().iter().take_while(|&&character| is_blank(character)).count();
        self.end -=
            self.characters().iter().rev().take_while(|&&character| is_blank(character)).count();
        self
    }

    fn characters(self) -> &'a [char] {
        &self.line.characters[self.start..self.end]
    }
}
