//! The search's queue: on the stack, never cleared, and pushed to without a branch.

use std::mem::MaybeUninit;

/// Room for a [`Queue`]. Kept apart so that the queue's length can live in a register.
pub(crate) type Slots<T, const CAPACITY: usize> = [MaybeUninit<T>; CAPACITY];

/// A list that only grows. The search keeps its own read position, and walks back for the moves.
pub(crate) struct Queue<'a, T, const CAPACITY: usize> {
    /// The first `min(len, CAPACITY)` slots are initialised.
    slots: &'a mut Slots<T, CAPACITY>,
    len: usize,
}

impl<'a, T: Copy, const CAPACITY: usize> Queue<'a, T, CAPACITY> {
    #[inline(always)]
    pub fn new(slots: &'a mut Slots<T, CAPACITY>) -> Self {
        Self { slots, len: 0 }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Always writes the item, but moves past it only to `keep` it. No CPU can predict whether a
    /// state is new, so this is cheaper than asking.
    #[inline(always)]
    pub fn push_if(&mut self, keep: bool, item: T) {
        debug_assert!(self.len < CAPACITY);
        self.slots[self.len % CAPACITY].write(item);
        self.len += usize::from(keep);
    }

    #[inline(always)]
    #[expect(unsafe_code, reason = "zeroing the slots takes longer than a typical search")]
    pub fn get(&self, position: usize) -> Option<T> {
        // SAFETY: `len` passes a position only in `push_if`, just after that slot was written.
        (position < self.len).then(|| unsafe { self.slots[position % CAPACITY].assume_init() })
    }
}
