//! The search's queue. It lives on the stack, its memory is never zeroed, and a push has no branch.

use std::mem::MaybeUninit;

/// The memory of a [`Queue`]. It is a separate value so that the compiler can keep the queue's
/// length in a register.
pub(crate) type Slots<T, const CAPACITY: usize> = [MaybeUninit<T>; CAPACITY];

/// A list that only grows. Nothing is popped: the search keeps its own read index, and needs the
/// old entries to find the moves.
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

    /// Pushes the item if `keep` is true. The item is written in any case, and the next push
    /// overwrites it if it was not kept. No CPU can predict whether a state is new, so this is
    /// cheaper than a branch.
    #[inline(always)]
    pub fn push_if(&mut self, keep: bool, item: T) {
        debug_assert!(self.len < CAPACITY);
        // Callers leave a free slot, so the remainder only lets the compiler drop the bounds check.
        self.slots[self.len % CAPACITY].write(item);
        self.len += usize::from(keep);
    }

    #[inline(always)]
    #[expect(unsafe_code, reason = "zeroing the slots takes longer than a typical search")]
    pub fn get(&self, index: usize) -> Option<T> {
        // SAFETY: `len` grows past an index only in `push_if`, just after that slot was written.
        (index < self.len).then(|| unsafe { self.slots[index % CAPACITY].assume_init() })
    }
}
