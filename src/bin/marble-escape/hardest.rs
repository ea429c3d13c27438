//! The `hardest` command: searches for the one-hole board of a given size that needs the most
//! tilts.
//!
//! The library has the two searches, an exhaustive one and simulated annealing. This module chooses
//! between them, shows the progress, and stops the search on Ctrl-C or when the time is up.

use std::time::{Duration, Instant};

use marble_escape::{HardestSearch, Progress, Size};

use crate::failure::Failure;
use crate::options::{self, Threads};
use crate::terminal::{self, count_of};
use crate::{interrupt, output};

/// An exhaustive search is the default for sizes with up to this many inner cells.
const MAX_QUICK_INNER_CELLS: usize = 25;
/// The progress bar counts in thousandths of the search.
const BAR_STEPS: u64 = 1000;

/// Search for the board of a size that needs the most tilts
///
/// Ctrl-C ends the search and prints the best board so far.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  marble-escape hardest --size 6x6 --exhaustive
  marble-escape hardest --size 10x10 --seconds 60 | marble-escape show")]
pub struct Hardest {
    /// Rows and columns, the border included
    #[arg(long, value_name = "ROWSxCOLUMNS")]
    size: Size,
    /// Picks the layouts that the search starts from
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// How long to search [default: 60, but up to 25 inner cells are searched exhaustively]
    #[arg(long, value_name = "T", value_parser = options::seconds)]
    seconds: Option<Duration>,
    /// Try every layout, which proves the maximum (up to 34 inner cells, 7x9 and 8x8)
    #[arg(long, conflicts_with = "seconds")]
    exhaustive: bool,
    #[command(flatten)]
    threads: Threads,
}

impl Hardest {
    pub fn run(&self) -> Result<(), Failure> {
        let (search, size) = (HardestSearch::new(self.size), self.size);
        if self.exhaustive && !search.can_exhaust() {
            let message = format!(
                "an exhaustive search of {size} would take hours or more; use --seconds instead"
            );
            return Err(Failure::Failed(message));
        }
        let proof_is_quick = (size.rows() - 2) * (size.columns() - 2) <= MAX_QUICK_INNER_CELLS;
        let exhaustive = self.exhaustive || (self.seconds.is_none() && proof_is_quick);
        let time = self.seconds.unwrap_or(Duration::from_secs(60));

        interrupt::catch()?;
        let (start, bar) = (Instant::now(), terminal::progress_bar(BAR_STEPS));
        let keep_going = |progress: &Progress| {
            // An exhaustive search knows what fraction of it is done. Annealing has no end of its
            // own, so its progress is the fraction of `time` that has passed.
            let done =
                progress.fraction().unwrap_or_else(|| start.elapsed().div_duration_f64(time));
            bar.set_position((BAR_STEPS as f64 * done) as u64);
            bar.set_message(format!(
                "best of {} layouts: {} tilts",
                progress.layouts(),
                progress.best_tilts()
            ));
            !interrupt::requested() && (exhaustive || done < 1.0)
        };
        let record = self.threads.pool()?.install(|| {
            if exhaustive {
                search.exhaust(keep_going)
            } else {
                search.anneal(self.seed, keep_going)
            }
        });
        bar.finish_and_clear();

        let cut_short = interrupt::requested() && !record.is_some_and(|record| record.is_proven());
        let remark = if cut_short { "; the search was cut short" } else { "" };
        let record = record.ok_or_else(|| {
            Failure::Failed(format!("found no {size} board that can be won{remark}"))
        })?;
        output::print(record.board().to_string())?;
        let standing =
            if record.is_proven() { "the proven maximum" } else { "the best found, not proven" };
        let tilts = count_of(record.tilts(), "tilt");
        terminal::print_stderr(format!("{tilts}: {standing} for {size}{remark}"));
        Ok(())
    }
}
