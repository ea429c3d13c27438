//! The rung `small-table`. It is the search of the rung `plain-vector`, with slide tables of 32 entries
//! in place of 64, because a shuffle's cost grows with its table.
//!
//! If the hole counts as floor, two neighbouring cells of a line have the same slide targets, so they
//! can share an entry. The tables then know nothing of falls, which become comparisons.
//!
//! A *line* is the row or column that the next tilt runs along, and a *position* is a cell on that line.
//! A marble is the number 8 × position + line.

use fearless_simd::{mask8x32, prelude::*, u8x32};

use crate::board::Board;
use crate::board::mask::transpose;
use crate::engine::observer::Observer;
use crate::engine::tree::slide_tables::slide_tables;

/// 32 states. A state is dead once its blue has fallen.
#[derive(Clone, Copy)]
struct States<S: Simd> {
    red: u8x32<S>,
    blue: u8x32<S>,
    alive: u8x32<S>,
}

/// The board as the tilts along one axis see it.
struct Axis<S: Simd> {
    /// The slide tables for going back and forward. Each entry is a marble for the *other* axis.
    tables: [u8x32<S>; 2],
    hole: u8x32<S>,
}

/// Where the marbles would end if they were alone. Two positions share an entry, so a marble's
/// entry is 8 × (position / 2) + line.
#[inline(always)]
fn look_up<S: Simd>(table: u8x32<S>, marbles: u8x32<S>) -> u8x32<S> {
    let entries = (marbles >> 1) & 0b11_000 | marbles & 0b111;
    table.swizzle_dyn(entries)
}

/// The marbles that fall going back, and those that fall going forward.
#[inline(always)]
fn falls<S: Simd>(axis: &Axis<S>, marbles: u8x32<S>) -> [mask8x32<S>; 2] {
    // Two cells lie between the same walls if a marble from either would end on the same cell.
    let back = axis.tables[0];
    let in_run_of_hole = look_up(back, marbles).simd_eq(look_up(back, axis.hole));
    let is_past_hole = marbles.simd_gt(axis.hole);
    [in_run_of_hole & is_past_hole, in_run_of_hole & !is_past_hole]
}

#[inline(always)]
fn any_wins_next<S: Simd>(axis: &Axis<S>, states: States<S>) -> bool {
    let (red, blue) = (falls(axis, states.red), falls(axis, states.blue));
    ((red[0] & !blue[0] | red[1] & !blue[1]) & states.alive.simd_ne(0)).any_true()
}

/// `way` is 0 for back, and 1 for forward.
#[inline(always)]
fn tilt<S: Simd>(axis: &Axis<S>, States { red, blue, alive }: States<S>, way: usize) -> States<S> {
    let (red_end, blue_end) = (look_up(axis.tables[way], red), look_up(axis.tables[way], blue));
    // The end's position has become its line, which is in the lowest bits. So one cell is ±1.
    let (earlier, red_is_behind) = match way {
        0 => (red_end + 1, red.simd_gt(blue)),
        _ => (red_end - 1, red.simd_lt(blue)),
    };
    let meet = red_end.simd_eq(blue_end);
    States {
        red: (meet & red_is_behind).select(earlier, red_end),
        blue: (meet & !red_is_behind).select(earlier, blue_end),
        alive: falls(axis, blue)[way].select(u8x32::splat(red.simd, 0), alive),
    }
}

/// For a common board, and a limit of at most 10.
#[inline(always)]
pub(super) fn solve<S: Simd>(
    simd: S,
    board: &Board,
    limit: u32,
    observer: &mut impl Observer,
) -> Option<u32> {
    let axes = [axis(simd, board, 0), axis(simd, board, 1)];
    let mut trees = [[start(simd, board, 0); 512 / 32], [start(simd, board, 1); 512 / 32]];
    for tilts in 1..=limit {
        let vectors = (1usize << (tilts - 1)).div_ceil(32);
        for (tree, level) in trees.iter_mut().enumerate() {
            let axis = &axes[(tree + tilts as usize - 1) % 2];
            for index in (0..vectors).rev() {
                observer.count_work(32, 64);
                if any_wins_next(axis, level[index]) {
                    return Some(tilts);
                }
                // A win shows before its tilt, so the last and largest level needs no children.
                if tilts < limit {
                    let (back, forward) =
                        (tilt(axis, level[index], 0), tilt(axis, level[index], 1));
                    [level[2 * index], level[2 * index + 1]] = interleave(back, forward);
                }
            }
        }
    }
    None
}

#[inline(always)]
fn interleave<S: Simd>(back: States<S>, forward: States<S>) -> [States<S>; 2] {
    let (red, blue) = (back.red.interleave(forward.red), back.blue.interleave(forward.blue));
    let alive = back.alive.interleave(forward.alive);
    [
        States { red: red.0, blue: blue.0, alive: alive.0 },
        States { red: red.1, blue: blue.1, alive: alive.1 },
    ]
}

/// A marble on `cell` in every lane. For vertical tilts, a cell's own number is 8 × position + line.
#[inline(always)]
fn marble<S: Simd>(simd: S, cell: u8, axis: usize) -> u8x32<S> {
    u8x32::splat(simd, if axis == 1 { cell } else { cell % 8 * 8 + cell / 8 })
}

#[inline(always)]
fn start<S: Simd>(simd: S, board: &Board, axis: usize) -> States<S> {
    let (red, blue) = board.marbles();
    let alive = u8x32::splat(simd, 1);
    States { red: marble(simd, red, axis), blue: marble(simd, blue, axis), alive }
}

/// The tree kernel builds the tables. The low three bits of its entries are the target's position.
#[inline(always)]
fn axis<S: Simd>(simd: S, board: &Board, axis: usize) -> Axis<S> {
    let walls = board.layout().walls() as u64;
    let [back, forward] = slide_tables(simd, if axis == 0 { walls } else { transpose(walls) });
    let line_as_position = u8x32::from_fn(simd, |entry| 8 * (entry % 8) as u8);
    let tables =
        [back.to_bytes() & 7 | line_as_position, forward.to_bytes() & 7 | line_as_position];
    Axis { tables, hole: marble(simd, board.layout().holes().trailing_zeros() as u8, axis) }
}
