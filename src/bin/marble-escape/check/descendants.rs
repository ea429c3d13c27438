//! The descendants of this process. In a keeper, they are all the user's program.

use std::time::Duration;

#[derive(Default)]
pub struct Usage {
    pub cpu: Duration,
    /// Whether any thread runs, or waits for its turn to.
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

    /// Keeps a process in the family after its parent has ended. If the system refuses, the run's
    /// process group is still killed.
    pub fn adopt_orphans() {
        let _ = process::set_child_subreaper(Some(process::getpid()));
    }

    /// A process that ends during the count is skipped.
    pub fn usage() -> Usage {
        let (mut ticks, mut wants_cpu, mut to_visit) = (0, false, own_children());
        let mut processes = 0;
        while let Some(pid) = to_visit.pop() {
            let Ok(process) = Process::new(pid) else { continue };
            processes += 1;
            // The last two are the time of the children that it has waited for.
            ticks += process
                .stat()
                .map_or(0, |stat| stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64);
            for thread in process.tasks().into_iter().flatten().flatten() {
                wants_cpu |= thread.stat().is_ok_and(|stat| stat.state == 'R');
                to_visit.extend(children(&thread));
            }
        }
        let cpu = Duration::from_millis(1000 * ticks / procfs::ticks_per_second());
        Usage { cpu, wants_cpu, processes }
    }

    /// How much of a CPU a thread gets just now, if all that want one are served alike.
    pub fn fair_share() -> f64 {
        let cpus = std::thread::available_parallelism().map_or(1, usize::from) as f64;
        LoadAverage::current().map_or(0.0, |load| cpus / f64::from(load.cur).max(cpus))
    }

    /// Kills a generation at a time: until it is reaped, a child's number is nobody else's.
    pub fn kill_all() {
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

    fn own_children() -> Vec<i32> {
        let thread = Process::myself().and_then(|process| process.task_main_thread());
        thread.iter().flat_map(children).collect()
    }

    fn children(thread: &Task) -> impl Iterator<Item = i32> + use<> {
        thread.children().into_iter().flatten().map(u32::cast_signed)
    }
}

/// Other systems do not list descendants. There, a run is its process group, and all time counts.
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
