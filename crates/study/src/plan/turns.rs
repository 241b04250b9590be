//! Where a player has to think: the positions in which it is their move, and they have no win in one.

use quatre_board::{Column, Game, Geometry, Player, Position, each};
use quatre_solver::Score;

/// Whose strategy is wanted, and whether it must win or may draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aim {
    /// Whether the player began the game. The search knows positions by their keys, which have no colours.
    pub is_first: bool,
    pub must_win: bool,
}

impl Aim {
    pub fn new(player: Player, position: &Position, must_win: bool) -> Aim {
        Aim { is_first: player == position.first(), must_win }
    }

    pub fn is_to_move(self, position: &Position) -> bool {
        position.plies().is_multiple_of(2) == self.is_first
    }
}

/// Lists the opponent's moves in `position` after which the player has to think, each with the position that it leads to.
pub fn turns(position: &Position) -> impl Iterator<Item = (Column, Position)> {
    let board = position.board();
    let after = each(board.safe_moves())
        .map(move |cell| (board.geometry.column_of(cell), Position::from_board(board.with(cell))));
    after.filter(|(_, next)| Score::at_sight(next).is_none())
}

/// Lists the first games from `game` on in which the player is to move and has to think.
pub fn first_turns(game: &Game, aim: Aim) -> Vec<Game> {
    let position = game.position();
    let longer = |(column, _)| {
        let mut longer = game.clone();
        longer.play(column).ok().map(|()| longer)
    };
    match aim.is_to_move(&position) {
        true => Score::at_sight(&position).is_none().then(|| game.clone()).into_iter().collect(),
        false => turns(&position).filter_map(longer).collect(),
    }
}
