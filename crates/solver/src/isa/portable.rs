//! Plain integer code, for any machine.

use super::cpu::Cpu;

/// One child at a time.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Cpu for Portable {
    type Narrow = u64;
    type Wide = u128;
    const IS_FALLBACK: bool = !cfg!(built_for = "portable");

    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}
