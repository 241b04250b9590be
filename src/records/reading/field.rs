//! One line, one cell of a table or one argument, in whichever form it is.

use quatre_board::{Game, Position};

use super::board::{Habit, Rectangle};
use super::moves::without_result;
use super::settings::{Form, Found, Notes, Reading};

impl Reading {
    /// The record in `text`. Scores may follow its moves unless it `is_alone` in its field.
    pub(super) fn field(&self, text: &str, is_alone: bool, habit: &mut Habit) -> Found {
        let plain = |game| (game, Notes::default());
        let is_digits = text.bytes().all(|byte| byte.is_ascii_digit());
        if matches!(self.form, Form::Moves | Form::Pons)
            || (is_digits
                && text.len() < self.size.cells() - 2
                && (text.len() <= 3 * self.size.height() || text.contains(['3', '4'])))
        {
            return plain(self.game(without_result(text)));
        }
        if text.starts_with('{') {
            return self.json_record(text, habit);
        }
        if let Some(moves) = link(text) {
            return plain(self.game(if moves.is_empty() { "startpos" } else { &moves }));
        }
        let text = without_result(text);
        let spelled = || if is_alone { self.game(text) } else { self.scored(text) };
        match self.form {
            Form::Fen if !text.contains('/') => {
                plain(Err("a FEN has rows with / between".to_owned()))
            }
            Form::Fen => plain(spelled()),
            Form::Auto | Form::Scored | Form::Table => match spelled() {
                // Whatever dresses a board, its first cell is not taken for a move.
                Ok(game)
                    if game.start().plies() > 0
                        || game.moves().len() > 3 * self.size.height()
                        || text.len() < self.size.cells() =>
                {
                    plain(Ok(game))
                }
                game => Rectangle::of_text(text, self.size)
                    .map_or(plain(game), |board| self.board(&board, habit)),
            },
            _ => match Rectangle::of_text(text, self.size) {
                Some(board) => self.board(&board, habit),
                None => plain(Err(format!(
                    "this is no board of {} cells in three symbols",
                    self.size.cells()
                ))),
            },
        }
    }

    /// The record of a board.
    pub(super) fn board(&self, board: &Rectangle, habit: &mut Habit) -> Found {
        let read: Result<(Position, _), _> = board.read(self, habit);
        let doubt = read.as_ref().ok().and_then(|(_, doubt)| doubt.clone());
        (read.map(|(position, _)| Game::new(position)), Notes { doubt, ..Notes::default() })
    }
}

/// The position in a link.
pub fn link(text: &str) -> Option<String> {
    let (_, query) = text
        .split_once(['?', '#'])
        .filter(|(address, _)| !address.contains(char::is_whitespace))?;
    let mut pairs = form_urlencoded::parse(
        query.split_whitespace().next()?.trim_end_matches(['"', '>', ')']).as_bytes(),
    )
    .into_owned()
    .collect::<Vec<_>>()
    .into_iter();
    let (_, value) = pairs.find(|(name, _)| {
        ["pos", "position"].iter().any(|known| {
            name.rsplit(['?', '#']).next().is_some_and(|name| name.eq_ignore_ascii_case(known))
        })
    })?;
    value.split('#').next().map(str::to_owned)
}
