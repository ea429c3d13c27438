//! Traces what each engine holds while it solves one board. The tables and pictures of the
//! write-up's worked example are made from this trace, so they cannot differ from the code.

use fearless_simd::{i8x16, prelude::*};

use crate::backend::Cpu;
use crate::board::{Board, CommonBoard};
use crate::engine::batch::bound::BatchFlood;
use crate::engine::batch::cells::NO_CELLS;
use crate::engine::batch::{Group, Plan, solve_in};
use crate::engine::bitboard::{self, slides};
use crate::engine::observer::TracedState;
use crate::engine::tree;
use crate::engine::tree::shuffles::GenericShuffles;
use crate::rungs::{is_common, naive};

/// The engines' tables and states for one board. Each inner `Vec` of states has those that an
/// engine expanded together: a single state, or the lanes of its vectors.
#[derive(Default)]
pub struct Trace {
    /// The board's walls, as a mask in which a cell's bit is 8 × row + column, counted inside the
    /// border.
    pub walls: u64,
    /// The board's hole, in the same numbering.
    pub holes: u64,
    /// The bitboard engine's slide tables, one for each direction.
    pub slides: Vec<Vec<u8>>,
    /// The tree kernel's slide tables for going left and right.
    pub tree_tables: [[i8; 32]; 2],
    /// The batch kernel's *viable* cells, from which its lower bound says that red might still fall
    /// in time. `viable[k][axis]` is for `k + 1` tilts left, of which the next is along `axis`.
    pub viable: Vec<[u64; 2]>,
    /// The naive solver's queue.
    pub naive: Vec<Vec<TracedState>>,
    /// The bitboard engine's queue.
    pub bitboard: Vec<Vec<TracedState>>,
    /// The tree kernel's levels.
    pub tree: Vec<Vec<TracedState>>,
    /// The batch kernel's vectors, which also have the states of the other boards.
    pub batch: Vec<Vec<TracedState>>,
}

impl Trace {
    /// Traces the first of the boards. The others only share the batch kernel's vectors with it.
    /// Returns `None` unless the back end has vectors, all boards are common, and the limit is from
    /// 1 to 10.
    #[inline]
    pub fn of(boards: &[Board], limit: u32) -> Option<Self> {
        if !boards.iter().all(is_common) || !(1..=10).contains(&limit) {
            return None;
        }
        match Cpu::chosen() {
            Cpu::Portable => None,
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(simd) | Cpu::Avx512(simd, _) => Self::with(simd, boards, limit),
            #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
            Cpu::Narrow(simd) => Self::with(simd, boards, limit),
        }
    }

    fn with<S: Simd>(simd: S, boards: &[Board], limit: u32) -> Option<Self> {
        let board = boards.first()?;
        let walls = board.layout().walls() as u64;
        let mut trace = Self {
            walls,
            holes: board.layout().holes() as u64,
            slides: slides::of_8x8(board.layout()).map(Vec::from).into(),
            tree_tables: tree::slide_tables::slide_tables(simd, walls).map(|table| *table),
            ..Self::default()
        };
        naive::solve(&board.to_string(), limit, |marbles, depth| {
            // The naive solver counts the border in its rows and columns. It tries both axes from
            // every state, so the axis of 0 means nothing.
            let cells = marbles.map(|(row, column)| (8 * (row - 1) + column - 1) as u8);
            trace.naive.push(vec![TracedState::new(depth, 0, cells)]);
        });
        bitboard::solve::<u32>(Cpu::Portable, board, limit, &mut trace.bitboard);
        tree::search::<_, u32>(GenericShuffles(simd), board, limit, &mut trace.tree);
        (trace.batch, trace.viable) = in_batch(simd, boards, limit);
        Some(trace)
    }
}

/// Runs the batch kernel on up to 16 boards. Returns each of its vectors of states, and the first
/// board's viable cells as masks: for 1 to `limit` tilts left, and for each axis of the next tilt.
fn in_batch<S: Simd>(
    simd: S,
    boards: &[Board],
    limit: u32,
) -> (Vec<Vec<TracedState>>, Vec<[u64; 2]>) {
    let (mut groups, mut vectors) = ([Group::empty()], Vec::new());
    for (lane, board) in boards.iter().filter_map(CommonBoard::of).take(16).enumerate() {
        groups[0].set(lane, board);
        groups[0].lanes |= 1 << lane;
    }
    // `false` leaves out the code for moves. `vectors` is the observer, which records the states.
    solve_in::<i8x16<S>, _, false>(simd, &groups, Plan::without_thresholds(limit), &mut vectors);

    // The kernel does not keep its viable cells, so its flood fill is run again here.
    let axes = groups[0].boards(simd, 0).axes();
    let flood = BatchFlood::<i8x16<S>, _>::new(&axes);
    let steps = std::iter::successors(Some(flood.first()), |before| Some(flood.next(before)));
    let masks = steps.take(limit as usize).map(|[by_rows, by_columns]| {
        // The set for a horizontal next tilt is stored by columns, so it is transposed. Then lane 0
        // of each row's vector is the first board's byte of the mask.
        let by_next_axis = [by_columns.transposed::<NO_CELLS>(), by_rows];
        by_next_axis
            .map(|cells| u64::from_le_bytes(std::array::from_fn(|row| cells.bytes()[row][0] as u8)))
    });
    (vectors, masks.collect())
}
