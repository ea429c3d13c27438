//! Turns Ctrl-C and the other termination signals into a flag that a command can poll. `hardest`
//! and `check` use it to stop early, clean up, and still print what they have found.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use signal_hook::consts;

use crate::failure::Failure;

#[cfg(unix)]
const SIGNALS: [c_int; 4] = [consts::SIGINT, consts::SIGTERM, consts::SIGHUP, consts::SIGQUIT];
#[cfg(not(unix))]
const SIGNALS: [c_int; 2] = [consts::SIGINT, consts::SIGTERM];

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Installs the handlers. From now on, each of [`SIGNALS`] only makes [`requested`] true.
///
/// A signal that is already ignored stays ignored, because that is how `nohup` and a script's `&`
/// protect a program.
pub fn catch() -> Result<(), Failure> {
    for signal in SIGNALS.into_iter().filter(|&signal| !is_ignored(signal)) {
        signal_hook::flag::register(signal, Arc::clone(&REQUESTED))
            .map_err(|error| Failure::Failed(format!("cannot catch Ctrl-C: {error}")))?;
    }
    Ok(())
}

/// Whether one of the signals has arrived since [`catch`].
pub fn requested() -> bool {
    REQUESTED.load(Relaxed)
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe call reads a signal's action")]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction` struct. With a null pointer for the new action, the
    // call only writes the current action to `action`.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: c_int) -> bool {
    false
}
