//! A process and all that it starts, which end together, and no later than the referee does.

use std::io;
use std::process::{Child, Command};

/// Dropping it kills them all.
pub struct Family {
    pub head: Child,
    _guard: system::Guard,
}

impl Family {
    pub fn spawn(command: &mut Command) -> io::Result<Family> {
        system::spawn(command).map(|(head, guard)| Family { head, _guard: guard })
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // The wait leaves no zombie.
        let _ = self.head.kill().and_then(|()| self.head.wait());
    }
}

#[cfg(unix)]
mod system {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    /// A shell that leads the family's process group, and kills it once its own input ends. That happens
    /// however the referee ends, and while the shell lives, no other group can get the same number.
    pub struct Guard(Child);

    pub fn spawn(command: &mut Command) -> std::io::Result<(Child, Guard)> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "trap '' HUP INT QUIT TERM; read _; kill -s KILL 0"]).process_group(0);
        let guard =
            Guard(shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?);
        Ok((command.process_group(guard.0.id() as i32).spawn()?, guard))
    }

    impl Drop for Guard {
        fn drop(&mut self) {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
            let _ = self.0.wait();
        }
    }
}

#[cfg(windows)]
mod system {
    use std::os::windows::io::AsRawHandle;
    use std::process::{Child, Command};

    /// A job that kills its processes when its handle is closed, as it is however the referee ends.
    pub type Guard = win32job::Job;

    pub fn spawn(command: &mut Command) -> std::io::Result<(Child, Guard)> {
        let job = Guard::create_with_limit_info(
            win32job::ExtendedLimitInfo::new().limit_kill_on_job_close(),
        )?;
        let mut child = command.spawn()?;
        job.assign_process(child.as_raw_handle() as isize).inspect_err(|_| drop(child.kill()))?;
        Ok((child, job))
    }
}
