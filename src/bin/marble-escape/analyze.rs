//! The `analyze` command. For each board, it says what each first tilt leads to, and how many tilts
//! the same layout needs with the marbles on other cells.

use std::fmt::Write;

use anstyle::Style;
use marble_escape::{
    Board, Cell, Direction, MoveValues, Moves, Outcome, PreparedLayout, Solver, Tile,
};
use serde_json::json;

use crate::failure::Failure;
use crate::input::Files;
use crate::output;
use crate::terminal::{BLUE, BOLD, DIM, RED, count_of};

/// Solve every placement of each board's layout, and give a hint
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  marble-escape analyze board.txt
  marble-escape analyze --format json boards.txt")]
pub struct Analyze {
    #[command(flatten)]
    files: Files,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// For people
    #[default]
    Text,
    /// One object on each line
    Json,
}

impl Analyze {
    pub fn run(&self) -> Result<(), Failure> {
        for (index, board) in self.files.boards().enumerate() {
            let analysis = Analysis::of(board?);
            match self.format {
                Format::Text if index == 0 => output::print_styled(&analysis.text())?,
                Format::Text => output::print_styled(&format!("\n{}", analysis.text()))?,
                Format::Json => output::print(format!("{}\n", analysis.json()))?,
            }
        }
        Ok(())
    }
}

/// The results for one board, which can be printed as text or as JSON.
struct Analysis {
    board: Board,
    /// The answers for every placement on the board's layout.
    prepared: PreparedLayout,
    moves: Option<Moves>,
    values: MoveValues,
    /// How many different move sequences win in the fewest tilts.
    shortest_solutions: u64,
}

impl Analysis {
    fn of(board: Board) -> Self {
        let prepared = PreparedLayout::new(board.layout());
        let on_floor = "a board's marbles are on its floor";
        let moves = prepared.moves(board.red(), board.blue()).expect(on_floor);
        let shortest_solutions =
            prepared.shortest_solutions(board.red(), board.blue()).expect(on_floor);
        let values = Solver::new().move_values(&board);
        Self { board, prepared, moves, values, shortest_solutions }
    }

    fn json(&self) -> serde_json::Value {
        let pair = |cell: Cell| [cell.row(), cell.column()];
        let after =
            Direction::ALL.map(|direction| (direction.to_string(), self.values.after(direction)));
        let hardest = self.prepared.hardest();
        json!({
            "tilts": self.moves.as_ref().map(Moves::tilts),
            "moves": self.moves.as_ref().map(Moves::to_string),
            "shortest_solutions": self.shortest_solutions,
            "after": serde_json::Value::from_iter(after),
            "placements": self.prepared.placements(),
            "solvable_placements": self.prepared.solvable_placements(),
            "hardest": hardest.map(|(board, tilts)| {
                json!({"tilts": tilts, "red": pair(board.red()), "blue": pair(board.blue())})
            }),
        })
    }

    /// The results for people to read. `{BOLD}` turns a style on, and `{BOLD:#}` turns it off.
    fn text(&self) -> String {
        let mut lines = vec![match &self.moves {
            Some(moves) => {
                let solutions = count_of(self.shortest_solutions, "shortest solution");
                format!(
                    "{BOLD}Solved in {}: {moves}{BOLD:#} ({solutions})",
                    count_of(moves.tilts(), "tilt")
                )
            }
            None => format!("{BOLD}No sequence of tilts wins.{BOLD:#}"),
        }];
        lines.push("\nWhat each first tilt leads to:".into());
        lines.extend(
            Direction::ALL.map(|direction| format!("  {direction}  {}", self.hint(direction))),
        );
        lines.push("\nThe fewest tilts if red starts on each cell (* its own, - no win):".into());
        lines.extend(self.map_rows());
        let (solvable, all) = (self.prepared.solvable_placements(), self.prepared.placements());
        lines.push(format!("\nOf the {all} placements of both marbles, {solvable} can be won."));
        lines.extend(self.prepared.hardest().map(|(board, tilts)| {
            format!(
                "The hardest takes {}: red on {}, blue on {}.",
                count_of(tilts, "tilt"),
                board.red(),
                board.blue()
            )
        }));
        lines.join("\n") + "\n"
    }

    /// Describes what happens if the first tilt goes in `direction`.
    fn hint(&self, direction: Direction) -> String {
        match (self.board.tilt(direction).outcome(), self.values.after(direction)) {
            (Outcome::Won, _) => "red falls: a win".into(),
            (Outcome::Lost, _) => "blue falls".into(),
            (Outcome::Playing(next), _) if next == self.board => "nothing moves".into(),
            (_, None) => "no win is left".into(),
            (_, Some(tilts)) if self.moves.as_ref().map(Moves::tilts) == Some(tilts) => {
                format!("{BOLD}a win in {tilts} in all (best){BOLD:#}")
            }
            (_, Some(tilts)) => format!("a win in {tilts} in all"),
        }
    }

    /// The rows of a map of the board. Each floor cell shows the fewest tilts if red starts there
    /// and blue starts where the board has it.
    fn map_rows(&self) -> impl Iterator<Item = String> {
        // Each cell has room for the longest number, the `*` that marks red's own cell, and a
        // space.
        let width = self.prepared.hardest().map_or(1, |(_, tilts)| tilts.to_string().len()) + 2;
        let (size, blanks) = (self.board.layout().size(), " ".repeat(width));
        let mut label = String::new();
        (0..size.rows()).map(move |row| {
            let mut line = String::with_capacity(width * size.columns());
            for column in 0..size.columns() {
                label.clear();
                let style = self.write_label(Cell::new(row, column), &mut label);
                label.insert_str(0, &blanks[label.len()..]);
                output::push_styled(&mut line, style, &label);
            }
            line
        })
    }

    /// Writes the map's text for one cell to `label`, and returns the style for that text.
    fn write_label(&self, cell: Cell, label: &mut String) -> Style {
        let (style, symbol) = match self.board.layout().tile(cell) {
            Tile::Wall => (DIM, "#"),
            Tile::Hole => (BOLD, "O"),
            Tile::Floor if cell == self.board.blue() => (BLUE, "B"),
            Tile::Floor if cell == self.board.red() => (RED, "*"),
            Tile::Floor => (Style::new(), ""),
        };
        *label += symbol;
        // `min_tilts` fails for a wall, a hole or blue's cell, because red cannot start there. Such
        // a cell gets no number.
        match self.prepared.min_tilts(cell, self.board.blue()) {
            Ok(Some(tilts)) => write!(label, "{tilts}").expect("a String takes any text"),
            Ok(None) => label.push('-'),
            Err(_) => {}
        }
        style
    }
}
