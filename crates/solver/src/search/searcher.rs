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
use crate::rules::finding::Finding;
use crate::rules::forced::State;
use crate::rules::node::Node;
use crate::rules::parts::has_parts;
use crate::table::Access;
use crate::terms::{Meter, Tracker};

/// The estimated cost from which a node is looked up among the bounds of a stored proof.
const BOOK_COST: i32 = 8 * DOUBLING;

#[derive(Clone, Copy)]
pub struct Shared<'a> {
    pub table: Access<'a>,
    pub ordering: &'a Ordering,
    pub book: Option<&'a dyn Oracle>,
    pub team: Option<&'a Team>,
    pub recorder: Option<&'a Recorder>,
    /// The history weights, which correct the order of moves. Only a costly question has them.
    pub history: Option<&'a History>,
    pub adviser: Option<&'a dyn Adviser>,
    /// The tracker of the search's progress. Only one thread of a search reports to it.
    pub tracker: Option<&'a Tracker>,
}

/// The state of one thread's search, on the board geometry `G` with the instruction set `C`.
pub struct Searcher<'a, G: Geometry, C> {
    pub(super) g: G,
    pub(super) cpu: C,
    pub(super) shared: Shared<'a>,
    pub(super) meter: Meter<'a>,
    /// The bound and reason of the node that was answered last, from the side of that node's mover.
    pub(super) answer: Finding<G::Word>,
    /// The network inputs of the children that were made last.
    pub(super) features: Features<G>,
    /// The fewest empty cells that a node must have to be looked up in the opening book.
    pub(super) book_from: u32,
    /// The estimated cost from which a node may be looked up in a stored proof, shared among threads, or split in two.
    pub(super) costly_from: i32,
    /// The estimated cost from which the search tries to split a node's board into two parts.
    pub(super) split_from: i32,
    /// The number of nodes that the search for a bound must take for the bound to be recorded in a long solve's proof.
    pub(super) record_from: u64,
    /// A node with more empty cells than this is so near the root that progress reports show its moves.
    pub(super) shown_above: u32,
    /// The nodes that this thread is searching and that other threads may solve first, each with its geometry and its `beta`.
    pub(super) path: Vec<(G, State<G::Word>, i32)>,
    pub(super) frames: Frames<G>,
    pub(super) limits: CostLimits,
    /// The node count at which this thread must give up, because the search of some ancestor was given a node limit.
    pub(super) deadline: u64,
}

impl<'a, G: Geometry<Word: Vectored>, C: Cpu> Searcher<'a, G, C> {
    pub fn new(g: G, cpu: C, shared: Shared<'a>, meter: Meter<'a>) -> Self {
        let book_from = shared
            .book
            .map_or(u32::MAX, |book| g.size().cells().saturating_sub(book.deepest()) as u32);
        let split_from =
            if has_parts::<G>() { shared.ordering.thresholds.split_cost } else { i32::MAX };
        let advise_from =
            shared.adviser.map_or(i32::MAX, |_| shared.ordering.thresholds.advice_cost);
        Searcher {
            g,
            cpu,
            shared,
            meter,
            answer: Finding::default(),
            features: Features::new(g),
            book_from,
            costly_from: if shared.team.is_some() {
                Team::MIN_COST
            } else if shared.book.is_some_and(Oracle::has_bounds) {
                BOOK_COST
            } else {
                i32::MAX
            }
            .min(split_from)
            .min(advise_from),
            split_from,
            record_from: shared.recorder.map_or(u64::MAX, |recorder| recorder.threshold),
            shown_above: u32::MAX,
            path: Vec::new(),
            frames: Frames::of_this_thread(),
            limits: CostLimits::ENDLESS,
            deadline: u64::MAX,
        }
    }

    /// Counts a node against the budget, and makes its children in `frame`. Their network inputs are computed only if at least
    /// `choice` children need a search.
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

    /// Returns the history weights of a costly question. A search without parts has none, which lets the compiler drop their code.
    #[inline(always)]
    pub(super) fn history(&self) -> Option<&'a History> {
        self.shared.history.filter(|_| has_parts::<G>())
    }

    /// Returns the adviser, if the search has one and may use it for `beta`. Advice does not pay on the distance to a win.
    #[inline(always)]
    pub(super) fn adviser(&self, beta: i32) -> Option<&'a dyn Adviser> {
        self.shared.adviser.filter(|_| has_parts::<G>() && (0..=1).contains(&beta))
    }

    /// Returns an error if another thread has answered a node that this thread is in, or if an allowance of nodes has run out.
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
