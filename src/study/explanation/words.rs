//! An explanation in plain sentences.

use quatre_board::{Column, Notation, Outcome, Player, Position};

use super::Explanation;
use super::follow_up::FollowUp;
use super::marks::Marks;
use super::reason::Reason;
use super::tactics::Trap;

/// What the move does if there is one, the result, the line to the reason, and the reason.
pub fn sentences(explanation: &Explanation, notation: Notation) -> Vec<String> {
    let Explanation { position, line, reason, .. } = explanation;
    let mut result = result(explanation);
    if !line.is_empty() {
        let end = if *reason == Some(Reason::Over) { ", to the end" } else { "" };
        result +=
            &format!(", and best play goes {}{end}", notation.spell_line(position, line).join(" "));
    }
    let why = reason.as_ref().map_or(Vec::new(), |reason| why(explanation, reason, notation));
    let then = if line.is_empty() { "" } else { "then " };
    let why = why
        .into_iter()
        .enumerate()
        .map(|(index, text)| if index == 0 { format!("{then}{text}") } else { text });
    played(explanation, notation).into_iter().chain([result]).chain(why).map(sentence).collect()
}

fn sentence(text: String) -> String {
    format!("{}{}.", text[..1].to_uppercase(), &text[1..])
}

fn listed(words: impl IntoIterator<Item: ToString>, joint: &str) -> String {
    let words: Vec<String> = words.into_iter().map(|word| word.to_string()).collect();
    match words.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {joint} {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

fn played(explanation: &Explanation, notation: Notation) -> Option<String> {
    let played = explanation.played.as_ref()?;
    let (player, spell) =
        (played.from.mover(), |&column: &Column| notation.spell(&played.from, column));
    let name = |outcome| match outcome {
        Outcome::Draw => "a draw",
        _ if outcome == Outcome::Win(player) => "a win",
        _ => "a loss",
    };
    let effect = match played.before.zip(explanation.outcome) {
        Some((before, after)) if before != after => {
            let better = listed(played.keeping.iter().map(spell), "or");
            let better = if better.is_empty() {
                better
            } else {
                format!(", where {better} would have kept it")
            };
            Some(format!("turns {} into {}{better}", name(before), name(after)))
        }
        Some((before, _)) if before == Outcome::Win(player.opponent()) => {
            Some("is played in a game that was lost already".to_owned())
        }
        Some((Outcome::Draw, _)) => Some("keeps the draw".to_owned()),
        Some(_) if explanation.position.outcome().is_some() => Some("wins".to_owned()),
        Some(_) => Some("keeps the win".to_owned()),
        None => None,
    };
    let effects: Vec<String> =
        played.oversight.map(|oversight| oversight.to_string()).into_iter().chain(effect).collect();
    (!effects.is_empty())
        .then(|| format!("{player}'s {} {}", spell(&played.column), effects.join(" and ")))
}

fn result(Explanation { position, outcome, bounds, .. }: &Explanation) -> String {
    let moves = bounds.exact().map(|score| score.plies_to_end(position).div_ceil(2));
    match (position.outcome(), outcome, moves) {
        (Some(outcome), ..) => format!("the game is over: {outcome}"),
        (_, None, _) => "the position is too hard to solve within the limit".to_owned(),
        (_, Some(Outcome::Draw), _) => "neither player can force a win".to_owned(),
        (_, Some(Outcome::Win(winner)), None) => format!("{winner} wins"),
        (_, Some(Outcome::Win(winner)), Some(1)) if *winner != position.mover() => {
            format!("whatever {} plays, {winner} wins at once", position.mover())
        }
        (_, Some(Outcome::Win(winner)), Some(1)) => format!("{winner} wins with the next move"),
        (_, Some(Outcome::Win(winner)), Some(moves)) => {
            format!("{winner} can win in {moves} moves")
        }
    }
}

fn why(explanation: &Explanation, reason: &Reason, notation: Notation) -> Vec<String> {
    let (start, end) = (explanation.after_line(), explanation.at_end());
    let (moves, marks) = (notation.spell_line(&start, reason.moves()), Marks::at_end(&end, reason));
    // In each reason, its owner has just moved when its moves end.
    let (owner, cells) = (end.mover().opponent(), marks.cells(marks.decisive));
    let other = owner.opponent();
    match reason {
        Reason::Over => Vec::new(),
        Reason::WinInOne(_) => {
            vec![format!("{owner} plays {} and completes {}", moves[0], listed(cells, "and"))]
        }
        Reason::Chain(_, trap) => {
            let trap = match trap {
                Trap::Double(_) => format!(
                    "{owner} threatens {}, and {other} can block only one",
                    listed(cells, "and")
                ),
                Trap::Stacked(_) => format!(
                    "{owner} threatens {} and, if {other} blocks that, wins on {} above it",
                    cells[0], cells[1]
                ),
                Trap::NoSafeMove(_) => format!(
                    "{other} has no safe move: each lets {owner} win just above it, on {}",
                    listed(cells, "or")
                ),
            };
            match &moves[..] {
                [] => vec![trap],
                [only] => vec![format!("after {only}, {trap}")],
                _ => vec![
                    format!(
                        "every move of {other}'s is forced in {}",
                        chain(&start, &moves, owner)
                    ),
                    format!("now {trap}"),
                ],
            }
        }
        Reason::Strategy(_, plan) => {
            let first = moves
                .first()
                .map_or(String::new(), |first| format!("plays {first}, and from there "));
            let gain = match (explanation.outcome, &cells[..]) {
                (Some(Outcome::Draw), _) => format!("that way {other} never completes a line"),
                (_, []) => format!("that wins, whatever {other} does"),
                _ => format!(
                    "that claims every second cell, and wins with {} if not sooner",
                    listed(cells, "and")
                ),
            };
            vec![
                format!(
                    "{owner} {first}takes any win in one, or else answers each move in the same column{}",
                    pairs(plan, &marks)
                ),
                gain,
            ]
        }
    }
}

/// The moves, with the loser's in brackets.
fn chain(start: &Position, moves: &[String], owner: Player) -> String {
    let word = |(ply, word): (usize, &String)| {
        if Player::after(ply) == owner { word.clone() } else { format!("({word})") }
    };
    (start.plies()..).zip(moves).map(word).collect::<Vec<_>>().join(" ")
}

fn pairs(plan: &FollowUp, marks: &Marks) -> String {
    let pairs: Vec<String> =
        plan.pairs.iter().map(|&pair| listed(marks.cells(pair), "and")).collect();
    match &pairs[..] {
        [] => String::new(),
        [first, rest @ ..] => format!(
            ", except that {first} answer each other{}",
            rest.iter().map(|pair| format!(", as do {pair}")).collect::<String>()
        ),
    }
}
