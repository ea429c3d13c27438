//! Teaching material: the solvers from a beginner's first try to the production engines, each rung
//! adding one idea. `docs/optimization.md` explains them, and the tests and benchmarks walk them.
//!
//! [`rungs`] lists them, and [`race`] times a solver of your own against them. The list may change
//! from release to release; a program that wants answers uses [`Solver`](crate::Solver).
//!
//! ```
//! use marble_escape::{Limit, ladder};
//!
//! for rung in ladder::rungs() {
//!     assert_eq!(rung.solve("3 6\n######\n#R.OB#\n######\n", Limit::JUDGE), Ok(Some(1)));
//! }
//! ```

// This file only gives the public names. The solvers are in `src/rungs`, and the code that times
// them is in `src/timing`.
pub use crate::rungs::{Refused, Rung, Work, rungs};
pub use crate::timing::{Table, WrongAnswer, race, race_batch, race_on, race_pair};
