//! The solver's techniques by name. The `tuning` feature can switch each off, to measure it.

/// Something that the solver does to save work, and is exact without.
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
    /// Always, outside the features `tuning` and `compact`.
    #[cfg(not(any(test, feature = "tuning")))]
    #[inline(always)]
    pub const fn is_on(self) -> bool {
        !(cfg!(feature = "compact") && matches!(self, Technique::LargeNetwork | Technique::Guess))
    }

    /// Unless the environment variable `QUATRE_OFF` names it.
    #[cfg(all(not(test), feature = "tuning"))]
    #[inline(always)]
    pub fn is_on(self) -> bool {
        use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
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

#[cfg(test)]
thread_local! {
    static OFF: std::cell::Cell<Option<Technique>> = const { std::cell::Cell::new(None) };
}

#[cfg(test)]
impl Technique {
    /// Unless this thread is in its [`without`](Self::without).
    pub fn is_on(self) -> bool {
        OFF.get() != Some(self)
    }

    /// Does `work` with this technique off.
    pub fn without<R>(self, work: impl FnOnce() -> R) -> R {
        OFF.set(Some(self));
        let result = work();
        OFF.set(None);
        result
    }
}

/// Something that a reason must say, or a rule must ask. Tests leave out each, to show that they would notice.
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

#[cfg(test)]
thread_local! {
    pub static OMITTED: std::cell::Cell<Option<Clause>> = const { std::cell::Cell::new(None) };
}

impl Clause {
    /// What it `says`, unless a test has asked for `nothing`.
    #[inline(always)]
    pub fn keep<T>(self, says: T, #[allow(unused_variables)] nothing: T) -> T {
        #[cfg(test)]
        if OMITTED.get() == Some(self) {
            return nothing;
        }
        says
    }
}
