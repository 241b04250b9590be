//! JSON, or what Python prints for it: objects with a position, lists of them, and Kaggle's episodes.

use quatre_board::{Game, Size};
use quatre_platform::text::quoted;
use serde_json::{Map, Value};

use super::board::{Habit, Rectangle};
use super::cells::symbol;
use super::settings::{Form, Found, Notes, Reading};
use super::sheet::NAMES;
use crate::records::about::About;
use crate::records::game_record::GameRecord;

/// The keys under which a board's mover is given.
const MOVERS: [&str; 5] = ["current_player", "currentplayer", "next_player", "to_move", "turn"];

/// The value of `text`.
pub fn parse(text: &str) -> Result<Value, String> {
    serde_json::from_str(text).or_else(|cause| {
        let python = [("'", "\""), ("True", "true"), ("False", "false"), ("None", "null")];
        let json =
            python.into_iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to));
        // Source code may have a comma after the last item.
        let parts = json.split_inclusive([']', '}']).map(|part| {
            let (items, end) = part.split_at(part.trim_end_matches([']', '}']).len());
            [items.trim_end().strip_suffix(',').unwrap_or(items), end].concat()
        });
        serde_json::from_str(&parts.collect::<String>()).map_err(|_| format!("bad JSON: {cause}"))
    })
}

impl Reading {
    /// The one record in the text of an object.
    pub(super) fn json_record(&self, text: &str, habit: &mut Habit) -> Found {
        parse(text)
            .map_or_else(|cause| (Err(cause), Notes::default()), |json| self.json(json, habit))
    }

    /// The records in a value, if it is a list of them and not a board or a list of moves.
    pub(super) fn json_list(&self, json: Value) -> Option<Vec<Value>> {
        fn cells(json: &Value) -> usize {
            json.as_array().map_or_else(
                || json.as_str().map_or(1, |text| text.chars().count()),
                |items| items.iter().map(cells).sum(),
            )
        }
        let Value::Array(items) = json else { return None };
        let is_whole = |item: &Value| {
            item.is_object()
                || cells(item) >= self.size.cells()
                || item.as_str().is_some_and(|text| text.contains('/'))
        };
        let is_moves = |item: &Value| {
            item.as_str().is_some_and(|text| {
                text.len() > 2 && !text.contains('@') && self.game(text).is_ok()
            })
        };
        let is_board = items.iter().map(cells).sum::<usize>() == self.size.cells()
            && items.iter().all(|item| cells(item) == cells(&items[0]));
        (items.iter().any(is_whole) || (!is_board && items.iter().any(is_moves))).then_some(items)
    }

    /// The record in a value.
    pub(super) fn json(&self, json: Value, habit: &mut Habit) -> Found {
        let failed = |cause| (Err(cause), Notes::default());
        let Value::Object(object) = &json else { return self.json_value(&json, None, habit) };
        if object.contains_key("version") && object.contains_key("moves") && self.column.is_none() {
            let read = |record: GameRecord| Ok((record.to_game()?, record.about()));
            return GameRecord::parse(&json.to_string())
                .and_then(read)
                .map_err(|error| error.to_string())
                .map_or_else(failed, |(game, about)| {
                    (Ok(game), Notes { about: Some(Box::new(about)), ..Notes::default() })
                });
        }
        if let Some(steps) = json["steps"].as_array() {
            return self.episode(&json, steps).map_or_else(failed, |(game, about)| {
                (Ok(game), Notes { about: Some(Box::new(about)), ..Notes::default() })
            });
        }
        let (key, (game, mut notes)) = self.json_object(object, habit);
        if self.keep {
            notes.fields = object
                .iter()
                .filter(|&(name, _)| Some(name) != key)
                .map(|(name, value)| (name.clone(), value.clone()))
                .collect();
        }
        (game, notes)
    }

    /// The key of an object's position, and that.
    fn json_object<'a>(
        &self,
        object: &'a Map<String, Value>,
        habit: &mut Habit,
    ) -> (Option<&'a String>, Found) {
        let failed = |cause| (None, (Err(cause), Notes::default()));
        match object.get("configuration").and_then(size) {
            Some(Ok(size)) if size != self.size => {
                return failed(format!(
                    "it needs --size {}x{} --connect {}",
                    size.width(),
                    size.height(),
                    size.connect()
                ));
            }
            Some(Err(cause)) => return failed(cause),
            _ => (),
        }
        let is_wanted = |name: &str| {
            self.column.as_ref().map_or_else(
                || NAMES.contains(&name.to_lowercase().as_str()),
                |wanted| wanted.eq_ignore_ascii_case(name),
            )
        };
        let mut keyed: Vec<(&String, &Value)> =
            object.iter().filter(|(name, value)| is_wanted(name) && !value.is_null()).collect();
        // Beside a position or a board, `moves` is often their number or the legal ones.
        let rank = |(name, value): &(&String, &Value)| match value {
            Value::String(_) if *name == "position" => 0,
            Value::Array(items)
                if items.len() <= 3 * self.size.height() && items.iter().all(Value::is_number) =>
            {
                2
            }
            Value::Number(_) => 3,
            _ => 1,
        };
        let best = keyed.iter().map(rank).min();
        keyed.retain(|entry| Some(rank(entry)) == best);
        let mut found: Vec<_> = keyed
            .into_iter()
            .map(|(name, value)| (Some(name), self.json_value(value, Some(object), habit)))
            .collect();
        found.sort_by_cached_key(|(_, (game, _))| {
            game.as_ref().map_or(usize::MAX, |game| usize::from(game.moves().is_empty()))
        });
        let positions: Vec<_> = found
            .iter()
            .filter_map(|(name, (game, _))| Some(((*name)?, game.as_ref().ok()?.position())))
            .collect();
        if let Some((other, _)) = positions.iter().find(|other| other.1 != positions[0].1) {
            return failed(format!(
                "the position may be under {} or {}: name one with --column",
                quoted(positions[0].0),
                quoted(other)
            ));
        }
        found.into_iter().next().unwrap_or_else(|| match &self.column {
            Some(name) => failed(format!("it has no key {}", quoted(name))),
            None => failed(
                "no key has a usual name, such as moves or board: name one with --column"
                    .to_owned(),
            ),
        })
    }

    /// The position in one value, which may stand in the object `around`.
    fn json_value(
        &self,
        value: &Value,
        around: Option<&Map<String, Value>>,
        habit: &mut Habit,
    ) -> Found {
        let text = match value {
            Value::Object(inner) => {
                return Reading { column: None, ..self.clone() }.json_object(inner, habit).1;
            }
            Value::String(text) => text.trim().to_owned(),
            other => other.to_string(),
        };
        let Some(mut board) = Rectangle::of_text(&text, self.size)
            .filter(|_| value.is_array() || !text.contains('/'))
        else {
            return self.field(
                if ["", "[]"].contains(&text.as_str()) { "startpos" } else { &text },
                true,
                habit,
            );
        };
        // Kaggle's `mark` is the observer's colour, whoever is to move. It only shows whose form this is.
        if around.is_some_and(|object| object.contains_key("mark")) && board.run.is_none() {
            board.layout = Some(Form::RowsDown);
        }
        let found = self.board(&board, habit);
        let mover = around
            .into_iter()
            .flatten()
            .find(|(name, _)| MOVERS.contains(&name.to_lowercase().as_str()));
        let mover = mover.map(|(_, value)| {
            symbol(&value.as_str().map_or_else(|| value.to_string(), str::to_owned))
        });
        // With equal counts, a mover who is the second symbol contradicts the usual order.
        if let (Ok(game), Some(mover), None) = (&found.0, mover, &self.first)
            && game.position().plies().is_multiple_of(2)
            && let Ok((other, _)) = board.read(
                &Reading { first: Some(mover.clone()), ..self.clone() },
                &mut Habit::default(),
            )
            && other != game.position()
        {
            return (
                Err(format!(
                    "{} is said to be to move, though it is usually second: say who began with --first",
                    quoted(&mover)
                )),
                Notes::default(),
            );
        }
        found
    }

    /// The game of an episode, from the boards in its first agent's observations.
    fn episode(&self, json: &Value, steps: &[Value]) -> Result<(Game, About), String> {
        let reading = Reading {
            size: size(&json["configuration"]).unwrap_or(Ok(self.size))?,
            form: Form::RowsDown,
            first: Some("1".to_owned()),
            ..self.clone()
        };
        let mut game: Option<Game> = None;
        for (step, board) in steps.iter().map(|step| &step[0]["observation"]["board"]).enumerate() {
            let at_step = |cause: String| format!("step {step} of the episode: {cause}");
            let board = Rectangle::of_text(&board.to_string(), reading.size)
                .ok_or_else(|| at_step("it has no board".to_owned()))?;
            let (position, _) = board.read(&reading, &mut Habit::default()).map_err(at_step)?;
            let game = game.get_or_insert_with(|| Game::new(position));
            // A refused move leaves the board as it was.
            if position != game.position() {
                let found = game.position().children().find(|&(_, child)| child == position);
                found
                    .and_then(|(column, _)| game.play(column).ok())
                    .ok_or_else(|| at_step("no move leads to its board".to_owned()))?;
            }
        }
        let name = |agent: usize| json["info"]["TeamNames"][agent].as_str().map(str::to_owned);
        let status = |agent: usize| {
            json["statuses"][agent]
                .as_str()
                .filter(|status| ["INVALID", "ERROR", "TIMEOUT"].contains(status))
        };
        let forfeit = [(0, "0-1"), (1, "1-0")]
            .into_iter()
            .find_map(|(agent, result)| Some((status(agent)?.to_lowercase(), result.to_owned())));
        let (forfeit, result) = forfeit.unzip();
        Ok((
            game.ok_or("the episode has no steps")?,
            About {
                names: name(0).zip(name(1)).map(Into::into),
                result,
                forfeit,
                ..About::default()
            },
        ))
    }
}

/// The board of Kaggle's configuration.
fn size(configuration: &Value) -> Option<Result<Size, String>> {
    let [width, height, connect] =
        ["columns", "rows", "inarow"].map(|name| configuration[name].as_u64().map(|n| n as usize));
    Some(Size::new(width?, height?, connect?).map_err(|error| error.to_string()))
}
