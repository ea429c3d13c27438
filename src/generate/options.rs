//! Which boards a generator is asked for, and the one check of that.

use std::fmt;
use std::ops::RangeInclusive;

use crate::board::Size;
use crate::random::Random;

/// A generator's settings as data, for those that come from a user. Each field does what the method
/// of [`Generator`](crate::Generator) with its name does, and `Generator::try_from` checks them.
///
/// ```
/// use marble_escape::{Generator, GeneratorOptions, Size};
///
/// let mut options = GeneratorOptions::new(Size::new(8, 8)?);
/// options.tilts = Some(5..=9);
/// assert_eq!(Generator::try_from(options.clone())?.take(3).count(), 3);
///
/// options.wall_percent = Some(120);
/// let error = Generator::try_from(options).unwrap_err();
/// assert_eq!(error.to_string(), "walls must be from 0 to 100, not 120");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GeneratorOptions {
    /// The boards' size.
    pub size: Size,
    /// The default is 0.
    pub seed: u64,
    /// The answers that will do. The default is any answer, or none.
    pub tilts: Option<RangeInclusive<u32>>,
    /// Only boards with one shortest solution.
    pub one_solution: bool,
    /// Only boards with no solution.
    pub unsolvable: bool,
    /// The share of the inner cells that is wall. By default each board draws its own.
    pub wall_percent: Option<u32>,
    /// The default is 1.
    pub holes: usize,
    /// The default is 1. This changes no board.
    pub threads: usize,
}

impl GeneratorOptions {
    /// The defaults: any board with one hole.
    pub fn new(size: Size) -> Self {
        let (tilts, one_solution, unsolvable, wall_percent) = Default::default();
        Self { size, seed: 0, tilts, one_solution, unsolvable, wall_percent, holes: 1, threads: 1 }
    }

    pub(super) fn check(&self) -> Result<(), OptionsError> {
        let reason = match (self.tilts.clone().map(RangeInclusive::into_inner), self.wall_percent) {
            (Some((fewest, most)), _) if most < fewest => format!(
                "the most tilts must be from {fewest} up: no range runs from {fewest} to {most}"
            ),
            (_, Some(walls @ 101..)) => format!("walls must be from 0 to 100, not {walls}"),
            _ if self.holes == 0 => "holes must be 1 or more, not 0".into(),
            _ if self.unsolvable && (self.tilts.is_some() || self.one_solution) => {
                "unsolvable boards have neither a number of tilts nor one shortest solution".into()
            }
            _ => return Ok(()),
        };
        Err(OptionsError(reason))
    }

    /// Whether a board can exist, as far as that is plain without a search.
    pub(super) fn is_feasible(&self) -> bool {
        let cells = self.size.inner_cells();
        let walls = self.wall_percent.map_or(0, |percent| self.wall_count(percent));
        // A shortest solution never meets a placement twice.
        let has_answer = |(fewest, most): (u32, u32)| fewest <= most.min(cells.pow(2) as u32);
        let fits = self.holes.saturating_add(2).saturating_add(walls) <= cells;
        self.check().is_ok() && fits && self.tilt_bounds().is_none_or(has_answer)
    }

    /// The fewest and the most tilts. No board is won in 0.
    pub(super) fn tilt_bounds(&self) -> Option<(u32, u32)> {
        self.tilts.as_ref().map(|tilts| (1.max(*tilts.start()), *tilts.end()))
    }

    /// The inner walls that make up a share, to the nearest cell.
    pub(super) fn wall_count(&self, percent: u32) -> usize {
        (self.size.inner_cells() * percent.min(100) as usize + 50) / 100
    }

    /// The seed, mixed with all that is asked for, so that other options give unrelated boards.
    pub(super) fn stream(&self) -> u64 {
        let (fewest, most) = self.tilt_bounds().unwrap_or_default();
        let counts = [self.size.rows(), self.size.columns(), self.holes].map(|it| it as u64);
        let walls = self.wall_percent.map_or(u64::MAX, u64::from);
        let demands = [fewest, most, self.one_solution.into(), self.unsolvable.into()];
        let all = counts.into_iter().chain([walls]).chain(demands.map(u64::from));
        all.fold(self.seed, |seed, option| Random::fork(seed, option).bits())
    }
}

/// What is asked for, such as `8x8 board of exactly 11 tilts`.
impl fmt::Display for GeneratorOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{} board", if self.unsolvable { "unsolvable " } else { "" }, self.size)?;
        match self.tilts.clone().map(RangeInclusive::into_inner) {
            Some((1, 1)) => write!(f, " of exactly 1 tilt")?,
            Some((fewest, u32::MAX)) => write!(f, " of {fewest} or more tilts")?,
            Some((fewest, most)) if fewest == most => write!(f, " of exactly {most} tilts")?,
            Some((fewest, most)) => write!(f, " of {fewest} to {most} tilts")?,
            None => {}
        }
        let extras = [
            self.one_solution.then(|| "one shortest solution".into()),
            (self.holes != 1).then(|| format!("{} holes", self.holes)),
            self.wall_percent.map(|percent| format!("{percent}% walls")),
        ];
        let mut extras = extras.into_iter().flatten().enumerate();
        extras.try_for_each(|(i, extra)| {
            write!(f, " {} {extra}", if i == 0 { "with" } else { "and" })
        })
    }
}

/// A [`GeneratorOptions`] that makes no sense. It prints as the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionsError(String);

impl fmt::Display for OptionsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for OptionsError {}
