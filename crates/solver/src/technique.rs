//! The solver's techniques by name. The `tuning` feature can switch each off, to measure it.

/// A technique that saves the solver work. Scores stay exact when any of them is switched off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Technique {
    Unreachable,
    ThreatLines,
    Mirror,
    MustWait,
    FollowUp,
    OddThreat,
    OddThreatPair,
    Aftereven,
    Baseinverse,
    Distance,
    Horizon,
    PassivePairs,
    Prefetch,
    LazyOrder,
    LargeNetwork,
    BackOut,
    Guess,
}

impl Technique {
    /// Tells whether the technique is used. All are, except that the feature `compact` leaves out those of the large network.
    #[cfg(not(any(feature = "testing", feature = "tuning")))]
    #[inline(always)]
    pub const fn is_on(self) -> bool {
        !(crate::IS_SMALL && matches!(self, Technique::LargeNetwork | Technique::Guess))
    }

    /// Tells whether the technique is used. It is, unless the environment variable `QUATRE_OFF` names it.
    #[cfg(all(not(feature = "testing"), feature = "tuning"))]
    #[inline(always)]
    pub fn is_on(self) -> bool {
        use std::sync::atomic::AtomicU8;
        use std::sync::atomic::Ordering::Relaxed;
        const UNREAD: u8 = 0;
        const ON: u8 = 1;
        const OFF: u8 = 2;
        static STATES: [AtomicU8; 32] = [const { AtomicU8::new(UNREAD) }; 32];

        #[cold]
        fn read(technique: Technique) -> bool {
            let names = std::env::var("QUATRE_OFF").unwrap_or_default();
            let is_off = names.split(',').any(|name| name == format!("{technique:?}"));
            STATES[technique as usize].store(if is_off { OFF } else { ON }, Relaxed);
            !is_off
        }

        let state = STATES[self as usize].load(Relaxed);
        state == ON || (state == UNREAD && read(self))
    }
}

#[cfg(feature = "testing")]
thread_local! {
    static OFF: std::cell::Cell<Option<Technique>> = const { std::cell::Cell::new(None) };
}

#[cfg(feature = "testing")]
impl Technique {
    /// Tells whether the technique is used. It is, unless this thread has switched it off with [`without`](Self::without).
    pub fn is_on(self) -> bool {
        OFF.get() != Some(self)
    }

    pub fn without<R>(self, work: impl FnOnce() -> R) -> R {
        OFF.set(Some(self));
        let result = work();
        OFF.set(None);
        result
    }
}

/// A condition that a static rule or its reason needs to be sound. Tests omit each in turn, to show that they would notice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clause {
    NoWinInOne,
    Forbidding,
    ForcedReplies,
    WaitingLines,
    WaitingThreats,
    FollowUpLines,
    FollowUpThreats,
    Rows,
    WinningLine,
    HorizonLines,
    PartsLines,
    PartsStones,
    TakesMoves,
    TakesThreats,
    TakesLoose,
    TakesAny,
    PairStone,
    PairAbove,
    PairBound,
    PairOnTop,
    EvenCells,
    ThreatIsOdd,
    FrozenFromThreat,
    RowIsBelow,
    BothOfPair,
    WaitingDiagonals,
    ThreatIsShared,
    WholeHorizon,
    EvenParts,
    CrossingLines,
}

#[cfg(feature = "testing")]
thread_local! {
    pub static OMITTED: std::cell::Cell<Option<Clause>> = const { std::cell::Cell::new(None) };
}

impl Clause {
    /// Returns `says` unchanged, except in a test that switches this condition off, where it returns the unsound value `nothing`.
    #[inline(always)]
    pub fn keep<T>(self, says: T, #[allow(unused_variables)] nothing: T) -> T {
        #[cfg(feature = "testing")]
        if OMITTED.get() == Some(self) {
            return nothing;
        }
        says
    }
}
