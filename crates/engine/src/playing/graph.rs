//! The positions that the search has met. Threads share them, and they are kept from move to move.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::node::Node;

/// The number of separately locked parts of the graph. Each is small enough to grow or be pruned between two checks of the clock.
const SHARDS: usize = 256;

type Shard = HashMap<u128, Node, BuildHasherDefault<Scramble>>;

/// The nodes of the playing search. They are stored under whole keys, so that no collision gives a position another's proof.
pub struct Graph {
    shards: Box<[Mutex<Shard>]>,
    /// The most nodes that one of the graph's separately locked hash maps may hold before it is pruned.
    room: usize,
    search: AtomicU8,
}

impl Graph {
    /// Creates an empty graph that grows to at most `bytes`.
    pub fn new(bytes: usize) -> Graph {
        let slots = 1 << (bytes / SHARDS / size_of::<(u128, Node)>()).clamp(8, 1 << 14).ilog2();
        let shards = (0..SHARDS).map(|_| Mutex::default()).collect();
        Graph { shards, room: slots / 8 * 7, search: AtomicU8::new(0) }
    }

    /// Creates a graph to go with a transposition table of `megabytes`. It grows to at most half that size.
    pub fn beside(megabytes: usize) -> Graph {
        Graph::new(megabytes.saturating_mul(1 << 19))
    }

    pub fn clear(&self) {
        if self.search.swap(0, Relaxed) != 0 {
            (0..SHARDS).for_each(|index| self.shard(index).clear());
        }
    }

    /// Marks the start of a new search. Nodes that this search does not visit are the first to be pruned.
    pub fn begin(&self) {
        self.search.store(self.search.load(Relaxed).wrapping_add(1).max(1), Relaxed);
    }

    /// Calls `work` on the node of `key`, if there is one, and marks the node as visited by the current search.
    pub fn with<R>(&self, key: u128, work: impl FnOnce(&mut Node) -> R) -> Option<R> {
        self.shard_of(key).get_mut(&key).map(|node| {
            node.search = self.search.load(Relaxed);
            work(node)
        })
    }

    /// Calls `look` on every node, with its key.
    pub fn for_each(&self, mut look: impl FnMut(u128, &Node)) {
        for index in 0..SHARDS {
            self.shard(index).iter().for_each(|(&key, node)| look(key, node));
        }
    }

    /// Adds a node, unless another thread has. If the node's hash map is full, its less visited half is dropped first.
    pub fn insert(&self, key: u128, mut node: Node) {
        let (mut shard, search) = (self.shard_of(key), self.search.load(Relaxed));
        if shard.len() >= self.room {
            let worth = |node: &Node| {
                (u64::from(node.visits) << 8) >> (2 * search.wrapping_sub(node.search).min(20))
            };
            let mut worths: Vec<u64> = shard.values().map(worth).collect();
            let median = *worths.select_nth_unstable(self.room / 2).1;
            // Removing entries in place would leave marks that make the map grow.
            let kept: Vec<_> = shard.drain().filter(|(_, node)| worth(node) > median).collect();
            shard.extend(kept);
        }
        node.search = search;
        shard.entry(key).or_insert(node);
    }

    fn shard_of(&self, key: u128) -> MutexGuard<'_, Shard> {
        self.shard((scrambled(key) >> 32) as usize % SHARDS)
    }

    /// Locks one shard. A panic leaves no unproven bound in a node, so a poisoned lock is ignored.
    fn shard(&self, index: usize) -> MutexGuard<'_, Shard> {
        self.shards[index].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn scrambled(key: u128) -> u64 {
    let folded = key as u64 ^ ((key >> 64) as u64).wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
    let product = u128::from(folded) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

/// A fast hasher for one position key. It has no random seed, so searches are repeatable.
#[derive(Default)]
struct Scramble(u64);

impl Hasher for Scramble {
    fn write(&mut self, _: &[u8]) {
        unreachable!("keys are numbers");
    }

    fn write_u128(&mut self, key: u128) {
        self.0 = scrambled(key);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
