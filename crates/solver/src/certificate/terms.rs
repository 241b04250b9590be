use std::collections::HashSet;
use std::io::{self, Write};

use quatre_board::{Geometry, Player, Position, Word};

use crate::rules::node::Node;
use crate::rules::parts::Split;
use crate::rules::reason::Reason;
use crate::terms::Stopped;

/// The statement that the player `prover` wins an unfinished game or, if `must_win` is false, does not lose it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Claim {
    pub position: Position,
    pub prover: Player,
    pub must_win: bool,
}

/// A statement about a position's result that a certificate is asked to prove, such as "red wins" or "it is a draw".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    /// A claim that a player wins or does not lose, which the certificate's checker prints once it has verified it.
    Claim(Claim),
    /// The claim that a position is a draw, which is proven by showing that neither player loses.
    Draw(Position),
    /// A claim that is proven only so that later claims of the certificate can build on it. The checker does not print it.
    Lemma(Claim),
}

/// A request to write a certificate: what to prove, what to take on trust, and where to write it.
pub struct Assignment<'a> {
    pub items: &'a [Item],
    /// The claims to cite without proving them. Each is about a settled position, and is listed in both mirror images.
    pub given: &'a HashSet<Claim>,
    pub megabytes: usize,
    pub out: &'a mut dyn Write,
    /// A callback that is told now and then how much has been written.
    pub progress: &'a mut dyn FnMut(Totals),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub items: usize,
    pub lemmas: u64,
    pub bytes: u64,
}

#[derive(Debug)]
pub enum Failure {
    Stopped,
    /// A claim that the certificate was to prove is false, or the search was given a false bound.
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

/// The source of the moves and splits that a certificate spells out. Each method is about a node on `g`, which is the whole board
/// or a part of it. A wrong answer cannot make a false certificate.
pub trait Strategy<G: Geometry> {
    /// Returns a move with which the player to move scores at least `beta`, if there is one.
    fn good_move(
        &mut self,
        g: G,
        node: &Node<G::Word>,
        beta: i32,
    ) -> Result<Option<G::Word>, Stopped>;
    /// Returns a split into two smaller games that keeps the mover's score below `beta`, or `None` to go through the moves.
    fn split(
        &mut self,
        g: G,
        node: &Node<G::Word>,
        beta: i32,
    ) -> Result<Option<Split<G::Word>>, Stopped>;
    /// Stores in the search's table a bound on `node` that the certificate has proven with about `nodes` of work. `answer` holds
    /// the `beta` that was asked, the bound and its reason.
    fn learn(
        &mut self,
        g: G,
        node: &Node<G::Word>,
        answer: (i32, i32, Reason<G::Word>),
        nodes: u64,
    );
}

/// What a certificate must show about one position: whether the prover is to move, and whether a win is needed or a draw will do.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    pub prover_moves: bool,
    pub must_win: bool,
}

impl Aim {
    /// Returns the aim after one move, when it is the other player's turn.
    pub fn turned(self) -> Aim {
        Aim { prover_moves: !self.prover_moves, ..self }
    }

    /// Returns a mask that is all ones if the prover is the follower, and zero if the prover is the mover.
    pub fn is_followers<W: Word>(self) -> W {
        if self.prover_moves { W::ZERO } else { !W::ZERO }
    }

    /// Returns the score, 0 or 1, that the search must ask the player to move to reach in order to decide this aim.
    pub fn beta(self) -> i32 {
        i32::from(self.prover_moves == self.must_win)
    }

    /// Returns the bound on the mover's score that holds once the aim is proven: 1 for a win, 0 for a draw and -1 for a loss.
    pub fn value(self) -> i32 {
        self.beta() - i32::from(!self.prover_moves)
    }
}
