//! quatre's C library. docs/c.md is its manual, and `include/quatre.h` is generated from this file.
//!
//! This file is the border: it checks pointers, catches panics, and turns errors into codes. `state` does the work in safe Rust.

mod state;

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, Once, PoisonError, TryLockError};

use engine::Stop;
use state::{Failure, State};

/// The call has succeeded.
pub const QUATRE_OK: c_int = 0;
/// The answer of `quatre_send` while a search without a limit goes on.
pub const QUATRE_SEARCHING: c_int = 1;
/// The call has failed and changed nothing. `quatre_error` names the cause.
pub const QUATRE_ERROR: c_int = -1;
/// Another call is still running on the same engine.
pub const QUATRE_BUSY: c_int = -2;
/// The answer of `quatre_move` that takes over the first stone, under the swap rule.
pub const QUATRE_SWAP: c_int = -3;
/// The score of a column that is full.
pub const QUATRE_FULL: c_int = -128;
/// The most columns that a board can have.
pub const QUATRE_MAX_COLUMNS: usize = 16;

/// An engine, with its options and its position. Separate engines can work on separate threads.
pub struct Quatre {
    /// The engine, and the last error and JSON answer that it has handed out.
    inner: Mutex<(State, [CString; 2])>,
    /// The signal that ends the running call.
    stop: Mutex<Stop>,
}

/// A function that receives each line of the protocol's answers, without a line break. The text lasts only until it returns.
pub type QuatreListener = Option<unsafe extern "C" fn(line: *const c_char, context: *mut c_void)>;

/// Reads a string argument, which must be null or end in a zero byte.
unsafe fn text<'a>(string: *const c_char) -> Result<&'a str, Failure> {
    // SAFETY: the caller promises that a string which is not null ends in a zero byte, and lasts for the call.
    let string = (!string.is_null()).then(|| unsafe { CStr::from_ptr(string) });
    Ok(string.ok_or("a string is null")?.to_str().or(Err("a string is not UTF-8"))?)
}

fn c_string(text: impl ToString) -> CString {
    CString::new(text.to_string().replace('\0', "\\0")).unwrap_or_default()
}

/// Runs `work` on the engine, which also gets the place of the JSON answer. An error or a panic is kept for `quatre_error`.
fn call(
    quatre: Option<&Quatre>,
    work: impl FnOnce(&mut State, &Stop, &mut CString) -> Result<c_int, Failure>,
) -> c_int {
    let Some(quatre) = quatre else { return QUATRE_ERROR };
    let mut inner = match quatre.inner.try_lock() {
        Ok(inner) => inner,
        Err(TryLockError::Poisoned(inner)) => inner.into_inner(),
        Err(TryLockError::WouldBlock) => return QUATRE_BUSY,
    };
    let ((state, [error, answer]), stop) = (&mut *inner, Stop::new());
    *quatre.stop.lock().unwrap_or_else(PoisonError::into_inner) = stop.clone();
    let result = catch_unwind(AssertUnwindSafe(|| work(state, &stop, answer)));
    result.unwrap_or(Err("the engine has a fault".into())).unwrap_or_else(|cause| {
        *error = c_string(state.said(cause));
        QUATRE_ERROR
    })
}

/// Makes an engine, with the empty 7x6 board as its position. Returns null if there is no memory. Free it with `quatre_free`.
#[unsafe(no_mangle)]
pub extern "C" fn quatre_new() -> Option<Box<Quatre>> {
    // Rust would print a panic. This library reports one as an error instead.
    static SILENCE: Once = Once::new();
    SILENCE.call_once(|| std::panic::set_hook(Box::new(|_| ())));
    let state = catch_unwind(State::new).ok()?.ok()?;
    Some(Box::new(Quatre {
        inner: Mutex::new((state, Default::default())),
        stop: Mutex::default(),
    }))
}

/// Frees an engine, and every string that it has handed out. No call may be running on it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn quatre_free(quatre: Option<Box<Quatre>>) {
    drop(quatre);
}

/// Returns why the last failed call failed. The engine owns the string, which lasts until the next call on that engine.
#[unsafe(no_mangle)]
pub extern "C" fn quatre_error(quatre: Option<&Quatre>) -> *const c_char {
    let Some(quatre) = quatre else { return c"the engine is null".as_ptr() };
    quatre.inner.try_lock().map_or(c"the engine is busy".as_ptr(), |inner| inner.1[0].as_ptr())
}

/// Sets an option of the plain calls, such as "level" to "4" or "size" to "8x7". Returns `QUATRE_OK` or an error.
///
/// # Safety
///
/// Each string must be null or end in a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quatre_set(
    quatre: Option<&Quatre>,
    name: *const c_char,
    value: *const c_char,
) -> c_int {
    // SAFETY: the caller promises what `text` needs.
    let (name, value) = unsafe { (text(name), text(value)) };
    call(quatre, |state, _, _| state.set(name?, value?).map(|()| QUATRE_OK))
}

/// Sets the position from moves such as "4453", a FEN or a board. An empty text is the start. Returns `QUATRE_OK` or an error.
///
/// # Safety
///
/// The string must be null or end in a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quatre_position(
    quatre: Option<&Quatre>,
    position: *const c_char,
) -> c_int {
    // SAFETY: the caller promises what `text` needs.
    let position = unsafe { text(position) };
    call(quatre, |state, _, _| state.set_position(position?).map(|()| QUATRE_OK))
}

/// Chooses a move at a `level` from 1 to 10, within so many `milliseconds`. A 0 for either leaves it to the options. Returns the
/// column, counted from 0, or `QUATRE_SWAP`, or an error. The move is not played.
#[unsafe(no_mangle)]
pub extern "C" fn quatre_move(quatre: Option<&Quatre>, level: c_int, milliseconds: c_int) -> c_int {
    call(quatre, |state, stop, _| {
        Ok(state
            .choose(level, milliseconds, stop)?
            .map_or(QUATRE_SWAP, |column| column.index() as c_int))
    })
}

/// Writes the exact score of each column, or `QUATRE_FULL`, to `scores`, which has room for `room` numbers. Returns the number of
/// columns, or an error. Only `quatre_stop` ends it early.
///
/// # Safety
///
/// `scores` must be null or have room for `room` numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quatre_scores(
    quatre: Option<&Quatre>,
    scores: *mut c_int,
    room: usize,
) -> c_int {
    call(quatre, |state, stop, _| {
        let found = state.scores(if scores.is_null() { 0 } else { room }, stop)?;
        for (at, score) in found.iter().enumerate() {
            // SAFETY: `State::scores` gives at most `room` scores, and none for a null pointer.
            unsafe {
                scores.add(at).write(score.map_or(QUATRE_FULL, |bounds| bounds.lower.value()))
            }
        }
        Ok(found.len() as c_int)
    })
}

/// Ends the call that is running on this engine, if there is one. Any thread may call this at any time.
#[unsafe(no_mangle)]
pub extern "C" fn quatre_stop(quatre: Option<&Quatre>) {
    quatre.inspect(|quatre| quatre.stop.lock().unwrap_or_else(PoisonError::into_inner).raise());
}

/// Carries out one line of the protocol, and passes each line of its answer to `listener`, on this thread. Returns `QUATRE_OK`, an
/// error, or `QUATRE_SEARCHING` while a search without a limit goes on: send empty lines to let it work, or send "stop".
///
/// # Safety
///
/// The string must be null or end in a zero byte. `listener` must return normally, and must not free the engine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quatre_send(
    quatre: Option<&Quatre>,
    line: *const c_char,
    listener: QuatreListener,
    context: *mut c_void,
) -> c_int {
    // SAFETY: the caller promises what `text` needs.
    let line = unsafe { text(line) };
    call(quatre, |state, stop, _| {
        let listener = listener.ok_or("the listener is null")?;
        // SAFETY: the string outlives the call, and the context is the caller's own.
        let say = |line: &str| unsafe { listener(c_string(line).as_ptr(), context) };
        Ok(if state.send(line?, &|text| text.lines().for_each(say), stop)? {
            QUATRE_SEARCHING
        } else {
            QUATRE_OK
        })
    })
}

/// Asks a `route` of the JSON API, such as "analyse", with the fields of the JSON object `request`. Returns the answer as JSON, or
/// null for an error. The engine owns the string, which lasts until the next call on that engine.
///
/// # Safety
///
/// Each string must be null or end in a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quatre_ask(
    quatre: Option<&Quatre>,
    route: *const c_char,
    request: *const c_char,
) -> *const c_char {
    // SAFETY: the caller promises what `text` needs.
    let (route, request, mut found) = unsafe { (text(route), text(request), std::ptr::null()) };
    call(quatre, |state, stop, answer| {
        *answer = c_string(state.ask(route?, request?, stop)?);
        found = answer.as_ptr();
        Ok(QUATRE_OK)
    });
    found
}
