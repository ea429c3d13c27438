//! Tests of the library, through its public API, on every back end that this CPU has.

mod agreement;
mod allocation;
mod analysis;
mod api;
mod batches;
#[cfg(feature = "capi")]
mod capi;
#[cfg(feature = "capi")]
mod capi_games;
mod embedded;
mod fuzzing;
mod generator;
mod grids;
#[cfg(unix)]
mod guard_pages;
mod play;
mod puzzles;
mod race;
mod reading;
mod reference;
mod rules;
#[cfg(feature = "serde")]
mod serialize;
mod work;

use marble_escape::internals::Random;
use marble_escape::{Backend, Board, Size, Solver};

fn solvers() -> impl Iterator<Item = Solver> {
    Backend::available().map(|backend| Solver::with_backend(backend).unwrap())
}

/// A board from its rows, with spaces between them.
fn board(rows: &str) -> Board {
    Board::parse(rows.replace(' ', "\n")).unwrap()
}

/// Boards with `sides` rows and columns and up to `most_holes` holes.
fn seeded(
    seed: u64,
    sides: std::ops::RangeInclusive<usize>,
    most_holes: usize,
) -> impl Iterator<Item = Board> {
    let mut random = Random::new(seed);
    let attempt = move || {
        let [rows, columns] = [(); 2].map(|()| sides.start() + random.below(sides.clone().count()));
        let holes = 1 + random.below(most_holes);
        random.board(Size::new(rows, columns).ok()?, holes)
    };
    std::iter::repeat_with(attempt).flatten()
}

/// Three boards of each size that there is, with one, two and three holes.
fn of_every_size(seed: u64) -> impl Iterator<Item = Board> {
    let mut random = Random::new(seed);
    let sizes = (3..=130)
        .flat_map(|rows| (3..=130).filter_map(move |columns| Size::new(rows, columns).ok()));
    sizes.flat_map(move |size| [1, 2, 3].map(|holes| random.board(size, holes))).flatten()
}
