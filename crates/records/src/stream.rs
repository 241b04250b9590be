//! A stream of records that know where they came from, and the labelling of such a stream.

use std::fmt;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use quatre_engine::{BatchEvent, Solver};
use quatre_platform::message;
use quatre_platform::text::Message;
use quatre_solver::{Budget, Stop};

use crate::labels::LabelWriter;
use crate::reading::{Item, Reader, Reading};

/// The file and line that a record came from. It displays as the start of a message, such as `games.txt: line 3: `.
#[derive(Clone, Debug, Default)]
pub struct Place {
    file: Option<Arc<Path>>,
    /// The line on which the record begins, counting from 1.
    pub line: Option<usize>,
}

impl Place {
    /// Returns the message of `cause` with this place before it.
    pub fn of(&self, cause: Message) -> Message {
        let cause = self
            .line
            .into_iter()
            .fold(cause, |cause, line| message!("line {line}: {cause}", line, cause));
        self.file.iter().fold(cause, |cause, file| {
            message!("{file}: {cause}", file = file.display().to_string(), cause)
        })
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.file.iter().try_for_each(|file| write!(f, "{}: ", file.display()))?;
        self.line.iter().try_for_each(|line| write!(f, "line {line}: "))
    }
}

/// A stream of the games, errors and warnings that reading gives, each with its file and line.
pub type Items = Box<dyn Iterator<Item = (Place, Item)> + Send>;

/// Reads the records of `input`, which is the content of `file` if it has a name.
pub fn items(input: Box<dyn Read + Send>, file: Option<Arc<Path>>, reading: Reading) -> Items {
    let items = Reader::new(input, reading);
    Box::new(items.map(move |(line, item)| (Place { file: file.clone(), line: Some(line) }, item)))
}

impl LabelWriter {
    /// Labels each of `items` as this writer needs, and hands the results to `sink` in order. A game that the writer cannot
    /// write becomes an error. No further item is read once `stop` is raised.
    pub fn label_items(
        &self,
        items: Items,
        (solver, budget, stop): (&Solver, &Budget, &Stop),
        sink: &mut dyn FnMut(BatchEvent<(Place, Item)>) -> io::Result<()>,
    ) -> io::Result<()> {
        let items = items.take_while(|_| !stop.is_raised()).map(|(place, item)| match item {
            Item::Game(game, notes) => match (self.objection(&game), game.position()) {
                (None, position) => ((place, Item::Game(game, notes)), Some(position)),
                (Some(cause), _) => ((place, Item::Error(cause.into(), notes)), None),
            },
            item => ((place, item), None),
        });
        solver.label_each(items, self.request(), budget, sink)
    }
}
