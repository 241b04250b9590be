//! Writes a game in the JSON of Kaggle's ConnectX, which calls it an episode.

use std::time::Duration;

use quatre_board::{Game, Outcome, Player, Position, Size};
use serde_json::{Value, json};

use super::about::About;

const PLAYERS: [Player; 2] = [Player::Red, Player::Yellow];

/// Returns a time in seconds as Kaggle writes it: an integer if it is whole.
fn seconds(time: Duration) -> Value {
    if time.subsec_nanos() == 0 { time.as_secs().into() } else { time.as_secs_f64().into() }
}

/// Returns Kaggle's `configuration` object for a game with `movetime` for each move.
pub fn configuration(size: Size, movetime: Duration) -> Value {
    json!({
        "episodeSteps": 1000, "actTimeout": seconds(movetime), "runTimeout": 1200, "agentTimeout": 60, "timeout": seconds(movetime),
        "columns": size.width(), "rows": size.height(), "inarow": size.connect(),
    })
}

/// Returns Kaggle's `observation` object for the player `player`, whose reserve of time is `overage`.
pub fn observation(position: &Position, player: Player, overage: Duration) -> Value {
    let board: Vec<u8> =
        position.cells().map(|stone| stone.map_or(0, |owner| 1 + owner as u8)).collect();
    json!({ "remainingOverageTime": seconds(overage), "step": position.plies(), "board": board, "mark": 1 + player as u8 })
}

/// Returns Kaggle's episode for a game from the empty board. A forfeit shows in the final rewards and statuses.
pub fn episode(game: &Game, about: &About) -> Value {
    let loser = match about.outcome(game) {
        Some(Outcome::Win(winner)) => Some(winner.opponent()),
        _ => None,
    };
    let has_ended = about.outcome(game).is_some();
    let agent = |position: Position, player: Player| {
        let (is_last, ply) = (has_ended && position == game.position(), position.plies());
        let played = ply
            .checked_sub(1)
            .filter(|_| position.mover() != player)
            .map_or(0, |last| game.moves()[last].index());
        let (reward, status) = match loser.filter(|_| is_last) {
            Some(loser) if about.forfeit.is_some() && loser == player => (None, "INVALID"),
            Some(_) if about.forfeit.is_some() => (Some(0), "DONE"),
            Some(loser) => (Some(if loser == player { -1 } else { 1 }), "DONE"),
            None if is_last => (Some(0), "DONE"),
            None => (Some(0), if position.mover() == player { "ACTIVE" } else { "INACTIVE" }),
        };
        // Kaggle stores the fields that both agents see, such as the board, only with the first agent.
        let observation = match player {
            Player::Red => observation(&position, player, Duration::from_secs(60)),
            Player::Yellow => json!({ "remainingOverageTime": 60, "mark": 2 }),
        };
        json!({ "action": played, "reward": reward, "info": {}, "observation": observation, "status": status })
    };
    let steps: Vec<[Value; 2]> =
        game.positions().map(|position| PLAYERS.map(|player| agent(position, player))).collect();
    let last = |key: &str| PLAYERS.map(|player| agent(game.position(), player)[key].take());
    json!({
        "name": "connectx", "title": "ConnectX", "version": "1.0.1", "schema_version": 1,
        "configuration": configuration(game.size(), Duration::from_secs(2)),
        "info": about.names.as_ref().map_or(json!({}), |names| json!({ "TeamNames": names })),
        "steps": steps, "rewards": last("reward"), "statuses": last("status"),
    })
}
