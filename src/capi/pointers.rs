//! C's pointers as slices. A null pointer, or a length that no array can have, is an error code.

use std::alloc::Layout;
use std::mem::MaybeUninit;
use std::slice;

use super::codes::*;
use crate::Size;

/// # Safety
///
/// `start` is null or points to `len` elements that stay readable and unchanged for `'a`.
#[inline(always)]
pub(super) unsafe fn input<'a, T>(start: *const T, len: usize) -> Result<&'a [T], i32> {
    check_array(start, len)?;
    // SAFETY: not null, and the rest is the caller's promise.
    Ok(unsafe { slice::from_raw_parts(start, len) })
}

/// # Safety
///
/// `start` is null or points to `len` elements with values, which nothing else touches for `'a`.
pub(super) unsafe fn input_output<'a, T>(start: *mut T, len: usize) -> Result<&'a mut [T], i32> {
    check_array(start, len)?;
    // SAFETY: not null, and the rest is the caller's promise.
    Ok(unsafe { slice::from_raw_parts_mut(start, len) })
}

/// # Safety
///
/// `start` is null or points to `len` writable elements that nothing else touches for `'a`.
pub(super) unsafe fn output<'a, T>(
    start: *mut T,
    len: usize,
) -> Result<&'a mut [MaybeUninit<T>], i32> {
    // SAFETY: the caller's promise. Any bytes are a value of `MaybeUninit`.
    unsafe { input_output(start.cast(), len) }
}

/// [`output`] for code that wants bytes with values.
///
/// # Safety
///
/// As for [`output`].
pub(super) unsafe fn zeroed_output<'a>(start: *mut u8, len: usize) -> Result<&'a mut [u8], i32> {
    // SAFETY: the caller's promise, and each byte has a value once it is filled.
    unsafe {
        output(start, len)?.fill(MaybeUninit::new(0));
        input_output(start, len)
    }
}

/// Writes a detail that the caller may not want.
///
/// # Safety
///
/// `target` is null or writable.
pub(super) unsafe fn write_optional<T>(target: *mut T, value: T) {
    if !target.is_null() {
        // SAFETY: not null, and the rest is the caller's promise.
        unsafe { target.write(value) };
    }
}

/// The size of a batch's grids, and its bytes.
pub(super) fn size_and_len(
    rows: usize,
    columns: usize,
    count: usize,
) -> Result<(Size, usize), i32> {
    let size = Size::new(rows, columns).map_err(|_| MARBLE_ESCAPE_ERROR_SIZE)?;
    Ok((size, size.cells().checked_mul(count).ok_or(MARBLE_ESCAPE_ERROR_COUNT)?))
}

#[inline(always)]
fn check_array<T>(start: *const T, len: usize) -> Result<(), i32> {
    if start.is_null() {
        return Err(MARBLE_ESCAPE_ERROR_NULL);
    }
    Layout::array::<T>(len).map(drop).map_err(|_| MARBLE_ESCAPE_ERROR_COUNT)
}
