//! The five rules of `docs/input.md`, with a function for each clause. These functions keep no
//! state. They get text that is complete, and in [one spelling](spelling), and they know its parts
//! by byte offsets.
//!
//! | Rule | Says | File |
//! | --- | --- | --- |
//! | 1 | What a row is | [`row`], [`spelling`] |
//! | 2 | When rows are aligned | [`alignment`], [`touch`] |
//! | 3 | Which aligned rows are a board | [`frame`] |
//! | 4 | What a size binds | [`size`] |
//! | 5 | Which text outside the boards is an error | [`stray`], [`mistyped_row`] |
//!
//! Four clauses are about a whole board or about the order of results, so they are applied where
//! those are known:
//!
//! | Clause | Applied in |
//! | --- | --- |
//! | `0` stands only for a board's only hole | `text/builder.rs` |
//! | A size line owns lines only up to the next size line | `reader/commit/mod.rs` |
//! | A loose row of walls with a size before it is an error | `reader/commit/unsized_rows.rs` |
//! | All strays between two boards make one error | `reader/strays.rs` |

pub(super) mod alignment;
pub(super) mod frame;
pub(super) mod mistyped_row;
pub(super) mod row;
pub(super) mod size;
pub(super) mod spelling;
pub(super) mod stray;
pub(super) mod touch;
