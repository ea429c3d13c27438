//! The boards that are timed: seeded, distinct, and each with the naive solver's answer.

use std::collections::HashSet;

use marble_escape::internals::Random;
use marble_escape::ladder::{self, Rung};
use marble_escape::{Board, Limit, Size};

/// Far more than a branch predictor can learn.
pub const BOARDS: usize = 10_000;

pub struct Workload {
    pub name: &'static str,
    pub boards: Vec<Board>,
    pub texts: Vec<String>,
    /// With no limit.
    tilts: Vec<Option<u32>>,
}

pub fn rung(name: &str) -> Rung {
    ladder::rungs().into_iter().find(|rung| rung.name() == name).expect("a rung of this CPU")
}

impl Workload {
    /// 10×10, each board with its own wall density between 5% and 40%.
    pub fn random() -> Self {
        Self::draw("random", ten_by_ten, |_| true)
    }

    /// The `random` boards that need 8 tilts or more.
    pub fn deep() -> Self {
        let naive = rung("naive");
        Self::draw("deep", ten_by_ten, |text| {
            naive.solve(text, Limit::NONE).is_ok_and(|tilts| tilts >= Some(8))
        })
    }

    /// The `random` boards on which the naive solver tries 80 states or more that are within 10 tilts.
    pub fn wide() -> Self {
        let naive = rung("naive");
        Self::draw("wide", ten_by_ten, |text| {
            naive.work(text, Limit::at_most(11)).is_ok_and(|work| work.states() >= 80)
        })
    }

    /// 3 to 10 rows and columns.
    pub fn mixed() -> Self {
        let board = |random: &mut Random| {
            let size = Size::new(3 + random.below(8), 3 + random.below(8)).ok()?;
            random.board(size, 1)
        };
        Self::draw("mixed", board, |_| true)
    }

    /// Any shape with up to 128 inner cells, and 1 to 3 holes.
    pub fn large() -> Self {
        let board = |random: &mut Random| {
            let span = if random.below(8) == 0 { 128 } else { 16 };
            let size = Size::new(3 + random.below(span), 3 + random.below(span)).ok()?;
            let holes = 1 + random.below(3);
            random.board(size, holes)
        };
        Self::draw("large", board, |_| true)
    }

    fn draw(
        name: &'static str,
        board: impl Fn(&mut Random) -> Option<Board>,
        keep: impl Fn(&str) -> bool,
    ) -> Self {
        let (mut random, mut seen, naive) = (Random::new(13460), HashSet::new(), rung("naive"));
        let drawn = std::iter::repeat_with(|| board(&mut random))
            .flatten()
            .map(|board| (board, board.to_string()));
        let (boards, texts): (Vec<_>, Vec<_>) =
            drawn.filter(|(board, text)| keep(text) && seen.insert(*board)).take(BOARDS).unzip();
        let tilts = texts.iter().map(|text| naive.solve(text, Limit::NONE).unwrap()).collect();
        Self { name, boards, texts, tilts }
    }

    pub fn answer(&self, index: usize, limit: Limit) -> Option<u32> {
        self.tilts[index].filter(|&tilts| limit.allows(tilts))
    }
}

fn ten_by_ten(random: &mut Random) -> Option<Board> {
    random.board(Size::new(10, 10).ok()?, 1)
}
