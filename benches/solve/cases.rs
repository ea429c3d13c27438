//! What is timed. A case checks its results against the naive solver's before it is timed.

use std::hint::black_box;

use marble_escape::{
    Backend, Board, Cell, Limit, PreparedLayout, Reader, Solver, internals, ladder,
};

use crate::workloads::{BOARDS, Workload, rung};

/// Brute force takes milliseconds for a board.
pub const FEW_BOARDS: usize = 40;

pub struct Case<'a> {
    pub group: String,
    pub row: String,
    pub column: String,
    /// The boards or placements in one pass.
    pub items: usize,
    pub verify: Box<dyn Fn() + 'a>,
    pub pass: Box<dyn Fn() + 'a>,
}

/// A case that times `run` on each index below `items`.
fn case<'a, T>(
    [group, row, column]: [&str; 3],
    items: usize,
    run: impl Fn(usize) -> T + Clone + 'a,
    is_right: impl Fn(usize, T) -> bool + 'a,
) -> Case<'a> {
    let (name, checked) = (format!("{group}/{row}/{column}"), run.clone());
    Case {
        group: group.into(),
        row: row.into(),
        column: column.into(),
        items,
        verify: Box::new(move || {
            (0..items).for_each(|i| assert!(is_right(i, checked(i)), "{name} is wrong on item {i}"))
        }),
        pass: Box::new(move || (0..items).for_each(|i| _ = black_box(&run(black_box(i))))),
    }
}

/// A case whose results are the boards' answers.
fn solving<'a>(
    name: [&str; 3],
    boards: &'a Workload,
    limit: Limit,
    run: impl Fn(usize) -> Option<u32> + Clone + 'a,
) -> Case<'a> {
    case(name, BOARDS, run, move |i, tilts| tilts == boards.answer(i, limit))
}

/// The production engines, by the names of their rungs.
fn engines() -> impl Iterator<Item = (&'static str, Solver)> {
    let name =
        |backend| if backend == Backend::Portable { "general" } else { Backend::name(backend) };
    Backend::available().map(move |backend| (name(backend), Solver::with_backend(backend).unwrap()))
}

fn naive_and_engines() -> impl Iterator<Item = &'static str> {
    ["naive"].into_iter().chain(engines().map(|(name, _)| name))
}

/// Every rung, text in and answer out.
pub fn ladder(boards: &Workload) -> Vec<Case<'_>> {
    let case_of = |rung: ladder::Rung| {
        let items = if rung.name() == "brute-force" { FEW_BOARDS } else { BOARDS };
        let run = move |i: usize| rung.solve(&boards.texts[i], Limit::JUDGE).unwrap();
        case(["ladder", rung.name(), boards.name], items, run, |i, tilts| {
            tilts == boards.answer(i, Limit::JUDGE)
        })
    };
    ladder::rungs().into_iter().map(case_of).collect()
}

/// Other limits and sizes, text in and answer out.
pub fn other_use(boards: &Workload, limit: Limit) -> Vec<Case<'_>> {
    let column = format!("{}{}", boards.name, if limit == Limit::NONE { ", no limit" } else { "" });
    let case_of = |name| {
        let rung = rung(name);
        solving(["uses", name, &column], boards, limit, move |i| {
            rung.solve(&boards.texts[i], limit).unwrap()
        })
    };
    naive_and_engines().map(case_of).collect()
}

/// The rungs on either side of the slide tables, when the search is too short to repay them.
pub fn short_search(boards: &Workload) -> Vec<Case<'_>> {
    let limit = Limit::at_most(2);
    let case_of = |name| {
        let rung = rung(name);
        solving(["limit 2", name, boards.name], boards, limit, move |i| {
            rung.solve(&boards.texts[i], limit).unwrap()
        })
    };
    ["bitset", "tables"].map(case_of).into()
}

/// The moves against the count alone, both from a parsed board.
pub fn moves(boards: &Workload) -> Vec<Case<'_>> {
    let (limit, mut cases) = (Limit::JUDGE, Vec::new());
    for (name, solver) in engines() {
        let count = move |i: usize| solver.min_tilts(&boards.boards[i], limit);
        let moves = move |i: usize| {
            black_box(&solver.moves(&boards.boards[i], limit)).as_ref().map(|moves| moves.tilts())
        };
        cases.push(solving(["count", name, boards.name], boards, limit, count));
        cases.push(solving(["moves", name, boards.name], boards, limit, moves));
    }
    cases
}

/// Parsing, table building and search, each alone.
pub fn stages(boards: &Workload) -> Vec<Case<'_>> {
    let name = |row| ["stages", row, boards.name];
    let text = |i: usize| boards.texts[i].as_bytes();
    let is_the_board = |i: usize, board: Option<Board>| board == Some(boards.boards[i]);
    let by_rows = |i: usize| internals::slides_row_by_row(boards.boards[i].layout());
    let by_cells = |i: usize| internals::slides_cell_by_cell(boards.boards[i].layout());
    let same = |rows: [[u8; 64]; 4], cells: [[u8; 128]; 4]| {
        (0..4).all(|way| rows[way] == cells[way][..64])
    };
    let tables: &[_] = (0..BOARDS).map(by_rows).collect::<Vec<_>>().leak();
    let byte_sum = move |i| text(i).iter().copied().fold(0, u8::wrapping_add);
    let wide_sum = move |i| text(i).iter().map(|&byte| u32::from(byte)).sum::<u32>();

    let mut cases = vec![
        case(name("add up the bytes"), BOARDS, byte_sum, move |i, sum| sum == wide_sum(i) as u8),
        case(
            name("parse, forgiving"),
            BOARDS,
            move |i| internals::parse_forgiving(text(i)).ok(),
            is_the_board,
        ),
        case(
            name("parse, cell by cell"),
            BOARDS,
            |i| internals::parse_cell_by_cell(&boards.texts[i]),
            is_the_board,
        ),
    ];
    for (_, solver) in engines() {
        let row = format!("parse, {}", solver.backend());
        cases.push(case(
            ["stages", &row, boards.name],
            BOARDS,
            move |i| internals::parse_clean(solver, text(i)),
            is_the_board,
        ));
    }
    cases.extend([
        case(name("tables, cell by cell"), BOARDS, by_cells, move |i, cells| {
            same(by_rows(i), cells)
        }),
        case(name("tables, row by row"), BOARDS, by_rows, move |i, rows| same(rows, by_cells(i))),
        solving(name("search, general"), boards, Limit::JUDGE, |i| {
            internals::search(&boards.boards[i], &tables[i], Limit::JUDGE)
        }),
    ]);
    cases
}

/// A way to get flattering figures: each board a hundred times in a row.
pub fn repeated(boards: &Workload) -> Vec<Case<'_>> {
    const REPEATS: usize = 100;
    const DISTINCT: usize = 1000;
    let mut cases = Vec::new();
    for name in naive_and_engines() {
        let rung = rung(name);
        let solve = move |i: usize| rung.solve(&boards.texts[i], Limit::JUDGE).unwrap();
        let is_right = |i, tilts| tilts == boards.answer(i / REPEATS, Limit::JUDGE);
        cases.push(case(
            ["repeated", name, boards.name],
            REPEATS * DISTINCT,
            move |i| solve(i / REPEATS),
            is_right,
        ));
    }
    cases
}

/// The ways into the library, on its default back end.
pub fn calls(boards: &Workload) -> Vec<Case<'_>> {
    let name = |row| ["calls", row, boards.name];
    let (solver, limit) = (Solver::new(), Limit::JUDGE);
    let all_right =
        move |_, answers: Vec<_>| (0..BOARDS).map(|i| boards.answer(i, limit)).eq(answers);
    let file: &str = boards.texts.concat().leak();
    let read_and_solve = move |_| {
        Reader::new(file.as_bytes()).map(|board| solver.min_tilts(&board.unwrap(), limit)).collect()
    };
    vec![
        solving(name("parse_and_solve"), boards, limit, move |i| {
            solver.parse_and_solve(&boards.texts[i], limit).unwrap()
        }),
        solving(name("parse, then min_tilts"), boards, limit, move |i| {
            solver.min_tilts(&Board::parse(&boards.texts[i]).unwrap(), limit)
        }),
        Case {
            items: BOARDS,
            ..case(name("Reader, then min_tilts"), 1, read_and_solve, all_right)
        },
        Case {
            items: BOARDS,
            ..case(
                name("min_tilts_batch, all cores"),
                1,
                move |_| solver.min_tilts_batch(&boards.boards, limit),
                all_right,
            )
        },
    ]
}

/// Every placement of some layouts, with no limit: one by one, and all at once.
pub fn layouts(boards: &Workload) -> Vec<Case<'_>> {
    const LAYOUTS: usize = 100;
    let name = |row| ["layouts", row, boards.name];
    let prepare = |i: usize| PreparedLayout::new(boards.boards[i].layout());
    let prepared: &[_] = (0..LAYOUTS).map(prepare).collect::<Vec<_>>().leak();
    // Small entries, so that reading them is not what gets timed.
    let mut placements = Vec::new();
    for (index, layout) in prepared.iter().map(PreparedLayout::layout).enumerate() {
        for red in layout.floor_cells() {
            let blues = layout.floor_cells().filter(|&blue| blue != red);
            placements.extend(blues.map(|blue| {
                [index, red.row(), red.column(), blue.row(), blue.column()].map(|n| n as u8)
            }));
        }
    }
    let placements: &[_] = placements.leak();
    let items = placements.len();
    let placement = |i: usize| {
        let [index, red_row, red_column, blue_row, blue_column] = placements[i].map(usize::from);
        (&prepared[index], Cell::new(red_row, red_column), Cell::new(blue_row, blue_column))
    };
    let one_shot = move |i| {
        let (prepared, red, blue) = placement(i);
        Solver::new().min_tilts(&prepared.layout().place(red, blue).unwrap(), Limit::NONE)
    };
    let look_up = move |i| {
        let (prepared, red, blue) = placement(i);
        prepared.min_tilts(red, blue).unwrap()
    };
    // Enough layouts to be distinct to the branch predictor, but counted by their placements.
    let is_right = |i: usize, prepared: PreparedLayout| {
        prepared.min_tilts(boards.boards[i].red(), boards.boards[i].blue())
            == Ok(boards.answer(i, Limit::NONE))
    };
    let preparing = case(name("prepare the layout"), 10 * LAYOUTS, prepare, is_right);
    vec![
        case(name("solve one by one"), items, one_shot, move |i, tilts| tilts == look_up(i)),
        Case { items: (0..10 * LAYOUTS).map(|i| prepare(i).placements()).sum(), ..preparing },
        case(name("look up when prepared"), items, look_up, move |i, tilts| tilts == one_shot(i)),
    ]
}
