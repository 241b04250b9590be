//! What a certificate is to prove, and what its writer needs.

use std::collections::HashSet;
use std::io::{self, Write};

use quatre_board::{Geometry, Player, Position, Word};

use crate::rules::node::Node;
use crate::rules::parts::Split;
use crate::rules::reason::Reason;
use crate::terms::Stopped;

/// That a player wins an unfinished game, or does not lose it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Claim {
    pub position: Position,
    pub prover: Player,
    pub must_win: bool,
}

/// One thing that a certificate proves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    /// What the checker is to print.
    Claim(Claim),
    /// The same for both players' claims not to lose.
    Draw(Position),
    /// What later items are to build on.
    Lemma(Claim),
}

/// A certificate that is to be written.
pub struct Assignment<'a> {
    pub items: &'a [Item],
    /// The settled positions that need no proof, in both mirror images.
    pub given: &'a HashSet<Claim>,
    /// The memory for lemmas.
    pub megabytes: usize,
    pub out: &'a mut dyn Write,
    /// It is told now and then how far the work is.
    pub progress: &'a mut dyn FnMut(Totals),
}

/// What has been written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub items: usize,
    pub lemmas: u64,
    pub bytes: u64,
}

/// Why a certificate was left unfinished.
#[derive(Debug)]
pub enum Failure {
    Stopped,
    /// What was to be proven is false, or a bound that the search was told.
    Unproven,
    Io(io::Error),
}

impl From<Stopped> for Failure {
    fn from(Stopped: Stopped) -> Failure {
        Failure::Stopped
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Io(error)
    }
}

/// What the walk asks of the search, about a node on the board or part `g`. A wrong answer cannot make a false certificate.
pub trait Strategy<G: Geometry> {
    /// A move with which the mover reaches `beta`, if there is one.
    fn good_move(
        &mut self,
        g: G,
        node: &Node<G::Word>,
        beta: i32,
    ) -> Result<Option<G::Word>, Stopped>;
    /// A split that keeps the mover below `beta`, if that is the way to show it.
    fn split(
        &mut self,
        g: G,
        node: &Node<G::Word>,
        beta: i32,
    ) -> Result<Option<Split<G::Word>>, Stopped>;
    /// Takes note that the question of `beta` has the answer `value`, for a `reason` that took so many `nodes`.
    fn learn(
        &mut self,
        g: G,
        node: &Node<G::Word>,
        answer: (i32, i32, Reason<G::Word>),
        nodes: u64,
    );
}

/// Who is to prove what, in a game of the walk.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    pub prover_moves: bool,
    pub must_win: bool,
}

impl Aim {
    /// The same after a move.
    pub fn turned(self) -> Aim {
        Aim { prover_moves: !self.prover_moves, ..self }
    }

    /// The mask that is set if the follower is the prover.
    pub fn is_followers<W: Word>(self) -> W {
        if self.prover_moves { W::ZERO } else { !W::ZERO }
    }

    /// The score that the mover is asked to reach.
    pub fn beta(self) -> i32 {
        i32::from(self.prover_moves == self.must_win)
    }

    /// The bound on the mover's score that is then shown.
    pub fn value(self) -> i32 {
        self.beta() - i32::from(!self.prover_moves)
    }
}
