//! Counting and watching the engines' work, for the tests and the write-up. The solver itself
//! tallies into `()`, which compiles to nothing.

pub(crate) trait Observer {
    /// Notes that `states` states were expanded, by `tilts` tilts in all.
    #[inline(always)]
    fn count_work(&mut self, _states: usize, _tilts: usize) {}

    /// Notes that the batch kernel's deep search took so many boards.
    #[inline(always)]
    fn count_graph_search(&mut self, _boards: usize) {}

    /// Offers a look at states that are about to be expanded.
    #[inline(always)]
    fn trace<I: IntoIterator<Item = TracedState>>(&mut self, _states: impl FnOnce() -> I) {}
}

impl Observer for () {}

/// Keeps every state, in the groups in which they were offered.
impl Observer for Vec<Vec<TracedState>> {
    fn trace<I: IntoIterator<Item = TracedState>>(&mut self, states: impl FnOnce() -> I) {
        self.push(states().into_iter().collect());
    }
}

/// A queue entry or a lane, of a compact board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TracedState {
    /// The tilts that led to it.
    pub depth: u32,
    /// That of the next tilt: 0 for sideways.
    pub axis: usize,
    /// The numbers of red's cell and blue's.
    pub marbles: [u8; 2],
    /// Which board of a batch.
    pub board: u8,
    /// A dead lane holds anything.
    pub is_alive: bool,
}

impl TracedState {
    pub(crate) fn new(depth: u32, axis: usize, marbles: [u8; 2]) -> Self {
        Self { depth, axis, marbles, board: 0, is_alive: true }
    }

    /// From each marble's line and position.
    pub(crate) fn on_lines(depth: u32, axis: usize, marbles: [[u8; 2]; 2], is_alive: bool) -> Self {
        let cells = marbles.map(|marble| 8 * marble[axis] + marble[1 - axis]);
        Self { is_alive, ..Self::new(depth, axis, cells) }
    }
}
