//! Parses the few command-line arguments of criterion that also affect our own tables: the filter,
//! the baseline and some flags. Criterion parses all the arguments itself, but does not expose the
//! result.

use lexopt::prelude::*;

/// Criterion's options that take a value which the tables do not need. The value must be skipped,
/// or it would be mistaken for the filter.
const OPTIONS_WITH_A_VALUE: [&str; 14] = [
    "color",
    "colour",
    "confidence-level",
    "format",
    "load-baseline",
    "measurement-time",
    "noise-threshold",
    "nresamples",
    "output-format",
    "plotting-backend",
    "profile-time",
    "sample-size",
    "significance-level",
    "warm-up-time",
];

#[derive(Default)]
pub struct Arguments {
    pub filter: Option<String>,
    pub baseline: Baseline,
    /// The names of all other long options, such as `list`, including those that take a value.
    pub flags: Vec<String>,
}

/// What a run does with the results of earlier runs.
pub enum Baseline {
    Save(String),
    Compare(String),
    /// Like `Compare`, but a missing baseline is not an error.
    CompareIfSaved(String),
    Discard,
}

impl Default for Baseline {
    /// Saves the results as `base`, which is criterion's name for the last run.
    fn default() -> Self {
        Self::Save("base".into())
    }
}

impl Arguments {
    pub fn parse() -> Result<Self, lexopt::Error> {
        let (mut parser, mut found) = (lexopt::Parser::from_env(), Self::default());
        while let Some(argument) = parser.next()? {
            match argument {
                Value(filter) => found.filter = Some(filter.string()?),
                Short('s') | Long("save-baseline") => {
                    found.baseline = Baseline::Save(parser.value()?.string()?);
                }
                Short('b') | Long("baseline") => {
                    found.baseline = Baseline::Compare(parser.value()?.string()?);
                }
                Long("baseline-lenient") => {
                    found.baseline = Baseline::CompareIfSaved(parser.value()?.string()?);
                }
                Long("discard-baseline") => found.baseline = Baseline::Discard,
                Long(name) => {
                    found.flags.push(name.into());
                    if OPTIONS_WITH_A_VALUE.contains(&name) {
                        parser.value()?;
                    }
                }
                // `-c` is `--color`, whose value is skipped.
                Short('c') => _ = parser.value()?,
                Short(_) => {}
            }
        }
        Ok(found)
    }
}
