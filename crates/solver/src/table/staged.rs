//! A table that grows with the work.
//!
//! The system takes about half a second to provide a gigabyte, which is more than most positions
//! take to solve, and a small table is quicker to read. So work begins in a small one, and moves to
//! one eight times as large whenever that fills up, until it is in the full one.

use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use super::store::{Access, Table};
use crate::layout::Layout;
use crate::terms::{Budget, Stopped};

const FIRST_MEGABYTES: usize = 2;
const GROWTH: usize = 8;
/// The table moves to its next size after this many searched nodes per entry. Waiting so long costs a few percent more nodes, but
/// saves more than that in getting the memory and moving the entries.
const LOAD: u64 = 4;

/// The transposition table at one stage of its growth, with a count of how much it has been used.
struct Stage {
    table: Table,
    /// The number of nodes searched with this table. It is not counted for the table of full size.
    nodes: AtomicU64,
}

/// The larger tables that the solver has yet to move to.
struct Growth {
    /// The table of full size, until the solver starts to move to it.
    full: Option<Table>,
    /// The next larger table, and how many megabytes of work on it are done: first paging it in, then copying the old table.
    next: Option<(Table, usize)>,
}

/// A transposition table that starts small and grows with the work, so that easy positions never wait for memory.
pub struct StagedTable {
    current: RwLock<Arc<Stage>>,
    growth: Mutex<Growth>,
    megabytes: usize,
    is_used: AtomicBool,
}

impl StagedTable {
    pub fn new(megabytes: usize) -> io::Result<StagedTable> {
        let full = Table::new(megabytes)?;
        let megabytes = full.megabytes();
        let (table, full) = match megabytes > FIRST_MEGABYTES {
            true => (Table::new(FIRST_MEGABYTES)?, Some(full)),
            false => (full, None),
        };
        Ok(StagedTable {
            current: RwLock::new(Arc::new(Stage { table, nodes: AtomicU64::new(0) })),
            growth: Mutex::new(Growth { full, next: None }),
            megabytes,
            is_used: AtomicBool::new(false),
        })
    }

    /// Returns the size that the table has once it is fully grown.
    pub fn megabytes(&self) -> usize {
        self.megabytes
    }

    pub fn read<R>(&self, layout: Layout, read: impl FnOnce(Access<'_>) -> R) -> R {
        read(self.current.read().unwrap_or_else(PoisonError::into_inner).table.on(layout))
    }

    pub fn write<R>(&self, layout: Layout, write: impl FnOnce(Access<'_>) -> R) -> R {
        self.is_used.store(true, Relaxed);
        self.read(layout, write)
    }

    pub fn clear(&mut self) {
        if std::mem::take(self.is_used.get_mut()) {
            let current = self.current.get_mut().unwrap_or_else(PoisonError::into_inner);
            let stage = Arc::get_mut(current).expect("no search is running");
            stage.table.clear();
            *stage.nodes.get_mut() = 0;
            let growth = self.growth.get_mut().unwrap_or_else(PoisonError::into_inner);
            if let Some((table, done)) =
                growth.next.as_mut().filter(|(table, done)| *done > table.megabytes())
            {
                table.clear();
                *done = table.megabytes();
            }
        }
    }

    /// Grows the table to its full size now. If the budget ends first, the next call goes on from there.
    pub fn warm(&self, layout: Layout, budget: &Budget) -> Result<(), Stopped> {
        while let Some(stage) =
            Some(self.stage()).filter(|stage| stage.table.megabytes() < self.megabytes)
        {
            self.leave(&stage, self.megabytes, layout, budget)?;
        }
        Ok(())
    }

    /// Runs `search`, and runs it again in a larger table whenever it fills the present one.
    pub fn with<R>(
        &self,
        layout: Layout,
        budget: &Budget,
        search: impl Fn(Access<'_>, &Budget) -> Result<R, Stopped>,
    ) -> Result<R, Stopped> {
        if !self.is_used.load(Relaxed) {
            self.is_used.store(true, Relaxed);
        }
        loop {
            let stage = self.stage();
            let table = stage.table.on(layout);
            if stage.table.megabytes() == self.megabytes {
                return search(table, budget);
            }
            let room = (LOAD * table.capacity()).saturating_sub(stage.nodes.load(Relaxed));
            let part = budget.part(room, None);
            let result = search(table, &part);
            stage.nodes.fetch_add(part.nodes(), Relaxed);
            if result.is_ok() {
                return result;
            }
            budget.grant()?;
            self.leave(
                &stage,
                (stage.table.megabytes() * GROWTH).min(self.megabytes - 1),
                layout,
                budget,
            )?;
        }
    }

    fn stage(&self) -> Arc<Stage> {
        Arc::clone(&self.current.read().unwrap_or_else(PoisonError::into_inner))
    }

    /// Moves the entries of `stage` to a table of at most `megabytes`, or to the full one, unless another thread has done so.
    fn leave(
        &self,
        stage: &Arc<Stage>,
        megabytes: usize,
        layout: Layout,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let mut growth = self.growth.lock().unwrap_or_else(PoisonError::into_inner);
        if !Arc::ptr_eq(stage, &self.stage()) {
            return Ok(());
        }
        // Two stages hold memory at once, so the last but one is an eighth of the full one at most.
        let Growth { full, next } = &mut *growth;
        let (table, done) = next.get_or_insert_with(|| {
            let most = 1 << (self.megabytes / GROWTH).max(1).ilog2();
            let is_between = megabytes < self.megabytes && stage.table.megabytes() < most;
            let between = is_between.then(|| Table::new(megabytes.min(most)).ok());
            (between.flatten().or_else(|| full.take()).expect("the full table is yet to come"), 0)
        });
        let old = if self.is_used.load(Relaxed) { stage.table.megabytes() } else { 0 };
        while *done < table.megabytes() + old {
            budget.grant()?;
            match done.checked_sub(table.megabytes()) {
                None => table.touch(*done),
                Some(megabyte) => table.absorb(&stage.table, megabyte, layout),
            }
            *done += 1;
        }
        if let Some((table, _)) = next.take() {
            let stage = Arc::new(Stage { table, nodes: AtomicU64::new(0) });
            *self.current.write().unwrap_or_else(PoisonError::into_inner) = stage;
        }
        Ok(())
    }
}
