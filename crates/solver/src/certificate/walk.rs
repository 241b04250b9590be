//! Walks down a strategy and writes its certificate. Each function writes a step for one game, and returns the step's reason: the
//! stones and dead lines that it depends on.

use std::collections::HashSet;

use quatre_board::{Board, Geometry, Player, Word, each, lines};

use super::leaves::{self, Leaf};
use super::lemmas::Lemmas;
use super::script::{self, Script};
use super::terms::{Aim, Assignment, Claim, Failure, Item, Strategy, Totals};
use crate::isa::Vectored;
use crate::rules::forced::{self, State};
use crate::rules::node::Node;
use crate::rules::parts::{Part, Split, Whole, has_parts};
use crate::rules::reason::Reason;

/// In positions with at most this many stones, the certificate writer also looks for an earlier proof of the mirror image.
const MIRRORED_PLIES: u32 = 18;
/// A lemma (an intermediate result) that took at least this many new lemmas to prove is also stored in the solver's table. The
/// search may only have taken that result on trust before.
const TAUGHT_FROM: u64 = 64;
/// The number of lemmas (intermediate results) that are written to a certificate between two progress reports.
const STRETCH: u64 = 1 << 16;

/// Whether a position may be proven by new work (`Any`), or only by static rules and results that are already proven (`AtHand`).
#[derive(Clone, Copy, PartialEq, Eq)]
enum Effort {
    AtHand,
    Any,
}

/// The result of proving a position for a certificate: the proof's reason, or `None` if the caller must drop the failed attempt.
type Proof<G> = Result<Option<Reason<<G as Geometry>::Word>>, Failure>;

struct Walk<'a, G: Geometry> {
    strategy: &'a mut dyn Strategy<G>,
    lemmas: Lemmas,
    script: Script<'a>,
    given: &'a HashSet<Claim>,
    /// The fewest empty cells in any position whose result is given on trust. Fuller positions need not be looked up among those.
    given_from: u32,
    totals: Totals,
    progress: &'a mut dyn FnMut(Totals),
}

#[inline(never)]
pub fn write<G: Geometry<Word: Vectored>>(
    g: G,
    strategy: &mut dyn Strategy<G>,
    Assignment { items, given, megabytes, out, progress }: Assignment<'_>,
) -> Result<Totals, Failure> {
    let lemmas = Lemmas::new(g, megabytes)?;
    let script = Script::new(g.size(), lemmas.slots(), out);
    let empty = given.iter().map(|claim| claim.position.board().empty().count_ones());
    let (given_from, totals) = (empty.min().unwrap_or(u32::MAX), Totals::default());
    let mut walk = Walk { strategy, lemmas, script, given, given_from, totals, progress };
    for &item in items {
        walk.item(g, item)?;
        walk.totals.items += 1;
        walk.report();
    }
    walk.script.end()?;
    Ok(walk.report())
}

impl<G: Geometry<Word: Vectored>> Walk<'_, G> {
    fn report(&mut self) -> Totals {
        self.totals.bytes = self.script.sent;
        (self.progress)(self.totals);
        self.totals
    }

    fn item(&mut self, g: G, item: Item) -> Result<(), Failure> {
        let mark = self.script.mark();
        match item {
            Item::Claim(claim) => {
                self.claim(g, claim)?;
                self.script.claim(&claim.position, script::result(&claim), mark)?;
            }
            Item::Draw(position) => {
                for prover in [Player::Red, Player::Yellow] {
                    self.claim(g, Claim { position, prover, must_win: false })?;
                }
                self.script.claim(&position, script::DRAW, mark)?;
            }
            Item::Lemma(claim) => {
                self.claim(g, claim)?;
                self.script.back_to(mark);
            }
        }
        Ok(())
    }

    fn claim(&mut self, g: G, Claim { position, prover, must_win }: Claim) -> Result<(), Failure> {
        let Board { mover, follower, .. } = position.board().convert(g);
        let state = State::new(g, mover, follower);
        let aim = Aim { prover_moves: position.mover() == prover, must_win };
        match lines::playable(g, state.empty(g)) & state.mover_threats {
            wins if wins == G::Word::ZERO => self.game(g, &state, aim, Effort::Any)?.map(drop),
            wins => aim.prover_moves.then(|| self.script.one_move(g, wins)),
        }
        .ok_or(Failure::Unproven)
    }

    /// Writes a proof of the win or draw that `aim` asks for in `state`, whose mover cannot win at once.
    fn game(&mut self, g: G, state: &State<G::Word>, aim: Aim, effort: Effort) -> Proof<G> {
        if state.safe_moves(g).count() < 2 {
            return self.by_moves(g, state, aim, effort);
        }
        let found = self.leaf(g, state, aim).or_else(|| self.earlier(g, state, aim));
        if found.is_some() || effort == Effort::AtHand {
            return Ok(found);
        }
        let (slot, reason) = self.new_lemma(g, state, aim, false)?;
        self.script.earlier(slot, false);
        Ok(Some(reason))
    }

    fn leaf(&mut self, g: G, state: &State<G::Word>, aim: Aim) -> Option<Reason<G::Word>> {
        let Leaf { claimed, pair, reason } = leaves::of(g, state, aim)?;
        self.script.pairing(g, claimed, pair);
        Some(reason)
    }

    /// Proves `aim` in `state` by citing an earlier result for the position or its mirror image, or a claim given on trust.
    fn earlier(&mut self, g: G, state: &State<G::Word>, aim: Aim) -> Option<Reason<G::Word>> {
        if let Some((slot, reason)) = self.lemmas.find(g, state, aim) {
            self.script.earlier(slot, false);
            return Some(reason);
        }
        let empty = Some(state.empty(g).count()).filter(|_| g.full() == g.whole())?;
        if empty + MIRRORED_PLIES >= g.size().cells() as u32 {
            let image = State {
                mover: g.mirror(state.mover),
                follower: g.mirror(state.follower),
                ..*state
            };
            if let Some((slot, reason)) = self.lemmas.find(g, &image, aim) {
                self.script.earlier(slot, true);
                return Some(reason.mirror(g));
            }
        }
        let position = (empty >= self.given_from).then(|| node(g, state).position(g))?;
        let prover = if aim.prover_moves { position.mover() } else { position.mover().opponent() };
        self.script.given(self.given.get(&Claim { position, prover, must_win: aim.must_win })?);
        let stones = state.sides(aim.is_followers()).0;
        Some(Reason { stones, ..Reason::whole(g, state, aim.is_followers()) })
    }

    /// Proves `aim` in `state` as a lemma, a result that later proofs can cite. Returns its index in `lemmas` and its reason.
    fn new_lemma(
        &mut self,
        g: G,
        state: &State<G::Word>,
        aim: Aim,
        may_be_leaf: bool,
    ) -> Result<(u32, Reason<G::Word>), Failure> {
        let (mark, before, node) = (self.script.mark(), self.totals.lemmas, node(g, state));
        let has_choice = node.moves.count() > 1;
        let reason = match (may_be_leaf && has_choice).then(|| self.leaf(g, state, aim)).flatten() {
            Some(reason) => Some(reason),
            None if has_choice && !aim.prover_moves => self.by_parts_or_replies(g, &node, aim)?,
            None => self.by_moves(g, state, aim, Effort::Any)?,
        };
        let (empty, count) = (state.empty(g), self.totals.lemmas - before);
        let reason = Reason { takes: empty, ..reason.ok_or(Failure::Unproven)? }.trimmed(g, empty);
        let slot = self.lemmas.keep(g, (empty, aim, &reason), count, &self.script.held);
        self.script.lemma(g, slot, (empty, aim, &reason), mark)?;
        if has_choice && count >= TAUGHT_FROM {
            self.strategy.learn(g, &node, (aim.beta(), aim.value(), reason), count);
        }
        self.totals.lemmas += 1;
        if self.totals.lemmas.is_multiple_of(STRETCH) {
            self.report();
        }
        Ok((slot, reason))
    }

    /// Proves `aim` in `state` by one good move if the prover is to move, and otherwise by answering every safe move.
    fn by_moves(&mut self, g: G, state: &State<G::Word>, aim: Aim, effort: Effort) -> Proof<G> {
        let moves = state.safe_moves(g);
        if state.empty(g) == G::Word::ZERO {
            self.script.pairing(g, G::Word::ZERO, [G::Word::ZERO; 2]);
            return Ok((!aim.must_win).then(Reason::none));
        } else if moves.count() > 1 {
            for cell in each(moves) {
                let settled = forced::settle(g, state.after(g, cell), !G::Word::ZERO);
                self.lemmas.prefetch(g, settled.state.empty(g));
            }
        }
        match moves.count() {
            _ if !aim.prover_moves => self.all_replies(g, state, aim, effort),
            0 => Ok(None),
            1 => self.one_move(g, state, moves, aim, effort),
            _ => self.best_move(g, state, aim),
        }
    }

    /// Proves `aim` in `state` by one move of the prover. It prefers a move whose result is known, and otherwise asks the search.
    fn best_move(&mut self, g: G, state: &State<G::Word>, aim: Aim) -> Proof<G> {
        let (mark, node) = (self.script.mark(), node(g, state));
        for cell in each(node.moves) {
            match self.one_move(g, state, cell, aim, Effort::AtHand)? {
                None => self.script.back_to(mark),
                found => return Ok(found),
            }
        }
        let Some(cell) = self.strategy.good_move(g, &node, aim.beta())? else { return Ok(None) };
        self.one_move(g, state, cell, aim, Effort::Any)
    }

    fn one_move(
        &mut self,
        g: G,
        state: &State<G::Word>,
        cell: G::Word,
        aim: Aim,
        effort: Effort,
    ) -> Proof<G> {
        self.script.one_move(g, cell);
        let reason = self.game(g, &state.after(g, cell), aim.turned(), effort)?;
        Ok(reason.map(|reason| reason.before(g, cell)))
    }

    fn all_replies(&mut self, g: G, state: &State<G::Word>, aim: Aim, effort: Effort) -> Proof<G> {
        self.script.all_replies();
        let mut reason = Reason::none();
        for cell in each(state.safe_moves(g)) {
            match self.game(g, &state.after(g, cell), aim.turned(), effort)? {
                Some(more) => reason |= more,
                None => return Ok(None),
            }
        }
        Ok(Some(reason | Reason::only_safe_moves(g, state)))
    }

    fn by_parts_or_replies(&mut self, g: G, node: &Node<G::Word>, aim: Aim) -> Proof<G> {
        let split = if has_parts::<G>() { self.strategy.split(g, node, aim.beta())? } else { None };
        let Some(Split { small, is_won }) = split else {
            return self.by_moves(g, &node.state, aim, Effort::Any);
        };
        let whole = Whole::new(g, node);
        let Some([small, large]) = whole.parts(small) else { return Ok(None) };
        self.script.parts();
        let reasons =
            [(&small, self.part(&small, is_won[0])?), (&large, self.part(&large, is_won[1])?)];
        Ok(Some(whole.reason(reasons)))
    }

    /// Proves that the follower wins or holds one part of a split board, unless that is already proven, and cites that proof.
    fn part(&mut self, part: &Part<G>, must_win: bool) -> Result<Reason<G::Word>, Failure> {
        let (state, aim) = (part.start(), Aim { prover_moves: false, must_win });
        let (slot, reason) = match self.lemmas.find(part.g, &state, aim) {
            Some(found) => found,
            None => self.new_lemma(part.g, &state, aim, true)?,
        };
        self.script.slot(slot);
        Ok(reason)
    }
}

fn node<G: Geometry>(g: G, state: &State<G::Word>) -> Node<G::Word> {
    Node { state: *state, moves: state.safe_moves(g), is_opponents: false }
}
