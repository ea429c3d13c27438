//! Seeded boards.

use marble_escape::internals::front_ends::Random;
use marble_escape::{Board, Size};

/// Boards with `sides` rows and columns and up to `most_holes` holes.
pub fn seeded(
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
pub fn of_every_size(seed: u64) -> impl Iterator<Item = Board> {
    let mut random = Random::new(seed);
    let sizes = (3..=130)
        .flat_map(|rows| (3..=130).filter_map(move |columns| Size::new(rows, columns).ok()));
    sizes.flat_map(move |size| [1, 2, 3].map(|holes| random.board(size, holes))).flatten()
}
