//! Turns a rectangle of symbols into a position.
//!
//! Every way to read it is tried: which symbol is the empty cell, which way is up, and who began.
//! Gravity, the numbers of stones and the usual order of symbols must leave one position, or else the board is refused.

use quatre_board::notation::grid;
use quatre_board::{Player, Position, Size};
use quatre_platform::message;
use quatre_platform::text::{Message, quoted};
use serde_json::Value;

use super::terms::{Clues, Terms, colour};
use crate::reading::cells::{self, symbols};
use crate::reading::settings::Form;

/// The symbols that always mean an empty cell.
const EMPTY: [&str; 11] = [".", "_", "-", "·", "", "none", "null", "nan", "empty", "blank", "e"];
/// The symbols that may be stones, but mean an empty cell if the board has no other symbol.
const USUALLY_EMPTY: [&str; 10] = ["0", "b", "*", "⚫", "⚪", "⬜", "⬛", "◯", "○", "□"];
/// The usual pairs of symbols for the first and the second player. A word such as `red` is matched by its first letter.
const ORDERS: &str = "x o,x 0,r y,r b,a b,1 2,1 -1,0 1,p1 p2,🔴 🟡,🔴 🔵,❌ ⭕";
const LAYOUTS: [(Form, &str); 4] = [
    (Form::RowsDown, "rows-down"),
    (Form::RowsUp, "rows-up"),
    (Form::ColumnsUp, "columns-up"),
    (Form::ColumnsDown, "columns-down"),
];
/// The most fields that a record may have besides a board's cells, such as a row number and a score.
pub const MAX_EXTRAS: usize = 4;

/// The symbols of a board, and what is known of their arrangement.
#[derive(Clone, Debug, Default)]
pub struct Rectangle {
    /// The symbols of the cells, with up to `MAX_EXTRAS` other fields before or after them.
    pub cells: Vec<String>,
    /// The number of cells in each row or column, if the text grouped them. It is 0 if the groups differ in length.
    pub run: Option<usize>,
    /// The order in which the cells are listed, such as rows from the top, if the record's format fixes it.
    pub layout: Option<Form>,
    /// Whether the symbols are arbitrary codes, so that 0 need not be the empty cell, nor 1 the first player.
    pub is_coded: bool,
}

/// One interpretation of a rectangle of symbols that gives a legal position.
#[derive(Clone, Copy)]
struct Way<'a> {
    position: Position,
    /// The order in which the cells are listed, and the index of the first cell among the fields.
    place: (Form, usize),
    /// The symbols of the empty cell, the first player and the second player. A player without stones has a space.
    symbols: [&'a str; 3],
}

/// Shortens a word such as `red` to its first letter, by which players' symbols are compared. Other symbols stay as they are.
fn initial(symbol: &str) -> &str {
    if symbol.len() > 2 && symbol.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_') {
        &symbol[..1]
    } else {
        symbol
    }
}

/// Keeps only the `ways` that are `wanted`, unless none of them is.
fn prefer(ways: &mut Vec<Way<'_>>, wanted: impl Fn(&Way<'_>) -> bool) {
    if ways.iter().any(&wanted) {
        ways.retain(wanted);
    }
}

impl Rectangle {
    pub fn of_rows(rows: &[Vec<String>]) -> Rectangle {
        let is_even = rows.iter().all(|row| row.len() == rows[0].len());
        Rectangle {
            cells: rows.concat(),
            run: Some(if is_even { rows[0].len() } else { 0 }),
            ..Rectangle::default()
        }
    }

    pub fn of_json(json: &Value, size: Size) -> Option<Rectangle> {
        json.as_str().map_or_else(
            || Rectangle::of_text(&json.to_string(), size),
            |text| Rectangle::of_text(text, size),
        )
    }

    /// Extracts a board from one field. Returns `None` if the text has too few cells or too many symbols to be told from moves.
    pub fn of_text(text: &str, size: Size) -> Option<Rectangle> {
        let mut board = Rectangle { cells: cells::tokens(text), ..Rectangle::default() };
        let lengths: Vec<usize> = board.cells.iter().map(|token| token.chars().count()).collect();
        let longest = lengths.iter().copied().max().unwrap_or(0);
        if text.contains('\n') && !text.starts_with('[') {
            let rows = text
                .lines()
                .filter(|line| !cells::is_rule(line) || !line.contains(['+', '=']))
                .map(cells::row);
            board = Rectangle::of_rows(
                &rows.filter(|row| !row.is_empty() && !cells::are_labels(row)).collect::<Vec<_>>(),
            );
        } else if longest > 3 * size.height() && lengths.len() <= 1 + MAX_EXTRAS {
            board.cells = cells::unpacked(
                &board.cells[lengths.iter().position(|&length| length == longest)?],
            );
        } else if longest >= 4
            && lengths.iter().all(|&length| length == longest)
            && lengths.len() <= Size::MAX_SIDE
        {
            (board.cells, board.run) = (cells::unpacked(&board.cells.concat()), Some(longest));
        } else if let Some((first, _)) =
            text.split_once(']').filter(|(first, _)| first.matches('[').count() == 2)
        {
            board.run = Some(cells::row(first).len());
        }
        let cells = &board.cells;
        let middle = cells
            .get(MAX_EXTRAS..cells.len().saturating_sub(MAX_EXTRAS))
            .filter(|_| cells.len() > size.cells());
        let is_board = symbols(middle.unwrap_or(cells)).len() <= 3
            || cells.iter().filter(|cell| EMPTY.contains(&cell.as_str())).count() > size.height();
        (cells.len() > 3 * size.height() && is_board).then_some(board)
    }

    /// Tells whether the symbols can be read as a legal position. Unless `may_be_over` is set, the game must not have ended.
    pub fn fits(&self, terms: Terms<'_>, may_be_over: bool) -> bool {
        self.ways(terms).is_ok_and(|ways| {
            may_be_over || ways.iter().any(|way| way.position.outcome().is_none())
        })
    }

    /// Reads the position, or says why it is illegal or ambiguous. `mover` is the symbol that the record gives for the player to
    /// move, if any, and whether the record's field certainly has that meaning.
    pub fn read(
        &self,
        terms: Terms<'_>,
        mover: Option<&(String, bool)>,
        clues: &mut Clues,
    ) -> Result<Position, Message> {
        let mut ways = self.ways(terms)?;
        self.by_players(&mut ways, terms, mover, clues)?;
        let allowed =
            clues.layouts.get_or_insert_with(|| ways.iter().map(|way| way.place).collect());
        allowed.retain(|&place| ways.iter().any(|way| way.place == place));
        prefer(&mut ways, |way| allowed.contains(&way.place));
        let (first, name) = (ways[0], |layout| {
            LAYOUTS.iter().find(|named| named.0 == layout).map_or("", |named| named.1)
        });
        Err(
            match ways
                .iter()
                .find(|way| way.position.with_first(first.position.first()) != first.position)
                .map(|way| way.place)
            {
                None => return Ok(*clues.last.insert(first.position)),
                Some((layout, _)) if layout != first.place.0 => {
                    message!(
                        "this board can be listed in two ways: say --input {place} or --input {layout}",
                        place = name(first.place.0),
                        layout = name(layout)
                    )
                }
                Some(place) if place != first.place => {
                    message!(
                        "the cells can begin at two places among these fields: give them a header"
                    )
                }
                Some(_) => message!(
                    "either player may have begun: if the same symbol began on every board, name it with --first; if the same symbol is always to move, name it with --mover"
                ),
            },
        )
    }

    /// Drops the `ways` of reading a board that contradict the stated first player or mover or, without those, the custom that
    /// `x` moves before `o`, red before yellow, and so on.
    fn by_players(
        &self,
        ways: &mut Vec<Way<'_>>,
        terms: Terms<'_>,
        mover: Option<&(String, bool)>,
        clues: &mut Clues,
    ) -> Result<(), Message> {
        let ([empty, a, b], plies) = (ways[0].symbols, ways[0].position.plies());
        let is_odd = ways.iter().all(|way| way.position.plies() % 2 == 1);
        if is_odd
            && ways.iter().all(|way| way.symbols[1] == a)
            && !clues.beginners.iter().any(|known| known == a)
        {
            clues.beginners.push(a.to_owned());
        }
        let names = |said: &str, symbol: &str| {
            initial(said) == initial(symbol)
                || ["red", "yellow"].contains(&said) && colour(said) == colour(symbol)
        };
        if let Some(said) = terms.mover.map(cells::symbol) {
            ways.retain(|way| {
                let turn = way.position.plies() % 2;
                let [empty, moving, waiting] = [0, 1 + turn, 2 - turn].map(|at| way.symbols[at]);
                // A player who has no stone yet has no symbol on the board.
                names(&said, moving) || moving == " " && said != empty && !names(&said, waiting)
            });
            if ways.is_empty() {
                return Err(message!(
                    "{text} is to move, but the stones do not allow that",
                    text = quoted(&said)
                ));
            } else if terms.first.is_none() {
                return Ok(());
            }
        }
        if let Some(first) = terms.first.map(cells::symbol).filter(|_| plies > 0) {
            // Where 1 stands for whoever is to move, the other has the extra stone.
            if !(is_odd && a == "-1") {
                ways.retain(|way| names(&first, way.symbols[1]));
            }
            return ways.first().map(drop).ok_or(message!(
                "{text} is to have begun, but the stones do not allow that",
                text = quoted(&first)
            ));
        }
        clues.movers_count_from_zero |= empty == "0" && mover.is_some_and(|(said, _)| said == "0");
        let (said, is_sure) = match mover.map(|(said, is_sure)| (said.as_str(), *is_sure)) {
            Some(("0", is_sure)) if clues.movers_count_from_zero => ("1", is_sure),
            Some(("1", is_sure)) if clues.movers_count_from_zero => {
                (if [a, b].contains(&"-1") { "-1" } else { "2" }, is_sure)
            }
            other => other.unwrap_or(("?", false)),
        };
        let moves = |way: &Way<'_>| names(said, way.symbols[1 + way.position.plies() % 2]);
        if is_sure && plies > 0 && (names(said, a) || names(said, b)) {
            ways.retain(moves);
            return ways.first().map(drop).ok_or(message!(
                "{text} is said to move, but has more stones: say who began with --first",
                text = quoted(said)
            ));
        }
        let is_usual = |way: &Way<'_>| {
            let [_, first, second] = way.symbols.map(initial);
            !self.is_coded
                && ORDERS.split(',').any(|order| order.split_once(' ') == Some((first, second)))
        };
        let usual: Vec<Way<'_>> = ways.iter().copied().filter(is_usual).collect();
        // The usual order of symbols is ignored if the other symbol began elsewhere in the file, or is said to be to move.
        let is_doubted = |way: &Way<'_>| {
            clues.beginners.iter().any(|known| known == way.symbols[2])
                || names(said, way.symbols[2])
        };
        let is_swapped = |way: &Way<'_>, other: &Way<'_>| {
            way.symbols == [other.symbols[0], other.symbols[2], other.symbols[1]]
        };
        if usual.iter().any(is_doubted) {
            let follows = |way: &Way<'_>| {
                clues.last.is_some_and(|last| {
                    last.children()
                        .any(|(_, child)| child == way.position.with_first(child.first()))
                })
            };
            prefer(ways, follows);
        } else {
            ways.retain(|way| !usual.iter().any(|other| is_swapped(way, other)));
        }
        Ok(())
    }

    /// Returns every interpretation of the symbols that gives a legal position, or an error if there is none.
    fn ways<'a>(&'a self, terms: Terms<'_>) -> Result<Vec<Way<'a>>, Message> {
        let (size, count) = (terms.size, self.cells.len());
        let all = LAYOUTS.map(|named| named.0);
        let is_told = all.contains(&terms.form) && (self.run.is_some() || self.layout.is_none());
        let said = if is_told { Some(terms.form) } else { self.layout };
        let fits = |&layout: &Form| {
            let is_by_rows = matches!(layout, Form::RowsDown | Form::RowsUp);
            let run = if is_by_rows { size.width() } else { size.height() };
            self.run.is_none_or(|own| own == run) && said.is_none_or(|said| said == layout)
        };
        let layouts: Vec<Form> = all.into_iter().filter(fits).collect();
        let extras = count
            .checked_sub(size.cells())
            .filter(|&extras| extras <= MAX_EXTRAS * usize::from(self.run.is_none()));
        let Some(extras) = extras.filter(|_| !layouts.is_empty()) else {
            return Err(match self.run {
                Some(0) => message!("the rows of the board differ in length"),
                Some(run) if count % run == 0 => {
                    message!(
                        "{count} rows of {run} cells are no {size} board: say --size",
                        count = count / run,
                        run,
                        size
                    )
                }
                _ => message!(
                    "{count} cells, but a {size} board has {cells}",
                    count,
                    size,
                    cells = size.cells()
                ),
            });
        };
        let (mut ways, mut failures) = (Vec::new(), Vec::new());
        for (offset, cells) in self.cells.windows(size.cells()).enumerate().take(extras + 1) {
            let roles =
                self.roles(cells).map_err(|cause| failures.push((2, cause))).unwrap_or_default();
            for (&layout, &symbols @ [empty, first, _]) in
                layouts.iter().flat_map(|layout| roles.iter().map(move |roles| (layout, roles)))
            {
                let began = self.colour_of_first(symbols, terms);
                let stone = |index| {
                    Some(&cells[place(index, size, layout)])
                        .filter(|&cell| cell != empty)
                        .map(|cell| began.after((cell != first).into()))
                };
                match grid::from_cells(
                    &(0..size.cells()).map(stone).collect::<Vec<_>>(),
                    size,
                    began,
                ) {
                    Ok(position) => ways.push(Way { position, place: (layout, offset), symbols }),
                    // Floating stones only show that this orientation is wrong, so any other error is reported first.
                    Err(cause) => failures
                        .push((u8::from(cause.to_string().contains("floats")), cause.into())),
                }
            }
        }
        let failure = failures.into_iter().min_by_key(|failure| failure.0).map(|failure| failure.1);
        if ways.is_empty() {
            Err(failure.unwrap_or(message!("no symbol of this board can be its empty cell")))
        } else {
            Ok(ways)
        }
    }

    /// Returns the colour of the player who began. That is red, unless the `symbols` are colours that say otherwise.
    fn colour_of_first(&self, [_, first, second]: [&str; 3], terms: Terms<'_>) -> Player {
        // Numbers are no colours if they are arbitrary codes, or stand for the mover and the opponent.
        let are_codes = self.is_coded
            || terms.mover.is_some()
            || [first, second].iter().any(|own| ["0", "-1"].contains(own));
        let named = |symbol: &str| {
            colour(initial(symbol)).filter(|_| !are_codes || symbol.parse::<u8>().is_err())
        };
        named(first).or(named(second).map(Player::opponent)).unwrap_or(if first == " " {
            terms.start().first()
        } else {
            Player::Red
        })
    }

    /// Lists each possible assignment of the symbols to the empty cell, the first player and the second player.
    fn roles<'a>(&self, cells: &'a [String]) -> Result<Vec<[&'a str; 3]>, Message> {
        let used = symbols(cells);
        if used.len() > 3 {
            let shown: Vec<String> = used.iter().map(|symbol| quoted(symbol)).collect();
            return Err(message!(
                "a board has three symbols, but here are {join}",
                join = shown.join(", ")
            ));
        }
        let is_within = |usual: &[&str]| {
            used.contains(&usual[0]) && used.iter().all(|symbol| usual.contains(symbol))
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
        let count = |symbol: &str| cells.iter().filter(|&cell| cell == symbol).count();
        let with = |empty: &'a str| {
            let mut stones = used.iter().copied().filter(|&symbol| symbol != empty);
            let [a, b] = [(); 2].map(|()| stones.next().unwrap_or(" "));
            [[empty, a, b], [empty, b, a]]
                .into_iter()
                .filter(|&[_, first, second]| count(first) >= count(second))
        };
        Ok(empties.into_iter().flat_map(with).collect())
    }
}

/// Converts a cell's `index`, counted row by row from the top, to its index in a list that is in the order of `layout`.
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
