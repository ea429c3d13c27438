//! A fast solver for the two-marble tilt puzzle (Baekjoon 13460): tilt the board until the red
//! marble drops into the hole and the blue one does not.
//!
//! ```
//! use marble_escape::{Board, Limit, Solver};
//!
//! let board = Board::parse("5 6\n######\n#R.#B#\n#....#\n##O#.#\n######")?;
//! let moves = Solver::new().moves(&board, Limit::JUDGE).expect("it has a solution");
//! assert_eq!((moves.tilts(), moves.to_string()), (2, "RD".into()));
//! # Ok::<(), marble_escape::ParseError>(())
//! ```
//!
//! A tilt rolls both marbles until neither can move. They never share a cell. A marble that reaches
//! a hole falls. A tilt in which blue falls loses, and one in which only red falls wins.
//!
//! | To | Use |
//! | --- | --- |
//! | get a board | [`Board::parse`], [`Reader`], [`Board::from_grid`], or [`Layout::place`] |
//! | solve it | [`Solver`] |
//! | solve many, much faster | [`Solver::min_tilts_into`], [`Solver::min_tilts_grids`] |
//! | play it | [`Board::step`], [`Board::tilt`], or [`Solver::step_grids`] for many |
//! | get a hint | [`Solver::move_values`], or [`Solver::move_values_grids`] for many |
//! | count its shortest solutions | [`Solver::shortest_solutions`] |
//! | grade a player's moves | [`Solver::review`] |
//! | edit it, or draw it | [`Layout::with_tile`], [`Board::to_svg`] |
//! | ask about many placements on one layout | [`PreparedLayout`] |
//! | make puzzles | [`Generator`], [`HardestSearch`] |
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! | --- | --- | --- |
//! | `cli` | yes | the `marble-escape` program, and `parallel` |
//! | `ladder` | yes | the module `ladder`: teaching material, from the naive solver up |
//! | `parallel` | with `cli` | rayon threads for large batches and for [`HardestSearch`] |
//! | `serde` | no | `Serialize` and `Deserialize` for [`Board`], [`Layout`], [`Size`], [`Cell`], [`Direction`] and [`Moves`] |
//! | `capi` | no | the C functions of `include/marble_escape.h` |

// On other targets, some or all of the vector code is never used.
#![cfg_attr(not(any(target_arch = "x86_64", target_arch = "aarch64")), allow(unused))]

mod analyze;
mod backend;
mod board;
#[cfg(feature = "capi")]
mod capi;
mod engine;
mod generate;
#[doc(hidden)]
pub mod internals;
#[cfg(feature = "ladder")]
pub mod ladder;
mod random;
#[cfg(feature = "ladder")]
mod rungs;
#[cfg(feature = "serde")]
mod serialize;
mod solver;
mod text;
#[cfg(feature = "ladder")]
mod timing;

pub use analyze::{HardestSearch, PreparedLayout, Progress, Record};
pub use backend::{Backend, BackendError};
pub use board::{
    Board, BoardError, Cell, Direction, Layout, Moves, MovesError, MovesIter, Outcome, Size,
    Status, Tile, Tilt,
};
pub use generate::{GenerateError, Generator, GeneratorOptions, OptionsError};
pub use solver::{LengthMismatch, Limit, MoveValues, Review, Solver, Verdict};
pub use text::{ParseError, ParseErrorKind, ReadError, Reader};

/// Runs the Rust examples of the manual as doctests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/linking.md")]
struct Manual;
