//! The engine as a bot for CodinGame's Connect 4, and for the runners that copy its referee.

use std::io::{self, BufRead, ErrorKind, Write};
use std::time::Duration;

use quatre_board::{Player, Position, Size};
use quatre_engine::{Engine, Limits};
use quatre_platform::text::{Lines, quoted};
use quatre_solver::Budget;

/// The search time for the first turn. CodinGame allows 1,000 ms, which include starting the program.
const FIRST_TURN: Duration = Duration::from_millis(700);
/// The search time for each later turn, for which CodinGame allows 100 ms.
const TURN: Duration = Duration::from_millis(85);
/// CodinGame's action for the swap, by which the second player takes over the first stone.
const STEAL: i32 = -2;

/// Plays one game in CodinGame's protocol on a board of `size`, until the input ends.
///
/// ```
/// use quatre::{Engine, Size, protocol};
///
/// // The first player has taken the middle column, which wins on 9x7.
/// let rows = ".........\n".repeat(6);
/// let (turn, mut output) = (format!("1 0\n1\n{rows}....0....\n2\n4\n-2\n4\n"), Vec::new());
/// protocol::serve_codingame(Engine::new(), Size::new(9, 7, 4)?, turn.as_bytes(), &mut output)?;
/// assert_eq!(output, b"STEAL\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn serve_codingame(
    mut engine: Engine,
    size: Size,
    input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    engine.solver().prepare(size);
    engine.solver().warm(&Budget::new());
    let mut lines =
        Lines::new(input).filter(|line| !matches!(line, Ok(Ok(text)) if text.trim().is_empty()));
    let mut next = || {
        Ok::<_, io::Error>(
            lines.next().ok_or(ErrorKind::UnexpectedEof)??.map_err(bad)?.trim().to_owned(),
        )
    };
    let mut play = || -> io::Result<()> {
        let ids = next()?;
        let own = ids.chars().next().filter(|id| "01".contains(*id));
        let own =
            own.ok_or_else(|| bad(format!("expected the ids 0 and 1, not {}", quoted(&ids))))?;
        loop {
            let turn = number(&next()?)?;
            let rows = (0..size.height()).map(|_| next()).collect::<io::Result<Vec<_>>>()?;
            let position = position(&rows.concat(), own, size)?;
            let actions =
                (0..number(&next()?)?.min(size.width() as i32 + 1)).map(|_| number(&next()?));
            let may_steal = actions.collect::<io::Result<Vec<_>>>()?.contains(&STEAL);
            next()?;
            engine.settings().swap = turn == 0 || may_steal;
            let limits = Limits::new().time(if turn < 2 { FIRST_TURN } else { TURN });
            let report = engine.search(&position, &limits);
            engine.solver().check().map_err(bad)?;
            match report.ok_or_else(|| bad("the game is over"))? {
                report if report.swaps => writeln!(output, "STEAL"),
                report => writeln!(output, "{}", report.best_move().index()),
            }?;
            output.flush()?;
        }
    };
    play()
        .or_else(|error| if error.kind() == ErrorKind::UnexpectedEof { Ok(()) } else { Err(error) })
}

fn bad(cause: impl ToString) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, cause.to_string())
}

fn number(line: &str) -> io::Result<i32> {
    line.parse().map_err(|_| bad(format!("expected a number, not {}", quoted(line))))
}

/// Reads a position from CodinGame's `cells`. The player to move has the id `own`, which may be either colour after a swap.
fn position(cells: &str, own: char, size: Size) -> io::Result<Position> {
    if cells.len() != size.cells() || cells.contains(|cell| !".01".contains(cell)) {
        return Err(bad(format!(
            "expected the rows of a {size} board in . 0 and 1, not {}",
            quoted(cells)
        )));
    }
    let mover = Player::Red.after(cells.matches(['0', '1']).count());
    let stone =
        |cell: char| (cell != '.').then_some(if cell == own { mover } else { mover.opponent() });
    Position::from_cells(&cells.chars().map(stone).collect::<Vec<_>>(), size).map_err(bad)
}
