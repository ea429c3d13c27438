//! Plays a sequence of tilts and records what there is to draw: the marbles' cells after each tilt,
//! and sentences about the result. The text and SVG renderers both start from this record.

use marble_escape::{Board, Cell, Direction, Layout, Limit, Moves, Outcome, Solver};

use crate::terminal::count_of;

pub struct Replay {
    pub layout: Layout,
    /// The start, then one frame for each tilt.
    pub frames: Vec<Frame>,
    /// The text under the frames, such as "Solved in 7 tilts: LURURUR".
    pub sentences: Vec<String>,
}

/// One picture of the board.
pub struct Frame {
    /// "start", or the tilt's number and direction, such as "3 right".
    pub caption: String,
    /// The marbles' cells. A marble that fell has the cell of its hole.
    pub red: Cell,
    pub blue: Cell,
}

impl Replay {
    /// Replays a shortest solution, with no limit on tilts. An unsolvable board gets only the first
    /// frame.
    pub fn of_solution(board: &Board) -> Self {
        let best = best_moves(board);
        let directions: Vec<_> = best.iter().flat_map(Moves::iter).collect();
        let sentence = match best {
            Some(moves) => format!("Solved in {}: {moves}", count_of(moves.tilts(), "tilt")),
            None => "No sequence of tilts wins.".into(),
        };
        Self {
            layout: *board.layout(),
            frames: play(board, &directions),
            sentences: vec![sentence],
        }
    }

    /// Replays the user's moves, and says where they went wrong.
    pub fn of_moves(board: &Board, directions: &[Direction]) -> Self {
        let review = Solver::new().review(board, directions.iter().copied());
        let (frames, played) = (play(board, directions), review.played());
        let mut sentences = Vec::from_iter((played > 0).then(|| match review.outcome() {
            Outcome::Won => format!("Won in {}.", count_of(played, "tilt")),
            Outcome::Lost => format!("Lost: blue fell at tilt {played}."),
            Outcome::Playing(_) => {
                format!("Red is still on the board after {}.", count_of(played, "tilt"))
            }
        }));
        if played < directions.len() {
            sentences.push(format!(
                "That left {} unplayed.",
                count_of(directions.len() - played, "tilt")
            ));
        }
        // A detour is a tilt that starts no shortest solution, and a dead end is a tilt that leaves
        // no win. If the first detour is also the dead end, name it only once.
        let detour = review.detour().filter(|&tilt| Some(tilt) != review.dead_end());
        for (tilt, mistake) in
            [(detour, "was the first detour"), (review.dead_end(), "threw the game away")]
        {
            sentences.extend(tilt.and_then(|tilt| {
                // Tilts count from 1, and frame 0 is the start.
                let (before, direction) = (&frames[tilt - 1], direction_name(directions[tilt - 1]));
                let best = best_moves(&board.layout().place(before.red, before.blue).ok()?)?;
                Some(format!("Tilt {tilt} ({direction}) {mistake}; {best} instead would have won."))
            }));
        }
        sentences.push(match best_moves(board) {
            Some(moves) => {
                format!("The best solution takes {}: {moves}", count_of(moves.tilts(), "tilt"))
            }
            None => "No sequence of tilts wins.".into(),
        });
        Self { layout: *board.layout(), frames, sentences }
    }
}

fn best_moves(board: &Board) -> Option<Moves> {
    Solver::new().moves(board, Limit::NONE)
}

/// The frames for the start and for each tilt, until the moves run out or a marble falls.
fn play(board: &Board, directions: &[Direction]) -> Vec<Frame> {
    let mut frames = vec![Frame { caption: "start".into(), red: board.red(), blue: board.blue() }];
    let mut outcome = Outcome::Playing(*board);
    for &direction in directions {
        let Outcome::Playing(board) = outcome else { break };
        let tilt = board.tilt(direction);
        outcome = tilt.outcome();
        let caption = format!("{} {}", frames.len(), direction_name(direction));
        frames.push(Frame { caption, red: tilt.red(), blue: tilt.blue() });
    }
    frames
}

pub fn direction_name(direction: Direction) -> &'static str {
    match direction {
        Direction::Left => "left",
        Direction::Right => "right",
        Direction::Up => "up",
        Direction::Down => "down",
    }
}
