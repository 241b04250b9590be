//! A small table to begin with, and the full one once there is work for it.
//!
//! The system takes tens of milliseconds to provide a large table's pages, which is more than most
//! positions take to solve. So easy work never touches it, and no clock is overrun by it.

use std::io;
use std::sync::Mutex;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::store::Table;
use crate::search::{Budget, Stopped};

const SMALL_MEGABYTES: usize = 2;

/// The solver's memory.
pub struct StagedTable {
    small: Table,
    full: Table,
    /// The nodes searched in the small table.
    small_nodes: AtomicU64,
    /// The megabytes of the full table that have their pages.
    touched: Mutex<usize>,
    is_warm: AtomicBool,
    is_used: AtomicBool,
}

impl StagedTable {
    /// Empty tables, the full one of `megabytes`.
    pub fn new(megabytes: usize) -> io::Result<StagedTable> {
        Ok(StagedTable {
            small: Table::new(SMALL_MEGABYTES)?,
            full: Table::new(megabytes)?,
            small_nodes: AtomicU64::new(0),
            touched: Mutex::new(0),
            is_warm: AtomicBool::new(megabytes <= SMALL_MEGABYTES),
            is_used: AtomicBool::new(false),
        })
    }

    /// The table in use.
    pub fn current(&self) -> &Table {
        if self.is_warm.load(Acquire) { &self.full } else { &self.small }
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        if std::mem::take(self.is_used.get_mut()) {
            *self.small_nodes.get_mut() = 0;
            if *self.is_warm.get_mut() { &mut self.full } else { &mut self.small }.clear();
        }
    }

    /// Moves to the full table. If it is stopped, the next call goes on from there.
    pub fn warm(&self, budget: &Budget) -> Result<(), Stopped> {
        let mut touched = self.touched.lock().expect("no thread panics while it warms the table");
        if !self.is_warm.load(Acquire) {
            while *touched < self.full.megabytes() {
                budget.grant()?;
                self.full.touch(*touched);
                *touched += 1;
            }
            if self.is_used.load(Relaxed) {
                self.full.absorb(&self.small);
            }
            self.is_warm.store(true, Release);
            self.small.release();
        }
        Ok(())
    }

    /// Runs `search`, and runs it again in the full table if it fills the small one.
    pub fn with<R>(
        &self,
        budget: &Budget,
        search: impl Fn(&Table, &Budget) -> Result<R, Stopped>,
    ) -> Result<R, Stopped> {
        if !self.is_used.load(Relaxed) {
            self.is_used.store(true, Relaxed);
        }
        if !self.is_warm.load(Acquire) {
            let room = self.small.capacity().saturating_sub(self.small_nodes.load(Relaxed));
            let result = budget.spend(room, |part| {
                let result = search(&self.small, part);
                self.small_nodes.fetch_add(part.nodes(), Relaxed);
                result
            });
            if result.is_ok() {
                return result;
            }
            budget.grant()?;
            self.warm(budget)?;
        }
        search(&self.full, budget)
    }
}
