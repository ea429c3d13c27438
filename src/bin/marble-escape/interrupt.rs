//! Ctrl-C as a request to wind up, for the commands that have something to finish.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::failure::Failure;

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// From now on, Ctrl-C and a request to terminate only make [`requested`] true.
pub fn catch() -> Result<(), Failure> {
    ctrlc::set_handler(|| REQUESTED.store(true, Relaxed))
        .map_err(|error| Failure::Failed(format!("cannot catch Ctrl-C: {error}")))
}

pub fn requested() -> bool {
    REQUESTED.load(Relaxed)
}
