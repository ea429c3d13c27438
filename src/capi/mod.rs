//! The C interface. cbindgen generates `include/marble_escape.h` from these files, and copies the
//! doc comments of the public items into the header. So those comments are written for C
//! programmers.

#![expect(unsafe_code, reason = "C hands over raw pointers")]

mod codes;
mod generate;
mod parse;
mod play;
mod pointers;
mod solve;

use std::ffi::c_char;

/// Returns the library's version, such as "0.2.0". The string is static: do not free it.
#[unsafe(no_mangle)]
pub extern "C" fn marble_escape_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
