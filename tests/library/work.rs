//! The work that each solver does. Answers alone would stay right if an engine were switched off.

use marble_escape::ladder::{self, Rung};
use marble_escape::{Backend, Limit, Solver};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::seeded;

fn rung(name: &str) -> Option<Rung> {
    ladder::rungs().into_iter().find(|rung| rung.name() == name)
}

/// The states and the tilts for a board, as means over a fixed sample.
fn work(rung: Rung) -> (usize, usize) {
    const BOARDS: usize = 500;
    let boards = seeded(1, 10..=10, 1).take(BOARDS);
    let all: Vec<_> =
        boards.map(|board| rung.work(&board.to_string(), Limit::JUDGE).unwrap()).collect();
    let mean = |count: fn(&ladder::Work) -> usize| all.iter().map(count).sum::<usize>() / BOARDS;
    (mean(ladder::Work::states), mean(ladder::Work::tilts))
}

#[test]
fn the_default_back_end_is_the_fastest_that_the_cpu_has() {
    let by_speed =
        [Backend::Avx512, Backend::Avx2, Backend::Neon, Backend::Simd128, Backend::Portable];
    let fastest = by_speed.into_iter().find(|&backend| Solver::with_backend(backend).is_ok());
    assert_eq!(Some(Solver::new().backend()), Backend::from_env().unwrap().or(fastest));
}

#[test]
fn each_rung_does_the_work_that_its_idea_promises() {
    // A vector kernel counts its lanes, so one that left its boards to the bitboard engine would
    // show that engine's figures.
    let expected = [
        (&["naive", "masks", "bitset", "tables"][..], (22, 91)),
        (&["axes", "words", "bitboard"], (23, 47)),
        (&["bound"], (14, 28)),
        (&["plain-vector", "small-table"], (860, 1721)),
        (&["full-tree"], (772, 1545)),
        (&["tree-avx2", "tree-neon"], (328, 656)),
    ];
    for rung in ladder::rungs().into_iter().filter(|rung| rung.name() != "brute-force") {
        let figures = expected.iter().find(|(names, _)| names.contains(&rung.name()));
        assert_eq!(Some(work(rung)), figures.map(|(_, work)| *work), "{}", rung.name());
    }
}

#[test]
fn production_rungs_refuse_text_that_is_not_clean() {
    let engines = Backend::available().filter_map(|backend| rung(&format!("tree-{backend}")));
    for rung in engines.chain(rung("bitboard")) {
        assert_eq!(rung.solve("3 5\n#####\n#ROB#\n#####\n", Limit::JUDGE), Ok(Some(1)));
        for text in ["#####\n#ROB#\n#####\n", "3 5\n#####\n#rob#\n#####", "3 5 ##### #ROB# #####"] {
            assert!(rung.solve(text, Limit::JUDGE).is_err(), "{}: {text}", rung.name());
            assert!(rung.work(text, Limit::JUDGE).is_err(), "{}: {text}", rung.name());
        }
    }
}
