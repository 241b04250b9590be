//! A training sample: a search node and the outcome of searching each of its children, stored as one line of text.

use std::fmt;
use std::str::FromStr;

use anyhow::Context;
use quatre_board::{Position, Size};

/// The outcome of searching one child of a sample. `networks.py` uses the same numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The child position causes a cutoff. The sample also stores how many nodes its search took.
    Cuts = 0,
    /// The child position causes no cutoff. The sample also stores how many nodes its search took.
    Fails = 1,
    /// The search of the child position hit its node limit. The sample also stores how many nodes it had taken.
    Capped = 2,
    /// The child position was not searched. The sample stores its score for the parent's mover in place of a node count.
    Scores = 3,
    /// The sample describes no child position, and stores the score of its own position in place of a node count.
    Itself = 4,
}

const OUTCOMES: [Outcome; 5] =
    [Outcome::Cuts, Outcome::Fails, Outcome::Capped, Outcome::Scores, Outcome::Itself];

/// One training sample: a position, the score `beta` that its mover must reach, and the outcome of each child.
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
