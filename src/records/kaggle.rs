//! An observation of Kaggle's ConnectX, in JSON.

use serde::Deserialize;

use crate::board::notation::ParseError;
use crate::board::notation::grid::{Layout, from_cells};
use crate::board::{Player, Position, Size};

#[derive(Default, Deserialize)]
struct Observation {
    board: Option<Vec<u8>>,
    mark: Option<u8>,
    /// An episode's steps hold the observation under this name.
    observation: Option<Box<Observation>>,
    configuration: Option<Configuration>,
}

#[derive(Deserialize)]
struct Configuration {
    columns: usize,
    rows: usize,
    inarow: usize,
}

/// Reads `{"board": [...], "mark": 1}`, or the bare list of cells.
pub fn parse(text: &str, size: Size) -> Result<Position, ParseError> {
    let error =
        |cause: &dyn std::fmt::Display| ParseError::text(format!("bad observation: {cause}"));
    let observation = match text.starts_with('[') {
        true => {
            serde_json::from_str(text).map(|board| Observation { board, ..Observation::default() })
        }
        false => serde_json::from_str(text),
    };
    let mut observation = observation.map_err(|cause| error(&cause))?;
    if let Some(Configuration { columns, rows, inarow }) = observation.configuration
        && Size::new(columns, rows, inarow) != Ok(size)
    {
        return Err(error(&format_args!("it needs --size {columns}x{rows} --connect {inarow}")));
    }
    if let Some(inner) = observation.observation {
        observation = *inner;
    }
    let stone = |mark: u8| match mark {
        0 => Ok(None),
        1 => Ok(Some(Player::Red)),
        2 => Ok(Some(Player::Yellow)),
        _ => Err(error(&format_args!("a mark is 0, 1 or 2, not {mark}"))),
    };
    let board = observation.board.ok_or_else(|| error(&"it has no \"board\""))?;
    let stones = board.into_iter().map(stone).collect::<Result<Vec<_>, _>>()?;
    from_cells(&stones, size, Layout::Rows, stone(observation.mark.unwrap_or(0))?)
}
