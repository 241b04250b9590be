//! An explanation in plain sentences.

use quatre_board::{Cell, Column, Notation, Outcome, Player, Position};
use quatre_wording::{Wording, say, sentence};

use super::cause::Cause;
use super::follow_up::FollowUp;
use super::marks::Marks;
use super::reason::Reason;
use super::tactics::Trap;
use super::{Explanation, Played};

/// The most moves of the best line that the explanation's summary shows. The rest go into the details.
const GIST_MOVES: usize = 8;

/// Returns the sentences of the summary and of the details. The summary gives the effect of the played move, the result, its
/// cause, any only move, and the start of the best line. The details give the rest of that line, and the reason at its end.
fn sentences(explanation: &Explanation, w: Wording) -> [Vec<String>; 2] {
    let Explanation { position, line, reason, outcome, .. } = explanation;
    let mut why = reason.as_ref().map_or(Vec::new(), |reason| why(explanation, reason, w));
    let mut gist: Vec<String> =
        explanation.played.iter().flat_map(|own| played(explanation, own, w)).collect();
    gist.push(result(explanation, w));
    let only = explanation.only.map(|only| match (w.notation.spell(position, only), outcome) {
        (only, Some(Outcome::Draw)) => say!(w, "only {only} holds the draw", only),
        (only, _) => say!(w, "only {only} wins", only),
    });
    if let Some(plan) = &explanation.plan {
        return [gist.into_iter().chain(only).map(sentence).collect(), plan.sentences(w)];
    }
    // A trap that is at most one move away needs no separate sentence about its cause.
    let is_plain =
        line.is_empty() && matches!(reason, Some(Reason::Chain(moves, _)) if moves.len() < 2);
    let mut way: &[Column] = &[];
    match explanation.cause.as_ref().filter(|_| !is_plain).map(|found| cause(found, position, w)) {
        Some(cause) => {
            gist.push(match explanation.is_quickest() {
                Some(true) => say!(w, "with best play, {cause}", cause),
                Some(false) => say!(w, "a slower way is sure: {cause}", cause),
                None => say!(w, "one way is sure: {cause}", cause),
            });
            way = reason.as_ref().filter(|_| line.is_empty()).map_or(way, Reason::moves);
        }
        None if line.is_empty() => gist.append(&mut why),
        None => (),
    }
    gist.extend(only);
    if !way.is_empty() && way != explanation.only.as_slice() {
        let way = Notation::Cells.numbered(position, way).join(" ");
        gist.push(say!(w, "the way there begins {way}", way));
    }
    let moves = Notation::Cells.numbered(position, line);
    let (start, rest) = moves.split_at(moves.len().min(GIST_MOVES));
    let mut details = Vec::new();
    if !line.is_empty() {
        gist.push(say!(w, "the best line begins {moves}", moves = start.join(" ")));
        details.extend(
            (!rest.is_empty()).then(|| say!(w, "it goes on {moves}", moves = rest.join(" "))),
        );
        match why.first_mut() {
            Some(reason) => *reason = say!(w, "then {reason}", reason),
            None if reason.is_some() => why.push(say!(w, "the game is then over")),
            None => (),
        }
    }
    details.append(&mut why);
    [gist, details].map(|part| part.into_iter().map(sentence).collect())
}

fn cause(found: &Cause, position: &Position, w: Wording) -> String {
    let all: Vec<Cell> = Cell::all(position.board().geometry, found.trap.cells()).collect();
    let (winner, loser) = (w.player(found.winner), w.player(found.winner.opponent()));
    let (cell, cells, line) =
        (all[all.len() - 1], w.all_of(&all), Cell::span(position.board().geometry, found.lines[0]));
    let (parity, column) = (w.parity(cell.row), w.notation.label(cell.column));
    let columns = all.iter().map(|cell| w.notation.label(cell.column));
    let stands =
        Cell::all(position.board().geometry, found.standing(position)).any(|own| own == cell);
    match found.trap {
        Trap::NoSafeMove(_) if all.len() > 1 => say!(
            w,
            "{winner} gets threats on {cells}, and {loser} runs out of other moves and must give way in column {columns}",
            winner,
            cells = w.all_of(all.iter().map(|cell| format!("{cell} ({})", w.parity(cell.row)))),
            loser,
            columns = w.any_of(columns)
        ),
        Trap::NoSafeMove(_) if stands => say!(
            w,
            "{winner}'s threat on {cell}, in an {parity} row, decides, for {loser} runs out of other moves and must give way in column {column}",
            winner,
            cell,
            parity,
            loser,
            column
        ),
        Trap::NoSafeMove(_) => say!(
            w,
            "the line {line} gives {winner} a threat on {cell}, in an {parity} row, and {loser} runs out of other moves and must give way in column {column}",
            line,
            winner,
            cell,
            parity,
            loser,
            column
        ),
        Trap::Stacked(_) if stands => say!(
            w,
            "{winner}'s threat on {cell}, in an {parity} row, decides, for a second one just under it makes {loser} give way in column {column}",
            winner,
            cell,
            parity,
            loser,
            column
        ),
        Trap::Stacked(_) => say!(
            w,
            "{winner} gets two threats in column {column}, on {cells}, and blocking the first allows the second",
            winner,
            column,
            cells
        ),
        Trap::Double(_) => say!(
            w,
            "{winner} gets to threaten {cells} at once, and {loser} can block only one",
            winner,
            cells,
            loser
        ),
    }
}

fn played(explanation: &Explanation, played: &Played, w: Wording) -> Vec<String> {
    let Played { from, keeping, .. } = played;
    let (mover, spell) = (from.mover(), |&column: &Column| w.notation.spell(from, column));
    let name = |outcome| match outcome {
        Outcome::Draw => say!(w, "a draw"),
        _ if outcome == Outcome::Win(mover) => say!(w, "a win"),
        _ => say!(w, "a loss"),
    };
    let is_only = keeping.len() == 1 && from.children().count() > 1;
    let effect = played.before.zip(explanation.outcome).map(|(before, after)| match before {
        _ if before != after && keeping.is_empty() => {
            say!(w, "turns {before} into {after}", before = name(before), after = name(after))
        }
        _ if before != after => say!(
            w,
            "turns {before} into {after}, where {better} would have kept it",
            before = name(before),
            after = name(after),
            better = w.any_of(keeping.iter().map(spell))
        ),
        Outcome::Win(winner) if winner != mover => {
            say!(w, "is played in a game that was lost already")
        }
        Outcome::Draw if is_only => say!(w, "is the only move that keeps the draw"),
        Outcome::Draw => say!(w, "keeps the draw"),
        _ if explanation.position.outcome().is_some() => say!(w, "wins"),
        _ if is_only => say!(w, "is the only move that keeps the win"),
        _ => say!(w, "keeps the win"),
    });
    let effects: Vec<String> =
        played.oversight.map(|own| own.said(w)).into_iter().chain(effect).collect();
    let player = w.player(mover);
    let what = (!effects.is_empty()).then(|| {
        say!(
            w,
            "{player}'s {played} {effects}",
            player,
            played = spell(&played.column),
            effects = w.all_of(effects)
        )
    });
    let blocks = |line: &u128| {
        keeping
            .iter()
            .all(|&column| from.board().landing(column).is_some_and(|cell| cell & line != 0))
    };
    let is_slip = !keeping.is_empty() && !keeping.contains(&played.column);
    let cause = explanation.cause.as_ref().filter(|cause| is_slip && cause.winner != mover);
    let line = cause.and_then(|cause| cause.lines.iter().copied().find(blocks));
    let duty = line.map(|line| {
        say!(
            w,
            "{player} had to block the line {line}",
            player,
            line = Cell::span(from.board().geometry, line)
        )
    });
    what.into_iter().chain(duty).collect()
}

fn result(Explanation { position, outcome, bounds, .. }: &Explanation, w: Wording) -> String {
    let moves = bounds.exact().map(|score| score.plies_to_end(position).div_ceil(2));
    let own = match (position.outcome(), *outcome) {
        (Some(outcome), _) => {
            return say!(w, "the game is over: {ending}", ending = w.ending(outcome));
        }
        (_, None) => return say!(w, "the position is too hard to solve within the limit"),
        (_, Some(Outcome::Draw)) => return say!(w, "neither player can force a win"),
        (_, Some(Outcome::Win(winner))) => winner,
    };
    let (winner, loser) = (w.player(own), w.player(own.opponent()));
    match moves {
        None => say!(w, "{winner} wins", winner),
        Some(1) if own != position.mover() => {
            say!(w, "whatever {loser} plays, {winner} wins at once", loser, winner)
        }
        Some(1) => say!(w, "{winner} wins with the next move", winner),
        Some(moves) => say!(w, "{winner} can win in {moves} moves", winner, moves),
    }
}

fn why(explanation: &Explanation, reason: &Reason, w: Wording) -> Vec<String> {
    let (start, end) = (explanation.after_line(), explanation.at_end());
    let (moves, marks) = (w.notation.spell_line(&start, reason.moves()), explanation.marks(reason));
    // When a reason's moves end, the player whom it favours has just moved.
    let (owner, other) = (w.player(end.mover().opponent()), w.player(end.mover()));
    let all = marks.cells(marks.decisive);
    let cells = w.all_of(&all);
    match reason {
        Reason::Over => Vec::new(),
        Reason::WinInOne(_) => vec![say!(
            w,
            "{owner} plays {first} and completes {cells}",
            owner,
            first = moves[0],
            cells
        )],
        Reason::Chain(_, trap) => {
            let trap = match trap {
                Trap::Double(_) => say!(
                    w,
                    "{owner} threatens {cells}, and {other} can block only one",
                    owner,
                    cells,
                    other
                ),
                Trap::Stacked(_) => say!(
                    w,
                    "{owner} threatens {lower} and, if {other} blocks that, wins on {upper} above it",
                    owner,
                    other,
                    lower = all[0],
                    upper = all[1]
                ),
                Trap::NoSafeMove(_) => say!(
                    w,
                    "{other} has no safe move: each lets {owner} win just above it, on {cells}",
                    other,
                    owner,
                    cells = w.any_of(&all)
                ),
            };
            match &moves[..] {
                [] => vec![trap],
                [first] => vec![say!(w, "after {first}, {trap}", first, trap)],
                _ => vec![
                    say!(
                        w,
                        "every move of {other}'s is forced in {moves}",
                        other,
                        moves = chain(&start, &moves, end.mover())
                    ),
                    say!(w, "now {trap}", trap),
                ],
            }
        }
        Reason::Strategy(_, plan) => {
            let rule = rule(plan, &marks, w);
            let how = match moves.first() {
                Some(first) => {
                    say!(w, "{owner} plays {first}, and from there {rule}", owner, first, rule)
                }
                None => format!("{owner} {rule}"),
            };
            let gain = match explanation.outcome {
                Some(Outcome::Draw) => say!(w, "that way {other} never completes a line", other),
                _ if all.is_empty() => say!(w, "that wins, whatever {other} does", other),
                _ => say!(
                    w,
                    "that claims every second cell, and wins with {cells} if not sooner",
                    cells
                ),
            };
            vec![how, gain]
        }
    }
}

/// Joins the moves with spaces and puts the loser's moves in brackets, as in "4 (5) 3".
fn chain(start: &Position, moves: &[String], loser: Player) -> String {
    let word = |(ply, word): (usize, &String)| {
        if start.first().after(ply) == loser { format!("({word})") } else { word.clone() }
    };
    (start.plies()..).zip(moves).map(word).collect::<Vec<_>>().join(" ")
}

fn rule(plan: &FollowUp, marks: &Marks, w: Wording) -> String {
    let exception = |(index, &pair): (usize, &u128)| match (index, w.all_of(marks.cells(pair))) {
        (0, pair) => say!(w, "except that {pair} answer each other", pair),
        (_, pair) => say!(w, "as do {pair}", pair),
    };
    let rule = say!(w, "takes any win in one, or else answers each move in the same column");
    let exceptions = plan.pairs.iter().enumerate().map(exception);
    [rule].into_iter().chain(exceptions).collect::<Vec<_>>().join(", ")
}

impl Explanation {
    /// Returns the explanation as a list of sentences.
    pub fn sentences(&self, wording: impl Into<Wording>) -> Vec<String> {
        sentences(self, wording.into()).concat()
    }

    /// Returns the explanation as two paragraphs: a summary, and the details of the reason, which may be empty. The rules
    /// of a plan have a line each.
    pub fn paragraphs(&self, wording: impl Into<Wording>) -> [String; 2] {
        let [gist, details] = sentences(self, wording.into());
        [gist.join(" "), details.join(if self.plan.is_some() { "\n" } else { " " })]
    }
}
