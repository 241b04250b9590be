//! Dividing work between runs.

use std::str::FromStr;

/// One of several equal parts of some work. It parses from `I/N`, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    /// The only part.
    pub const WHOLE: Shard = Shard { index: 0, count: 1 };
    /// Each shard takes this many runs of neighbours, which evens out their cost.
    const RUNS: u64 = 16;

    /// Whether `task` is this shard's, when the tasks are dealt out in turn.
    #[doc(hidden)]
    pub fn has(self, task: u64) -> bool {
        task % self.count == self.index
    }

    /// How many of `total` tasks are this shard's, when they are dealt out in turn.
    pub fn share(self, total: usize) -> usize {
        (total as u64).saturating_sub(self.index).div_ceil(self.count) as usize
    }

    /// Whether task `task` of `total` is this shard's, when each takes one run of neighbours.
    #[doc(hidden)]
    pub fn has_in_one_run(self, task: usize, total: usize) -> bool {
        self.has(task as u64 * self.count / total as u64)
    }

    /// Whether task `task` of `total` is this shard's, when neighbours stay together.
    #[doc(hidden)]
    pub fn has_in_runs(self, task: usize, total: usize) -> bool {
        self.has(task as u64 * Self::RUNS * self.count / total as u64)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        match text
            .split_once('/')
            .and_then(|(i, n)| i.parse::<u16>().ok().zip(n.parse::<u16>().ok()))
        {
            Some((part @ 1.., count)) if part <= count => {
                Ok(Shard { index: u64::from(part) - 1, count: count.into() })
            }
            _ => Err("expected I/N, with I from 1 to N and N at most 65535".to_owned()),
        }
    }
}
