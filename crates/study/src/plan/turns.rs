//! Where a player has to think: the positions in which it is their move, and they have no win in one.

use quatre_board::{Column, Game, Geometry, Player, Position, each};
use quatre_solver::Score;

/// Whose strategy is wanted, and whether it must win or may draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aim {
    pub player: Player,
    pub must_win: bool,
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
    match position.mover() == aim.player {
        true => Score::at_sight(&position).is_none().then(|| game.clone()).into_iter().collect(),
        false => turns(&position).filter_map(longer).collect(),
    }
}
