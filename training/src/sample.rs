//! What is learned from: a node, and what became of each of its open children. One is a line of text.

use std::fmt;
use std::str::FromStr;

use anyhow::Context;
use quatre_board::{Position, Size};

/// What is known of a child. The numbers are those of `networks.py`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It decides the node, in so many nodes.
    Cuts = 0,
    /// It does not, which took so many nodes to find.
    Fails = 1,
    /// It was given up after so many nodes.
    Capped = 2,
    /// It has this score for the node's mover, at an unknown cost.
    Scores = 3,
    /// It is no child, but the node itself, which has this score.
    Itself = 4,
}

const OUTCOMES: [Outcome; 5] =
    [Outcome::Cuts, Outcome::Fails, Outcome::Capped, Outcome::Scores, Outcome::Itself];

/// A node that must reach `beta`.
pub struct Sample {
    pub position: Position,
    pub beta: i32,
    pub children: Vec<(Outcome, i32)>,
}

impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, key) = (self.position.size(), self.position.board().key());
        write!(f, "{key:x} {} {} {} {}", size.width(), size.height(), size.connect(), self.beta)?;
        self.children
            .iter()
            .try_for_each(|&(outcome, number)| write!(f, " {} {number}", outcome as u8))
    }
}

impl FromStr for Sample {
    type Err = anyhow::Error;

    fn from_str(line: &str) -> anyhow::Result<Sample> {
        let (key, numbers) = line.split_once(' ').context("a sample has numbers")?;
        let numbers: Vec<i32> = numbers.split(' ').map(str::parse).collect::<Result<_, _>>()?;
        let (&[width, height, connect, beta], children) =
            numbers.split_first_chunk().context("a sample is short")?;
        let size = Size::new(width as usize, height as usize, connect as usize)?;
        let children = children
            .as_chunks()
            .0
            .iter()
            .map(|&[outcome, number]| (OUTCOMES[outcome as usize], number));
        Ok(Sample {
            position: Position::from_key(size, u128::from_str_radix(key, 16)?),
            beta,
            children: children.collect(),
        })
    }
}
