//! The JSON API and the line protocol as a WebAssembly module, which `web/engine/index.js` loads and calls.
//!
//! To call a function, JavaScript first copies each argument's bytes to the address that [`argument`] returns. The function
//! consumes those arguments, and passes its answers to the imported function `emit`.
#![cfg(target_family = "wasm")]

use std::cell::RefCell;
use std::time::Duration;

use quatre::api::Api;
use quatre::book::Book;
use quatre::protocol::Dialogue;
use quatre::{Size, Solver, Stop};

// SAFETY: the host gives these with these types, and `emit` only reads the bytes that it is shown.
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    safe fn emit(start: *const u8, length: usize);
    /// Lets JavaScript's other tasks run. Returns whether the request has been cancelled.
    safe fn pause() -> bool;
}

/// The milliseconds of search between two pauses.
const STRETCH: f64 = 10.0;

thread_local! {
    static ARGUMENTS: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
    static API: RefCell<Option<Api>> = const { RefCell::new(None) };
    static DIALOGUE: RefCell<Option<Dialogue>> = const { RefCell::new(None) };
    /// The time of the running request's next pause and its stop signal, if the request may pause.
    static PAUSES: RefCell<Option<(f64, Stop)>> = const { RefCell::new(None) };
}

/// Returns the time, and pauses if a pause is due. Searches read the clock often, so this is where they can yield.
fn now() -> Duration {
    let time = milliseconds();
    if let Some((_, stop)) = PAUSES.with_borrow_mut(|next| next.take_if(|(due, _)| *due <= time)) {
        match pause() {
            true => stop.raise(),
            false => PAUSES.set(Some((milliseconds() + STRETCH, stop))),
        }
    }
    Duration::from_secs_f64(time / 1000.0)
}

fn say(text: &str) {
    emit(text.as_ptr(), text.len());
}

fn arguments<const N: usize>() -> [Vec<u8>; N] {
    ARGUMENTS.take().try_into().expect("the host has given each argument")
}

/// Allocates `length` bytes into which JavaScript copies a string or a file for its next call, and returns their address.
#[unsafe(no_mangle)]
pub extern "C" fn argument(length: usize) -> *mut u8 {
    ARGUMENTS.with_borrow_mut(|arguments| {
        arguments.push(vec![0; length]);
        arguments.last_mut().map_or(std::ptr::null_mut(), Vec::as_mut_ptr)
    })
}

/// Starts a UCI session if `is_dialogue`, and else the JSON API. JavaScript first passes a book, which may be empty, through
/// [`argument`]. If starting fails, it is sent the cause.
#[unsafe(no_mangle)]
pub extern "C" fn start(is_dialogue: bool, megabytes: usize) {
    quatre::set_clock(now);
    let ([book], _) = (arguments(), (API.take(), DIALOGUE.take()));
    let begin = || {
        let mut solver = Solver::with_table(megabytes)?;
        solver.set_book((!book.is_empty()).then(|| Book::from_bytes(book)).transpose()?);
        match is_dialogue {
            true => DIALOGUE.set(Some(Dialogue::new(solver.into(), Size::STANDARD))),
            false => API.set(Some(Api::new(solver))),
        }
        Ok::<_, Box<dyn std::error::Error>>(())
    };
    let _ = begin().inspect_err(|cause| say(&cause.to_string()));
}

/// Answers the API request whose route and JSON were passed through [`argument`], and sends JavaScript the answer or the error.
#[unsafe(no_mangle)]
pub extern "C" fn ask(may_pause: bool) {
    let ([route, request], stop) = (arguments(), Stop::new());
    PAUSES.set(may_pause.then(|| (milliseconds() + STRETCH, stop.clone())));
    let route = String::from_utf8_lossy(&route);
    say(&API
        .with_borrow(|api| api.as_ref().expect("it has started").ask(&route, &request, &stop))
        .to_string());
}

/// Handles the UCI command that JavaScript passed through [`argument`], and sends back the engine's answers.
#[cfg(feature = "package")]
#[unsafe(no_mangle)]
pub extern "C" fn hear() {
    let [line] = arguments();
    DIALOGUE.with_borrow_mut(|dialogue| {
        dialogue.as_mut().expect("it has started").hear(&String::from_utf8_lossy(&line), &say)
    });
}

/// Runs one slice of the protocol's current search. Returns `true` if the search needs another call.
#[cfg(feature = "package")]
#[unsafe(no_mangle)]
pub extern "C" fn work() -> bool {
    DIALOGUE
        .with_borrow_mut(|dialogue| dialogue.as_mut().is_some_and(|dialogue| dialogue.work(&say)))
}

/// Sends JavaScript a copy of the book that it passed through [`argument`], cut to the positions with at most `plies` stones.
#[cfg(feature = "package")]
#[unsafe(no_mangle)]
pub extern "C" fn shorten(plies: usize) {
    let [book] = arguments();
    let short =
        Book::from_bytes(book).and_then(|book| book.up_to(plies)).expect("the book is whole");
    emit(short.bytes().as_ptr(), short.bytes().len());
}
