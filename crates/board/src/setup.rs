//! Turns stones that were placed freely into a position, by finding a legal game that reaches them.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::bitboard::Board;
use super::cell::each;
use super::geometry::{Geometry, Runtime};
use super::lines;
use super::position::Position;
use super::size::{Column, Player, Size};

/// The number of partial games after which the search for an order of moves gives up.
const MAX_STATES: usize = 1 << 19;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetupError {
    Floating(Column),
    Counts(u32, u32),
    Mover(Player),
    AfterWin(Player),
    NoOrder,
    Undecided(usize),
}

/// An arrangement of stones that has not yet been checked to be a legal position.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    size: Size,
    red: u128,
    yellow: u128,
}

impl Setup {
    /// Makes a setup by asking `stone(column, row)` for the owner of each cell. Both count from 0, and rows from the bottom.
    pub fn new(size: Size, stone: impl Fn(usize, usize) -> Option<Player>) -> Setup {
        let stones = |player| {
            let cells = (0..size.width()).flat_map(|x| (0..size.height()).map(move |y| (x, y)));
            let own = cells.filter(|&(x, y)| stone(x, y) == Some(player));
            own.fold(0, |stones, (x, y)| stones | 1 << (x * (size.height() + 1) + y))
        };
        Setup { size, red: stones(Player::Red), yellow: stones(Player::Yellow) }
    }

    /// Tells whether both players have as many stones, so that the stones do not show who began.
    pub fn is_even(self) -> bool {
        self.red.count_ones() == self.yellow.count_ones()
    }

    /// Returns the position if a legal game reaches these stones. If `mover` is given, it must be that player's turn.
    pub fn validate(self, mover: Option<Player>) -> Result<Position, SetupError> {
        self.solve(mover).map(|(position, _)| position)
    }

    /// Returns the position and the moves of a legal game that reaches it. If `mover` is given, it must be that player's turn.
    /// Without it, red began unless yellow has more stones.
    pub fn solve(self, mover: Option<Player>) -> Result<(Position, Vec<Column>), SetupError> {
        let Setup { size, red, yellow } = self;
        let (g, stones) = (Runtime::<u128>::new(size), red | yellow);
        let floating = stones & !g.bottom() & !(stones << 1);
        if floating != 0 {
            return Err(SetupError::Floating(g.column_of(floating)));
        }
        let (first, turn) = match red.count_ones() as i32 - yellow.count_ones() as i32 {
            0 => (mover.unwrap_or(Player::Red), mover.unwrap_or(Player::Red)),
            1 => (Player::Red, Player::Yellow),
            -1 => (Player::Yellow, Player::Red),
            _ => return Err(SetupError::Counts(red.count_ones(), yellow.count_ones())),
        };
        let own = |player| if player == Player::Red { red } else { yellow };
        let board = Board { geometry: g, mover: own(turn), follower: own(turn.opponent()) };
        if mover.is_some_and(|mover| mover != turn) {
            return Err(SetupError::Mover(turn));
        }
        if lines::any_within(g, board.mover) != 0 {
            return Err(SetupError::AfterWin(turn));
        }
        // In a won game, first take back each possible winning move. The stones that remain hold no line, so any order will do.
        let mut goals = vec![stones];
        if board.is_won() {
            let last_moves = each(board.follower & !(stones >> 1));
            let ends = last_moves.filter(|cell| lines::any_within(g, board.follower ^ cell) == 0);
            goals = ends.map(|cell| stones ^ cell).collect();
        }
        let mut failure = SetupError::AfterWin(turn.opponent());
        for goal in goals {
            match self.find_order(own(first), goal) {
                Ok(mut boards) => {
                    boards.extend((goal != stones).then_some(stones));
                    let moves = boards.windows(2).map(|pair| g.column_of(pair[0] ^ pair[1]));
                    return Ok((Position::from_board(board).with_first(first), moves.collect()));
                }
                Err(error) if !matches!(failure, SetupError::Undecided(_)) => failure = error,
                Err(_) => (),
            }
        }
        Err(failure)
    }

    /// Looks for alternating moves that place the stones of `goal`, and returns the filled cells at each turn, from the empty
    /// board. `first` has the first player's stones. It searches forwards and backwards by turns, since each direction quickly finds a dead end near its own start.
    fn find_order(self, first: u128, goal: u128) -> Result<Vec<u128>, SetupError> {
        let bottom = Runtime::<u128>::new(self.size).bottom();
        let stride = self.size.height() as u32 + 1;
        let owner = |ply: u32| if ply.is_multiple_of(2) { first } else { !first };
        let mut searches = [(vec![0], HashMap::new(), goal), (vec![goal], HashMap::new(), 0)];
        for _ in 0..MAX_STATES / 2 {
            for (stack, seen, end) in &mut searches {
                let placed: u128 = stack.pop().ok_or(SetupError::NoOrder)?;
                if placed == *end {
                    let mut boards: Vec<u128> =
                        std::iter::successors(Some(placed), |at| seen.get(at).copied()).collect();
                    boards.sort_unstable();
                    return Ok(boards);
                }
                let (plies, forwards) = (placed.count_ones(), *end == goal);
                let moves = match forwards {
                    true => (placed + bottom) & goal & owner(plies),
                    false => placed & !(placed >> 1) & owner(plies - 1),
                };
                // The column with the most stones still to go is tried first.
                let to_go = |cell: &u128| {
                    let column = ((1 << stride) - 1) << (cell.ilog2() / stride * stride);
                    ((placed ^ *end) & column).count_ones()
                };
                let mut moves: Vec<u128> = each(moves).collect();
                moves.sort_by_cached_key(to_go);
                for next in moves.into_iter().map(|cell| placed ^ cell) {
                    if let Entry::Vacant(unseen) = seen.entry(next) {
                        unseen.insert(placed);
                        stack.push(next);
                    }
                }
            }
        }
        Err(SetupError::Undecided(MAX_STATES))
    }
}
