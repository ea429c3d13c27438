//! What the rungs in SIMD share: the parser, and the choice of instructions.

use super::{full_tree, is_common, plain_vector, small_table};
use crate::backend::Cpu;
use crate::engine::observer::Observer;
use crate::text;

#[derive(Clone, Copy, Debug)]
pub(super) enum VectorRung {
    PlainVector,
    SmallTable,
    FullTree,
}

/// Each rung gets a function of its own, which is compiled with the back end's instructions. The outer
/// `None` is for a text that is no common board in the clean form, and for a back end without vectors.
pub(super) fn solve(
    rung: VectorRung,
    cpu: Cpu,
    text: &str,
    limit: u32,
    observer: &mut impl Observer,
) -> Option<Option<u32>> {
    // A closure cannot be generic over the back end's token, so this is a macro. `full-tree` needs
    // the tree kernel's shuffles. AVX2's token provides those itself, but the token for 16 lanes must
    // be wrapped, which `$wrap_narrow_token` does.
    macro_rules! with_vectors {
        ($solve:path, $wrap_narrow_token:expr) => {
            cpu.call(
                #[inline(always)]
                move |cpu| {
                    let board = text::clean::whole_text(cpu, text.as_bytes()).filter(is_common)?;
                    match cpu {
                        Cpu::Portable => None,
                        #[cfg(target_arch = "x86_64")]
                        Cpu::Avx2(simd) | Cpu::Avx512(simd, _) => {
                            Some($solve(simd, &board, limit, observer))
                        }
                        #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
                        Cpu::Narrow(simd) => {
                            Some($solve($wrap_narrow_token(simd), &board, limit, observer))
                        }
                    }
                },
            )
        };
    }
    match rung {
        VectorRung::PlainVector => with_vectors!(plain_vector::solve, std::convert::identity),
        VectorRung::SmallTable => with_vectors!(small_table::solve, std::convert::identity),
        VectorRung::FullTree => {
            with_vectors!(full_tree::solve, crate::engine::tree::shuffles::GenericShuffles)
        }
    }
}
