//! Measures and kills all descendants of the current process. This is for a supervisor process (see
//! [`super::supervisor`]), whose descendants are exactly the user's program and what it has
//! started.
//!
//! A *run* is one execution of that program, in a process group of its own. Only Linux has an
//! implementation of this module, which reads `/proc`.

use std::time::Duration;

/// A snapshot of all the descendants together.
#[derive(Default)]
pub struct Usage {
    /// Their CPU time so far, in user and kernel mode.
    pub cpu: Duration,
    /// Whether any of their threads is running, or is waiting for a CPU.
    pub wants_cpu: bool,
    pub processes: usize,
}

pub use system::{adopt_orphans, fair_share, kill_all, usage};

#[cfg(target_os = "linux")]
mod system {
    use procfs::process::{Process, Task};
    use procfs::{Current, LoadAverage};
    use rustix::process::{self, Pid, Signal, WaitOptions};

    use super::{Duration, Usage};

    /// Makes this process a *subreaper*: a descendant whose parent ends becomes our child rather
    /// than init's, so it can still be found. If the system refuses, each run's process group is
    /// still killed.
    pub fn adopt_orphans() {
        let _ = process::set_child_subreaper(Some(process::getpid()));
    }

    /// Walks the tree of descendants. A process that ends during the walk is skipped.
    pub fn usage() -> Usage {
        let (mut ticks, mut wants_cpu, mut to_visit) = (0, false, own_children());
        let mut processes = 0;
        while let Some(pid) = to_visit.pop() {
            let Ok(process) = Process::new(pid) else { continue };
            processes += 1;
            // `cutime` and `cstime` are the CPU time of the children that the process has reaped.
            ticks += process
                .stat()
                .map_or(0, |stat| stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64);
            for thread in process.tasks().into_iter().flatten().flatten() {
                // State `R` means running or runnable.
                wants_cpu |= thread.stat().is_ok_and(|stat| stat.state == 'R');
                to_visit.extend(children(&thread));
            }
        }
        let cpu = Duration::from_millis(1000 * ticks / procfs::ticks_per_second());
        Usage { cpu, wants_cpu, processes }
    }

    /// The fraction of a CPU that a runnable thread gets just now, if all runnable threads are
    /// served equally. With 8 runnable threads on 2 CPUs, it is 0.25.
    pub fn fair_share() -> f64 {
        let cpus = std::thread::available_parallelism().map_or(1, usize::from) as f64;
        // `cur` is the number of runnable threads on the whole machine.
        LoadAverage::current().map_or(0.0, |load| cpus / f64::from(load.cur).max(cpus))
    }

    /// Kills and reaps all descendants, one generation at a time.
    ///
    /// Only direct children are signalled, because a child's process id cannot be reused until we
    /// reap it, so the signal cannot hit an unrelated process. When a child dies, its children
    /// become ours, thanks to [`adopt_orphans`].
    pub fn kill_all() {
        // This call does not block, and fails once there is no child left.
        while process::wait(WaitOptions::NOHANG).is_ok() {
            let children = own_children().into_iter().filter_map(Pid::from_raw);
            let killed: Vec<_> =
                children.filter(|&pid| process::kill_process(pid, Signal::KILL).is_ok()).collect();
            if killed.is_empty() {
                return;
            }
            for pid in killed {
                let _ = process::waitpid(Some(pid), WaitOptions::empty());
            }
        }
    }

    /// Linux lists children by the thread that started them. A supervisor has only its main thread.
    fn own_children() -> Vec<i32> {
        let thread = Process::myself().and_then(|process| process.task_main_thread());
        thread.iter().flat_map(children).collect()
    }

    fn children(thread: &Task) -> impl Iterator<Item = i32> + use<> {
        thread.children().into_iter().flatten().map(u32::cast_signed)
    }
}

/// Stubs for systems that do not list descendants. There, only a run's process group is killed, and
/// all wall-clock time counts towards the time-out.
#[cfg(not(target_os = "linux"))]
mod system {
    pub fn adopt_orphans() {}

    pub fn usage() -> super::Usage {
        super::Usage::default()
    }

    pub fn fair_share() -> f64 {
        1.0
    }

    pub fn kill_all() {}
}
