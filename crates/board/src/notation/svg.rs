//! A board as a picture.

use crate::{Player, Position};

/// The side of a cell, in the picture's units.
const CELL: usize = 40;
const MARGIN: usize = 6;

impl Position {
    /// Draws the board as an SVG picture. Yellow's stones have a ring, so that the picture can be read without colour.
    pub fn svg(&self) -> String {
        let size = self.size();
        let [width, height] = [size.width(), size.height()].map(|cells| cells * CELL + 2 * MARGIN);
        let mut text = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img"><title>{}</title><rect width="{width}" height="{height}" rx="12" fill="#2b5cb8"/>"##,
            self.fen()
        );
        for (column, row) in
            size.columns().flat_map(|column| (0..size.height()).map(move |row| (column, row)))
        {
            let [x, y] =
                [column.index(), size.height() - 1 - row].map(|at| MARGIN + at * CELL + CELL / 2);
            let mut circle = |radius: usize, paint: &str| {
                text += &format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>"#)
            };
            match self.stone(column, row) {
                None => circle(16, r##"fill="#f6f4ef""##),
                Some(Player::Red) => circle(16, r##"fill="#dc3b3b""##),
                Some(Player::Yellow) => {
                    circle(16, r##"fill="#f5c93a""##);
                    circle(9, r##"fill="none" stroke="#a87900" stroke-width="2.5""##);
                }
            }
            if self.is_winning_stone(column, row) {
                circle(17, r#"fill="none" stroke="white" stroke-width="3""#);
            }
        }
        text + "</svg>"
    }
}
