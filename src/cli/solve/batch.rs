//! Positions spread over threads, with their answers in the order of the input.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, RwLock};
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError, bounded, unbounded};
use quatre::Engine;
use quatre::internal::board::Game;
use quatre::internal::records::Item;
use quatre::internal::search::{Bounds, Budget};

use super::label::Labeller;
use crate::cli::inputs::{Items, Place};

/// The most lines that are read and not yet printed.
const WINDOW: usize = 4096;
/// How often a wait for the next answer is interrupted.
const TICK: Duration = Duration::from_millis(100);
/// How long answers are left to gather, rather than waking a thread for each.
const GATHER: Duration = Duration::from_micros(300);

/// What is printed for an item.
pub enum Answer {
    Label(String),
    Message { text: String, is_error: bool },
}

/// A position that is being solved.
#[derive(Clone)]
pub struct Underway {
    pub budget: Arc<Budget>,
    pub bounds: Option<Bounds>,
}

struct Shared {
    engine: RwLock<Engine>,
    labeller: Labeller,
    /// The items that are read and not yet answered.
    open: AtomicUsize,
    nodes: AtomicU64,
    /// One for each thread.
    underway: Vec<Mutex<Option<Underway>>>,
}

/// A batch at work. Its threads are left behind when it is dropped, for the process to end.
pub struct Batch {
    shared: Arc<Shared>,
    answers: Receiver<(usize, Answer)>,
    /// Holds a token for each item that is read and not yet handed out.
    window: Receiver<()>,
    /// The index of the next answer, and the later ones that are ready.
    early: RefCell<(usize, BTreeMap<usize, Answer>)>,
}

impl Batch {
    /// Starts to read and solve `items`, on as many threads as `engine` has.
    pub fn start(mut engine: Engine, labeller: Labeller, items: Items) -> io::Result<Batch> {
        let threads = engine.settings().threads;
        let underway = (0..threads).map(|_| Mutex::new(None)).collect();
        let (engine, open, nodes) = (RwLock::new(engine), AtomicUsize::new(0), AtomicU64::new(0));
        let shared = Arc::new(Shared { engine, labeller, open, nodes, underway });
        let ((tokens, window), (tasks, to_do), (done, answers)) =
            (bounded(WINDOW), unbounded(), unbounded());
        for thread in 0..threads {
            let (shared, to_do, done) =
                (Arc::clone(&shared), Receiver::clone(&to_do), done.clone());
            thread::Builder::new().spawn(move || {
                to_do
                    .iter()
                    .try_for_each(|(index, item)| done.send((index, shared.answer(thread, item))))
            })?;
        }
        let reader = Arc::clone(&shared);
        thread::Builder::new().spawn(move || {
            items.enumerate().try_for_each(|task| {
                tokens.send(()).ok()?;
                reader.open.fetch_add(1, Relaxed);
                tasks.send(task).ok()
            })
        })?;
        Ok(Batch { shared, answers, window, early: RefCell::default() })
    }

    /// The next answer in order, or none at the end. `idle` is called before and during any wait.
    pub fn next(&self, mut idle: impl FnMut() -> io::Result<()>) -> io::Result<Option<Answer>> {
        let (due, early) = &mut *self.early.borrow_mut();
        loop {
            if let Some(answer) = early.remove(due) {
                *due += 1;
                let _ = self.window.try_recv();
                return Ok(Some(answer));
            }
            if self.answers.is_empty() {
                idle()?;
                if self.shared.open.load(Relaxed) > WINDOW / 8 {
                    thread::sleep(GATHER);
                }
            }
            match self.answers.recv_timeout(TICK) {
                Ok((index, answer)) => drop(early.insert(index, answer)),
                Err(RecvTimeoutError::Timeout) => (),
                Err(RecvTimeoutError::Disconnected) if self.window.is_empty() => return Ok(None),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(io::Error::other("a thread failed"));
                }
            }
        }
    }

    /// The nodes of the finished positions.
    pub fn nodes(&self) -> u64 {
        self.shared.nodes.load(Relaxed)
    }

    /// The positions that are being solved.
    pub fn underway(&self) -> Vec<Underway> {
        self.shared.underway.iter().filter_map(|slot| slot.lock().ok()?.clone()).collect()
    }
}

impl Shared {
    fn answer(&self, thread: usize, (place, item): (Place, Item)) -> Answer {
        let message = |text, is_error| Answer::Message { text: format!("{place}{text}"), is_error };
        let answer = match item {
            Item::Game(game) => match self.labeller.objection(&game) {
                Some(text) => message(text, true),
                None => Answer::Label(self.label(thread, &game)),
            },
            Item::Warning(text) => message(text, false),
            Item::Error(text) => message(text, true),
        };
        self.open.fetch_sub(1, Relaxed);
        answer
    }

    fn label(&self, thread: usize, game: &Game) -> String {
        let engine = loop {
            let engine = self.engine.read().expect("no solver panics");
            if engine.solver().size() == game.size() {
                break engine;
            }
            drop(engine);
            self.engine.write().expect("no solver panics").solver_for(game.size());
        };
        // Where there are fewer positions than threads, they share the spare ones.
        let threads = self.underway.len() / self.open.load(Relaxed).max(1);
        let budget = Arc::new(Budget::default().with_threads(threads));
        let show = |underway| *self.underway[thread].lock().expect("no solver panics") = underway;
        let progress = |bounds| show(Some(Underway { budget: Arc::clone(&budget), bounds }));
        progress(None);
        let line = self.labeller.label(engine.solver(), game, &budget, &mut |b| progress(Some(b)));
        show(None);
        self.nodes.fetch_add(budget.nodes(), Relaxed);
        line.expect("nothing stops a batch")
    }
}
