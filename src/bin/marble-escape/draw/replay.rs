//! A game to draw: the marbles after each tilt, and how it went, in words.

use marble_escape::{Board, Cell, Direction, Layout, Limit, Moves, Outcome, Solver};

use crate::terminal::count_of;

pub struct Replay {
    pub layout: Layout,
    /// The start, then one frame for each tilt.
    pub frames: Vec<Frame>,
    pub sentences: Vec<String>,
}

pub struct Frame {
    pub caption: String,
    /// A marble that fell is on its hole.
    pub red: Cell,
    pub blue: Cell,
}

impl Replay {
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
        let detour = review.detour().filter(|&tilt| Some(tilt) != review.dead_end());
        for (tilt, mistake) in
            [(detour, "was the first detour"), (review.dead_end(), "threw the game away")]
        {
            sentences.extend(tilt.and_then(|tilt| {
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

/// Plays until the moves or the game end.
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
