//! The workloads: sets of boards to time, with the naive solver's answers to check the results
//! against. The built-in workloads are seeded, so every run times the same boards.

use std::cell::OnceCell;
use std::collections::HashSet;

use crate::random::Random;
use crate::rungs::naive;
use crate::{Board, Limit, Size};

/// The number of boards in a seeded workload. It is far more than a branch predictor can memorise.
const BOARDS: usize = 10_000;
/// The most boards that are taken from a user. More would keep the lower rungs busy for minutes.
const MOST_OWN_BOARDS: usize = 50_000;
const SEED: u64 = 13460;

/// Boards to time, as values and as text in the clean form.
pub struct Workload {
    /// The name of the workload's column in a table.
    pub name: &'static str,
    /// What the boards are, in a few words.
    pub description: String,
    /// The boards, in no meaningful order, so that any range of them is a fair sample.
    pub boards: Vec<Board>,
    /// The same boards as text in the clean form.
    pub texts: Vec<String>,
    /// The naive solver's answers with no limit on tilts, computed on first use.
    answers: OnceCell<Vec<Option<u32>>>,
}

impl Workload {
    /// A workload of these boards, in this order.
    pub fn new(name: &'static str, boards: Vec<Board>) -> Self {
        let texts = boards.iter().map(Board::to_string).collect();
        Self { name, description: String::new(), boards, texts, answers: OnceCell::new() }
    }

    /// A workload of a user's boards, or of a sample if there are very many. The boards are
    /// shuffled, because a file that is sorted by difficulty would give some time slices harder
    /// boards than others.
    pub fn own(mut boards: Vec<Board>) -> Self {
        let mut random = Random::new(SEED);
        (1..boards.len()).rev().for_each(|last| boards.swap(last, random.below(last + 1)));
        boards.truncate(MOST_OWN_BOARDS);
        Self::new("own", boards)
    }

    /// Boards of 10×10, each with its own wall density between 5% and 40%.
    pub fn random() -> Self {
        let description = "10×10 boards, of which 5% to 40% is wall";
        Self::draw(["random", description], ten_by_ten, |_| true)
    }

    /// Boards that are drawn as for `random`, and need 8 tilts or more.
    pub fn deep() -> Self {
        let description = "random boards that need 8 tilts or more";
        Self::draw(["deep", description], ten_by_ten, |text| {
            // `None` is less than every `Some`, so unsolvable boards are left out.
            naive::solve(text, u32::MAX, |_, _| ()).flatten() >= Some(8)
        })
    }

    /// Boards that are drawn as for `random`, and on which the naive solver expands 80 states or
    /// more, counting the states that are up to 10 tilts from the start.
    pub fn wide() -> Self {
        let description = "random boards on which the naive solver meets 80 states or more";
        Self::draw(["wide", description], ten_by_ten, |text| {
            let mut states = 0;
            // The solver expands only the states below its limit, so 11 includes those at 10 tilts.
            naive::solve(text, 11, |_, _| states += 1);
            states >= 80
        })
    }

    /// Boards of 3 to 10 rows and 3 to 10 columns.
    pub fn mixed() -> Self {
        let board = |random: &mut Random| {
            let size = Size::new(3 + random.below(8), 3 + random.below(8)).ok()?;
            random.board(size, 1)
        };
        Self::draw(["mixed", "boards of 3 to 10 rows and columns"], board, |_| true)
    }

    /// Like `random`, but 13×13: the largest square that the library takes.
    pub fn thirteen_by_thirteen() -> Self {
        let board = |random: &mut Random| random.board(Size::new(13, 13).ok()?, 1);
        Self::draw(["13x13", "13×13 boards, of which 5% to 40% is wall"], board, |_| true)
    }

    /// Boards of any shape with up to 128 inner cells, and with 1 to 3 holes.
    pub fn large() -> Self {
        let board = |random: &mut Random| {
            // One draw in eight allows very long sides. A size with too many cells gives `None`,
            // and is drawn again.
            let span = if random.below(8) == 0 { 128 } else { 16 };
            let size = Size::new(3 + random.below(span), 3 + random.below(span)).ok()?;
            let holes = 1 + random.below(3);
            random.board(size, holes)
        };
        let description = "boards of any shape with up to 128 inner cells, and 1 to 3 holes";
        Self::draw(["large", description], board, |_| true)
    }

    /// The seeded workload that has this name, such as `deep` or `13x13`.
    pub fn named(name: &str) -> Result<Self, String> {
        match name {
            "random" => Ok(Self::random()),
            "deep" => Ok(Self::deep()),
            "wide" => Ok(Self::wide()),
            "mixed" => Ok(Self::mixed()),
            "13x13" => Ok(Self::thirteen_by_thirteen()),
            "large" => Ok(Self::large()),
            _ => Err(format!("there is no workload named {name:?}")),
        }
    }

    /// Draws boards with `board` until it has [`BOARDS`] distinct ones whose text `keep` accepts. A
    /// draw of `None` is skipped.
    fn draw(
        [name, description]: [&'static str; 2],
        board: impl Fn(&mut Random) -> Option<Board>,
        keep: impl Fn(&str) -> bool,
    ) -> Self {
        let (mut random, mut seen) = (Random::new(SEED), HashSet::new());
        let drawn = std::iter::repeat_with(|| board(&mut random)).flatten();
        let kept = drawn.filter(|board| keep(&board.to_string()) && seen.insert(*board));
        Self { description: description.into(), ..Self::new(name, kept.take(BOARDS).collect()) }
    }

    /// The naive solver's answer for the board at `index`, or `None` if no win is within the limit.
    pub fn answer(&self, index: usize, limit: Limit) -> Option<u32> {
        let solve = |text: &String| naive::solve(text, u32::MAX, |_, _| ()).flatten();
        let answers = self.answers.get_or_init(|| self.texts.iter().map(solve).collect());
        answers[index].filter(|&tilts| limit.allows(tilts))
    }
}

fn ten_by_ten(random: &mut Random) -> Option<Board> {
    random.board(Size::new(10, 10).ok()?, 1)
}
