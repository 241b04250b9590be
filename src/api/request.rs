//! Parses and validates a request.

use std::fmt::Display;
use std::time::Duration;

use quatre_board::{Column, Game, IllegalMove, Notation, Position, Size};
use quatre_engine::Level;
use quatre_engine::minimax::{Evaluation, Points};
use quatre_platform::text::{printable, quoted};
use quatre_study::wire::{self, Player};
use quatre_wording::Wording;
use serde::Deserialize;
use serde::de::value::MapDeserializer;
use serde_json::Value;

use crate::records::{Form, Reading};

/// The time limit in milliseconds of a request that names none.
const DEFAULT_TIME: u64 = 2000;
const MOST_TIME: u64 = 10_000;
/// The most bytes in the text of a position.
const LONGEST_POSITION: usize = 4096;
/// The fields whose values are text even where they look like numbers.
const TEXTS: [&str; 6] = ["pos", "size", "play", "move", "points", "text"];
/// The fields that every route accepts: the time limit, the language, and the colour that moves first.
const COMMON: &str = "time lang first";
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
    Bad(String),
    /// The system has no memory for another board's transposition table.
    #[error("there is no memory for another board now")]
    NoMemory,
    /// The book that the API was given has turned out to be false.
    #[error(transparent)]
    FalseBook(#[from] quatre_solver::Contradiction),
}

pub fn bad(cause: impl Display) -> Refusal {
    Refusal::Bad(without_flags(printable(cause)))
}

/// Cuts `message` off at the first clause that names a command-line flag, since such advice is of no use to a client.
pub fn without_flags(mut message: String) -> String {
    let flag = FLAGS.iter().filter_map(|flag| message.find(flag)).min();
    let clause = flag.and_then(|at| message[..at].rfind([':', ';']));
    message.truncate(clause.unwrap_or(message.len()));
    message
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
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

impl Route {
    /// Returns the names of the fields that the route accepts, with spaces between them.
    fn fields(self) -> String {
        // An answer that names a game for later requests counts from 1, so it takes no notation.
        let game = "pos size connect input play";
        let own = match self {
            Route::Batch => return format!("positions size connect input notation {COMMON}"),
            Route::Read => return format!("text size connect input notation {COMMON}"),
            Route::Coach => return format!("games {COMMON}"),
            Route::Drill => return format!("drill move now {COMMON}"),
            Route::Repertoire => return format!("drills now {COMMON}"),
            Route::Guide => "notation plan",
            Route::Position => "points picture",
            Route::Puzzle => "seed grade",
            Route::Solve | Route::Analyse | Route::Review => "notation",
            Route::Move => "notation level seed",
            Route::Explain => "notation move",
            Route::Plan => "notation player",
            Route::Practise => "notation move seed",
            Route::Tree => "notation depth points alpha_beta from_left",
            Route::Lesson => "notation depth points alpha_beta from_left step",
        };
        format!("{game} {own} {COMMON}")
    }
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
        let fields = serde_json::from_slice::<serde_json::Map<_, _>>(json)
            .map_err(|error| bad(format_args!("the request is no JSON object: {error}")))
            .and_then(|object| {
                let fields = serde_json::from_slice(json).map_err(bad)?;
                match unread(&Value::Object(object), &wire::json(&fields)) {
                    Some(name) => Err(bad(format_args!("unknown field `{name}`"))),
                    None => Ok(fields),
                }
            });
        Request::new(route, fields)
    }

    /// Parses a request to `route` whose fields are the query string of a URL, such as `pos=44&time=500`.
    pub fn from_query(route: &str, query: &str) -> Result<Request, Refusal> {
        let field = |(name, text): (String, String)| {
            let value =
                serde_json::from_str(&text).ok().filter(|_| !TEXTS.contains(&name.as_str()));
            (name, value.unwrap_or(Value::String(text)))
        };
        // Clients of Pascal Pons's online solver add the field `_`, to get past caches.
        let pairs = form_urlencoded::parse(query.as_bytes()).into_owned();
        let pairs = pairs.filter(|(name, _)| name != "_").map(field);
        Request::new(route, Fields::deserialize(MapDeserializer::new(pairs)).map_err(bad))
    }

    fn new(name: &str, fields: Result<Fields, Refusal>) -> Result<Request, Refusal> {
        let route =
            Route::deserialize(Value::from(name)).map_err(|_| Refusal::NoRoute(quoted(name)))?;
        let (fields, taken) = (fields?, route.fields());
        for (field, value) in wire::json(&fields).as_object().into_iter().flatten() {
            if !value.is_null() && taken.split(' ').all(|own| own != field) {
                let taken = taken.replace(' ', ", ");
                return Err(bad(format_args!("{name} takes no `{field}`, but only {taken}")));
            }
        }
        if fields.time > Some(MOST_TIME) {
            return Err(bad(format_args!("time is at most {MOST_TIME} milliseconds")));
        }
        let (mut reading, notation) = (fields.reading()?, fields.wording()?.notation);
        if route == Route::Solve && fields.input.is_none() {
            reading.form = Form::Moves;
        }
        let mut game = parse(&reading, fields.pos.as_deref().unwrap_or_default())?;
        let (own, said) = (game.size(), reading.size);
        let is_other = fields.size.is_some()
            && (own.width(), own.height()) != (said.width(), said.height())
            || fields.connect.is_some_and(|connect| connect != own.connect());
        // The answer of `position` names the board that it found.
        if is_other && route != Route::Position {
            return Err(bad(format_args!("the board of pos is {own}, and the request's {said}")));
        }
        notation.read(fields.play.as_deref().unwrap_or_default(), &mut game).map_err(bad)?;
        Ok(Request { route, game, fields })
    }

    /// Returns the request's time limit.
    pub fn time(&self) -> Duration {
        Duration::from_millis(self.fields.time.unwrap_or(DEFAULT_TIME))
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

/// Looks up `name` among `all` the choices for a request's `field`. Returns `None` if the request lacks the field.
fn named<T: Copy>(
    all: &[(&str, T)],
    field: &str,
    name: &Option<String>,
) -> Result<Option<T>, Refusal> {
    let find = |name: &String| {
        let found = all.iter().find(|known| known.0.eq_ignore_ascii_case(name));
        found.map(|known| known.1).ok_or_else(|| {
            let names: Vec<&str> = all.iter().map(|known| known.0).collect();
            bad(format_args!("{field} is one of {}", names.join(", ")))
        })
    };
    name.as_ref().map(find).transpose()
}

/// Parses the text of a position. Empty text means the empty board.
pub fn parse(reading: &Reading, text: &str) -> Result<Game, Refusal> {
    match text.trim() {
        "" => Ok(Game::new(Position::new(reading.size))),
        _ if text.len() > LONGEST_POSITION => {
            Err(bad(format_args!("a position has at most {LONGEST_POSITION} bytes")))
        }
        text => reading.parse(text).map_err(bad),
    }
}

pub fn unfinished(position: Position) -> Result<Position, Refusal> {
    position.outcome().map_or(Ok(position), |outcome| Err(bad(IllegalMove::GameOver(outcome))))
}

/// The fields of a request, with the methods that turn their text into the library's types.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct Fields(wire::Fields);

impl std::ops::Deref for Fields {
    type Target = wire::Fields;

    fn deref(&self) -> &wire::Fields {
        &self.0
    }
}

impl Fields {
    pub fn reading(&self) -> Result<Reading, Refusal> {
        let size = self.size.as_deref().map_or(Ok(Size::STANDARD), str::parse).map_err(bad)?;
        let size = Size::new(size.width(), size.height(), self.connect.unwrap_or(size.connect()))
            .map_err(bad)?;
        let notation = named(Notation::NAMES, "notation", &self.notation)?;
        let form = named(Form::NAMES, "input", &self.input)?.unwrap_or_default();
        let mut reading = Reading::default();
        (reading.size, reading.notation, reading.form) = (size, notation, form);
        Ok(reading)
    }

    pub fn wording(&self) -> Result<Wording, Refusal> {
        let language = self.lang.as_deref().map(str::parse).transpose().map_err(bad)?;
        let mut wording = Wording::new(
            self.reading()?.notation.unwrap_or_default(),
            language.unwrap_or_default(),
        );
        wording.yellow_began = self.first == Some(Player::Yellow);
        Ok(wording)
    }

    /// Returns the request's `move` as a column of `position`, if the request has one.
    pub fn played(&self, position: &Position) -> Result<Option<Column>, Refusal> {
        let notation = self.wording()?.notation;
        let read = |word: &String| notation.read_move(word, position);
        self.played.as_ref().map(read).transpose().map_err(bad)
    }

    pub fn level(&self) -> Result<Level, Refusal> {
        match self.level {
            Some(number) if !Level::RANGE.contains(&number) => {
                Err(bad(format_args!("there is no level {number}: they go from 1 to 10")))
            }
            number => Ok(number.map_or(Level::PERFECT, Level::new)),
        }
    }

    /// Returns the classic evaluation, with the request's `points` as its weights.
    pub fn evaluation(&self) -> Result<Evaluation, Refusal> {
        let points =
            self.points.as_deref().map_or(Ok(Points::default()), str::parse).map_err(bad)?;
        Ok(Evaluation::Classic.with_points(points))
    }
}
