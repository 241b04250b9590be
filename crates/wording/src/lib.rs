//! Sentences in a reader's language.
//!
//! The source has each phrase in English, in [`say!`](crate::say) or, for an error, in `message!`. A catalogue such as `fr.txt` has that phrase on one line, and
//! `= ` and its translation on the next. To add a language, copy `fr.txt`, translate it, and list it in [`Language::NAMES`].

use std::fmt::Display;
use std::str::FromStr;

use quatre_board::{Notation, Outcome, Player, Position};
use quatre_platform::text::{Message, filled};

/// A language of explanations, reviews and lessons. It is parsed from a tag such as `fr` or `fr-CA`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Language {
    catalogue: &'static str,
}

impl Language {
    /// The supported languages, each with its tag.
    pub const NAMES: &[(&str, Language)] = &[
        ("en", Language { catalogue: "" }),
        ("fr", Language { catalogue: include_str!("fr.txt") }),
    ];

    fn said(self, message: &Message) -> String {
        let value =
            |name: &str| message.value(name).map(|value| self.said(value)).unwrap_or_default();
        message
            .kind()
            .and_then(|kind| self.translation(kind))
            .map_or_else(|| message.to_string(), |phrase| filled(phrase, &value))
    }

    fn translation(self, phrase: &str) -> Option<&'static str> {
        self.catalogue.lines().skip_while(|&line| line != phrase).nth(1)?.strip_prefix("= ")
    }
}

impl FromStr for Language {
    type Err = Message;

    fn from_str(tag: &str) -> Result<Language, Message> {
        let name = tag.split(['-', '_']).next().unwrap_or_default();
        let found = Language::NAMES.iter().find(|known| known.0.eq_ignore_ascii_case(name));
        found.map(|known| known.1).ok_or_else(|| {
            let names: Vec<&str> = Language::NAMES.iter().map(|known| known.0).collect();
            quatre_platform::message!("the languages are {names}", names = names.join(", "))
        })
    }
}

/// The language and the move notation that sentences use. A [`Notation`] converts to an English wording.
///
/// ```
/// use quatre::{Budget, Notation, Solver, Wording};
///
/// let explanation = quatre::study::explain(&Solver::new(), &"4455".parse()?, None, &Budget::new())?;
/// let french = Wording::new(Notation::FromOne, "fr".parse()?);
/// assert_eq!(explanation.sentences(french)[0], "Rouge peut gagner en 2 coups.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Wording {
    /// How moves are spelled.
    pub notation: Notation,
    /// The language of the sentences.
    pub language: Language,
}

impl From<Notation> for Wording {
    fn from(notation: Notation) -> Wording {
        Wording::new(notation, Language::default())
    }
}

/// Translates a phrase into the language of a [`Wording`], and fills in each `{name}` from the argument of that name.
#[doc(hidden)]
#[macro_export]
macro_rules! say {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($wording:expr, $phrase:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $wording.phrase($phrase, &[$((stringify!($name), &$crate::say!(@value $name $($value)?))),*])
    };
}

impl Wording {
    /// Creates a wording that spells moves in `notation`.
    pub fn new(notation: Notation, language: Language) -> Wording {
        Wording { notation, language }
    }

    #[doc(hidden)]
    pub fn phrase(self, phrase: &str, values: &[(&str, &dyn Display)]) -> String {
        let value = |name: &str| {
            values
                .iter()
                .find(|value| value.0 == name)
                .expect("each name has a value")
                .1
                .to_string()
        };
        filled(self.language.translation(phrase).unwrap_or(phrase), &value)
    }

    /// Words the message of an error, such as a [`ParseError`](quatre_board::ParseError).
    pub fn said(self, message: impl Into<Message>) -> String {
        self.language.said(&message.into())
    }

    /// Returns the name of a player's colour.
    pub fn player(self, player: Player) -> String {
        self.said(player)
    }

    /// Says which letter stands for whose stones in a drawing of `position`, as in `x red  o yellow`.
    #[doc(hidden)]
    pub fn stones(self, position: &Position) -> String {
        position
            .players()
            .map(|player| format!("{} {}", player.symbol(), self.player(player)))
            .join("  ")
    }

    /// Words an expected result, such as `a win for red`.
    #[doc(hidden)]
    pub fn result(self, outcome: Outcome) -> String {
        match outcome {
            Outcome::Win(player) => say!(self, "a win for {player}", player = self.player(player)),
            Outcome::Draw => say!(self, "a draw"),
        }
    }

    /// Words how a game has ended, such as `red has won`.
    #[doc(hidden)]
    pub fn ending(self, outcome: Outcome) -> String {
        self.said(outcome)
    }

    /// Returns the word `odd` or `even` for a row. `row` counts from 0 but readers count from 1, so row 0 is odd.
    #[doc(hidden)]
    pub fn parity(self, row: usize) -> String {
        if row.is_multiple_of(2) { say!(self, "odd") } else { say!(self, "even") }
    }

    #[doc(hidden)]
    pub fn all_of(self, words: impl IntoIterator<Item: ToString>) -> String {
        listed(words, &say!(self, "and"))
    }

    /// Joins the parts of a sentence with semicolons, which some languages set off by a space.
    #[doc(hidden)]
    pub fn clauses(self, parts: impl IntoIterator<Item = String>) -> String {
        parts
            .into_iter()
            .reduce(|one, other| say!(self, "{one}; {other}", one, other))
            .unwrap_or_default()
    }

    #[doc(hidden)]
    pub fn any_of(self, words: impl IntoIterator<Item: ToString>) -> String {
        listed(words, &say!(self, "or"))
    }
}

fn listed(words: impl IntoIterator<Item: ToString>, joint: &str) -> String {
    let words: Vec<String> = words.into_iter().map(|word| word.to_string()).collect();
    match words.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {joint} {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

/// Returns `text` with a capital letter and a full stop.
pub fn sentence(text: String) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

#[cfg(test)]
mod tests;
