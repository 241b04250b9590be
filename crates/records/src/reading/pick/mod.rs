//! The second step of reading: picks the field of a record that holds its position, and notes what the other fields say.

mod facts;
mod header;
mod object;

use std::sync::Arc;

pub use facts::NAMES;
use facts::{Facts, fact};
pub use header::Header;
pub use object::{along, bad_json, has_position, parse_json};
use quatre_board::{Game, Size};
use quatre_platform::message;
use quatre_platform::text::{Message, quoted};
use quatre_referee::records::About;
use serde_json::Value;

use super::pgn::Tagged;
use super::read::{Content, Field, Rectangle, Terms};
use super::settings::{Form, Notes, Reading};

/// A piece of a file that should hold one position, or else a title or an error.
pub enum Record {
    /// A line of text with a position, which scores may follow.
    Line(String),
    Printed(Printed),
    Json(Value),
    Row(Arc<Header>, Vec<String>),
    Game(Tagged),
    /// A line of words before the positions.
    Title(String),
    Bad(Message),
    /// An error after which nothing more of the file can be read.
    Fatal(Message),
}

/// A board that was printed with a line for each row, and the size and the mover that the lines around it state.
pub struct Printed {
    pub board: Rectangle,
    pub size: Size,
    /// The symbol of the player to move.
    pub mover: Option<String>,
}

/// Returns the query parameters of a URL that has a `pos` or `position` parameter, with that parameter first.
pub fn link(text: &str) -> Option<Vec<(String, String)>> {
    let (_, query) = text
        .split_once(['?', '#'])
        .filter(|(address, _)| !address.contains(char::is_whitespace))?;
    let query =
        query.split_whitespace().next()?.trim_end_matches(['"', '>', ')']).replace(['?', '#'], "&");
    let pairs = form_urlencoded::parse(query.as_bytes());
    let mut pairs: Vec<_> =
        pairs.map(|(name, value)| (name.to_lowercase(), value.into_owned())).collect();
    let at = pairs.iter().position(|(name, _)| name == "pos" || name == "position")?;
    pairs.swap(0, at);
    Some(pairs)
}

/// Separates the part of `record` that describes a position from its other data. A title or a bad record gives an error there.
pub fn field(record: Record, reading: &Reading) -> (Field, Notes) {
    let (mut notes, mut facts) = (Notes::default(), Facts::new());
    let told = |found: Result<(Game, About), Message>, notes: &mut Notes| {
        let (game, about) = found?;
        notes.about = Some(Box::new(about));
        Ok(Content::Game(game))
    };
    let content = match record {
        Record::Printed(Printed { board, size, mover }) => {
            let mover = mover.map(|symbol| (symbol, true));
            return (Field { mover, ..Field::new(Ok(Content::Board(board)), size) }, notes);
        }
        Record::Line(text) => Ok(Content::Text(text, false)),
        Record::Game(game) => {
            let tags = game.tags.iter().filter(|_| reading.keep);
            notes.fields =
                tags.map(|(name, value)| (name.clone(), value.as_str().into())).collect();
            told(game.read(Terms::new(reading)), &mut notes)
        }
        Record::Json(json) => match object::whole_game(&json, reading) {
            Some(found) => told(found, &mut notes),
            None => object::content(json, reading, &mut facts, &mut notes),
        },
        Record::Row(header, fields) => header.content(&fields, reading, &mut facts, &mut notes),
        Record::Title(title) => Err(title.into()),
        Record::Bad(cause) | Record::Fatal(cause) => Err(cause),
    };
    (described(content, facts, reading), notes)
}

/// Bundles a position's unparsed `content` with any board size, first player and mover in `facts`, the record's other fields.
fn described(mut content: Result<Content, Message>, mut facts: Facts, reading: &Reading) -> Field {
    let mut is_link = false;
    if let Ok(Content::Text(text, is_alone)) = &mut content
        && !matches!(reading.form, Form::Moves | Form::Pons)
        && let Some(pairs) = link(text)
    {
        *text = if pairs[0].1.is_empty() { "startpos" } else { &pairs[0].1 }.to_owned();
        (*is_alone, is_link) = (true, true);
        facts.extend(pairs.iter().filter_map(|(name, value)| fact(name, value)));
    }
    let said = |names: &[&str]| {
        let (_, value) = facts.iter().find(|(name, _)| names.contains(&name.as_str()))?;
        Some(value.clone())
    };
    let number = |names: &[&str]| said(names)?.parse::<usize>().ok();
    let mut sides =
        number(&["cols", "columns", "width", "ncols", "numcols", "numcolumns", "boardwidth"])
            .zip(number(&["rows", "height", "nrows", "numrows", "boardheight"]));
    let usual = (reading.size.width(), reading.size.height());
    if let Some(text) = said(&["size", "boardsize"])
        && let Ok(size) = text.parse::<Size>()
    {
        // quatre's own links name the width first. Other programs do either.
        match (size.width(), size.height()) {
            named if is_link || named.0 == named.1 => sides = sides.or(Some(named)),
            (a, b) if sides.is_some() || [(a, b), (b, a)].contains(&usual) => (),
            _ => {
                content = Err(message!(
                    "the size {text} may name the width or the height first: say --size",
                    text = quoted(&text)
                ))
            }
        }
    }
    let ((width, height), connect) =
        (sides.unwrap_or(usual), number(&["connect", "inarow", "xinrow", "winlength"]));
    let size = Size::new(width, height, connect.unwrap_or(reading.size.connect()));
    let content = size.clone().map_err(Message::from).and(content);
    // These names may also mean the number of the turn, or who has just moved.
    let perhaps = || said(&["turn", "player"]).map(|symbol| (symbol, false));
    Field {
        mover: said(&["currentplayer", "nextplayer", "tomove", "sidetomove", "toplay", "mover"])
            .map(|symbol| (symbol, true))
            .or_else(perhaps),
        first: said(&["first", "firstplayer", "startingplayer", "starter", "began"]),
        is_unscored_row: !facts.is_empty() && said(&["score"]).is_none(),
        ..Field::new(content, size.unwrap_or(reading.size))
    }
}
