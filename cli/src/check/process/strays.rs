//! Processes that left their program's group, as daemons do. Linux lets us inherit and kill them.

use std::sync::OnceLock;
use std::{fs, process};

use nix::sys::prctl::set_child_subreaper;
use nix::sys::signal::{self, Signal};
use nix::sys::wait::waitpid;
use nix::unistd::{Pid, getpgid};

/// The groups of children that we had before any run, such as the `tee` of a shell's `> >(tee)`.
static SPARED: OnceLock<Vec<Pid>> = OnceLock::new();

/// Makes the orphans of every later run our children.
pub fn adopt() {
    SPARED.get_or_init(|| children().map(|(_, group)| group).collect());
    // Where a sandbox forbids this, process groups are all that we have, as on other systems.
    let _ = set_child_subreaper(true);
}

/// Kills each inherited process, and then its children, unless its group `is_running`.
pub fn kill(is_running: impl Fn(u32) -> bool) {
    let is_stray = |group: Pid| {
        !is_running(group.as_raw().cast_unsigned())
            && SPARED.get().is_some_and(|spared| !spared.contains(&group))
    };
    loop {
        let killed: Vec<_> = children()
            .filter(|&(child, group)| {
                is_stray(group) && signal::kill(child, Signal::SIGKILL).is_ok()
            })
            .collect();
        if killed.into_iter().filter(|&(child, _)| waitpid(child, None).is_ok()).count() == 0 {
            return;
        }
    }
}

/// The children of the main thread, to which orphans go, each with its group.
fn children() -> impl Iterator<Item = (Pid, Pid)> {
    let list = fs::read_to_string(format!("/proc/self/task/{}/children", process::id()));
    let ids: Vec<_> = list.unwrap_or_default().split(' ').flat_map(str::parse).collect();
    ids.into_iter().map(Pid::from_raw).filter_map(|id| Some((id, getpgid(Some(id)).ok()?)))
}
