//! Ending in good order on Ctrl-C.

use std::io;

use quatre::Stop;

/// A stop signal that is raised when the process is asked to end, which it then has to do itself.
pub fn on_termination() -> io::Result<Stop> {
    let stop = Stop::new();
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, stop.flag())?;
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, stop.flag())?;
    }
    Ok(stop)
}
