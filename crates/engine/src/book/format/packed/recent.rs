//! The packed scores that were read last. Neighbouring positions share most of the scores that theirs are worked out from.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use quatre_solver::Score;

use super::equations::stirred;

const SLOTS: u64 = 1 << 13;
/// What is added to a score in a slot, so that no score looks like an empty slot.
const OFFSET: i32 = 128;

/// A cache of scores. Different keys have different hashes, and the slot and its high bits hold a whole hash, so a hit is sure.
#[derive(Debug, Default)]
pub struct Recent(OnceLock<Box<[AtomicU64]>>);

impl Recent {
    /// Returns the score of the position with this `key`, and calls `read` for it unless it is in the cache.
    pub fn score(&self, key: u64, read: impl FnOnce() -> Option<Score>) -> Option<Score> {
        let (slots, hash) =
            (self.0.get_or_init(|| bytemuck::zeroed_slice_box(SLOTS as usize)), stirred(key));
        let (slot, name) = (&slots[(hash % SLOTS) as usize], hash - hash % SLOTS);
        match slot.load(Relaxed) ^ name {
            stored @ 1..SLOTS => Some(Score::new(stored as i32 - OFFSET)),
            _ => {
                read().inspect(|score| slot.store(name | (score.value() + OFFSET) as u64, Relaxed))
            }
        }
    }
}
