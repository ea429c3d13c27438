//! Solvers that are wrong on purpose, in the ways that people's solutions are. A board that fools
//! one of these is likely to fool a real program with a similar mistake.

use std::collections::VecDeque;

use marble_escape::{Direction, Limit};

use super::editable::{CELLS, EditableBoard, STRIDE};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Marble {
    Red,
    Blue,
}

/// The tilts in which a mistake strikes: a bit for each direction and each marble in front.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TiltCases(pub u8);

impl TiltCases {
    pub fn only(direction: Direction, front: Marble) -> Self {
        Self(1 << (2 * direction as u8 + front as u8))
    }

    pub fn in_direction(direction: Direction) -> Self {
        Self(0b11 << (2 * direction as u8))
    }

    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mistake {
    /// The right rules.
    None,

    /// When the marbles run together, they swap places.
    WrongStepsBack(TiltCases),
    /// When they run together, they share a cell.
    Overlap(TiltCases),
    /// The one behind stops before the one in front has moved.
    BlockedEarly(TiltCases),
    /// It counts as a win when both fall.
    BothFallWins(TiltCases),
    /// A blue that falls is not noticed, and rolls on over the hole.
    BlueRollsOver(TiltCases),
    /// A marble falls only where a wall stops it on the hole.
    RollsOverHole,
    /// A marble's first cell stays an obstacle.
    StartIsWall(Marble),
    /// Both first cells do.
    StartsAreWalls,
    /// The hole is overwritten with floor once blue has been in it.
    HoleIsLost,

    /// After both fell, they roll on from the hole.
    GoesOnFromHole,
    /// After both fell, they are separated as at a wall and roll on.
    GoesOnSeparated,
    /// After blue fell alone, it rolls on from the hole.
    BlueComesBack,
    /// Once blue has fallen, a state's other tilts are not tried.
    SkipsRestAfterLoss,
    /// A tilt that leaves this marble where it was is not followed.
    NeedsToMove(Marble),

    /// A state counts as visited if red has been on its cell.
    VisitsByRed,
    /// A state counts as visited if each marble has been on its cell, at whatever time.
    VisitsByEach,
    /// In the visited set, a cell is number `row * rows + column`. On a wide board, cells share numbers.
    NumbersByRows,
    /// The same with `column * columns + row`, on a tall board.
    NumbersByColumns,
    /// Depth first, and no state is entered twice.
    DepthFirst,
}

/// What a search found, and the states that it queued on the way.
pub struct SearchResult {
    pub tilts: Option<u32>,
    pub states: usize,
}

type Marbles = (usize, usize);

enum Tilted {
    Won,
    Lost,
    To(Marbles),
}

impl Mistake {
    /// The mistakes that have no cases.
    pub const GENERAL: [Self; 16] = [
        Self::VisitsByRed,
        Self::VisitsByEach,
        Self::NumbersByRows,
        Self::NumbersByColumns,
        Self::DepthFirst,
        Self::GoesOnFromHole,
        Self::GoesOnSeparated,
        Self::BlueComesBack,
        Self::StartIsWall(Marble::Red),
        Self::StartIsWall(Marble::Blue),
        Self::StartsAreWalls,
        Self::HoleIsLost,
        Self::RollsOverHole,
        Self::SkipsRestAfterLoss,
        Self::NeedsToMove(Marble::Red),
        Self::NeedsToMove(Marble::Blue),
    ];

    /// The mistakes that need both marbles in one line.
    pub const IN_LINE: [fn(TiltCases) -> Self; 4] =
        [Self::BothFallWins, Self::WrongStepsBack, Self::Overlap, Self::BlockedEarly];

    /// Solves a board with this mistake, trying the directions in the given order.
    pub fn solve(
        self,
        editable: &EditableBoard,
        order: [Direction; 4],
        limit: Limit,
    ) -> SearchResult {
        let start = (editable.find(b'R'), editable.find(b'B'));
        let mut search = Search {
            mistake: self,
            order,
            limit,
            rows: editable.rows,
            columns: editable.columns,
            cells: editable.cells,
            seen: [0; CELLS],
            blue_seen: 0,
            states: 0,
        };
        for (marble, cell) in [(Marble::Red, start.0), (Marble::Blue, start.1)] {
            if self == Self::StartIsWall(marble) || self == Self::StartsAreWalls {
                search.cells[cell] = b'#';
            }
        }
        search.visit(start);
        let tilts = if self == Self::DepthFirst {
            search.depth_first(start, 1)
        } else {
            search.breadth_first(start)
        };
        SearchResult { tilts, states: search.states }
    }
}

struct Search {
    mistake: Mistake,
    order: [Direction; 4],
    limit: Limit,
    rows: usize,
    columns: usize,
    cells: [u8; CELLS],
    /// For each red cell, the blue cells that were visited with it.
    seen: [u128; CELLS],
    blue_seen: u128,
    states: usize,
}

impl Search {
    fn breadth_first(&mut self, start: Marbles) -> Option<u32> {
        let mut queue = VecDeque::from([(start, 1)]);
        while let Some((marbles, tilts)) =
            queue.pop_front_if(|(_, tilts)| self.limit.allows(*tilts))
        {
            for direction in self.order {
                match self.tilt(marbles, direction) {
                    Tilted::Won => return Some(tilts),
                    Tilted::Lost if self.mistake == Mistake::SkipsRestAfterLoss => break,
                    Tilted::To(next) if self.follows(marbles, next) && self.visit(next) => {
                        queue.push_back((next, tilts + 1))
                    }
                    _ => {}
                }
            }
        }
        None
    }

    fn depth_first(&mut self, marbles: Marbles, tilts: u32) -> Option<u32> {
        if !self.limit.allows(tilts) {
            return None;
        }
        let results = self.order.map(|direction| match self.tilt(marbles, direction) {
            Tilted::Won => Some(tilts),
            Tilted::To(next) if self.visit(next) => self.depth_first(next, tilts + 1),
            _ => None,
        });
        results.into_iter().flatten().min()
    }

    fn follows(&self, from: Marbles, to: Marbles) -> bool {
        match self.mistake {
            Mistake::NeedsToMove(Marble::Red) => from.0 != to.0,
            Mistake::NeedsToMove(Marble::Blue) => from.1 != to.1,
            _ => true,
        }
    }

    /// Marks a state, and tells whether it counts as new.
    fn visit(&mut self, (red, blue): Marbles) -> bool {
        let (red, blue) = (self.number(red), self.number(blue));
        let seen = match self.mistake {
            Mistake::VisitsByRed => self.seen[red] != 0,
            Mistake::VisitsByEach => self.seen[red] != 0 && self.blue_seen >> blue & 1 == 1,
            _ => self.seen[red] >> blue & 1 == 1,
        };
        if !seen {
            self.seen[red] |= 1 << blue;
            self.blue_seen |= 1 << blue;
            self.states += 1;
        }
        !seen
    }

    /// A cell's number in the visited set.
    fn number(&self, cell: usize) -> usize {
        let (row, column) = (cell / STRIDE, cell % STRIDE);
        match self.mistake {
            Mistake::NumbersByRows => row * self.rows + column,
            Mistake::NumbersByColumns => column * self.columns + row,
            _ => cell,
        }
    }

    fn tilt(&mut self, from: Marbles, direction: Direction) -> Tilted {
        let step = [-1, 1, -(STRIDE as isize), STRIDE as isize][direction as usize];
        let front = if (from.0 > from.1) == (step > 0) { Marble::Red } else { Marble::Blue };
        let applies = |cases: TiltCases| cases.intersects(TiltCases::only(direction, front));
        let falls = self.mistake != Mistake::RollsOverHole;
        let blue_falls =
            falls && !matches!(self.mistake, Mistake::BlueRollsOver(cases) if applies(cases));
        let (red, blue) = (self.roll(from.0, step, falls), self.roll(from.1, step, blue_falls));
        let behind = |cell: usize| cell.wrapping_add_signed(-step);
        let in_order =
            |first, second| if front == Marble::Red { (first, second) } else { (second, first) };

        match (self.cells[red] == b'O', self.cells[blue] == b'O', self.mistake) {
            (true, true, Mistake::BothFallWins(cases)) if applies(cases) => Tilted::Won,
            (true, true, Mistake::GoesOnFromHole) | (false, true, Mistake::BlueComesBack) => {
                Tilted::To((red, blue))
            }
            (true, true, Mistake::GoesOnSeparated) => Tilted::To(in_order(red, behind(red))),
            (_, true, mistake) => {
                if mistake == Mistake::HoleIsLost {
                    self.cells[blue] = b'.';
                }
                Tilted::Lost
            }
            (true, false, _) => Tilted::Won,
            // Marbles that a mistake has put on one cell travel together.
            _ if red != blue || from.0 == from.1 => Tilted::To((red, blue)),
            (.., Mistake::Overlap(cases)) if applies(cases) => Tilted::To((red, blue)),
            (.., Mistake::WrongStepsBack(cases)) if applies(cases) => {
                Tilted::To(in_order(behind(red), red))
            }
            (.., Mistake::BlockedEarly(cases)) if applies(cases) => {
                Tilted::To(in_order(red, behind(in_order(from.0, from.1).0)))
            }
            _ => Tilted::To(in_order(red, behind(red))),
        }
    }

    fn roll(&self, mut marble: usize, step: isize, falls: bool) -> usize {
        while self.cells.get(marble.wrapping_add_signed(step)).is_some_and(|&next| next != b'#') {
            marble = marble.wrapping_add_signed(step);
            if falls && self.cells[marble] == b'O' {
                break;
            }
        }
        marble
    }
}
