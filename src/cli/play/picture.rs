//! Drawing the board in the terminal. Letters and brackets repeat what the colours show, so it also reads without colour.

use crossterm::style::{StyledContent, Stylize, style};
use quatre::{Column, Player, Score};

use super::state::PlayState;
use super::terminal::Row;

pub fn plain(text: impl Into<String>) -> Row {
    vec![style(text.into())]
}

fn stone(player: Player, [before, after]: [char; 2]) -> StyledContent<String> {
    match player {
        Player::Red => format!("{before}X{after}").red().bold(),
        Player::Yellow => format!("{before}O{after}").yellow().bold(),
    }
}

/// Returns the rows that draw the board: the next stone above the `cursor`, the grid, the column labels, and any `scores`.
pub fn board(state: &PlayState, cursor: Column, scores: Option<&[Option<Score>]>) -> Vec<Row> {
    let (position, size) = (state.game().position(), state.game().size());
    let frame =
        |left: &str, middle: &str, right: &str, cell: &dyn Fn(Column) -> StyledContent<String>| {
            let walls =
                size.columns().map(|column| if column.index() == 0 { left } else { middle });
            let cells = walls
                .zip(size.columns())
                .flat_map(|(wall, column)| [wall.to_owned().blue(), cell(column)]);
            cells.chain([right.to_owned().blue()]).collect::<Row>()
        };
    let last = state.game().moves().last().map(|&column| (column, position.height(column) - 1));
    let cell = |column: Column, row: usize| match position.stone(column, row) {
        Some(player) if position.is_winning_stone(column, row) => {
            stone(player, ['*', '*']).reverse()
        }
        Some(player) if last == Some((column, row)) => stone(player, ['(', ')']),
        Some(player) => stone(player, [' ', ' ']),
        None => " · ".to_owned().dark_grey(),
    };
    let in_hand = |column| match column == cursor && !state.is_over() && !state.is_computers_turn()
    {
        true => stone(position.mover(), [' ', ' ']),
        false => style("   ".to_owned()),
    };
    let mut rows = vec![frame(" ", " ", " ", &in_hand)];
    rows.extend(
        (0..size.height()).rev().map(|row| frame("│", "│", "│", &|column| cell(column, row))),
    );
    rows.push(frame("└", "┴", "┘", &|_| "───".to_owned().blue()));
    rows.push(frame(" ", " ", " ", &|column| {
        style(format!("{:^3}", state.notation.label(column)))
    }));
    rows.push(scores.map_or(Row::new(), |scores| {
        frame(" ", " ", " ", &|column| score(scores[column.index()]))
    }));
    rows
}

fn score(score: Option<Score>) -> StyledContent<String> {
    match score.map(Score::value) {
        None => style(" - ".to_owned()),
        Some(0) => style(" 0 ".to_owned()),
        Some(value @ 1..) => format!("{value:<+3}").green(),
        Some(value) => format!("{value:<3}").magenta(),
    }
}
