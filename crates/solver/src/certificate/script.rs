//! Encodes the records and steps of a certificate as bytes.
//!
//! A lemma must come after all the lemmas that it uses, so the steps of unfinished lemmas wait on a stack.

use std::io::{self, Write};

use quatre_board::{Board, Geometry, Player, Position, Runtime, Size, Word};

use super::terms::{Aim, Claim};
use crate::rules::reason::Reason;

const VERSION: u16 = 1;
/// Finished records are buffered until they take this many bytes, and are then written out.
const RUN: usize = 1 << 15;

/// A saved length of the certificate writer's stack of proof steps, so that later steps can be dropped or written out.
#[derive(Clone, Copy)]
pub struct Mark {
    steps: usize,
    held: usize,
}

/// The writer of a certificate's bytes. It buffers finished proofs, and keeps the steps of unfinished ones on a stack.
pub struct Script<'a> {
    out: &'a mut dyn Write,
    finished: Vec<u8>,
    steps: Vec<u8>,
    /// The checker's memory slots whose lemmas (earlier results) are cited by unfinished proofs, and so must not be reused yet.
    pub held: Vec<u32>,
    /// The number of bytes that have been written to the output.
    pub sent: u64,
}

/// Appends a set of cells to `bytes` in the certificate's layout, which has one spare bit for each column.
#[inline(always)]
fn put_board<G: Geometry>(g: G, cells: G::Word, bytes: &mut Vec<u8>) {
    let (size, mut cells) = (g.size(), cells.widen());
    if G::IS_STANDARD || G::IS_PACKED {
        let board = Board { geometry: g, mover: G::Word::truncate(cells), follower: G::Word::ZERO };
        cells = board.convert(Runtime::<u128>::new(size)).mover;
    }
    let length = bytes.len() + (size.width() * (size.height() + 1)).div_ceil(8);
    bytes.extend(cells.to_le_bytes());
    bytes.truncate(length);
}

fn put_claim(position: &Position, result: u8, bytes: &mut Vec<u8>) {
    for player in [Player::Red, Player::Yellow] {
        put_board(position.board().geometry, position.stones(player), bytes);
    }
    bytes.push(result);
}

/// Returns the code of a claim's result: 1 or 2 if red or yellow wins, and 3 or 4 if red or yellow does not lose.
pub fn result(claim: &Claim) -> u8 {
    1 + u8::from(claim.prover == Player::Yellow) + 2 * u8::from(!claim.must_win)
}

/// The result code with which a certificate claims a draw.
pub const DRAW: u8 = 5;

impl<'a> Script<'a> {
    /// Starts a certificate with its header, which tells the checker to make room for `slots` lemmas (intermediate results).
    pub fn new(size: Size, slots: u32, out: &'a mut dyn Write) -> Script<'a> {
        let board = [size.width(), size.height(), size.connect()].map(|number| number as u8);
        let finished =
            [&b"QUATRECT"[..], &VERSION.to_le_bytes(), &board, &slots.to_le_bytes()].concat();
        Script { out, finished, steps: Vec::new(), held: Vec::new(), sent: 0 }
    }

    pub fn mark(&self) -> Mark {
        Mark { steps: self.steps.len(), held: self.held.len() }
    }

    pub fn back_to(&mut self, mark: Mark) {
        self.steps.truncate(mark.steps);
        self.held.truncate(mark.held);
    }

    pub fn one_move<G: Geometry>(&mut self, g: G, cell: G::Word) {
        self.steps.extend([b'm', g.column_of(cell).index() as u8]);
    }

    pub fn all_replies(&mut self) {
        self.steps.push(b'r');
    }

    pub fn earlier(&mut self, slot: u32, is_image: bool) {
        self.steps.push(if is_image { b'i' } else { b'l' });
        self.slot(slot);
    }

    /// Begins a proof step that splits the board in two. The caller must then cite each part's proof with [`slot`](Self::slot).
    pub fn parts(&mut self) {
        self.steps.push(b's');
    }

    pub fn slot(&mut self, slot: u32) {
        self.steps.extend(slot.to_le_bytes());
        self.held.push(slot);
    }

    pub fn given(&mut self, claim: &Claim) {
        self.steps.push(b'g');
        put_claim(&claim.position, result(claim), &mut self.steps);
    }

    /// Writes a proof step in which the prover answers each move with a paired cell. Each `claimed` cell is paired with the cell
    /// under it, and `pair` may name two playable cells as one more pair.
    pub fn pairing<G: Geometry>(&mut self, g: G, claimed: G::Word, pair: [G::Word; 2]) {
        self.steps.push(b'p');
        put_board(g, claimed, &mut self.steps);
        let has_pair = !pair.contains(&G::Word::ZERO);
        self.steps
            .extend(pair.map(|cell| if has_pair { g.column_of(cell).index() as u8 } else { 0 }));
    }

    /// Writes a lemma (an intermediate result) for the checker to keep in `slot`. The steps written since `mark` are its proof.
    pub fn lemma<G: Geometry>(
        &mut self,
        g: G,
        slot: u32,
        (empty, aim, reason): (G::Word, Aim, &Reason<G::Word>),
        mark: Mark,
    ) -> io::Result<()> {
        self.finished.push(b'L');
        self.finished.extend(slot.to_le_bytes());
        self.finished.push(u8::from(aim.prover_moves) + 2 * u8::from(aim.must_win));
        for cells in [empty, reason.stones].into_iter().chain(reason.dead) {
            put_board(g, cells, &mut self.finished);
        }
        self.finish(mark);
        if self.finished.len() >= RUN { self.send() } else { Ok(()) }
    }

    /// Writes the claim that `position` has `result`, with the steps since `mark` as its proof, and flushes it to survive a kill.
    pub fn claim(&mut self, position: &Position, result: u8, mark: Mark) -> io::Result<()> {
        self.finished.push(b'C');
        put_claim(position, result, &mut self.finished);
        self.finish(mark);
        self.send()
    }

    pub fn end(&mut self) -> io::Result<()> {
        self.finished.push(b'E');
        self.send()
    }

    fn finish(&mut self, mark: Mark) {
        self.finished.extend_from_slice(&self.steps[mark.steps..]);
        self.back_to(mark);
    }

    fn send(&mut self) -> io::Result<()> {
        self.out.write_all(&self.finished)?;
        self.sent += self.finished.len() as u64;
        self.finished.clear();
        self.out.flush()
    }
}
