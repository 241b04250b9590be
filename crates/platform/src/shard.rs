//! Dividing work between runs.

use std::str::FromStr;

/// One of several equal shares of a job that is divided between runs. It parses from `I/N`: `2/8` is the second of eight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    /// The shard that takes all the work.
    pub const WHOLE: Shard = Shard { index: 0, count: 1 };
    /// The number of blocks of consecutive tasks that [`has_in_runs`](Self::has_in_runs) gives each shard, to even out the cost.
    const RUNS: u64 = 16;

    /// Tells whether `task` belongs to this shard, when tasks are dealt out to the shards in turn.
    #[doc(hidden)]
    pub fn has(self, task: u64) -> bool {
        task % self.count == self.index
    }

    /// Returns how many of `total` tasks belong to this shard, when they are dealt out in turn.
    pub fn share(self, total: usize) -> usize {
        (total as u64).saturating_sub(self.index).div_ceil(self.count) as usize
    }

    /// Tells whether `task` of `total` belongs to this shard, when each shard takes one block of consecutive tasks.
    #[doc(hidden)]
    pub fn has_in_one_run(self, task: usize, total: usize) -> bool {
        self.has(task as u64 * self.count / total as u64)
    }

    /// Tells whether `task` of `total` belongs to this shard, when each shard takes several blocks of consecutive tasks.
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
