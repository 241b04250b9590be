//! The search: does the mover score at least `beta`?

use std::ops::ControlFlow::Break;

use super::children::{Children, slots};
use super::oracle::Oracle;
use super::team::Team;
use crate::board::{Board, Geometry, Position, Runtime};
use crate::search::{Meter, Stopped};
use crate::solver::isa::{Cpu, Vectored};
use crate::solver::ordering::{Features, Network};
use crate::solver::rules::node::Node;
use crate::solver::table::{Access, Key};
use crate::solver::technique::Technique;

/// Why a node was left without its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The budget ran out.
    Stopped,
    /// Another thread has answered the node at this place on the path.
    Overtaken(u8),
}

/// One thread's search.
pub struct Searcher<'a, G: Geometry, C> {
    g: G,
    cpu: C,
    table: Access<'a, C>,
    network: &'static Network,
    features: Features<G>,
    meter: Meter<'a>,
    book: Option<&'a dyn Oracle>,
    team: Option<&'a Team>,
    /// Nodes with at least this many empty cells concern the book or the team.
    top_from: u32,
    /// The shared nodes that this thread is in, each with its `beta`.
    path: Vec<(Key, i32)>,
}

impl<'a, G: Geometry<Word: Vectored>, C: Cpu> Searcher<'a, G, C> {
    /// A search over `table`, alone or in a `team`.
    pub fn new(
        g: G,
        cpu: C,
        table: Access<'a, C>,
        meter: Meter<'a>,
        book: Option<&'a dyn Oracle>,
        team: Option<&'a Team>,
    ) -> Self {
        let in_book = book.map(|book| g.size().cells().saturating_sub(book.deepest()) as u32);
        let top_from = in_book.into_iter().chain(team.map(|_| Team::MIN_EMPTY)).min();
        Searcher {
            g,
            cpu,
            table,
            network: Network::trained(),
            features: Features::new(g),
            meter,
            book,
            team,
            top_from: top_from.unwrap_or(u32::MAX),
            path: Vec::new(),
        }
    }

    /// A bound on the score of what `node` stands for: a lower one of `beta` or more, or else an
    /// upper one below `beta`.
    #[inline(always)]
    pub fn value(&mut self, mut node: Node<G::Word>, beta: i32) -> Result<i32, Halt> {
        let (beta, sign) = if node.is_opponents { (1 - beta, -1) } else { (beta, 1) };
        // The search of an elder sibling may have come this way.
        node.bounds = node.bounds.and(self.table.probe(node.key));
        if let Some(value) = node.bounds.answer(beta) {
            return Ok(sign * value);
        }
        let is_top = node.empty_cells(self.g) >= self.top_from;
        Ok(sign * if is_top { self.top_node(&node, beta) } else { self.search(&node, beta) }?)
    }

    #[inline(never)]
    fn top_node(&mut self, node: &Node<G::Word>, beta: i32) -> Result<i32, Halt> {
        let (g, state) = (self.g, node.state);
        let empty = node.empty_cells(g);
        if let Some(book) = self.book
            && g.size().cells() - empty as usize <= book.deepest()
        {
            let board = Board { geometry: g, mover: state.mover, follower: state.follower };
            let position = Position::from_board(board.convert(Runtime::new(g.size())));
            if let Some(score) = book.score(&position) {
                return Ok(score.value());
            }
        }
        let Some(team) = self.team.filter(|_| empty >= Team::MIN_EMPTY) else {
            return self.search(node, beta);
        };
        let place = self.path.len() as u8;
        loop {
            team.enter(node.key);
            self.path.push((node.key, beta));
            let result = self.search(node, beta);
            self.path.pop();
            team.leave(node.key);
            if result != Err(Halt::Overtaken(place)) {
                return result;
            }
            if let Some(value) = self.table.probe(node.key).answer(beta) {
                return Ok(value);
            }
        }
    }

    /// Searches a node whose bounds do not decide `beta`. Each call is one counted node.
    #[inline(always)]
    fn search(&mut self, node: &Node<G::Word>, beta: i32) -> Result<i32, Halt> {
        self.cpu.run(
            #[inline(always)]
            move || {
                if self.meter.is_due() {
                    self.check_path()?;
                }
                let start = self.meter.nodes();
                self.meter.tick().map_err(|Stopped| Halt::Stopped)?;
                let value = self.best_child(node, beta)?;
                self.table.store(
                    node.key,
                    node.bounds.after(beta, value),
                    self.meter.nodes() - start,
                );
                Ok(value)
            },
        )
    }

    #[inline(always)]
    fn best_child(&mut self, node: &Node<G::Word>, beta: i32) -> Result<i32, Halt> {
        let mut children = Children::<G>::new();
        if let Break(value) = children.make(self.g, self.table, node, beta, &mut self.features) {
            return Ok(value);
        }
        // Each child's priority, over four bits that hold its slot.
        let mut queue = G::Slots::<i32>::default();
        queue.as_mut().fill(i32::MIN);
        let has_choice = children.open.count_ones() > 1;
        for slot in slots(children.open) {
            let is_opponents = children.is_opponents(slot);
            let priority = match has_choice {
                false => 0,
                true if Technique::Network.is_on() => {
                    self.network.priority(self.cpu, &self.features, slot, is_opponents, beta) >> 5
                }
                true => self.features.by_hand(slot, is_opponents),
            };
            queue[slot] = priority << 4 | slot as i32;
        }

        let (mut best, mut waiting, mut deferred) = (children.best, children.open, 0);
        while waiting != 0 {
            let slot = (queue.as_ref().iter().fold(i32::MIN, |a, &b| a.max(b)) & 15) as usize;
            let child = children.node(slot);
            if let Some(team) = self.team
                && waiting != children.open
                && deferred >> slot & 1 == 0
                && child.empty_cells(self.g) >= Team::MIN_EMPTY
                && team.is_busy(child.key)
            {
                deferred |= 1 << slot;
                queue[slot] = i32::MIN + 16 + slot as i32;
                continue;
            }
            (queue[slot], waiting) = (i32::MIN, waiting ^ 1 << slot);
            let value = self.value(child, beta)?;
            if value >= beta {
                return Ok(value);
            }
            best = best.max(value);
        }
        Ok(best)
    }

    /// Fails if another thread has answered a node that this one is in.
    #[cold]
    fn check_path(&self) -> Result<(), Halt> {
        let answered = |&(key, beta)| self.table.probe(key).answer(beta).is_some();
        self.path.iter().position(answered).map_or(Ok(()), |at| Err(Halt::Overtaken(at as u8)))
    }
}
