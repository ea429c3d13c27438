//! What each engine holds while it solves one board. The write-up's worked example comes from here.

use fearless_simd::prelude::*;

use super::{fits_kernels, naive};
use crate::backend::Cpu;
use crate::board::Board;
use crate::solve::general::{self, slides};
use crate::solve::tally::Seen;
use crate::solve::tree::lanes::Lanes32;
use crate::solve::{batch, tree};

/// States come in the groups in which an engine handles them: one by one, or a vector's lanes.
#[derive(Default)]
pub struct Tour {
    /// The board's mask.
    pub walls: u64,
    /// The board's mask.
    pub holes: u64,
    /// The general engine's tables.
    pub slides: Vec<Vec<u8>>,
    /// The tree kernel's tables for going left and right.
    pub stops: [[i8; 32]; 2],
    /// The batch kernel's bound, by the tilts that are left and the axis of the first.
    pub hopeful: Vec<[u64; 2]>,
    /// Its queue.
    pub naive: Vec<Vec<Seen>>,
    /// Its queue.
    pub general: Vec<Vec<Seen>>,
    /// Its levels.
    pub tree: Vec<Vec<Seen>>,
    /// Its vectors, which the other boards share.
    pub batch: Vec<Vec<Seen>>,
}

impl Tour {
    /// Follows the first board. `None` unless this CPU has a kernel, the kernels take all the
    /// boards, and the limit is from 1 to 10.
    #[inline]
    pub fn of(boards: &[Board], limit: u32) -> Option<Self> {
        if !boards.iter().all(fits_kernels) || !(1..=10).contains(&limit) {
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
        let mut tour = Self {
            walls,
            holes: board.layout().holes() as u64,
            slides: slides::of_compact(board.layout()).map(Vec::from).into(),
            stops: tree::stops::stops(simd, walls).map(|table| *table),
            ..Self::default()
        };
        naive::solve(&board.to_string(), limit, |marbles, depth| {
            let cells = marbles.map(|(row, column)| (8 * (row - 1) + column - 1) as u8);
            tour.naive.push(vec![Seen::new(depth, 0, cells)]);
        });
        general::solve::<u32>(Cpu::Portable, board, limit, &mut tour.general);
        tree::search::<_, u32>(Lanes32(simd), board, limit, &mut tour.tree);
        (tour.batch, tour.hopeful) = batch::tour::tour(simd, boards, limit);
        Some(tour)
    }
}
