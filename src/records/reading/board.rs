//! From a rectangle of symbols to a position.
//!
//! Every way to read it is tried: which symbol is the empty cell, which way is up, and who began.
//! Gravity, the counts and the usual order of symbols leave one, or else the reader says so.

use quatre_board::{Player, Position, Size};
use quatre_platform::text::quoted;

use super::cells::{self, symbols};
use super::settings::{Form, Reading};

/// The symbols that are never a stone.
const EMPTY: [&str; 11] = [".", "_", "-", "·", "", "none", "null", "nan", "empty", "blank", "e"];
/// The symbols of an empty board besides those.
const USUALLY_EMPTY: [&str; 10] = ["0", "b", "*", "⚫", "⚪", "⬜", "⬛", "◯", "○", "□"];
/// The usual symbols of the first and the second player.
const ORDERS: [[&str; 2]; 15] = [
    ["x", "o"],
    ["x", "0"],
    ["r", "y"],
    ["r", "b"],
    ["a", "b"],
    ["1", "2"],
    ["1", "-1"],
    ["0", "1"],
    ["p1", "p2"],
    ["red", "yellow"],
    ["red", "blue"],
    ["red", "black"],
    ["🔴", "🟡"],
    ["🔴", "🔵"],
    ["❌", "⭕"],
];
const LAYOUTS: [(Form, &str); 4] = [
    (Form::RowsDown, "rows-down"),
    (Form::RowsUp, "rows-up"),
    (Form::ColumnsUp, "columns-up"),
    (Form::ColumnsDown, "columns-down"),
];
/// A file's way of listing cells settles a doubt once this many boards have shown it, and none another.
const HABIT: usize = 20;
/// The most fields that may stand beside the cells, such as an index and a label.
pub const MAX_EXTRAS: usize = 4;

/// The symbols of a board, and what is known of their arrangement.
#[derive(Clone, Debug, Default)]
pub struct Rectangle {
    /// The cells, and perhaps a few other fields around them.
    pub cells: Vec<String>,
    /// The length of each run, if the cells came in runs.
    pub run: Option<usize>,
    /// The way that they are listed, if the form says.
    pub layout: Option<Form>,
    /// The way that this dress is taken for where several fit, with a warning.
    pub custom: Option<Form>,
    /// Whether the symbols are codes, whose order says nothing of who began.
    pub is_coded: bool,
}

/// How the boards of a file have been listed: the layout and the first cell's place, and how often.
#[derive(Clone, Copy, Debug, Default)]
pub struct Habit(Option<(Form, usize)>, usize, bool);

/// A position, and a warning if another reading was passed over.
pub type Read = Result<(Position, Option<String>), String>;

#[derive(Clone, Copy)]
struct Way<'a> {
    position: Position,
    layout: Form,
    offset: usize,
    first: &'a str,
}

impl Rectangle {
    /// The board on one line or in one field, if it has more cells in three symbols than any moves.
    pub fn of_text(text: &str, size: Size) -> Option<Rectangle> {
        let (mut cells, mut run) = (cells::tokens(text), None);
        let lengths: Vec<usize> = cells.iter().map(|token| token.chars().count()).collect();
        let longest = lengths.iter().copied().max()?;
        if longest > 3 * size.height() && cells.len() <= 1 + MAX_EXTRAS {
            cells = cells::unpacked(&cells[lengths.iter().position(|&length| length == longest)?]);
        } else if longest >= 4
            && lengths.iter().all(|&length| length == longest)
            && cells.len() <= Size::MAX_SIDE
        {
            (cells, run) = (cells::unpacked(&cells.concat()), Some(longest));
        } else if let Some((first, _)) =
            text.split_once(']').filter(|(first, _)| first.matches('[').count() == 2)
        {
            run = Some(cells::row(first).len());
        }
        let middle = cells
            .get(MAX_EXTRAS..cells.len().saturating_sub(MAX_EXTRAS))
            .filter(|_| cells.len() > size.cells());
        let used = symbols(middle.unwrap_or(&cells));
        let is_within = |dress: &[&str]| used.iter().all(|symbol| dress.contains(symbol));
        let custom = match () {
            _ if is_within(&["b", "x", "o"]) && used.contains(&"b") => Some(Form::ColumnsUp),
            _ if is_within(&[".", "_", "-", "x", "o", "r", "y"]) => Some(Form::RowsDown),
            _ if is_within(&["0", "1", "2"]) && text.starts_with('[') && run.is_none() => {
                Some(Form::RowsDown)
            }
            _ => None,
        };
        let is_board = cells.len() > 3 * size.height()
            && (used.len() <= 3
                || cells.iter().filter(|cell| EMPTY.contains(&cell.as_str())).count()
                    > size.height());
        is_board.then_some(Rectangle { cells, run, custom, ..Rectangle::default() })
    }

    /// Its position.
    pub fn read(&self, reading: &Reading, habit: &mut Habit) -> Read {
        let mut ways = self.ways(reading)?;
        let differs = |ways: &[Way<'_>]| {
            ways.iter()
                .find(|way| way.position != ways[0].position)
                .map(|other| (other.layout, other.offset))
        };
        let place = |way: &Way<'_>| (way.layout, way.offset);
        if ways.iter().all(|way| place(way) == place(&ways[0])) {
            *habit = Habit(
                Some(place(&ways[0])),
                habit.1 + 1,
                habit.2 || habit.0.is_some_and(|old| old != place(&ways[0])),
            );
        } else if let Habit(Some(usual), HABIT.., false) = *habit
            && ways.iter().any(|way| place(way) == usual)
        {
            ways.retain(|way| place(way) == usual);
        }
        let Some(other) = differs(&ways) else { return Ok((ways[0].position, None)) };
        let name = |layout: Form| {
            LAYOUTS.iter().find(|named| named.0 == layout).map_or("", |named| named.1)
        };
        let doubt = match other {
            (layout, _) if layout != ways[0].layout => format!(
                "this board can be listed in two ways: say --input {} or --input {}",
                name(ways[0].layout),
                name(layout)
            ),
            (_, offset) if offset != ways[0].offset => {
                "the cells can begin at two places among these fields: give them a header"
                    .to_owned()
            }
            _ => format!(
                "either player may have begun: say --first and the symbol, such as --first {}",
                ways[0].first
            ),
        };
        ways.retain(|way| Some(way.layout) == self.custom);
        match (ways.first(), differs(&ways)) {
            (Some(way), None) => {
                Ok((way.position, Some(format!("read as {}, but {doubt}", name(way.layout)))))
            }
            _ => Err(doubt),
        }
    }

    /// Every legal reading, of which there is at least one.
    fn ways<'a>(&'a self, reading: &Reading) -> Result<Vec<Way<'a>>, String> {
        let (size, count) = (reading.size, self.cells.len());
        let fits = |layout: &Form| {
            self.run.is_none_or(|run| {
                run == if matches!(layout, Form::RowsDown | Form::RowsUp) {
                    size.width()
                } else {
                    size.height()
                }
            })
        };
        let said = LAYOUTS
            .iter()
            .map(|named| named.0)
            .find(|&layout| layout == reading.form)
            .or(self.layout);
        let mut layouts: Vec<Form> = LAYOUTS
            .iter()
            .map(|named| named.0)
            .filter(fits)
            .filter(|&layout| said.is_none_or(|said| said == layout))
            .collect();
        layouts.sort_by_cached_key(|&layout| u32::from(Some(layout) != self.custom));
        let extras = count
            .checked_sub(size.cells())
            .filter(|&extras| extras <= MAX_EXTRAS * usize::from(self.run.is_none()));
        let Some(extras) = extras.filter(|_| !layouts.is_empty()) else {
            return Err(match self.run {
                Some(run) if run > 0 && count % run == 0 => {
                    format!("{} rows of {run} cells are no {size} board: say --size", count / run)
                }
                _ => format!("{count} cells, but a {size} board has {}", size.cells()),
            });
        };
        let (mut ways, mut failures) = (Vec::new(), Vec::new());
        for offset in 0..=extras {
            let cells = &self.cells[offset..][..size.cells()];
            let roles = self.roles(cells, reading).unwrap_or_else(|cause| {
                failures.push((2, cause));
                Vec::new()
            });
            for (&layout, &[empty, first]) in
                layouts.iter().flat_map(|layout| roles.iter().map(move |roles| (layout, roles)))
            {
                let stone = |index| {
                    Some(&cells[place(index, size, layout)])
                        .filter(|&cell| cell != empty)
                        .map(|cell| if cell == first { Player::Red } else { Player::Yellow })
                };
                match Position::from_cells(&(0..size.cells()).map(stone).collect::<Vec<_>>(), size)
                    .map_err(|error| error.to_string())
                {
                    Ok(position) => ways.push(Way { position, layout, offset, first }),
                    // That stones float says only that this way is not up.
                    Err(cause) if cause.contains("floats") => failures.push((1, cause)),
                    Err(cause) if cause.contains("no order") => failures.push((
                        0,
                        format!("{cause}, if {} began: --first says who did", quoted(first)),
                    )),
                    Err(cause) => failures.push((0, cause)),
                }
            }
        }
        let failure = failures.into_iter().min_by_key(|failure| failure.0).map(|failure| failure.1);
        if ways.is_empty() {
            Err(failure
                .unwrap_or_else(|| "no symbol of this board can be its empty cell".to_owned()))
        } else {
            Ok(ways)
        }
    }

    /// Each choice of the empty cell's symbol and the first player's.
    fn roles<'a>(
        &self,
        cells: &'a [String],
        reading: &Reading,
    ) -> Result<Vec<[&'a str; 2]>, String> {
        let (used, first) = (symbols(cells), reading.first.as_deref().map(cells::symbol));
        if used.len() > 3 {
            return Err(format!(
                "a board has three symbols, but here are {}",
                used.iter().map(|symbol| quoted(symbol)).collect::<Vec<_>>().join(", ")
            ));
        }
        let is_within = |dress: &[&str]| {
            used.contains(&dress[0]) && used.iter().all(|symbol| dress.contains(symbol))
        };
        let empties: Vec<&str> = match used.iter().copied().find(|symbol| EMPTY.contains(symbol)) {
            Some(empty) => vec![empty],
            None if is_within(&["0", "1", "2"]) && !self.is_coded => vec!["0"],
            None if is_within(&["b", "x", "o"]) => vec!["b"],
            None if used.len() == 1 => {
                used.iter().copied().filter(|symbol| USUALLY_EMPTY.contains(symbol)).collect()
            }
            // With two symbols, the board may be full.
            None => used.iter().copied().chain((used.len() == 2).then_some("")).collect(),
        };
        let mut roles = Vec::new();
        for empty in empties {
            let mut stones: Vec<(usize, &str)> = used
                .iter()
                .filter(|&&s| s != empty)
                .map(|&s| (cells.iter().filter(|&cell| cell == s).count(), s))
                .collect();
            stones.sort_by_cached_key(|&(count, _)| usize::MAX - count);
            let firsts = match (&stones[..], &first) {
                ([], _) => vec![""],
                (_, Some(first)) => {
                    stones.iter().map(|stone| stone.1).filter(|stone| stone == first).collect()
                }
                (&[(more, a), (fewer, b)], None) if more == fewer => {
                    let usual = [[a, b], [b, a]]
                        .into_iter()
                        .find(|order| !self.is_coded && ORDERS.contains(order));
                    usual.map_or(vec![a, b], |[first, _]| vec![first])
                }
                _ => vec![stones[0].1],
            };
            roles.extend(firsts.into_iter().map(|first| [empty, first]));
        }
        match first.filter(|_| roles.is_empty()) {
            Some(first) => {
                Err(format!("{} is to have begun, but has no stone here", quoted(&first)))
            }
            None => Ok(roles),
        }
    }
}

/// Where a cell stands in `layout`, given its place row by row from the top.
fn place(index: usize, size: Size, layout: Form) -> usize {
    let (x, down, (width, height)) =
        (index % size.width(), index / size.width(), (size.width(), size.height()));
    match layout {
        Form::RowsUp => (height - 1 - down) * width + x,
        Form::ColumnsDown => x * height + down,
        Form::ColumnsUp => x * height + height - 1 - down,
        _ => index,
    }
}
