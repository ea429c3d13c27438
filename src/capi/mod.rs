//! The C ABI. cbindgen turns these files, comments included, into `include/marble_escape.h`.

#![expect(unsafe_code, reason = "C hands over raw pointers")]

mod codes;
mod generate;
mod parse;
mod play;
mod pointers;
mod solve;

use std::ffi::c_char;

/// The library's version, such as "0.2.0". The string is static: do not free it.
#[unsafe(no_mangle)]
pub extern "C" fn marble_escape_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
