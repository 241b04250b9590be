//! Makes sure that an engine and all the processes that it starts end together, and no later than the referee.

use std::io;
use std::process::{Child, Command};

/// A child process and its descendants, which are all killed when this value is dropped.
pub struct ProcessGroup {
    pub head: Child,
    _guard: system::Guard,
}

impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<ProcessGroup> {
        system::spawn(command).map(|(head, guard)| ProcessGroup { head, _guard: guard })
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // The wait leaves no zombie.
        let _ = self.head.kill().and_then(|()| self.head.wait());
    }
}

#[cfg(unix)]
mod system {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    /// A shell script that kills the processes that have left the process group, as with `setsid`. It finds them by a variable,
    /// named by `$0`, in their environment, which Linux shows. Later rounds catch any that were started meanwhile.
    const SWEEP: &str = r#"for _ in 1 2 3; do
        found=$(grep -lsF "$0=" /proc/[0-9]*/environ); [ -n "$found" ] || break
        for file in $found; do file=${file#/proc/}; kill -s KILL "${file%/*}"; done
    done"#;

    /// A shell that leads the process group, and kills the group once its own input closes. That happens however the referee
    /// ends. While the shell lives, no other process group can get the same id.
    pub struct Guard {
        shell: Child,
        mark: String,
    }

    fn shell(script: &str, mark: &str) -> std::io::Result<Child> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", script, mark]).process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
    }

    pub fn spawn(command: &mut Command) -> std::io::Result<(Child, Guard)> {
        let mark = format!("QUATRE_GROUP_{}_{:x}", std::process::id(), fastrand::u64(..));
        let script = format!("trap '' HUP INT QUIT TERM; read _; {SWEEP}; kill -s KILL 0");
        let guard = Guard { shell: shell(&script, &mark)?, mark };
        Ok((command.env(&guard.mark, "1").process_group(guard.shell.id() as i32).spawn()?, guard))
    }

    impl Drop for Guard {
        fn drop(&mut self) {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.shell), Signal::KILL);
            let _ = self.shell.wait();
            let _ = shell(SWEEP, &self.mark).and_then(|mut sweep| sweep.wait());
        }
    }
}

#[cfg(windows)]
mod system {
    use std::os::windows::io::AsRawHandle;
    use std::process::{Child, Command};

    /// A Windows job object, which kills its processes when its handle is closed. That happens however the referee ends.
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
