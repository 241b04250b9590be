//! Playing line by line, for when the input or the output is not a terminal.

use std::io::{self, Write};

use anyhow::Result;
use quatre::{Budget, Score};
use quatre_platform::message;
use quatre_platform::text::{Lines, Message};

use super::history::History;
use super::state::PlayState;
use crate::cli::common::said;
use crate::cli::progress::Work;

fn help() -> String {
    let first =
        said(message!("Type a column, or undo, hint, scores, review, rematch, help or quit."));
    first
        + "\n"
        + &said(message!("Also explain, why (about the last move), back, forward, start and game."))
}

fn refusal(cause: impl Into<Message>) -> String {
    said(message!("error: {cause}", cause))
}

/// Plays until `quit` or the end of the input.
pub fn play(mut state: PlayState) -> Result<()> {
    let (mut out, mut lines) = (io::stdout().lock(), Lines::new(io::stdin().lock()));
    writeln!(out, "{}", help())?;
    let mut shown = None;
    loop {
        if state.is_computers_turn() {
            let _work = Work::begin("thinking", Budget::new());
            let played = state.computer_move();
            state.check()?;
            writeln!(out, "{played}")?;
        }
        if shown.replace(state.game().position()) != Some(state.game().position()) {
            let heading = state.quiz.as_ref().map_or(String::new(), |quiz| quiz.heading() + "\n");
            let diagram = state.game().position().diagram(state.notation);
            writeln!(out, "\n{heading}{diagram}{}", state.status())?;
            if state.place() != state.record() {
                writeln!(out, "{}", state.place())?;
            } else if state.is_over() {
                writeln!(
                    out,
                    "{}\n{}",
                    state.record(),
                    said(message!("Type review, rematch or quit."))
                )?;
            }
        }
        let answer = match lines.next().transpose()? {
            Some(Ok(line)) => answer(&mut state, &line.trim().to_ascii_lowercase()),
            Some(Err(error)) => Some(refusal(error.to_string())),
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
        "help" | "?" => help(),
        "undo" | "u" => state.undo(),
        "hint" => state.hint().map_or(state.status(), |(_, text)| text),
        "scores" | "s" => state.scores().map_or_else(
            |cause| cause,
            |scores| {
                said(message!(
                    "Scores: {scores}",
                    scores = scores.into_iter().map(word).collect::<Vec<_>>().join(" ")
                ))
            },
        ),
        "review" => state.review(),
        "explain" => state.explain(false),
        "why" => state.explain(true),
        "back" | "<" => state.browse(History::back),
        "forward" | ">" => state.browse(History::forward),
        "start" => state.browse(History::rewind),
        "game" | "end" => state.browse(History::return_to_game),
        "rematch" | "new" | "next" => {
            let record = if state.is_over() { String::new() } else { state.record() };
            if state.rematch() { record } else { said(message!("No other such puzzle was found.")) }
        }
        word => match state.notation.read_move(word, &state.game().position()) {
            Ok(column) => state.play(column).unwrap_or_default(),
            Err(_) if word.len() > 1 && word.chars().all(char::is_alphabetic) => {
                refusal(message!("unknown command.")) + " " + &help()
            }
            Err(error) => refusal(error),
        },
    })
}
