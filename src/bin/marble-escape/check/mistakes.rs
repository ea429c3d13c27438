//! Solvers that are wrong on purpose, in the ways that people's solutions are wrong.
//!
//! They have two uses. A board that fools one of these solvers is likely to fool a real program
//! with a similar mistake, so [`super::targeted`] searches for such boards. And if a program always
//! answers as one of these solvers does, [`super::diagnose`] names that solver's mistake.
//!
//! There is only one simple search here, which departs from the rules wherever its [`Mistake`]
//! says.

use std::collections::VecDeque;

use marble_escape::{Direction, Limit};

use super::editable::{CELLS, EditableBoard, STRIDE};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Marble {
    Red,
    Blue,
}

/// The set of tilts in which a mistake applies. For example, a program may be wrong only when it
/// tilts left with red in front, because each direction has its own code.
///
/// A *case* is a direction together with the marble that is in front, nearer to the side that the
/// marbles roll towards. Each of the eight cases has bit `2 * direction + front`, where left,
/// right, up and down are 0 to 3, red is 0 and blue is 1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TiltCases(pub u8);

impl TiltCases {
    pub fn only(direction: Direction, front: Marble) -> Self {
        Self(1 << (2 * direction as u8 + front as u8))
    }

    /// Both cases of one direction, with either marble in front.
    pub fn in_direction(direction: Direction) -> Self {
        Self(0b11 << (2 * direction as u8))
    }

    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// One way to get the puzzle wrong. The three groups after `None` are mistakes in how a tilt moves
/// the marbles, in which tilts the search follows, and in the visited set. Two marbles *collide* if
/// each alone would stop on the same cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mistake {
    /// No mistake: the solver is correct.
    None,

    /// When the marbles collide, the front marble steps back instead of the rear one, so they swap
    /// order.
    WrongStepsBack(TiltCases),
    /// When the marbles collide, both stay on the same cell.
    Overlap(TiltCases),
    /// The rear marble rolls first, and stops behind the cell that the front marble has not left
    /// yet.
    BlockedEarly(TiltCases),
    /// A tilt in which both marbles fall counts as a win.
    BothFallWins(TiltCases),
    /// Blue rolls on over the hole when it should fall in.
    BlueRollsOver(TiltCases),
    /// A marble rolls over the hole, and falls in only if a wall stops it there.
    RollsOverHole,
    /// The cell where this marble started blocks like a wall.
    StartIsWall(Marble),
    /// The cells where both marbles started block like walls.
    StartsAreWalls,
    /// The hole is overwritten with floor once blue has been in it.
    HoleIsLost,

    /// After both marbles fell, the game goes on with both on the hole.
    GoesOnFromHole,
    /// After both marbles fell, the game goes on with the front marble on the hole and the rear one
    /// just behind it.
    GoesOnSeparated,
    /// After blue fell alone, the game goes on with blue on the hole.
    BlueComesBack,
    /// Once blue has fallen in one tilt from a state, the remaining directions are not tried from
    /// that state.
    SkipsRestAfterLoss,
    /// The search skips any tilt that does not move this marble.
    NeedsToMove(Marble),

    /// A state counts as visited if red has been on its cell before, wherever blue was.
    VisitsByRed,
    /// A state counts as visited if each marble has been on its cell before, even if not at the
    /// same time.
    VisitsByEach,
    /// The visited set numbers a cell as `row * rows + column`. On a wide board, different cells
    /// then get the same number.
    NumbersByRows,
    /// The visited set numbers a cell as `column * columns + row`. On a tall board, different cells
    /// then get the same number.
    NumbersByColumns,
    /// The search is depth first and enters no state twice, so a long route to a state hides a
    /// shorter route.
    DepthFirst,
}

/// What a solver with a mistake found.
pub struct SearchResult {
    /// The solver's answer, or `None` if it found no win within the limit.
    pub tilts: Option<u32>,
    /// How many states the solver marked as visited.
    pub states: usize,
}

/// A state: the indices of red's cell and blue's cell, in that order. An index is
/// `row * STRIDE + column`.
type Marbles = (usize, usize);

/// The result of one tilt.
enum Tilted {
    Won,
    Lost,
    To(Marbles),
}

impl Mistake {
    /// The mistakes that apply in every tilt, and so have no [`TiltCases`].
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

    /// The mistakes that show only when both marbles are in the row or column of the tilt.
    /// [`Self::BlueRollsOver`] has cases too, but does not need red in the line, so it is in
    /// neither list.
    pub const IN_LINE: [fn(TiltCases) -> Self; 4] =
        [Self::BothFallWins, Self::WrongStepsBack, Self::Overlap, Self::BlockedEarly];

    /// Solves a board with this mistake. `order` is the order in which the directions are tried,
    /// which can change a wrong solver's answer.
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

/// One search in progress. It has its own copy of the cells, because some mistakes change them.
struct Search {
    mistake: Mistake,
    order: [Direction; 4],
    limit: Limit,
    rows: usize,
    columns: usize,
    cells: [u8; CELLS],
    /// The visited set: bit `blue` of `seen[red]` is set if that state was visited.
    seen: [u128; CELLS],
    /// The cells that blue has been on, for [`Mistake::VisitsByEach`].
    blue_seen: u128,
    states: usize,
}

impl Search {
    /// The fewest tilts of a win. The queue holds each state with the number of its next tilt, so
    /// the start has 1. The search ends at the first state whose next tilt is over the limit.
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

    /// The fewest tilts of any win that is found from `marbles`. `tilts` is the number of the next
    /// tilt, counted from the start.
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

    /// Whether the search follows a tilt between these two states.
    fn follows(&self, from: Marbles, to: Marbles) -> bool {
        match self.mistake {
            Mistake::NeedsToMove(Marble::Red) => from.0 != to.0,
            Mistake::NeedsToMove(Marble::Blue) => from.1 != to.1,
            _ => true,
        }
    }

    /// Marks a state as visited, and returns whether it counts as new.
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

    /// Plays one tilt. Each marble rolls as if it were alone, and the `match` then settles falls
    /// and collisions, rightly or wrongly.
    fn tilt(&mut self, from: Marbles, direction: Direction) -> Tilted {
        // What one cell to the left, right, up or down adds to an index.
        let step = [-1, 1, -(STRIDE as isize), STRIDE as isize][direction as usize];
        // The marble with the higher index is in front if the step is positive. Marbles in
        // different lines get a front marble by the same rule.
        let front = if (from.0 > from.1) == (step > 0) { Marble::Red } else { Marble::Blue };
        let applies = |cases: TiltCases| cases.intersects(TiltCases::only(direction, front));
        let falls = self.mistake != Mistake::RollsOverHole;
        let blue_falls =
            falls && !matches!(self.mistake, Mistake::BlueRollsOver(cases) if applies(cases));
        let (red, blue) = (self.roll(from.0, step, falls), self.roll(from.1, step, blue_falls));
        let behind = |cell: usize| cell.wrapping_add_signed(-step);
        // Turns (front, rear) into (red, blue). It only swaps or keeps the two, so it also turns
        // (red, blue) into (front, rear).
        let in_order =
            |first, second| if front == Marble::Red { (first, second) } else { (second, first) };

        // The first two values say whether red and blue fell.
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
            // Either the marbles do not collide, or an earlier mistake has put them on one cell,
            // and they travel together.
            _ if red != blue || from.0 == from.1 => Tilted::To((red, blue)),
            // From here on the marbles collide, so `red` is the cell where both would stop. The
            // last arm is the correct rule.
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

    /// The cell where a lone marble stops: before a wall or, if it `falls`, on a hole.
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
