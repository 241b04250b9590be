use std::io::{BufReader, ErrorKind, Read};

use crate::Refusal;
use crate::claim::Claim;
use crate::game::Game;
use crate::grid::{Cells, Grid, by_direction};

/// A buffer for one encoded game on the largest board: a byte of flags and six sets of cells.
pub type GameBytes = [u8; 1 + 6 * 16];

/// Returns the number of bytes that an encoded game takes on this grid.
pub fn game_length(grid: &Grid) -> usize {
    1 + 6 * grid.bytes()
}

/// Decodes the game at the start of `bytes`, which must be at least as long as `GameBytes`.
pub fn decode(grid: &Grid, bytes: &[u8]) -> Game {
    let (length, bytes) = (grid.bytes(), &bytes[..size_of::<GameBytes>()]);
    let board = |index: usize| {
        let mut word = [0; 16];
        word.copy_from_slice(&bytes[1 + index * length..][..16]);
        Cells::from_le_bytes(word) & (Cells::MAX >> (128 - 8 * length))
    };
    let (prover_moves, must_win) = (bytes[0] & 1 != 0, bytes[0] & 2 != 0);
    // Bits at which no line starts are ignored.
    let dead = by_direction(|direction| board(2 + direction) & grid.lines[direction]);
    Game { empty: board(0), stones: board(1), dead, prover_moves, must_win }
}

/// A buffered reader that counts the bytes it has read, so that an error can say where it is.
pub struct Input<R> {
    reader: BufReader<R>,
    pub count: u64,
}

impl<R: Read> Input<R> {
    pub fn new(reader: R) -> Input<R> {
        Input { reader: BufReader::with_capacity(1 << 16, reader), count: 0 }
    }

    pub fn fill(&mut self, bytes: &mut [u8]) -> Result<(), Refusal> {
        self.reader.read_exact(bytes).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => "the certificate is cut off".to_owned(),
            _ => error.to_string(),
        })?;
        self.count += bytes.len() as u64;
        Ok(())
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Refusal> {
        let mut bytes = [0; N];
        self.fill(&mut bytes).map(|()| bytes)
    }

    pub fn byte(&mut self) -> Result<u8, Refusal> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn slot(&mut self) -> Result<usize, Refusal> {
        self.array().map(|bytes| u32::from_le_bytes(bytes) as usize)
    }

    pub fn board(&mut self, grid: &Grid) -> Result<Cells, Refusal> {
        let mut word = [0; 16];
        self.fill(&mut word[..grid.bytes()]).map(|()| Cells::from_le_bytes(word))
    }

    pub fn claim(&mut self, grid: &Grid) -> Result<Claim, Refusal> {
        Claim::new(grid, self.board(grid)?, self.board(grid)?, self.byte()?)
    }

    pub fn has_ended(&mut self) -> Result<bool, Refusal> {
        self.reader.read(&mut [0]).map(|count| count == 0).map_err(|error| error.to_string())
    }
}
