//! Finds the position in a JSON value.

use quatre_board::{Game, Size};
use quatre_platform::message;
use quatre_platform::text::{Message, quoted};
use quatre_referee::records::{About, GameRecord};
use serde_json::{Map, Value};

use super::facts::{Facts, NAMES, fact};
use crate::reading::read::{Clues, Content, Rectangle, Terms};
use crate::reading::settings::{Form, Notes, Reading};

pub fn bad_json(cause: &serde_json::Error) -> Message {
    message!("bad JSON on line {line}", line = cause.line())
        .in_english(format_args!("bad JSON: {cause}"))
}

/// Parses JSON, or a Python literal with single quotes, `True`, `False`, `None` or trailing commas.
pub fn parse_json(text: &str) -> Result<Value, Message> {
    serde_json::from_str(text).or_else(|cause| {
        let python = [("'", "\""), ("True", "true"), ("False", "false"), ("None", "null")];
        let json =
            python.into_iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to));
        // Source code may have a comma after the last item.
        let parts = json.split_inclusive([']', '}']).map(|part| {
            let (items, end) = part.split_at(part.trim_end_matches([']', '}']).len());
            [items.trim_end().strip_suffix(',').unwrap_or(items), end].concat()
        });
        serde_json::from_str(&parts.collect::<String>()).map_err(|_| bad_json(&cause))
    })
}

/// Returns `json` and each value on the way down `path`, such as `game.board`, if it has that path.
pub fn along<'a>(json: &'a Value, path: &str) -> Option<Vec<&'a Value>> {
    let keys = if json.get(path).is_some() { vec![path] } else { path.split('.').collect() };
    keys.into_iter().try_fold(vec![json], |mut values, key| {
        let value = *values.last()?;
        let named = value
            .as_object()
            .and_then(|object| object.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)));
        let numbered = || value.get(key.parse::<usize>().ok()?.checked_sub(1)?);
        values.push(named.map(|found| found.1).or_else(numbered)?);
        Some(values)
    })
}

/// Tells whether `json` is an object with a key that usually holds a position, such as `moves`.
pub fn has_position(json: &Value) -> bool {
    json.as_object()
        .is_some_and(|object| object.keys().any(|key| NAMES.contains(&key.to_lowercase().as_str())))
}

/// Reads the game in `json` if it is one of quatre's game records or a Kaggle episode, and otherwise returns `None`.
pub fn whole_game(json: &Value, reading: &Reading) -> Option<Result<(Game, About), Message>> {
    if json["version"].is_u64()
        && json["moves"].is_string()
        && json["result"].is_string()
        && reading.column.is_none()
    {
        let read = |record: GameRecord| Ok((record.to_game()?, record.about()));
        return Some(
            GameRecord::parse(&json.to_string())
                .and_then(read)
                .map_err(|error| message!("the record of this game is damaged").in_english(error)),
        );
    }
    json["steps"]
        .as_array()
        .filter(|_| reading.column.is_none())
        .map(|steps| episode(json, steps, reading.size))
}

/// Rebuilds the game of a Kaggle episode from the boards in its first agent's observations.
fn episode(json: &Value, steps: &[Value], usual: Size) -> Result<(Game, About), Message> {
    let size = match ["columns", "rows", "inarow"].map(|name| json["configuration"][name].as_u64())
    {
        [Some(width), Some(height), Some(connect)] => {
            Size::new(width as usize, height as usize, connect as usize)?
        }
        _ => usual,
    };
    let terms = Terms {
        size,
        notation: None,
        form: Form::RowsDown,
        first: Some("1"),
        mover: None,
        start: None,
    };
    let mut game: Option<Game> = None;
    for (step, board) in steps.iter().map(|step| &step[0]["observation"]["board"]).enumerate() {
        let at_step = |cause: Message| message!("step {step} of the episode: {cause}", step, cause);
        let board =
            Rectangle::of_json(board, size).ok_or_else(|| at_step(message!("it has no board")))?;
        let position = board.read(terms, None, &mut Clues::default()).map_err(at_step)?;
        let game = game.get_or_insert_with(|| Game::new(position));
        // A refused move leaves the board as it was.
        if position != game.position() {
            let found = game.position().children().find(|&(_, child)| child == position);
            found
                .and_then(|(column, _)| game.play(column).ok())
                .ok_or_else(|| at_step(message!("no move leads to its board")))?;
        }
    }
    let name = |agent: usize| json["info"]["TeamNames"][agent].as_str().map(str::to_owned);
    let status = |agent: usize| {
        json["statuses"][agent]
            .as_str()
            .filter(|status| ["INVALID", "ERROR", "TIMEOUT"].contains(status))
    };
    let forfeits = [(0, "0-1"), (1, "1-0")].into_iter();
    let (forfeit, result) = { forfeits }
        .find_map(|(agent, result)| Some((status(agent)?.to_lowercase(), result.to_owned())))
        .unzip();
    let about =
        About { names: name(0).zip(name(1)).map(Into::into), result, forfeit, ..About::default() };
    Ok((game.ok_or_else(|| message!("the episode has no steps"))?, about))
}

/// Extracts the position from a JSON record, and adds the record's other fields to `facts` and `notes`.
pub fn content(
    json: Value,
    reading: &Reading,
    facts: &mut Facts,
    notes: &mut Notes,
) -> Result<Content, Message> {
    let (key, content) = match &reading.column {
        Some(path) => match along(&json, path).as_deref() {
            Some([parents @ .., value]) => {
                parents.iter().for_each(|parent| gather(parent, facts));
                (Some(path.to_lowercase()), of_value(value, reading, facts).1)
            }
            _ => (None, Err(message!("it has no key {text}", text = quoted(path)))),
        },
        None => of_value(&json, reading, facts),
    };
    if let (true, Value::Object(object)) = (reading.keep, json) {
        notes.fields =
            object.into_iter().filter(|(name, _)| Some(name.to_lowercase()) != key).collect();
    }
    content
}

/// Adds to `facts` the short strings and numbers of a JSON object, and of any nested object such as `config`.
fn gather(value: &Value, facts: &mut Facts) {
    for (name, value) in value.as_object().into_iter().flatten() {
        match value {
            Value::String(text) => facts.extend(fact(name, text)),
            Value::Number(number) => facts.extend(fact(name, &number.to_string())),
            _ if ["configuration", "config", "settings", "rules"].contains(&name.as_str()) => {
                gather(value, facts)
            }
            _ => (),
        }
    }
}

/// Extracts the position from the text of one field, which may itself be a JSON object. An empty text is the empty board.
pub fn of_text(text: &str, reading: &Reading, facts: &mut Facts) -> Result<Content, Message> {
    match text.trim() {
        text if text.starts_with('{') => of_value(&parse_json(text)?, reading, facts).1,
        "" | "[]" => Ok(Content::Text("startpos".to_owned(), true)),
        text => Ok(Content::Text(text.to_owned(), true)),
    }
}

/// Extracts the position from a JSON value. If the value is an object, the key that held the position is returned too.
fn of_value(
    value: &Value,
    reading: &Reading,
    facts: &mut Facts,
) -> (Option<String>, Result<Content, Message>) {
    gather(value, facts);
    let content = match value {
        Value::Object(object) => return of_object(object, reading, facts),
        Value::Array(items) if items.iter().any(|item| item.is_object() || item[0].is_object()) => {
            Err(message!(
                "cells and moves cannot be objects: list one symbol for each cell, or one column for each move"
            ))
        }
        Value::String(text) => of_text(text, reading, facts),
        value => of_text(&value.to_string(), reading, facts),
    };
    // Kaggle's `mark` is the observer's colour, not the mover's. It is used only to recognise Kaggle's layout of the board.
    let is_kaggles = value.is_array() && facts.iter().any(|(name, _)| name == "mark");
    let board = is_kaggles.then(|| Rectangle::of_json(value, reading.size)).flatten();
    let board = board.filter(|board| board.run.is_none());
    let board = board.map(|board| Rectangle { layout: Some(Form::RowsDown), ..board });
    (None, board.map_or(content, |board| Ok(Content::Board(board))))
}

fn of_object(
    object: &Map<String, Value>,
    reading: &Reading,
    facts: &mut Facts,
) -> (Option<String>, Result<Content, Message>) {
    // Beside a position or a board, `moves` is often their number or the legal ones.
    let rank = |(name, value): &(&String, &Value)| match value {
        Value::String(_) if *name == "position" => 0,
        Value::Array(items)
            if items.len() <= 3 * reading.size.height() && items.iter().all(Value::is_number) =>
        {
            2
        }
        Value::Number(_) => 3,
        _ => 1,
    };
    let keyed = object
        .iter()
        .filter(|(name, value)| NAMES.contains(&name.to_lowercase().as_str()) && !value.is_null());
    let best = keyed.clone().map(|entry| rank(&entry)).min();
    let mut found: Vec<_> = keyed
        .filter(|entry| Some(rank(entry)) == best)
        .map(|(name, value)| (name.clone(), of_value(value, reading, facts).1))
        .collect();
    let key = found.first().map(|(name, _)| name.to_lowercase());
    let content = match found.len() {
        0 => {
            Err(message!("no key has a usual name, such as moves or board: name one with --column"))
        }
        1 => found.remove(0).1,
        _ => Ok(Content::Either(
            found.into_iter().filter_map(|(name, content)| Some((name, content.ok()?))).collect(),
        )),
    };
    (key, content)
}
