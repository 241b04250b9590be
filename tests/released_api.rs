//! A program that was written against the first release. It must compile and pass unchanged.

use std::collections::HashSet;
use std::error::Error;
use std::time::Duration;

use quatre::{
    Column, Engine, IllegalMove, Limits, Line, Outcome, ParseError, Player, Position, Report,
    Score, Size, SizeError, Stop, Value,
};

#[test]
fn positions() -> Result<(), Box<dyn Error>> {
    const FIRST: Column = Column::from_index(0);
    const CELLS: usize = Size::STANDARD.cells();
    let size: Size = Size::new(5, 4, 4)?;
    assert_eq!((size.width(), size.height(), size.connect(), CELLS), (5, 4, 4, 42));
    assert_eq!((size.to_string(), Size::default()), ("5x4".to_owned(), Size::STANDARD));
    assert_eq!(Size::new(3, 6, 4), Err(SizeError::Side(3, 6)));
    assert_eq!(Size::new(12, 10, 4), Err(SizeError::Area(12, 10)));
    assert_eq!(Size::new(7, 6, 3), Err(SizeError::Connect(3)));

    let position = Position::new(size).play(FIRST)?;
    assert_eq!(position.to_string(), ". . . . .\n. . . . .\n. . . . .\nx . . . .\n");
    assert_eq!((position.plies(), position.height(FIRST), position.size()), (1, 1, size));
    assert_eq!(position.stone(FIRST, 0), Some(position.mover().opponent()));
    assert_eq!(position.children().collect::<HashSet<(Column, Position)>>().len(), 5);
    assert_eq!(size.columns().next_back().map(Column::index), Some(4));
    assert_eq!(position.play(Column::from_index(5)), Err(IllegalMove::NoSuchColumn(5)));
    assert_eq!(Position::parse("1111", size)?.play(FIRST), Err(IllegalMove::ColumnFull(FIRST)));

    let won: Position = "1212121".parse()?;
    let name = match won.outcome() {
        Some(Outcome::Win(Player::Red)) => "red",
        Some(Outcome::Win(Player::Yellow) | Outcome::Draw) | None => "not red",
    };
    assert!(name == "red" && won.is_winning_stone(FIRST, 3));
    assert_eq!(won.play(FIRST), Err(IllegalMove::GameOver(Outcome::Win(Player::Red))));
    let error: ParseError = "8".parse::<Position>().unwrap_err();
    assert!(error.clone().to_string().contains("no column 8") && error.source().is_none());
    Ok(())
}

#[test]
fn searches() -> Result<(), Box<dyn Error>> {
    fn shared<T: Send + Sync + Unpin>(value: T) -> T {
        value
    }
    let (mut engine, position) = (shared(Engine::with_table(1)?), "4455".parse()?);
    engine.set_threads(2);
    engine.set_own_book(false);
    let score: Score = engine.solve(&position).unwrap();
    assert_eq!((score.value(), (-score).to_string()), (18, "-18".to_owned()));
    assert_eq!(
        (score.outcome(&position), score.plies_to_end(&position)),
        (Outcome::Win(Player::Red), 3)
    );
    let scores: Vec<Option<Score>> = Engine::default().analyze(&Position::default());
    assert!(scores.iter().flatten().map(|score| score.value()).eq([-2, -1, 0, 1, 0, -1, -2]));

    let (minute, moves) = (Duration::from_secs(60), [Column::from_index(5)]);
    let limits = Limits::new().nodes(1 << 30).time(minute).clock(minute, minute).moves_to_go(9);
    let report: Report = Engine::new().search(&position, &limits.clone().only(&moves)).unwrap();
    assert_eq!((report.best_move(), report.value()), (moves[0], Value::Win(3)));
    let (stop, mut depths) = (shared(Stop::new()), Vec::new());
    let last =
        engine.search_with(&position, &limits.depth(2), &stop, &mut |r| depths.push(r.depth));
    let Report { nodes, time, lines, .. } = last.unwrap();
    let Line { value, moves, .. } = &lines[0];
    assert!(depths == [1, 2] && nodes > 7 && time < minute && moves.len() == 2);
    assert!(matches!(value, Value::Points(_)));
    stop.clone().raise();
    assert!(stop.is_raised());
    Ok(())
}
