//! Counting work, for the write-up. The solver itself counts into `()`, which compiles to nothing.

pub(crate) trait Tally {
    /// Notes that `states` states were expanded, by `tilts` tilts in all.
    fn add(&mut self, states: usize, tilts: usize);
}

impl Tally for () {
    #[inline(always)]
    fn add(&mut self, _: usize, _: usize) {}
}
