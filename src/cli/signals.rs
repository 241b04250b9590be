//! Ending the program cleanly on a signal such as Ctrl-C, or when nobody reads its output.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use quatre::Stop;

/// Returns a flag that Ctrl-C, SIGTERM or a hang-up raises. These signals then no longer end the process, so the caller must.
pub fn on_termination() -> io::Result<Stop> {
    let flag = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    if !ignores_hang_ups() {
        signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&flag))?;
    }
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&flag))?;
    }
    Ok(flag.into())
}

/// Tells whether the process ignores SIGHUP, as it does under `nohup`.
#[cfg(unix)]
fn ignores_hang_ups() -> bool {
    // SAFETY: all zeroes are a valid `sigaction`, and with no new action the call only writes the old one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// The exit status after Ctrl-C.
pub const INTERRUPTED: i32 = 130;

/// Returns a flag that the first Ctrl-C raises. A second Ctrl-C ends the process.
pub fn on_interrupt() -> io::Result<Stop> {
    let (flag, signal) = (Arc::new(AtomicBool::new(false)), signal_hook::consts::SIGINT);
    signal_hook::flag::register_conditional_shutdown(signal, INTERRUPTED, Arc::clone(&flag))?;
    signal_hook::flag::register(signal, Arc::clone(&flag))?;
    Ok(flag.into())
}

/// Ends the process as soon as standard output is a pipe with no reader or a closed terminal, even during a long search that
/// writes nothing. On systems other than Unix this does nothing, and the next write ends the process.
pub fn exit_when_output_closes() {
    #[cfg(unix)]
    let _ = std::thread::Builder::new().spawn(|| {
        use rustix::event::{PollFd, PollFlags, poll};
        let stdout = io::stdout();

        let mut watched = [PollFd::new(&stdout, PollFlags::HUP)];
        let polled = rustix::io::retry_on_intr(|| poll(&mut watched, None));
        if polled.is_ok() && watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP) {
            std::process::exit(0);
        }
    });
}
