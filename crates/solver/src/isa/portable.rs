use super::cpu::Cpu;

/// Plain integer instructions, with which the search works on one child position at a time.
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
