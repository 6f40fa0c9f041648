//! Starts a process as the leader of a new process group, and kills that whole group.
//!
//! The group is killed before the leader is reaped: until then its id cannot be given to anyone else.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use super::pipes::Pipes;
use crate::process::conditions;
use crate::process::invocation::{Allowance, Invocation};

pub(super) fn spawn(
    invocation: &Invocation,
    stdin: Stdio,
    allowance: Allowance,
) -> io::Result<(Child, Pipes)> {
    let (pipes, [stdout, stderr]) = Pipes::new(allowance)?;
    let mut command = Command::new(&invocation.words[0]);
    command.args(&invocation.words[1..]).envs(conditions::ENVIRONMENT);
    command.envs(invocation.environment.iter().map(|(name, value)| (name, value)));
    command.stdin(stdin).stdout(stdout).stderr(stderr).process_group(0);
    if let Some(folder) = &invocation.folder {
        command.current_dir(folder);
    }
    Ok((command.spawn()?, pipes))
}

/// Looks without reaping the process.
pub(super) fn has_exited(leader: Pid) -> io::Result<bool> {
    let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    Ok(waitid(WaitId::Pid(leader), peek)?.is_some())
}

pub(super) fn kill(leader: &mut Child) {
    // Either fails only if there is nothing left to kill. The leader may have left its group.
    let _ = (kill_process_group(Pid::from_child(leader), Signal::KILL), leader.kill());
}
