//! A generator's options, and their validation. The checks are in this one place, so that the
//! program, the C functions and both packages refuse the same options.

use std::fmt;
use std::ops::RangeInclusive;

use crate::board::Size;
use crate::random::Random;

/// A generator's settings as plain data, which suits settings that come from a user. Each field has
/// the same effect as the method or argument of [`Generator`](crate::Generator) with its name.
/// `Generator::try_from` validates the settings.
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
    /// The seed of the random numbers. The default is 0.
    pub seed: u64,
    /// The range for the number of tilts in a board's shortest solution. The default, `None`,
    /// accepts every board, solvable or not.
    pub tilts: Option<RangeInclusive<u32>>,
    /// Whether to generate only boards that have exactly one shortest solution.
    pub one_solution: bool,
    /// Whether to generate only boards that have no solution.
    pub unsolvable: bool,
    /// The percentage of the cells inside the border that are walls. By default, each board draws
    /// its own percentage.
    pub wall_percent: Option<u32>,
    /// The number of holes on each board. The default is 1.
    pub holes: usize,
    /// The most threads to use. The default is 1. The boards do not depend on this number.
    pub threads: usize,
}

impl GeneratorOptions {
    /// The default settings, which accept any board of this size with one hole.
    pub fn new(size: Size) -> Self {
        let (tilts, one_solution, unsolvable, wall_percent) = Default::default();
        Self { size, seed: 0, tilts, one_solution, unsolvable, wall_percent, holes: 1, threads: 1 }
    }

    /// Refuses options that are out of range or that contradict each other.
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

    /// Whether a board might meet the options. It is false only where that is clear without a
    /// search.
    pub(super) fn is_feasible(&self) -> bool {
        let cells = self.size.inner_cells();
        let walls = self.wall_percent.map_or(0, |percent| self.wall_count(percent));
        // A shortest solution never repeats a placement, so it has at most `cells²` tilts.
        let has_answer = |(fewest, most): (u32, u32)| fewest <= most.min(cells.pow(2) as u32);
        // The 2 is for the marbles.
        let fits = self.holes.saturating_add(2).saturating_add(walls) <= cells;
        self.check().is_ok() && fits && self.tilt_bounds().is_none_or(has_answer)
    }

    /// The fewest and the most tilts that the options accept. The fewest is raised to 1, because no
    /// board is won in 0 tilts.
    pub(super) fn tilt_bounds(&self) -> Option<(u32, u32)> {
        self.tilts.as_ref().map(|tilts| (1.max(*tilts.start()), *tilts.end()))
    }

    /// The number of walls that is `percent` of the inner cells, rounded to the nearest cell.
    pub(super) fn wall_count(&self, percent: u32) -> usize {
        (self.size.inner_cells() * percent.min(100) as usize + 50) / 100
    }

    /// The seed, hashed together with every option except `threads`, so that changing an option
    /// gives independent boards.
    pub(super) fn stream(&self) -> u64 {
        let (fewest, most) = self.tilt_bounds().unwrap_or_default();
        let counts = [self.size.rows(), self.size.columns(), self.holes].map(|it| it as u64);
        let walls = self.wall_percent.map_or(u64::MAX, u64::from);
        let demands = [fewest, most, self.one_solution.into(), self.unsolvable.into()];
        let all = counts.into_iter().chain([walls]).chain(demands.map(u64::from));
        all.fold(self.seed, |seed, option| Random::fork(seed, option).bits())
    }
}

/// Describes the boards that the options ask for, such as `8x8 board of exactly 11 tilts`.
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

/// The error for [`GeneratorOptions`] that are out of range or that contradict each other. Its
/// `Display` text gives the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionsError(String);

impl fmt::Display for OptionsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for OptionsError {}
