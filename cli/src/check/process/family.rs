//! A program and all that it starts: a process group on Unix, a job object on Windows.

use std::collections::BTreeMap;
use std::io;
use std::process::{ChildStderr, ChildStdout, Command, ExitStatus};
use std::sync::Mutex;

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::system::interrupt::lock;

/// By the leader's id. Programs start under this lock, so whoever holds it knows of them all.
static RUNNING: Mutex<BTreeMap<u32, Box<dyn ChildWrapper>>> = Mutex::new(BTreeMap::new());

/// Killed when dropped.
pub struct Family {
    leader: u32,
}

impl Family {
    /// `command` must pipe both of its outputs.
    pub fn spawn(command: Command) -> io::Result<(Self, ChildStdout, ChildStderr)> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut running = lock(&RUNNING);
        let mut child = command.spawn()?;
        let pipes = child.stdout().take().zip(child.stderr().take());
        let (leader, (stdout, stderr)) = (child.id(), pipes.expect("both outputs are piped"));
        running.insert(leader, child);
        Ok((Self { leader }, stdout, stderr))
    }

    /// Asks about the leader alone: a judge does not wait for its children either.
    pub fn try_wait(&self) -> io::Result<Option<ExitStatus>> {
        let mut running = lock(&RUNNING);
        running.get_mut(&self.leader).expect("only a drop removes it").inner_mut().try_wait()
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        let mut running = lock(&RUNNING);
        if let Some(child) = running.remove(&self.leader) {
            kill(child);
        }
        #[cfg(target_os = "linux")]
        super::strays::kill(|group| running.contains_key(&group));
    }
}

/// No program can start before `last_act` returns.
pub fn kill_all_then(last_act: impl FnOnce()) {
    let mut running = lock(&RUNNING);
    std::mem::take(&mut *running).into_values().for_each(kill);
    #[cfg(target_os = "linux")]
    super::strays::kill(|_| false);
    last_act();
}

fn kill(mut child: Box<dyn ChildWrapper>) {
    // This fails if the group is already empty.
    let _ = child.start_kill();
    // The leader may have left its group. One that we may not kill is not waited for.
    let _ = child.inner_mut().start_kill().and_then(|()| child.wait());
}
