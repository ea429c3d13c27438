//! A whole batch kernel, written to be read. It solves 16 boards at a time, each of up to 10×10
//! with one hole, and the states of all 16 share the byte lanes of its vectors.
//!
//! `cargo run --release --example batch` races it against the ladder.
//! `docs/optimization/batches.md` builds it up in four steps, and the argument `lanes`, `packing`
//! or `look-ahead` stops at that step.
//!
//! A *line* is a row or a column, whichever the next tilt runs along, and a *position* is a cell on
//! that line. `swizzle_dyn` is a byte shuffle (`pshufb`): `table.swizzle_dyn(indices)` looks up
//! every lane of `indices` in `table`.

use fearless_simd::{Level, dispatch, mask8x16 as LaneMask, prelude::*, u8x16 as Bytes};
use marble_escape::{Board, Cell, ladder};

const LIMIT: u8 = 10;

/// How many of the kernel's ideas are switched on. Each step includes the ones before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Step {
    Lanes,
    Packing,
    LookAhead,
    Bound,
}

pub(crate) const STEPS: [(&str, Step); 4] = [
    ("lanes", Step::Lanes),
    ("packing", Step::Packing),
    ("look-ahead", Step::LookAhead),
    ("bound", Step::Bound),
];

/// A set of cells on each of 16 boards. Each vector is one line, each lane is one board, and each
/// bit is one position.
type Cells<S> = [Bytes<S>; 8];

/// One cell in each lane. Both bytes have a single bit set, so line 3 is `1 << 3`.
#[derive(Clone, Copy)]
struct Spot<S: Simd> {
    line: Bytes<S>,
    position: Bytes<S>,
}

/// One state in each lane, in the lines and positions of its next tilt.
#[derive(Clone, Copy)]
struct States<S: Simd> {
    /// Which of the 16 boards the state belongs to.
    board: Bytes<S>,
    red: Spot<S>,
    blue: Spot<S>,
    alive: LaneMask<S>,
}

/// The 16 boards, in the lines and positions of one axis, with a lane for each board.
struct Axis<S: Simd> {
    /// The cells that are no wall.
    free: Cells<S>,
    hole: Spot<S>,
    /// The positions of the hole's *run*: the cells of its line between the same two walls.
    hole_run: Bytes<S>,
}

/// For each lane, the byte of `cells` that belongs to the lane's `board` and `line`.
#[inline(always)]
fn look_up<S: Simd>(cells: &Cells<S>, board: Bytes<S>, line: Bytes<S>) -> Bytes<S> {
    let mut found = Bytes::splat(board.simd, 0);
    for (number, of_each_board) in cells.iter().enumerate() {
        found = line.simd_eq(1 << number).select(of_each_board.swizzle_dyn(board), found);
    }
    found
}

/// The run of a marble: the positions between the nearest walls on both sides of it.
///
/// ```text
///   position                      0 1 2 3 4 5 6 7
///   line                          . # . R . . # .
///   before the first wall ahead   1 1 1 1 1 1 0 0
///   up to the last wall behind    1 1 0 0 0 0 0 0
/// ```
#[inline(always)]
fn run<S: Simd>(position: Bytes<S>, free: Bytes<S>) -> Bytes<S> {
    // `position - 1` has a bit for every lower position.
    let (ahead, mut behind) = (!free & !(position - 1), !free & (position - 1));
    // Copy the highest wall behind the marble to all lower positions.
    for distance in [1, 2, 4] {
        behind |= behind >> distance;
    }
    (ahead - 1) & !ahead & !behind
}

impl<S: Simd> Axis<S> {
    /// The lanes in which the marble falls going back (left or up), and those in which it falls
    /// going forward. It must be in the hole's run, with the hole in front of it.
    #[inline(always)]
    fn falls(&self, board: Bytes<S>, marble: Spot<S>) -> [LaneMask<S>; 2] {
        let on_line = marble.line.simd_eq(self.hole.line.swizzle_dyn(board));
        let in_run = on_line & !(marble.position & self.hole_run.swizzle_dyn(board)).simd_eq(0);
        let is_past = marble.position.simd_gt(self.hole.position.swizzle_dyn(board));
        [in_run & is_past, in_run & !is_past]
    }

    /// The lanes whose state wins with its next tilt, because red falls and blue does not.
    #[inline(always)]
    fn wins(&self, States { board, red, blue, alive }: States<S>) -> LaneMask<S> {
        let (red, blue) = (self.falls(board, red), self.falls(board, blue));
        alive & (red[0] & !blue[0] | red[1] & !blue[1])
    }

    /// The states after a tilt back, and after a tilt forward.
    #[inline(always)]
    fn tilt(&self, States { board, red, blue, alive }: States<S>) -> [States<S>; 2] {
        let red_run = run(red.position, look_up(&self.free, board, red.line));
        let blue_run = run(blue.position, look_up(&self.free, board, blue.line));
        let together = red.line.simd_eq(blue.line) & red_run.simd_eq(blue_run);
        let red_is_past = red.position.simd_gt(blue.position);
        let red_targets = slide_targets(red_run, together & red_is_past, together & !red_is_past);
        let blue_targets = slide_targets(blue_run, together & !red_is_past, together & red_is_past);
        let blue_falls = self.falls(board, blue);
        let mut children = [States { board, red, blue, alive }; 2];
        for (way, child) in children.iter_mut().enumerate() {
            let is_no_op =
                red_targets[way].simd_eq(red.position) & blue_targets[way].simd_eq(blue.position);
            child.alive &= !(is_no_op | blue_falls[way]);
            // The next tilt runs along the other axis, so lines and positions swap.
            child.red = Spot { line: red_targets[way], position: red.line };
            child.blue = Spot { line: blue_targets[way], position: blue.line };
        }
        children
    }
}

/// Where a marble stops going back and going forward. That is the lowest and the highest bit of its
/// run, or one cell earlier in the lanes where the other marble is in the way.
#[inline(always)]
fn slide_targets<S: Simd>(
    run: Bytes<S>,
    short_back: LaneMask<S>,
    short_forward: LaneMask<S>,
) -> [Bytes<S>; 2] {
    let (back, forward) = (run & !(run << 1), run & !(run >> 1));
    [short_back.select(back << 1, back), short_forward.select(forward >> 1, forward)]
}

/// Moves the live states of the unsolved boards together, into as few vectors as they fill.
/// `answers` is 0 in the lanes of the unsolved boards. `lists` is spare memory, with one list for
/// each of a state's five bytes.
#[inline(always)]
fn compress<S: Simd>(level: &mut Vec<States<S>>, answers: Bytes<S>, lists: &mut [Vec<u8>; 5]) {
    let (simd, mut len) = (answers.simd, 0);
    lists.iter_mut().for_each(|list| list.resize(list.len().max(16 * level.len()), 0));
    for States { board, red, blue, alive } in level.drain(..) {
        let keep = alive & answers.swizzle_dyn(board).simd_eq(0);
        let lanes = lane_indices(simd).compress(keep);
        let fields = [board, red.line, red.position, blue.line, blue.position];
        for (list, field) in lists.iter_mut().zip(fields) {
            field.swizzle_dyn(lanes).store_slice(&mut list[len..][..16]);
        }
        len += keep.to_bitmask().count_ones() as usize;
    }
    for first in (0..len).step_by(16) {
        let field = |number: usize| Bytes::from_slice(simd, &lists[number][first..][..16]);
        let red = Spot { line: field(1), position: field(2) };
        let blue = Spot { line: field(3), position: field(4) };
        let alive = lane_indices(simd).simd_lt((len - first).min(16) as u8);
        level.push(States { board: field(0), red, blue, alive });
    }
}

/// One step of the flood fill that finds the *viable* cells, from which red could still fall in
/// time. The result is for a first tilt *across* the lines. `before` is the previous step's result
/// for the other first tilt, so its lines run the other way.
#[inline(always)]
fn flood<S: Simd>(Axis { free, hole, .. }: &Axis<S>, before: Cells<S>) -> Cells<S> {
    let mut cells = transposed(before);
    for line in 0..8 {
        // Red cannot stop on a cell that has two free cells on each side.
        if (2..6).contains(&line) {
            cells[line] &= !(free[line - 2] & free[line - 1] & free[line + 1] & free[line + 2]);
        }
        cells[line] = hole.line.simd_eq(1 << line).select(cells[line] | hole.position, cells[line]);
    }
    // Spread the goals across the lines as far as the cells are free: first one way, then the
    // other.
    for line in 1..8 {
        cells[line] |= cells[line - 1] & free[line];
    }
    for line in (0..7).rev() {
        cells[line] |= cells[line + 1] & free[line];
    }
    cells
}

/// Turns rows into columns, or columns into rows. The three rounds swap blocks of 1×1, 2×2 and 4×4
/// cells across the diagonal.
#[inline(always)]
fn transposed<S: Simd>(mut cells: Cells<S>) -> Cells<S> {
    for (distance, low_blocks) in [(1, 0x55), (2, 0x33), (4, 0x0f)] {
        for line in [0, 1, 2, 3].map(|pair| pair + pair / distance * distance) {
            let differing = (cells[line] >> distance as u32 ^ cells[line + distance]) & low_blocks;
            cells[line + distance] ^= differing;
            cells[line] ^= differing << distance as u32;
        }
    }
    cells
}

/// The fewest tilts for each of 16 boards, or 0 if there is no win within the limit.
#[inline(always)]
fn search<S: Simd>(simd: S, step: Step, boards: &[Board], lists: &mut [Vec<u8>; 5]) -> Bytes<S> {
    let (axes, starts) = load(simd, boards);
    let mut levels = starts.map(|start| vec![start]);
    let mut answers = Bytes::splat(simd, 0);
    // The viable cells, by the number of tilts that are left and by the axis of the tilt just made.
    let mut viable = [[[answers; 8]; 2]; LIMIT as usize];
    for left in (1..viable.len()).filter(|_| step >= Step::Bound) {
        viable[left] = [flood(&axes[0], viable[left - 1][1]), flood(&axes[1], viable[left - 1][0])];
    }
    for tilts in 1..=LIMIT {
        if step >= Step::LookAhead {
            record_wins(&axes, &levels, tilts, &mut answers);
        }
        for level in &mut levels {
            match step {
                Step::Lanes => {
                    level.retain(|states| (states.alive & answers.simd_eq(0)).any_true())
                }
                _ => compress(level, answers, lists),
            }
        }
        if step < Step::LookAhead {
            record_wins(&axes, &levels, tilts, &mut answers);
        }
        let mut next = [1, 0].map(|axis| Vec::with_capacity(2 * levels[axis].len()));
        for axis in (0..2).filter(|_| tilts < LIMIT) {
            let viable = &viable[usize::from(LIMIT - tilts)][axis];
            for &parents in &levels[axis] {
                let mut children = axes[axis].tilt(parents);
                if step >= Step::Bound {
                    let cells = look_up(viable, parents.board, parents.red.line);
                    for child in &mut children {
                        child.alive &= !(cells & child.red.line).simd_eq(0);
                    }
                }
                next[1 - axis].extend(children);
            }
        }
        levels = next;
    }
    answers
}

/// Writes `tilts` as the answer of each unsolved board that has a state which wins with its next
/// tilt.
#[inline(always)]
fn record_wins<S: Simd>(
    axes: &[Axis<S>; 2],
    levels: &[Vec<States<S>>; 2],
    tilts: u8,
    answers: &mut Bytes<S>,
) {
    let mut won = 0;
    for (axis, level) in axes.iter().zip(levels) {
        for &states in level {
            let mut lanes = axis.wins(states).to_bitmask();
            while lanes != 0 {
                won |= 1 << states.board[lanes.trailing_zeros() as usize];
                lanes &= lanes - 1;
            }
        }
    }
    let is_first = LaneMask::from_bitmask(answers.simd, won) & answers.simd_eq(0);
    *answers = is_first.select(Bytes::splat(answers.simd, tilts), *answers);
}

/// Gives each board a lane. Returns the boards and their starting states, for each axis.
#[inline(always)]
fn load<S: Simd>(simd: S, boards: &[Board]) -> ([Axis<S>; 2], [States<S>; 2]) {
    let (mut rows, mut spots) = ([[0; 16]; 8], [[[0; 16]; 2]; 3]);
    for (lane, board) in boards.iter().enumerate() {
        let (layout, size) = (board.layout(), board.layout().size());
        let (width, free) = (size.columns() - 2, !layout.wall_mask() as u64);
        for (number, row) in rows[..size.rows() - 2].iter_mut().enumerate() {
            row[lane] = (free >> (number * width)) as u8 & u8::MAX >> (8 - width);
        }
        let hole = layout.hole_mask().trailing_zeros() as usize;
        let cells = [Cell::new(hole / width + 1, hole % width + 1), board.red(), board.blue()];
        for ([row, column], cell) in spots.iter_mut().zip(cells) {
            (row[lane], column[lane]) = (1 << (cell.row() - 1), 1 << (cell.column() - 1));
        }
    }
    let rows = rows.map(|row| Bytes::load_array(simd, row));
    let (board, alive) = (lane_indices(simd), lane_indices(simd).simd_lt(boards.len() as u8));
    let [(by_rows, first), (by_columns, second)] = [(0, rows), (1, transposed(rows))].map(
        #[inline(always)]
        |(axis, free)| {
            let [hole, red, blue] = spots.map(|cell| Spot {
                line: Bytes::load_array(simd, cell[axis]),
                position: Bytes::load_array(simd, cell[1 - axis]),
            });
            let hole_run = run(hole.position, look_up(&free, board, hole.line));
            (Axis { free, hole, hole_run }, States { board, red, blue, alive })
        },
    );
    ([by_rows, by_columns], [first, second])
}

/// The vector 0, 1, 2, … 15.
#[inline(always)]
fn lane_indices<S: Simd>(simd: S) -> Bytes<S> {
    Bytes::from_fn(simd, |lane| lane as u8)
}

pub(crate) fn solve(step: Step, texts: &[&str], results: &mut [Option<u32>]) {
    let (mut boards, mut lists) = (Vec::new(), Default::default());
    for (texts, results) in texts.chunks(16).zip(results.chunks_mut(16)) {
        boards.clear();
        boards.extend(texts.iter().map(|text| Board::parse(text).expect("a valid board")));
        let answers: [u8; 16] =
            dispatch!(Level::new(), simd => search(simd, step, &boards, &mut lists).into());
        for (result, tilts) in results.iter_mut().zip(answers) {
            *result = (tilts > 0).then_some(tilts.into());
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let name = std::env::args().nth(1).unwrap_or("bound".into());
    let (_, step) = STEPS.into_iter().find(|(known, _)| *known == name).ok_or("no such step")?;
    print!("{}", ladder::race_batch("example", |texts, results| solve(step, texts, results))?);
    Ok(())
}
