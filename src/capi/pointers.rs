//! Turns the pointers that C passes into slices. A null pointer, or a length that no array can
//! have, gives an error code. All other requirements are the caller's to meet.

use std::alloc::Layout;
use std::mem::MaybeUninit;
use std::slice;

use super::codes::*;
use crate::Size;

/// Borrows an array that the function only reads.
///
/// # Safety
///
/// `start` is null or points to `len` elements that stay readable and unchanged for `'a`.
#[inline(always)]
pub(super) unsafe fn input<'a, T>(start: *const T, len: usize) -> Result<&'a [T], i32> {
    check_array(start, len)?;
    // SAFETY: the pointer is not null, and the caller upholds the rest of `# Safety` above.
    Ok(unsafe { slice::from_raw_parts(start, len) })
}

/// Borrows an array that the function both reads and writes.
///
/// # Safety
///
/// `start` is null or points to `len` initialised elements, which nothing else accesses for `'a`.
pub(super) unsafe fn input_output<'a, T>(start: *mut T, len: usize) -> Result<&'a mut [T], i32> {
    check_array(start, len)?;
    // SAFETY: the pointer is not null, and the caller upholds the rest of `# Safety` above.
    Ok(unsafe { slice::from_raw_parts_mut(start, len) })
}

/// Borrows an array that the function only writes, and which may therefore be uninitialised.
///
/// # Safety
///
/// `start` is null or points to `len` writable elements, which nothing else accesses for `'a`.
pub(super) unsafe fn output<'a, T>(
    start: *mut T,
    len: usize,
) -> Result<&'a mut [MaybeUninit<T>], i32> {
    // SAFETY: the caller upholds `# Safety` above. Any bytes are a valid `MaybeUninit`.
    unsafe { input_output(start.cast(), len) }
}

/// Like [`output`], but fills the array with zeros, for code that needs a plain `&mut [u8]`.
///
/// # Safety
///
/// As for [`output`].
pub(super) unsafe fn zeroed_output<'a>(start: *mut u8, len: usize) -> Result<&'a mut [u8], i32> {
    // SAFETY: the caller upholds `# Safety` above, and `fill` initialises every byte before
    // `input_output` borrows the array.
    unsafe {
        output(start, len)?.fill(MaybeUninit::new(0));
        input_output(start, len)
    }
}

/// Writes an optional output parameter. Does nothing if `target` is null.
///
/// # Safety
///
/// `target` is null or writable.
pub(super) unsafe fn write_optional<T>(target: *mut T, value: T) {
    if !target.is_null() {
        // SAFETY: the pointer is not null, and the caller upholds the rest of `# Safety` above.
        unsafe { target.write(value) };
    }
}

/// Checks the shape of a batch of grids. Returns the size of one grid, and the length of the whole
/// batch in bytes.
pub(super) fn size_and_len(
    rows: usize,
    columns: usize,
    count: usize,
) -> Result<(Size, usize), i32> {
    let size = Size::new(rows, columns).map_err(|_| MARBLE_ESCAPE_ERROR_SIZE)?;
    Ok((size, size.cells().checked_mul(count).ok_or(MARBLE_ESCAPE_ERROR_COUNT)?))
}

/// Rejects a null pointer, and an array of more than `isize::MAX` bytes, which no slice may have.
#[inline(always)]
fn check_array<T>(start: *const T, len: usize) -> Result<(), i32> {
    if start.is_null() {
        return Err(MARBLE_ESCAPE_ERROR_NULL);
    }
    Layout::array::<T>(len).map(drop).map_err(|_| MARBLE_ESCAPE_ERROR_COUNT)
}
