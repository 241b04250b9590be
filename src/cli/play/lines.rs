//! Playing line by line, for when the input or the output is not a terminal.

use std::io::{self, Write};

use anyhow::Result;
use quatre::{Budget, Score};
use quatre_platform::text::Lines;

use super::history::History;
use super::state::PlayState;
use crate::cli::progress::Work;

const HELP: &str = "Type a column, or undo, hint, scores, review, rematch, help or quit.\nAlso explain, why (about the last move), back, forward, start and game.";

/// Plays until `quit` or the end of the input.
pub fn play(mut state: PlayState) -> Result<()> {
    let (mut out, mut lines) = (io::stdout().lock(), Lines::new(io::stdin().lock()));
    writeln!(out, "{HELP}")?;
    let mut shown = None;
    loop {
        if state.is_computers_turn() {
            let _work = Work::begin("thinking", Budget::new());
            let said = state.computer_move();
            state.check()?;
            writeln!(out, "{said}")?;
        }
        if shown.replace(state.game().position()) != Some(state.game().position()) {
            let heading = state.quiz.as_ref().map_or(String::new(), |quiz| quiz.heading() + "\n");
            let diagram = state.game().position().diagram(state.notation);
            writeln!(out, "\n{heading}{diagram}{}", state.status())?;
            if state.place() != state.record() {
                writeln!(out, "{}", state.place())?;
            } else if state.is_over() {
                writeln!(out, "{}\nType review, rematch or quit.", state.record())?;
            }
        }
        let answer = match lines.next().transpose()? {
            Some(Ok(line)) => answer(&mut state, &line.trim().to_ascii_lowercase()),
            Some(Err(error)) => Some(format!("error: {error}")),
            None => None,
        };
        state.check()?;
        match answer {
            Some(text) if text.is_empty() => (),
            Some(text) => writeln!(out, "{}", text.trim_end())?,
            None if state.is_over() && state.place() == state.record() => return Ok(()),
            None => return Ok(writeln!(out, "{}", state.record())?),
        }
    }
}

/// Carries out one line of input, and returns the text to print, or `None` if the user quits.
fn answer(state: &mut PlayState, line: &str) -> Option<String> {
    let _work = Work::begin("thinking", Budget::new());
    let word = |score: Option<Score>| score.map_or("-".to_owned(), |score| score.to_string());
    Some(match line {
        "quit" | "q" | "exit" => return None,
        "" => String::new(),
        "help" | "?" => HELP.to_owned(),
        "undo" | "u" => state.undo().to_owned(),
        "hint" => state.hint().map_or(state.status(), |(_, text)| text),
        "scores" | "s" => state.scores().map_or_else(str::to_owned, |scores| {
            format!("Scores: {}", scores.into_iter().map(word).collect::<Vec<_>>().join(" "))
        }),
        "review" => state.review(),
        "explain" => state.explain(false),
        "why" => state.explain(true),
        "back" | "<" => state.browse(History::back).to_owned(),
        "forward" | ">" => state.browse(History::forward).to_owned(),
        "start" => state.browse(History::rewind).to_owned(),
        "game" | "end" => state.browse(History::return_to_game).to_owned(),
        "rematch" | "new" | "next" => {
            let record = if state.is_over() { String::new() } else { state.record() };
            if state.rematch() { record } else { "No other such puzzle was found.".to_owned() }
        }
        word => match state.notation.read_move(word, &state.game().position()) {
            Ok(column) => state.play(column).unwrap_or_default(),
            Err(_) if word.len() > 1 && word.chars().all(char::is_alphabetic) => {
                format!("error: unknown command. {HELP}")
            }
            Err(error) => format!("error: {error}"),
        },
    })
}
