//! Playing line by line, where there is no terminal.

use std::io::{self, Write};

use anyhow::Result;
use quatre::internal::protocol::{Lines, explain};

use super::table::Table;

const HELP: &str = "Type a column, or undo, hint, scores, review, rematch, help or quit.";

/// Plays until `quit` or the end of the input.
pub fn play(mut table: Table) -> Result<()> {
    let (mut out, mut lines) = (io::stdout().lock(), Lines::new(io::stdin().lock()));
    writeln!(out, "{HELP}")?;
    let mut shown = None;
    loop {
        if table.is_computers_turn() {
            writeln!(out, "{}", table.computer_move())?;
        }
        if shown.replace(table.game.position()) != Some(table.game.position()) {
            writeln!(
                out,
                "\n{}{}",
                explain::board(&table.game.position(), table.notation),
                table.status()
            )?;
            if table.is_over() {
                writeln!(out, "{}\nType review, rematch or quit.", table.record())?;
            }
        }
        let answer = match lines.next().transpose()? {
            Some(Ok(line)) => answer(&mut table, &line.trim().to_ascii_lowercase()),
            Some(Err(error)) => Some(format!("error: {error}")),
            None => None,
        };
        match answer {
            Some(text) if text.is_empty() => (),
            Some(text) => writeln!(out, "{}", text.trim_end())?,
            None if table.is_over() => return Ok(()),
            None => return Ok(writeln!(out, "{}", table.record())?),
        }
    }
}

/// What to say to a line, or none to leave.
fn answer(table: &mut Table, line: &str) -> Option<String> {
    Some(match line {
        "quit" | "q" | "exit" => return None,
        "" => String::new(),
        "help" | "?" => HELP.to_owned(),
        "undo" | "u" => table.undo().to_owned(),
        "hint" => table.hint().map_or(table.status(), |(_, text)| text),
        "scores" | "s" => table
            .scores()
            .map_or_else(str::to_owned, |scores| format!("Scores: {}", explain::scores(&scores))),
        "review" => table.review(),
        "rematch" | "new" => {
            let record = if table.is_over() { String::new() } else { table.record() };
            table.rematch();
            record
        }
        word => match table
            .notation
            .read_move(word, &table.game.position())
            .map(|column| table.play(column))
        {
            Ok(_) => String::new(),
            Err(_) if word.len() > 1 && word.chars().all(char::is_alphabetic) => {
                format!("error: unknown command. {HELP}")
            }
            Err(error) => format!("error: {error}"),
        },
    })
}
