//! The options of `setoption`: how the handshake lists each one, and what setting it does.

use std::fs;
use std::time::Duration;

use quatre_board::notation::ParseError;
use quatre_board::{Notation, Player, Position, Size, SizeError};
use quatre_engine::book::Book;
use quatre_engine::minimax::Evaluation;
use quatre_engine::{Level, Settings, Solver};
use quatre_platform::text::quoted;
use quatre_solver::Budget;
use quatre_wording::Language;

use super::context::Context;
use super::parse::integer;

/// The only options that a `Bot` has: the ones that set the board and the notation.
const BOT_OPTIONS: [&str; 7] =
    ["Notation", "Size", "First", "Width", "Height", "Connect", "UCI_Variant"];

type Done = Result<(), String>;

enum Kind {
    /// A number, with its default, minimum and maximum.
    Spin([usize; 3], fn(&mut Context, usize) -> Done),
    Check(bool, fn(&mut Context, bool)),
    /// A list of choices, with the default first. The function receives the index of the chosen one.
    Combo(Vec<&'static str>, fn(&mut Context, usize)),
    Text(String, fn(&mut Context, &str) -> Done),
    Button(fn(&mut Context)),
}

/// Returns every option by name. `start` gives the defaults of those that set the board.
fn options(start: Position) -> Vec<(&'static str, Kind)> {
    use Kind::{Button, Check, Combo, Spin, Text};
    let (defaults, size) = (Settings::default(), start.size());
    let board = if start.plies() > 0 { Size::FIVE_IN_A_ROW.to_owned() } else { size.to_string() };
    let overhead = defaults.overhead.as_millis() as usize;
    let sides = |side| [side, Size::MIN_SIDE, Size::MAX_SIDE];
    let levels = [defaults.level.number(), *Level::RANGE.start(), *Level::RANGE.end()];
    vec![
        ("Hash", Spin([Solver::DEFAULT_MEGABYTES, 1, Solver::MAX_MEGABYTES], set_table)),
        ("ClearHash", Button(|s| s.engine.solver_mut().clear())),
        (
            "Threads",
            Spin([defaults.threads, 1, Budget::MAX_THREADS], |s, n| {
                set(&mut s.engine.settings().threads, n)
            }),
        ),
        ("OwnBook", Check(true, |s, on| s.engine.solver_mut().use_books(on))),
        ("BookFile", Text("<empty>".to_owned(), set_book_file)),
        (
            "MoveOverhead",
            Spin([overhead, 0, 10_000], |s, ms| {
                set(&mut s.engine.settings().overhead, Duration::from_millis(ms as u64))
            }),
        ),
        ("MultiPV", Spin([defaults.lines, 1, 256], |s, n| set(&mut s.engine.settings().lines, n))),
        ("Level", Spin(levels, |s, n| set(&mut s.engine.settings().level, Level::new(n)))),
        ("UCI_LimitStrength", Check(false, |s, on| s.engine.settings().elo = on.then_some(s.elo))),
        ("UCI_Elo", Spin([Context::DEFAULT_ELO as usize, 0, Level::ELO[9] as usize], set_elo)),
        ("Swap", Check(defaults.swap, |s, on| s.engine.settings().swap = on)),
        ("Variety", Check(defaults.variety, |s, on| s.engine.settings().variety = on)),
        (
            "Seed",
            Spin([0, 0, i32::MAX as usize], |s, n| {
                s.engine.set_seed(n as u64);
                Ok(())
            }),
        ),
        ("Traps", Check(defaults.traps, |s, on| s.engine.settings().traps = on)),
        ("Evaluation", Combo(names(Evaluation::CHOICES), set_evaluation)),
        ("Points", Text(defaults.points.to_string(), set_points)),
        ("Notation", Combo(names(Notation::NAMES), set_notation)),
        (
            "Language",
            Combo(names(Language::NAMES), |s, index| s.wording.language = Language::NAMES[index].1),
        ),
        (
            "First",
            Combo(vec!["red", "yellow"], |s, index| {
                s.set_start(s.start().with_first(Player::Red.after(index)))
            }),
        ),
        ("Size", Text(board, |s, name| set_start(s, Position::start(name, None)))),
        (
            "Width",
            Spin(sides(size.width()), |s, n| resize(s, n, s.size().height(), s.size().connect())),
        ),
        (
            "Height",
            Spin(sides(size.height()), |s, n| resize(s, s.size().width(), n, s.size().connect())),
        ),
        (
            "Connect",
            Spin([size.connect(), 4, 5], |s, n| resize(s, s.size().width(), s.size().height(), n)),
        ),
        ("Ponder", Check(false, |s, on| s.ponders = on)),
        ("UCI_AnalyseMode", Check(false, |s, on| s.analyses = on)),
        ("UCI_ShowWDL", Check(false, |s, on| s.shows_chances = on)),
        ("UCI_Variant", Combo(vec!["connect4", "cfour"], set_variant)),
    ]
}

fn names<T>(choices: &[(&'static str, T)]) -> Vec<&'static str> {
    choices.iter().map(|&(name, _)| name).collect()
}

fn set<T>(setting: &mut T, value: T) -> Done {
    *setting = value;
    Ok(())
}

fn set_elo(context: &mut Context, elo: usize) -> Done {
    context.elo = elo as u32;
    let limit = &mut context.engine.settings().elo;
    set(limit, limit.and(Some(elo as u32)))
}

fn set_table(context: &mut Context, megabytes: usize) -> Done {
    let refused = |error| format!("no memory for a table of {megabytes} MB: {error}");
    context.engine.solver_mut().set_table(megabytes).map_err(refused)
}

fn set_book_file(context: &mut Context, path: &str) -> Done {
    let path = Some(path.trim_matches('"')).filter(|path| !["", "<empty>"].contains(path));
    // Reading a pipe or a device may never end, and `quit` would wait for it.
    if let Some(path) = path.filter(|path| fs::metadata(path).is_ok_and(|found| !found.is_file())) {
        return Err(format!("{path}: a book must be a plain file"));
    }
    let book = path.map(|path| Book::open_for(path, context.size())).transpose();
    context.engine.solver_mut().set_book(book.map_err(|error| error.to_string())?);
    Ok(())
}

fn set_evaluation(context: &mut Context, index: usize) {
    context.engine.settings().evaluation = Evaluation::CHOICES[index].1;
}

fn set_points(context: &mut Context, text: &str) -> Done {
    set(
        &mut context.engine.settings().points,
        text.parse().map_err(|error: ParseError| error.to_string())?,
    )
}

fn set_notation(context: &mut Context, index: usize) {
    (context.wording.notation, context.before_variant) = (Notation::NAMES[index].1, None);
}

fn set_variant(context: &mut Context, index: usize) {
    context.wording.notation = context.before_variant.take().unwrap_or(context.wording.notation);
    if index == 1 {
        context.before_variant =
            Some(std::mem::replace(&mut context.wording.notation, Notation::Drops));
    }
}

fn resize(context: &mut Context, width: usize, height: usize, connect: usize) -> Done {
    match Size::new(width, height, connect) {
        // A GUI sends every option, so the sides that five-in-a-row has must not empty its board.
        Ok(size) if size == context.size() => Ok(()),
        size => set_start(context, size.map(Position::new)),
    }
}

fn set_start(context: &mut Context, start: Result<Position, SizeError>) -> Done {
    context.set_start(
        start.map_err(|error| context.wording.said(error))?.with_first(context.start().first()),
    );
    Ok(())
}

/// Returns the `option` lines of the handshake.
pub fn advertise(context: &Context) -> impl Iterator<Item = String> {
    let all = options(context.start()).into_iter();
    all.filter(|(name, _)| context.bot.is_none() || BOT_OPTIONS.contains(name)).map(
        |(name, kind)| {
            let kind = match kind {
                Kind::Spin([default, min, max], _) => {
                    format!("spin default {default} min {min} max {max}")
                }
                Kind::Check(default, _) => format!("check default {default}"),
                Kind::Combo(choices, _) => {
                    format!("combo default {} var {}", choices[0], choices.join(" var "))
                }
                Kind::Text(default, _) => format!("string default {default}"),
                Kind::Button(_) => "button".to_owned(),
            };
            format!("option name {name} type {kind}")
        },
    )
}

/// Sets an option. Letter case and spaces in its name do not matter.
pub fn apply(context: &mut Context, name: &str, value: &str) -> Done {
    let wanted: String = name.split_whitespace().collect();
    // Hosts send `debug` to every engine.
    let is_ignored =
        context.bot.is_some() && !BOT_OPTIONS.iter().any(|own| own.eq_ignore_ascii_case(&wanted));
    if wanted.eq_ignore_ascii_case("debug") || is_ignored {
        return Ok(());
    }
    let found =
        options(context.start()).into_iter().find(|(name, _)| name.eq_ignore_ascii_case(&wanted));
    let (name, kind) = found.ok_or_else(|| format!("unknown option {}", quoted(name)))?;
    let choose = |choices: &[&str]| {
        let index = choices.iter().position(|choice| choice.eq_ignore_ascii_case(value));
        index.ok_or_else(|| {
            format!("{name} is one of {}, not {}", choices.join(", "), quoted(value))
        })
    };
    match kind {
        Kind::Spin([_, min, max], action) => match usize::try_from(integer(name, value)?) {
            Ok(number) if (min..=max).contains(&number) => action(context, number),
            _ => Err(format!("{name} goes from {min} to {max}, not {value}")),
        },
        Kind::Check(_, action) => {
            choose(&["true", "false"]).map(|index| action(context, index == 0))
        }
        Kind::Combo(choices, action) => choose(&choices).map(|index| action(context, index)),
        Kind::Text(_, action) => action(context, value),
        Kind::Button(action) => {
            action(context);
            Ok(())
        }
    }
}
