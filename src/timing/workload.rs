//! The boards that are timed, and the naive solver's answers to them.

use std::cell::OnceCell;
use std::collections::HashSet;

use crate::random::Random;
use crate::rungs::naive;
use crate::{Board, Limit, Size};

/// The boards of a seeded workload: far more than a branch predictor can learn.
const BOARDS: usize = 10_000;
/// More boards than this would keep the lower rungs busy for minutes.
const MOST_OWN_BOARDS: usize = 50_000;
const SEED: u64 = 13460;

/// Boards to time, as values and as text in the clean form.
pub struct Workload {
    /// The column that it gets in a table.
    pub name: &'static str,
    /// What the boards are, in a few words.
    pub description: String,
    /// In no meaningful order, so that any stretch of them is a fair sample.
    pub boards: Vec<Board>,
    /// The same boards.
    pub texts: Vec<String>,
    /// With no limit.
    answers: OnceCell<Vec<Option<u32>>>,
}

impl Workload {
    /// These boards, in this order.
    pub fn new(name: &'static str, boards: Vec<Board>) -> Self {
        let texts = boards.iter().map(Board::to_string).collect();
        Self { name, description: String::new(), boards, texts, answers: OnceCell::new() }
    }

    /// A user's boards, or a sample if there are very many. They are shuffled, because a file that
    /// is sorted by difficulty would give each slice of time other work.
    pub fn own(mut boards: Vec<Board>) -> Self {
        let mut random = Random::new(SEED);
        (1..boards.len()).rev().for_each(|last| boards.swap(last, random.below(last + 1)));
        boards.truncate(MOST_OWN_BOARDS);
        Self::new("own", boards)
    }

    /// 10×10, each board with its own wall density between 5% and 40%.
    pub fn random() -> Self {
        let description = "10×10 boards, of which 5% to 40% is wall";
        Self::draw(["random", description], ten_by_ten, |_| true)
    }

    /// The `random` boards that need 8 tilts or more.
    pub fn deep() -> Self {
        let description = "random boards that need 8 tilts or more";
        Self::draw(["deep", description], ten_by_ten, |text| {
            naive::solve(text, u32::MAX, |_, _| ()).flatten() >= Some(8)
        })
    }

    /// The `random` boards on which the naive solver tries 80 states or more that are within 10 tilts.
    pub fn wide() -> Self {
        let description = "random boards on which the naive solver meets 80 states or more";
        Self::draw(["wide", description], ten_by_ten, |text| {
            let mut states = 0;
            naive::solve(text, 11, |_, _| states += 1);
            states >= 80
        })
    }

    /// 3 to 10 rows and columns.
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

    /// Any shape with up to 128 inner cells, and 1 to 3 holes.
    pub fn large() -> Self {
        let board = |random: &mut Random| {
            let span = if random.below(8) == 0 { 128 } else { 16 };
            let size = Size::new(3 + random.below(span), 3 + random.below(span)).ok()?;
            let holes = 1 + random.below(3);
            random.board(size, holes)
        };
        let description = "boards of any shape with up to 128 inner cells, and 1 to 3 holes";
        Self::draw(["large", description], board, |_| true)
    }

    /// One of the six above.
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

    /// What the naive solver says of a board.
    pub fn answer(&self, index: usize, limit: Limit) -> Option<u32> {
        let solve = |text: &String| naive::solve(text, u32::MAX, |_, _| ()).flatten();
        let answers = self.answers.get_or_init(|| self.texts.iter().map(solve).collect());
        answers[index].filter(|&tilts| limit.allows(tilts))
    }
}

fn ten_by_ten(random: &mut Random) -> Option<Board> {
    random.board(Size::new(10, 10).ok()?, 1)
}
