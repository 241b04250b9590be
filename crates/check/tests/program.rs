//! Tests the program on a stored certificate, and on input that is not a valid one.

use std::io::{self, Read};
use std::process::{Command, Stdio};

const STORED: &str = "../../tests/stored/v1.certificate";

/// Runs the checker, and returns whether it succeeded, its standard output and its standard error. `input` may be endless.
fn run(arguments: &[&str], mut input: impl Read) -> (bool, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quatre-check"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let _ = io::copy(&mut input, child.stdin.as_mut().unwrap());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.success(), text(output.stdout), text(output.stderr))
}

#[test]
fn a_stored_certificate_proves_the_published_result() {
    let claim = "6x4 connect 4, 6/6/6/6 r: the second player wins\n";
    for (holds, out, _) in
        [run(&[STORED], io::empty()), run(&[], std::fs::File::open(STORED).unwrap())]
    {
        assert_eq!((holds, out.as_str()), (true, claim));
    }
}

#[test]
fn what_is_cut_off_endless_or_too_large_is_refused() {
    let whole = std::fs::read(STORED).unwrap();
    let refusal = |arguments: &[&str], input: &mut dyn Read| {
        let (holds, _, err) = run(arguments, input);
        assert!(!holds && err.starts_with("error: ") && err.lines().count() == 1, "{err}");
        err
    };
    for length in [0, 5, 17, 100, whole.len() / 2, whole.len() - 1] {
        assert!(refusal(&[], &mut &whole[..length]).contains("cut off"));
    }
    assert!(refusal(&[], &mut io::repeat(b'y')).contains("not a certificate"));
    assert!(refusal(&[], &mut whole[..].chain(io::repeat(0))).contains("follow the end"));
    for byte in [0, b'L', b'C', b'r', b'm', 255] {
        refusal(&[], &mut whole[..17].chain(io::repeat(byte)));
    }
    assert!(refusal(&[], &mut whole[..13].chain(io::repeat(255))).contains("--memory allows 8192"));
    assert!(refusal(&[], &mut &b"QUATRECT\x02\x00"[..]).contains("version 2"));
    assert!(
        refusal(&[], &mut &b"QUATRECT\x01\x00\x10\x10\x04\0\0\0\0"[..]).contains("no such board")
    );
    assert!(refusal(&["--memory", "0", STORED], &mut io::empty()).contains("allows 0"));
    assert!(refusal(&["--given", "nowhere"], &mut io::empty()).contains("nowhere"));
}

#[test]
fn a_typed_line_proves_nothing_and_neither_does_an_empty_certificate() {
    let header = &b"QUATRECT\x01\x00\x06\x04\x04\0\0\0\0"[..];
    let (holds, out, err) = run(&[], header.chain(&b"E"[..]));
    assert!(!holds && out.is_empty() && err.contains("makes no claim"), "{err}");

    // The second player wins on 6x4, so this line is false.
    let lie = "6x4 connect 4, 6/6/6/6 r: the first player wins";
    let file = format!("{}/typed.txt", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&file, lie).unwrap();
    let forged = [header, b"C\0\0\0\0\0\0\0\0\x01", b"g\0\0\0\0\0\0\0\0\x01", b"E"].concat();
    let out = run(&["--given", &file], &forged[..]).1;
    assert_eq!(out, format!("taken on trust: {lie}\nif what was taken on trust is true: {lie}\n"));
    // Nor can that output be given to a later check as if it were proven.
    std::fs::write(&file, out).unwrap();
    assert!(run(&["--given", &file], &forged[..]).2.contains("no file gives"));
}
