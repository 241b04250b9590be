//! Playing line by line, where there is no terminal.

use std::io::{self, Write};

use anyhow::Result;
use quatre::{Budget, Score};
use quatre_platform::text::Lines;

use super::history::History;
use super::sitting::Sitting;
use crate::cli::progress::Work;

const HELP: &str = "Type a column, or undo, hint, scores, review, rematch, help or quit.\nAlso explain, why (about the last move), back, forward, start and game.";

/// Plays until `quit` or the end of the input.
pub fn play(mut sitting: Sitting) -> Result<()> {
    let (mut out, mut lines) = (io::stdout().lock(), Lines::new(io::stdin().lock()));
    writeln!(out, "{HELP}")?;
    let mut shown = None;
    loop {
        if sitting.is_computers_turn() {
            let _work = Work::begin("thinking", Budget::new());
            writeln!(out, "{}", sitting.computer_move())?;
        }
        if shown.replace(sitting.game().position()) != Some(sitting.game().position()) {
            let heading = sitting.quiz.as_ref().map_or(String::new(), |quiz| quiz.heading() + "\n");
            writeln!(
                out,
                "\n{heading}{}{}",
                sitting.game().position().diagram(sitting.notation),
                sitting.status()
            )?;
            if sitting.place() != sitting.record() {
                writeln!(out, "{}", sitting.place())?;
            } else if sitting.is_over() {
                writeln!(out, "{}\nType review, rematch or quit.", sitting.record())?;
            }
        }
        let answer = match lines.next().transpose()? {
            Some(Ok(line)) => answer(&mut sitting, &line.trim().to_ascii_lowercase()),
            Some(Err(error)) => Some(format!("error: {error}")),
            None => None,
        };
        match answer {
            Some(text) if text.is_empty() => (),
            Some(text) => writeln!(out, "{}", text.trim_end())?,
            None if sitting.is_over() && sitting.place() == sitting.record() => return Ok(()),
            None => return Ok(writeln!(out, "{}", sitting.record())?),
        }
    }
}

/// What to say to a line, or none to leave.
fn answer(sitting: &mut Sitting, line: &str) -> Option<String> {
    let _work = Work::begin("thinking", Budget::new());
    let word = |score: Option<Score>| score.map_or("-".to_owned(), |score| score.to_string());
    Some(match line {
        "quit" | "q" | "exit" => return None,
        "" => String::new(),
        "help" | "?" => HELP.to_owned(),
        "undo" | "u" => sitting.undo().to_owned(),
        "hint" => sitting.hint().map_or(sitting.status(), |(_, text)| text),
        "scores" | "s" => sitting.scores().map_or_else(str::to_owned, |scores| {
            format!("Scores: {}", scores.into_iter().map(word).collect::<Vec<_>>().join(" "))
        }),
        "review" => sitting.review(),
        "explain" => sitting.explain(false),
        "why" => sitting.explain(true),
        "back" | "<" => sitting.browse(History::back).to_owned(),
        "forward" | ">" => sitting.browse(History::forward).to_owned(),
        "start" => sitting.browse(History::rewind).to_owned(),
        "game" | "end" => sitting.browse(History::return_to_game).to_owned(),
        "rematch" | "new" | "next" => {
            let record = if sitting.is_over() { String::new() } else { sitting.record() };
            if sitting.rematch() { record } else { "No other such puzzle was found.".to_owned() }
        }
        word => match sitting
            .notation
            .read_move(word, &sitting.game().position())
            .map(|column| sitting.play(column))
        {
            Ok(verdict) => verdict.unwrap_or_default(),
            Err(_) if word.len() > 1 && word.chars().all(char::is_alphabetic) => {
                format!("error: unknown command. {HELP}")
            }
            Err(error) => format!("error: {error}"),
        },
    })
}
