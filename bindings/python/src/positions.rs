//! Positions and games. An action is a column's index, and a cell is 0, 1 for red or 2 for yellow.

use pyo3::prelude::*;
use quatre::records::Reading;
use quatre::{Column, IllegalMove, Notation, Outcome, Player, Size};

use crate::errors::{refused, refused_at};

/// A board size as Python passes it: the width, the height, and the number in a row that wins.
pub type Sides = (i64, i64, i64);

pub fn size((width, height, connect): Sides) -> PyResult<Size> {
    let number =
        |side: i64| usize::try_from(side).map_err(|_| refused("a size cannot be negative"));
    Size::new(number(width)?, number(height)?, number(connect)?).map_err(refused)
}

pub fn mark(stone: Option<Player>) -> u8 {
    stone.map_or(0, |player| 1 + player as u8)
}

/// Returns the column with the index `action`, or an error if playing it is illegal.
pub fn column(position: &quatre::Position, action: i64) -> PyResult<Column> {
    let column = Column::from_index(action.try_into().unwrap_or(u8::MAX));
    position.play(column).map(|_| column).map_err(|error| match error {
        IllegalMove::NoSuchColumn(width) => {
            refused(format_args!("there is no action {action}: they go from 0 to {}", width - 1))
        }
        IllegalMove::ColumnFull(_) => {
            refused(format_args!("the column of action {action} is full"))
        }
        error => refused(error),
    })
}

fn from_cells(cells: &[u8], size: Size) -> Result<Position, quatre::ParseError> {
    let stone =
        |&mark: &u8| (mark != 0).then_some(if mark == 1 { Player::Red } else { Player::Yellow });
    quatre::Position::from_cells(&cells.iter().map(stone).collect::<Vec<_>>(), size).map(Position)
}

#[pyclass(frozen, eq, hash, module = "quatre._native")]
#[derive(PartialEq, Hash)]
pub struct Position(pub quatre::Position);

#[pymethods]
impl Position {
    #[staticmethod]
    fn parse(text: &str, sides: Sides) -> PyResult<Position> {
        Ok(Game::parse(text, sides)?.position())
    }

    #[staticmethod]
    fn from_cells(cells: &[u8], sides: Sides) -> PyResult<Position> {
        from_cells(cells, size(sides)?).map_err(refused)
    }

    /// Reads many positions, whose boards lie one after another in `cells`.
    #[staticmethod]
    fn from_boards(py: Python<'_>, cells: &[u8], sides: Sides) -> PyResult<Vec<Position>> {
        let size = size(sides)?;
        let read = |(index, cells)| {
            py.check_signals()?;
            from_cells(cells, size).map_err(|cause| refused_at(index, cause))
        };
        cells.chunks(size.cells()).enumerate().map(read).collect()
    }

    fn play(&self, action: i64) -> PyResult<Position> {
        self.0.play(column(&self.0, action)?).map(Position).map_err(refused)
    }

    fn sides(&self) -> (usize, usize, usize) {
        let size = self.0.size();
        (size.width(), size.height(), size.connect())
    }

    fn cells(&self) -> Vec<u8> {
        self.0.cells().map(mark).collect()
    }

    fn plies(&self) -> usize {
        self.0.plies()
    }

    fn mover(&self) -> String {
        self.0.mover().to_string()
    }

    fn first(&self) -> String {
        self.0.first().to_string()
    }

    fn is_over(&self) -> bool {
        self.0.outcome().is_some()
    }

    fn winner(&self) -> Option<String> {
        if let Some(Outcome::Win(player)) = self.0.outcome() {
            Some(player.to_string())
        } else {
            None
        }
    }

    fn legal(&self) -> Vec<usize> {
        self.0
            .size()
            .columns()
            .filter(|&column| self.0.play(column).is_ok())
            .map(Column::index)
            .collect()
    }

    fn mirror(&self) -> Position {
        Position(self.0.mirror())
    }

    fn key(&self) -> u128 {
        self.0.key()
    }

    fn fen(&self) -> String {
        self.0.fen()
    }

    fn diagram(&self) -> String {
        self.0.diagram(Notation::default())
    }

    fn svg(&self) -> String {
        self.0.svg()
    }
}

#[pyclass(eq, module = "quatre._native")]
#[derive(PartialEq)]
pub struct Game(pub quatre::Game);

#[pymethods]
impl Game {
    #[new]
    fn new(start: &Position) -> Game {
        Game(quatre::Game::new(start.0))
    }

    #[staticmethod]
    fn parse(text: &str, sides: Sides) -> PyResult<Game> {
        let mut reading = Reading::default();
        reading.size = size(sides)?;
        reading
            .parse(if text.trim().is_empty() { "startpos" } else { text })
            .map(Game)
            .map_err(refused)
    }

    /// Reads a game on the `board` of that name, with the `options` for who began and for the notation.
    #[staticmethod]
    fn parse_with(text: &str, board: &str, options: Vec<(String, String)>) -> PyResult<Game> {
        let mut own = quatre::Options::default();
        options.iter().try_for_each(|(name, value)| own.set(name, value)).map_err(refused)?;
        let start = quatre::Position::start(board, None).map_err(refused)?;
        own.reading(start)
            .parse(if text.trim().is_empty() { "startpos" } else { text })
            .map(Game)
            .map_err(refused)
    }

    fn push(&mut self, action: i64) -> PyResult<()> {
        self.0.play(column(&self.0.position(), action)?).map_err(refused)
    }

    fn pop(&mut self) -> Option<usize> {
        self.0.undo().map(Column::index)
    }

    fn start(&self) -> Position {
        Position(self.0.start())
    }

    fn position(&self) -> Position {
        Position(self.0.position())
    }

    fn actions(&self) -> Vec<usize> {
        self.0.moves().iter().map(|column| column.index()).collect()
    }

    fn text(&self) -> String {
        self.0.to_string()
    }
}
