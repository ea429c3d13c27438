//! Text in, answer out: the parser and the solver joined in one function. The C ABI and the top
//! of the ladder come through here.

use crate::backend::Cpu;
use crate::solve::dispatch;
use crate::solve::tally::Tally;
use crate::text::{self, ParseError};
use crate::{Limit, Solver};

impl Solver {
    /// [`Board::parse`](crate::Board::parse) and [`Self::min_tilts`] in one call. It is the
    /// fastest way from text to an answer, because the board stays in registers in between.
    ///
    /// ```
    /// use marble_escape::{Limit, Solver};
    ///
    /// let tilts = Solver::new().parse_and_solve("3 6\n######\n#R.OB#\n######\n", Limit::JUDGE)?;
    /// assert_eq!(tilts, Some(1));
    /// # Ok::<(), marble_escape::ParseError>(())
    /// ```
    #[inline]
    pub fn parse_and_solve(
        self,
        text: impl AsRef<[u8]>,
        limit: Limit,
    ) -> Result<Option<u32>, ParseError> {
        in_any_form(self.cpu, text.as_ref(), limit.0)
    }
}

/// Not generic, so that it is compiled once, here, and not in each crate that calls it.
fn in_any_form(cpu: Cpu, text: &[u8], limit: u32) -> Result<Option<u32>, ParseError> {
    if_clean(cpu, text, limit, &mut (), move || {
        Ok(Solver { cpu }.min_tilts(&text::parse(cpu, text)?, Limit(limit)))
    })
}

/// Solves a board in the clean form, and leaves any other text to `otherwise`.
#[inline(always)]
pub(crate) fn if_clean<E>(
    cpu: Cpu,
    text: &[u8],
    limit: u32,
    tally: &mut impl Tally,
    otherwise: impl FnOnce() -> Result<Option<u32>, E>,
) -> Result<Option<u32>, E> {
    cpu.enter(
        #[inline(always)]
        move |cpu| match text::clean::alone(cpu, text) {
            Some(board) => Ok(dispatch::solve(cpu, &board, limit, tally)),
            None => otherwise(),
        },
    )
}
