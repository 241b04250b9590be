//! Parses and validates a request.

use std::fmt::Display;
use std::time::Duration;

use quatre_board::{Game, IllegalMove, Notation, Position, Size};
use quatre_platform::message;
use quatre_platform::text::{Message, quoted};
use quatre_study::wire::{self, Pos};
use quatre_wording::Wording;
use serde::Deserialize;
use serde::de::value::MapDeserializer;
use serde_json::Value;

use super::fields::Fields;
use crate::records::{Form, Reading};

/// The most bytes in the text of a position.
const LONGEST_POSITION: usize = 4096;
/// The fields whose values are text even where they look like numbers.
const TEXTS: [&str; 6] = ["pos", "size", "play", "move", "points", "text"];
/// The command-line flags that the file reader's error messages may recommend, and that the API does not have.
const FLAGS: [&str; 5] = [" --input", " --notation", " --size", " --column", " --first"];

/// The error of a request that cannot be answered. Its message names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The request names a route that does not exist.
    #[error("there is no route {0}")]
    NoRoute(String),
    /// The request is malformed, or asks for something impossible.
    #[error("{0}")]
    Bad(Message),
    /// The system has no memory for another board's transposition table.
    #[error("there is no memory for another board now")]
    NoMemory,
    /// The book that the API was given has turned out to be false.
    #[error(transparent)]
    FalseBook(#[from] quatre_solver::Contradiction),
}

impl Refusal {
    /// Words the refusal in a request's language.
    pub(super) fn said(self, w: Wording) -> Refusal {
        if let Refusal::Bad(cause) = self { bad(without_flags(w.said(cause))) } else { self }
    }
}

pub fn bad(cause: impl Into<Message>) -> Refusal {
    Refusal::Bad(cause.into())
}

/// Refuses a request whose fields are not those of the API.
fn malformed(cause: impl Display) -> Refusal {
    bad(message!("the request is malformed").in_english(cause))
}

/// Cuts `message` off at the first clause that names a command-line flag, since such advice is of no use to a client.
pub fn without_flags(mut message: String) -> String {
    let flag = FLAGS.iter().filter_map(|flag| message.find(flag)).min();
    let clause = flag.and_then(|at| message[..at].rfind([':', ';']));
    message.truncate(message[..clause.unwrap_or(message.len())].trim_end().len());
    message
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Route {
    Solve,
    Position,
    #[serde(alias = "analyze")]
    Analyse,
    Move,
    Review,
    Explain,
    Plan,
    Batch,
    Read,
    Puzzle,
    Tree,
    Lesson,
    Coach,
    Drill,
    #[serde(alias = "practice")]
    Practise,
    Guide,
    Repertoire,
}

/// A request to the API that has been parsed and validated.
#[derive(Clone, Debug)]
pub struct Request {
    pub(super) route: Route,
    pub(super) game: Game,
    pub(super) fields: Fields,
}

impl Request {
    /// Parses a request to `route` whose fields are a JSON object, such as `{"pos": "44"}`.
    pub fn from_json(route: &str, json: &[u8]) -> Result<Request, Refusal> {
        let sent = serde_json::from_slice(json).map(Value::Object);
        let lang = sent.as_ref().ok().and_then(|sent| sent["lang"].as_str()).map(str::to_owned);
        let fields = sent
            .map_err(|error| malformed(format_args!("the request is no JSON object: {error}")))
            .and_then(|sent| {
                let fields = serde_json::from_slice(json).map_err(malformed)?;
                unread(&sent, &wire::json(&fields)).map_or(Ok(fields), |name| {
                    Err(malformed(format_args!("unknown field `{name}`")))
                })
            });
        Request::new(route, fields).map_err(|cause| cause.said(wording(lang)))
    }

    /// Parses a request to `route` whose fields are the query string of a URL, such as `pos=44&time=500`.
    pub fn from_query(route: &str, query: &str) -> Result<Request, Refusal> {
        let field = |(name, text): (String, String)| {
            let value = serde_json::from_str(&text)
                .ok()
                .filter(|value: &Value| !value.is_null() && !TEXTS.contains(&name.as_str()));
            (name, value.unwrap_or(Value::String(text)))
        };
        // Clients of Pascal Pons's online solver add the field `_`, to get past caches.
        let pairs = form_urlencoded::parse(query.as_bytes()).into_owned();
        let pairs = pairs.filter(|(name, _)| name != "_").map(field);
        let fields = wire::Fields::deserialize(MapDeserializer::new(pairs)).map_err(malformed);
        let lang = fields.as_ref().ok().and_then(|fields| fields.lang.clone());
        Request::new(route, fields).map_err(|cause| cause.said(wording(lang)))
    }

    fn new(name: &str, fields: Result<wire::Fields, Refusal>) -> Result<Request, Refusal> {
        let route =
            Route::deserialize(Value::from(name)).map_err(|_| Refusal::NoRoute(quoted(name)))?;
        let fields = Fields::new(
            fields?,
            name,
            &wire::fields_of(wire::json(route).as_str().unwrap_or_default()),
        )?;
        if fields.first.is_some()
            && matches!(route, Route::Coach | Route::Drill | Route::Repertoire)
        {
            return Err(bad(message!(
                "{route} takes no `first` of its own: each game or drill names who began it",
                route = name
            )));
        }
        let mut reading = fields.reading()?;
        if route == Route::Solve
            && fields.input.is_none()
            && matches!(fields.pos, Some(Pos::Text(_)))
        {
            reading.form = Form::Moves;
        }
        let mut game = parse(&reading, &fields.text_of_pos())?;
        let (own, said) = (game.size(), reading.size);
        let is_other = fields.size.is_some()
            && (own.width(), own.height()) != (said.width(), said.height())
            || fields.connect.is_some_and(|connect| connect != own.connect());
        // The answer of `position` names the board that it found.
        if is_other && route != Route::Position {
            return Err(bad(message!(
                "the board of pos is {own}, and the request's {said}",
                own,
                said
            )));
        }
        fields
            .wording()
            .notation
            .read(fields.play.as_deref().unwrap_or_default(), &mut game)
            .map_err(bad)?;
        Ok(Request { route, game, fields })
    }

    /// Returns the request's time limit.
    pub fn time(&self) -> Duration {
        self.fields.options.time
    }

    /// Tells whether the request is sure to be quick, because it needs no search or only the scores of one 7x6 position.
    pub fn is_light(&self) -> bool {
        match self.route {
            Route::Position | Route::Tree | Route::Lesson | Route::Drill | Route::Repertoire => {
                true
            }
            Route::Solve | Route::Analyse => self.game.size() == Size::STANDARD,
            _ => false,
        }
    }

    pub(super) fn unfinished(&self) -> Result<Position, Refusal> {
        unfinished(self.game.position())
    }
}

/// Returns the name of an unknown field: one that is in `sent`, at any depth, but missing from the parsed request `read`.
fn unread<'a>(sent: &'a Value, read: &Value) -> Option<&'a str> {
    match sent {
        Value::Array(items) => (0..).zip(items).find_map(|(at, item)| unread(item, &read[at])),
        Value::Object(fields) => fields.iter().find_map(|(name, value)| match read.get(name) {
            Some(read) => unread(value, read),
            None => (!value.is_null()).then_some(name.as_str()),
        }),
        _ => None,
    }
}

/// Returns the wording for the refusal of a request that names the language `tag`.
fn wording(tag: Option<String>) -> Wording {
    Wording::new(Notation::default(), tag.and_then(|tag| tag.parse().ok()).unwrap_or_default())
}

/// Parses the text of a position. Empty text means the empty board.
pub fn parse(reading: &Reading, text: &str) -> Result<Game, Refusal> {
    match text.trim() {
        "" => reading.parse("startpos").map_err(bad),
        _ if text.len() > LONGEST_POSITION => {
            Err(bad(message!("a position has at most {most} bytes", most = LONGEST_POSITION)))
        }
        text => reading.parse(text).map_err(bad),
    }
}

pub fn unfinished(position: Position) -> Result<Position, Refusal> {
    position.outcome().map_or(Ok(position), |outcome| Err(bad(IllegalMove::GameOver(outcome))))
}
