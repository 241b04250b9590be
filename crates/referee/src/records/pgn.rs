//! Writing PGN.

use quatre_board::{Game, Notation, Position};
use quatre_platform::text::printable;

use super::about::{About, spelling};

/// Returns the game in PGN, chess's text format. The opening becomes the `FEN` tag, and the moves after it count from 1.
pub fn pgn(game: &Game, about: &About, event: &str, notation: Notation) -> String {
    let opening = about.opening.min(game.moves().len());
    let start: Position = game.positions().nth(opening).unwrap_or(game.start());
    let by_rules = game.position().outcome().map_or("*", spelling);
    let result = about.result.as_deref().unwrap_or(by_rules);
    let moves = notation.spell_line(&start, &game.moves()[opening..]);
    let [red, yellow] = about.names.clone().unwrap_or(["?", "?"].map(str::to_owned));
    let ranked = match result {
        "1-0" => Some((red.clone(), yellow.clone())),
        "0-1" => Some((yellow.clone(), red.clone())),
        _ => None,
    };
    let (winner, loser) = ranked.unzip();
    let tags = [
        ("Event", Some(event.to_owned())),
        ("Site", Some("quatre".to_owned())),
        ("Date", Some("??".to_owned())),
        ("Round", Some(about.number.unwrap_or(1).to_string())),
        ("White", Some(red)),
        ("Black", Some(yellow)),
        ("Result", Some(result.to_owned())),
        ("FEN", Some(Game::new(start).to_string())),
        ("Swapped", about.swapped.map(|is_swapped| is_swapped.to_string())),
        ("Adjudicated", about.forfeit.clone()),
        ("Winner", winner),
        ("Loser", loser),
        ("PlyCount", Some(moves.len().to_string())),
    ];
    let tag = |(name, value): (&str, Option<String>)| {
        let value = printable(value?).replace('\\', "\\\\").replace('"', "\\\"");
        Some(format!("[{name} \"{value}\"]\n"))
    };
    let late = start.plies() % 2;
    let turns = (late..).zip(&moves).map(|(ply, word)| match ply {
        1 if late == 1 => format!("1... {word} "),
        _ if ply % 2 == 0 => format!("{}. {word} ", ply / 2 + 1),
        _ => format!("{word} "),
    });
    let tags: String = tags.into_iter().filter_map(tag).collect();
    format!("{tags}\n{}{}\n", turns.collect::<String>(), printable(result))
}
