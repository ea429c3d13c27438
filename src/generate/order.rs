//! A generator's options as a user gives them to the program, to C or to a package.

use super::Generator;
use crate::board::Size;

/// Nothing in it has been checked yet. The numbers are wide, so that no front end has to cut one.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "each field is a method of `Generator`")]
pub struct Order {
    pub size: Size,
    pub seed: u64,
    /// The fewest, and the most if there is a most.
    pub tilts: Option<(i64, Option<i64>)>,
    pub unique: bool,
    pub unsolvable: bool,
    pub walls: Option<i64>,
    pub holes: i64,
    pub threads: usize,
}

impl Order {
    /// The error says which option makes no sense.
    pub fn generator(self) -> Result<Generator, String> {
        let mut boards = Generator::new(self.size, self.seed).threads(self.threads);
        if let Some((fewest, most)) = self.tilts {
            let fewest = up_to(u32::MAX, "tilts", fewest)?;
            let most = most.map_or(Ok(u32::MAX), |most| up_to(u32::MAX, "tilts", most))?;
            if most < fewest {
                return Err(format!(
                    "the most tilts must be from {fewest} up: no range runs from {fewest} to {most}"
                ));
            }
            boards = boards.tilts_in(fewest..=most);
        }
        if let Some(walls) = self.walls {
            boards = boards.wall_percent(up_to(100, "walls", walls)?);
        }
        if self.holes < 1 {
            return Err(format!("holes must be 1 or more, not {}", self.holes));
        }
        boards = boards.holes(self.holes.try_into().unwrap_or(usize::MAX));
        match (self.unsolvable, self.unique) {
            (false, false) => Ok(boards),
            (false, true) => Ok(boards.one_solution()),
            (true, false) if self.tilts.is_none() => Ok(boards.unsolvable()),
            (true, _) => Err("unsolvable goes with neither tilts nor unique".into()),
        }
    }
}

fn up_to(most: u32, name: &str, value: i64) -> Result<u32, String> {
    let fitting = u32::try_from(value).ok().filter(|&value| value <= most);
    fitting.ok_or_else(|| format!("{name} must be from 0 to {most}, not {value}"))
}
