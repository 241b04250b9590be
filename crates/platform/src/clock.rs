//! The time, from the system or, where there is none, from the host.

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub use std::time::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use hosted::{Instant, set_clock};

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
mod hosted {
    use std::sync::OnceLock;
    use std::sync::atomic::AtomicU64;
    use std::sync::atomic::Ordering::Relaxed;
    use std::time::Duration;

    /// The time that is assumed to pass between two readings of the clock, when the host has set no clock.
    const MICROSECONDS_A_LOOK: u64 = 500;

    static CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();

    /// Gives the library a clock that never runs backwards, such as `performance.now()`. Call it
    /// once, before any search. Without it, time is estimated from the work done.
    pub fn set_clock(now: fn() -> Duration) {
        CLOCK.get_or_init(|| now);
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Instant(Duration);

    impl Instant {
        pub fn now() -> Instant {
            static LOOKS: AtomicU64 = AtomicU64::new(0);
            let estimate = || Duration::from_micros(LOOKS.fetch_add(MICROSECONDS_A_LOOK, Relaxed));
            Instant(CLOCK.get().map_or_else(estimate, |now| now()))
        }

        pub fn elapsed(&self) -> Duration {
            Instant::now().0.saturating_sub(self.0)
        }

        pub fn checked_add(&self, time: Duration) -> Option<Instant> {
            self.0.checked_add(time).map(Instant)
        }
    }
}
