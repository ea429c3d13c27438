//! The rung `bitset`. A state is one 16-bit number, which indexes a flat bitset. The queue is on
//! the stack too, so the search allocates nothing. Red's cell and blue's cell have seven bits each:
//!
//! ```text
//!   state     0 0 r r r r r r r b b b b b b b
//!   visited   128 × 128 bits = 2 KiB
//! ```

use std::mem::MaybeUninit;

use bitvec::BitArr;

use super::masks::{self, Stops, Tilted};
use crate::board::{Board, Direction};
use crate::engine::bitboard::queue::Queue;
use crate::engine::observer::Observer;

const STATES: usize = 128 * 128;

/// One bit for each state, from the crate `bitvec`.
type Visited = BitArr!(for STATES);

/// Red's cell and blue's cell have seven bits each.
#[inline(always)]
fn state_of((red, blue): (u8, u8)) -> u16 {
    u16::from(red) << 7 | u16::from(blue)
}

/// Adds a state to the set, and returns whether it was new.
#[inline(always)]
fn insert(visited: &mut Visited, state: u16) -> bool {
    if visited[usize::from(state)] {
        return false;
    }
    visited.set(usize::from(state), true);
    true
}

#[inline(never)]
pub(super) fn solve(text: &str, limit: u32, observer: &mut impl Observer) -> Option<Option<u32>> {
    let board = masks::parse(text)?;
    let stops = Stops::of(board.layout());
    Some(search(
        &board,
        limit,
        observer,
        |cell, direction| stops.slide(cell, direction),
        |_| Direction::ALL,
        keep_all,
    ))
}

pub(super) fn keep_all(_red: u8, _arrival: Direction, _tilts_left: u32) -> bool {
    true
}

/// The search of this rung, and of the rungs `tables`, `axes`, `words` and `bound`. Each of those
/// changes one of the closures:
///
/// - `slide` says where a lone marble ends.
/// - `directions_after` gives the `N` tilts to try, from the *arrival*: the tilt that led to the
///   state. `N` is 4, or 2 if only the other axis is tried.
/// - `keep` gets red's cell, the arrival and the tilts that are left, and may drop a state.
///
/// The visited set ignores the arrival. That loses nothing, because the tilts along the first
/// arrival's axis end where they would have ended from that state's parent.
#[inline(always)]
pub(super) fn search<const N: usize>(
    board: &Board,
    limit: u32,
    observer: &mut impl Observer,
    slide: impl Fn(u8, Direction) -> u8,
    directions_after: impl Fn(Direction) -> [Direction; N],
    keep: impl Fn(u8, Direction, u32) -> bool,
) -> Option<u32> {
    let mut visited = Visited::ZERO;
    let mut slots = [MaybeUninit::uninit(); STATES];
    let mut queue = Queue::new(&mut slots);

    // No tilt led to the start, so it gets a made-up arrival. If only two directions are tried
    // after an arrival, it is queued twice, so that all four are tried. The queue is the bitboard
    // engine's, so a plain push is `push_if(true, …)`.
    let start = state_of(board.marbles());
    insert(&mut visited, start);
    for &arrival in &[Direction::Up, Direction::Left][..4 / N] {
        queue.push_if(true, (start, arrival));
    }

    let (mut level, mut tilts) = (0..queue.len(), 0);
    while !level.is_empty() && tilts < limit {
        tilts += 1;
        for index in level.clone() {
            observer.count_work(1, N);
            // Every index of the level is in the queue, so `?` never returns.
            let (state, arrival) = queue.get(index)?;
            let marbles = ((state >> 7) as u8 % 128, state as u8 % 128);
            for direction in directions_after(arrival) {
                match masks::tilt(board.layout(), marbles, direction, |cell| slide(cell, direction))
                {
                    Tilted::Won => return Some(tilts),
                    Tilted::To((red, _)) if !keep(red, direction, limit - tilts) => {}
                    Tilted::To(next) if insert(&mut visited, state_of(next)) => {
                        queue.push_if(true, (state_of(next), direction));
                    }
                    _ => {}
                }
            }
        }
        level = level.end..queue.len();
    }
    None
}
