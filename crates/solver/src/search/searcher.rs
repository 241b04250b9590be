//! What one thread's search works with.

use std::ops::ControlFlow;

use quatre_board::Geometry;

use super::adviser::Adviser;
use super::backing_out::CostLimits;
use super::frames::{Frame, Frames};
use super::halt::Halt;
use super::oracle::Oracle;
use super::recorder::Recorder;
use super::team::Team;
use crate::isa::{Cpu, Vectored};
use crate::ordering::{DOUBLING, Features, History, Ordering};
use crate::rules::answer::Answer;
use crate::rules::forced::State;
use crate::rules::node::Node;
use crate::rules::parts::has_parts;
use crate::table::Access;
use crate::terms::{Meter, Tracker};

/// A book's bounds are looked up for the nodes that are estimated to cost this much.
const BOOK_COST: i32 = 8 * DOUBLING;

/// What all threads of a search share.
#[derive(Clone, Copy)]
pub struct Shared<'a> {
    pub table: Access<'a>,
    pub ordering: &'a Ordering,
    pub book: Option<&'a dyn Oracle>,
    pub team: Option<&'a Team>,
    pub recorder: Option<&'a Recorder>,
    /// Only a long solve has these two.
    pub history: Option<&'a History>,
    pub adviser: Option<&'a dyn Adviser>,
    /// Only one thread has it.
    pub tracker: Option<&'a Tracker>,
}

/// One thread's search.
pub struct Searcher<'a, G: Geometry, C> {
    pub(super) g: G,
    pub(super) cpu: C,
    pub(super) shared: Shared<'a>,
    pub(super) meter: Meter<'a>,
    /// That of the node that was answered last, from its own mover's side.
    pub(super) answer: Answer<G::Word>,
    /// Those of the children that were made last.
    pub(super) features: Features<G>,
    /// Nodes with at least this many empty cells may be in the book.
    pub(super) book_from: u32,
    /// So may those of this estimated cost; the team shares them, or they are split.
    pub(super) costly_from: i32,
    /// Nodes of this estimated cost are split into parts.
    pub(super) split_from: i32,
    /// A bound is recorded if it took this many nodes.
    pub(super) record_from: u64,
    /// The shared nodes that this thread is in, each with its board and its `beta`.
    pub(super) path: Vec<(G, State<G::Word>, i32)>,
    pub(super) frames: Frames<G>,
    pub(super) limits: CostLimits,
    /// The count of nodes at which the first allowance runs out.
    pub(super) deadline: u64,
}

impl<'a, G: Geometry<Word: Vectored>, C: Cpu> Searcher<'a, G, C> {
    /// A search that counts its nodes on `meter`.
    pub fn new(g: G, cpu: C, shared: Shared<'a>, meter: Meter<'a>) -> Self {
        let book_from = shared
            .book
            .map_or(u32::MAX, |book| g.size().cells().saturating_sub(book.deepest()) as u32);
        let split_from =
            if has_parts::<G>() { shared.ordering.thresholds.split_cost } else { i32::MAX };
        Searcher {
            g,
            cpu,
            shared,
            meter,
            answer: Answer::default(),
            features: Features::new(g),
            book_from,
            costly_from: if shared.team.is_some() {
                Team::MIN_COST
            } else if shared.book.is_some_and(Oracle::has_bounds) {
                BOOK_COST
            } else {
                i32::MAX
            }
            .min(split_from),
            split_from,
            record_from: shared.recorder.map_or(u64::MAX, |recorder| recorder.threshold),
            path: Vec::new(),
            frames: Frames::of_this_thread(),
            limits: CostLimits::ENDLESS,
            deadline: u64::MAX,
        }
    }

    /// Counts a node, and makes its children in `frame`, with their features if at least `choice` are open.
    #[inline(always)]
    pub(super) fn expand(
        &mut self,
        frame: &mut Frame<G>,
        node: &Node<G::Word>,
        beta: i32,
        choice: u32,
    ) -> Result<ControlFlow<()>, Halt> {
        if self.meter.is_due() {
            self.check_path()?;
        }
        self.meter.tick().map_err(|_| Halt::Stopped)?;
        Ok(frame.children.make(
            (self.g, self.cpu),
            self.shared.table,
            (node, beta),
            (&mut self.features, choice),
        ))
    }

    /// Those of a long solve. A page has none, and is smaller without their code.
    #[inline(always)]
    pub(super) fn history(&self) -> Option<&'a History> {
        self.shared.history.filter(|_| !cfg!(target_family = "wasm"))
    }

    /// Fails if another thread has answered a node that this one is in, or if one of those is late.
    #[cold]
    fn check_path(&self) -> Result<(), Halt> {
        let answered =
            |(g, state, beta): &(G, _, i32)| self.shared.table.probe(*g, state, *beta).is_some();
        match self.path.iter().position(answered) {
            Some(at) => Err(Halt::Overtaken(at as u8)),
            None if self.meter.nodes() >= self.deadline => Err(Halt::Late),
            None => Ok(()),
        }
    }
}
