//! Instrumentation: hooks through which the tests and the write-up count and trace an engine's
//! work. The solver itself passes `()` as its observer, and that compiles to nothing.

pub(crate) trait Observer {
    /// Notes that `states` states were expanded, by `tilts` tilts in all.
    #[inline(always)]
    fn count_work(&mut self, _states: usize, _tilts: usize) {}

    /// Notes that so many boards entered the batch kernel's graph search.
    #[inline(always)]
    fn count_graph_search(&mut self, _boards: usize) {}

    /// Offers the states that are about to be expanded. The closure runs only if the observer wants
    /// them.
    #[inline(always)]
    fn trace<I: IntoIterator<Item = TracedState>>(&mut self, _states: impl FnOnce() -> I) {}
}

impl Observer for () {}

/// Records every state. Each inner `Vec` has the states that an engine expanded together.
impl Observer for Vec<Vec<TracedState>> {
    fn trace<I: IntoIterator<Item = TracedState>>(&mut self, states: impl FnOnce() -> I) {
        self.push(states().into_iter().collect());
    }
}

/// A state as an engine held it, in a queue entry or in a lane. The board has at most 10×10 cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TracedState {
    /// How many tilts led to the state.
    pub depth: u32,
    /// The axis of the next tilt: 0 for horizontal, and 1 for vertical.
    pub axis: usize,
    /// Red's cell and blue's cell, each as 8 × row + column inside the border.
    pub marbles: [u8; 2],
    /// In the batch kernel, the number of the state's board. Otherwise 0.
    pub board: u8,
    /// False for a lane that holds no state worth searching. Its other fields then mean nothing.
    pub is_alive: bool,
}

impl TracedState {
    pub(crate) fn new(depth: u32, axis: usize, marbles: [u8; 2]) -> Self {
        Self { depth, axis, marbles, board: 0, is_alive: true }
    }

    /// Builds a state from each marble's line and its position on that line. The line is the row
    /// for axis 0, and the column for axis 1.
    pub(crate) fn on_lines(depth: u32, axis: usize, marbles: [[u8; 2]; 2], is_alive: bool) -> Self {
        let cells = marbles.map(|marble| 8 * marble[axis] + marble[1 - axis]);
        Self { is_alive, ..Self::new(depth, axis, cells) }
    }
}
