//! The routes that need no solver: a position, and its Min-Max tree.

use quatre_board::{Cell, Game, Notation, Player, Position};
use quatre_engine::minimax::Run;
use quatre_platform::message;
use quatre_study::{Tree, threats, wire};

use super::fields::Fields;
use super::request::{Refusal, bad};

/// The greatest depth of a tree, in plies.
const DEEPEST: usize = 6;
/// The most nodes that a tree may have before alpha-beta pruning.
const MOST_NODES: u64 = 20_000;

/// Answers the route `position` with all that a page needs to draw the game.
pub fn position(game: &Game, fields: &Fields) -> Result<wire::Board, Refusal> {
    let (position, size, evaluation) = (game.position(), game.size(), fields.evaluation()?);
    let stones = size.columns().map(|column| {
        (0..size.height()).map_while(|row| position.stone(column, row)).map(Into::into).collect()
    });
    let mut before = Game::new(game.start());
    let steps = game.moves().iter().map(|&column| {
        let player = before.position().mover();
        before.play(column).expect("the game was played");
        wire::Step {
            r#move: column.to_string(),
            player: player.into(),
            ply: before.position().plies(),
            pos: wire::Place::from(&before).pos,
        }
    });
    let run = |Run { player, cells, is_extensible, points, .. }| wire::Run {
        player: Player::into(player),
        cells: cells.iter().map(Cell::to_string).collect(),
        extensible: is_extensible,
        points,
    };
    let runs = position.players().into_iter().flat_map(|player| evaluation.runs(&position, player));
    Ok(wire::Board {
        place: game.into(),
        threats: threats(&position),
        width: size.width(),
        height: size.height(),
        fen: position.fen(),
        start: wire::Place::from(&Game::new(game.start())).pos,
        steps: steps.collect(),
        stones: stones.collect(),
        last: Notation::Cells.spell_line(&game.start(), game.moves()).pop(),
        mover: position.mover().into(),
        legal: size.columns().map(|column| position.play(column).is_ok()).collect(),
        result: position.outcome().map(Into::into),
        winning: position.winning_stones().map(|cell| cell.to_string()).collect(),
        runs: runs.map(run).collect(),
        points: evaluation.of(&position),
        picture: fields.picture.filter(|&is_wanted| is_wanted).map(|_| position.svg()),
    })
}

pub fn tree(position: &Position, fields: &Fields) -> Result<Tree, Refusal> {
    let depth = fields.depth.unwrap_or(2);
    if !(1..=DEEPEST).contains(&depth) {
        return Err(bad(message!("depth goes from 1 to {most}", most = DEEPEST)));
    }
    if !(1..=depth).all(|depth| Tree::count(position, depth).is_ok_and(|nodes| nodes <= MOST_NODES))
    {
        return Err(bad(message!(
            "the tree has more than {most} nodes: lower the depth",
            most = MOST_NODES
        )));
    }
    let search = if fields.from_left == Some(true) { Tree::search_from_left } else { Tree::search };
    Ok(search(position, depth, fields.evaluation()?, fields.alpha_beta == Some(true))
        .with_visits(true))
}
