//! The options: how each is advertised, and what it does.

use std::path::Path;
use std::time::Duration;

use super::parse::integer;
use super::state::State;
use crate::board::Size;
use crate::board::notation::{Notation, quoted};
use crate::book::Book;
use crate::engine::{DEFAULT_MEGABYTES, Level, MAX_MEGABYTES, MAX_THREADS, Settings};
use crate::minimax::Evaluation;

type Done = Result<(), String>;

enum Kind {
    /// The default, the least and the most.
    Spin([usize; 3], fn(&mut State, usize) -> Done),
    Check(bool, fn(&mut State, bool)),
    /// The choices, the default first. The action gets the index of one.
    Combo(Vec<&'static str>, fn(&mut State, usize)),
    Text(fn(&mut State, &str) -> Done),
    Button(fn(&mut State)),
}

/// Each option, where the board at the start is `size`.
fn options(size: Size) -> Vec<(&'static str, Kind)> {
    use Kind::{Button, Check, Combo, Spin, Text};
    let defaults = Settings::default();
    let overhead = defaults.overhead.as_millis() as usize;
    let sides = |side| [side, Size::MIN_SIDE, Size::MAX_SIDE];
    let levels = [defaults.level.number(), *Level::RANGE.start(), *Level::RANGE.end()];
    vec![
        ("Hash", Spin([DEFAULT_MEGABYTES, 1, MAX_MEGABYTES], set_table)),
        ("ClearHash", Button(|s| s.engine.solver_for(s.engine.solver().size()).clear())),
        (
            "Threads",
            Spin([defaults.threads, 1, MAX_THREADS], |s, n| {
                set(&mut s.engine.settings().threads, n)
            }),
        ),
        ("OwnBook", Check(true, |s, on| s.engine.set_own_book(on))),
        ("BookFile", Text(set_book_file)),
        (
            "MoveOverhead",
            Spin([overhead, 0, 10_000], |s, ms| {
                set(&mut s.engine.settings().overhead, Duration::from_millis(ms as u64))
            }),
        ),
        ("MultiPV", Spin([defaults.lines, 1, 256], |s, n| set(&mut s.engine.settings().lines, n))),
        ("Level", Spin(levels, |s, n| set(&mut s.engine.settings().level, Level::new(n)))),
        ("Variety", Check(defaults.variety, |s, on| s.engine.settings().variety = on)),
        (
            "Seed",
            Spin([0, 0, i32::MAX as usize], |s, n| {
                set(&mut s.engine.settings().rng, fastrand::Rng::with_seed(n as u64))
            }),
        ),
        ("Traps", Check(defaults.traps, |s, on| s.engine.settings().traps = on)),
        ("Evaluation", Combo(Evaluation::CHOICES.map(|(name, _)| name).to_vec(), set_evaluation)),
        ("Notation", Combo(Notation::NAMES.map(|(name, _)| name).to_vec(), set_notation)),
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
        ("UCI_Variant", Combo(vec!["connect4", "cfour"], set_variant)),
    ]
}

fn set<T>(setting: &mut T, value: T) -> Done {
    *setting = value;
    Ok(())
}

fn set_table(state: &mut State, megabytes: usize) -> Done {
    let refused = |error| format!("no memory for a table of {megabytes} MB: {error}");
    state.engine.set_table(megabytes).map_err(refused)?;
    state.engine.solver().warm();
    Ok(())
}

fn set_book_file(state: &mut State, path: &str) -> Done {
    let path = Some(path.trim_matches('"')).filter(|path| !["", "<empty>"].contains(path));
    let book = path.map(|path| Book::open_for(Path::new(path), state.size())).transpose();
    state.engine.set_book_file(book.map_err(|error| error.to_string())?);
    Ok(())
}

fn set_evaluation(state: &mut State, index: usize) {
    state.engine.settings().evaluation = Evaluation::CHOICES[index].1;
}

fn set_notation(state: &mut State, index: usize) {
    (state.notation, state.before_variant) = (Notation::NAMES[index].1, None);
}

fn set_variant(state: &mut State, index: usize) {
    state.notation = state.before_variant.take().unwrap_or(state.notation);
    if index == 1 {
        state.before_variant = Some(std::mem::replace(&mut state.notation, Notation::Drops));
    }
}

fn resize(state: &mut State, width: usize, height: usize, connect: usize) -> Done {
    state.set_size(Size::new(width, height, connect).map_err(|error| error.to_string())?);
    Ok(())
}

/// The `option` lines of the handshake.
pub fn advertise(size: Size) -> impl Iterator<Item = String> {
    options(size).into_iter().map(|(name, kind)| {
        let kind = match kind {
            Kind::Spin([default, min, max], _) => {
                format!("spin default {default} min {min} max {max}")
            }
            Kind::Check(default, _) => format!("check default {default}"),
            Kind::Combo(choices, _) => {
                format!("combo default {} var {}", choices[0], choices.join(" var "))
            }
            Kind::Text(_) => "string default <empty>".to_owned(),
            Kind::Button(_) => "button".to_owned(),
        };
        format!("option name {name} type {kind}")
    })
}

/// Sets an option. Letter case and spaces in its name do not matter.
pub fn apply(state: &mut State, name: &str, value: &str) -> Done {
    let wanted: String = name.split_whitespace().collect();
    // Hosts send this to every engine.
    if wanted.eq_ignore_ascii_case("debug") {
        return Ok(());
    }
    let found =
        options(state.size()).into_iter().find(|(name, _)| name.eq_ignore_ascii_case(&wanted));
    let (name, kind) = found.ok_or_else(|| format!("unknown option {}", quoted(name)))?;
    let choose = |choices: &[&str]| {
        let index = choices.iter().position(|choice| choice.eq_ignore_ascii_case(value));
        index.ok_or_else(|| {
            format!("{name} is one of {}, not {}", choices.join(", "), quoted(value))
        })
    };
    match kind {
        Kind::Spin([_, min, max], action) => match usize::try_from(integer(name, value)?) {
            Ok(number) if (min..=max).contains(&number) => action(state, number),
            _ => Err(format!("{name} goes from {min} to {max}, not {value}")),
        },
        Kind::Check(_, action) => choose(&["true", "false"]).map(|index| action(state, index == 0)),
        Kind::Combo(choices, action) => choose(&choices).map(|index| action(state, index)),
        Kind::Text(action) => action(state, value),
        Kind::Button(action) => {
            action(state);
            Ok(())
        }
    }
}
