//! `quatre certify --check`: writes one certificate on each thread, each into a checker of its own.

use std::fs::File;
use std::io::{BufRead, Read};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use quatre::book::{Book, Certify, Shard};

use crate::cli::progress::Work;

/// Confirms the claims that `proof` rests on, and appends them to the file `claims`. A last checker then derives the result.
pub fn run(
    proof: &Book,
    certify: &Certify,
    checker: &Path,
    claims: &Path,
    threads: usize,
) -> Result<()> {
    let named = || claims.display().to_string();
    let mut file =
        File::options().read(true).append(true).create(true).open(claims).with_context(named)?;
    let mut start = Vec::new();
    file.by_ref().take(200).read_to_end(&mut start)?;
    let is_claim = |line: std::io::Result<String>| {
        line.is_ok_and(|line| line.contains(" connect ") && line.contains(": "))
    };
    ensure!(start.lines().take(1).all(is_claim), "{} is no file of claims", claims.display());
    let resumed = || -> Result<Certify> {
        let mut certify = certify.clone();
        certify.given.extend(super::claims(claims).with_context(named)?);
        Ok(certify)
    };
    let (earlier, work) = (resumed()?, Work::counted(0, "claims"));
    let part = |number: usize| {
        let mut certify = earlier.clone();
        // The threads together take as much memory as one certificate would.
        certify.megabytes = Some(certify.megabytes_for(proof).div_ceil(threads));
        certify.shard =
            Some(format!("{number}/{threads}").parse::<Shard>().map_err(anyhow::Error::msg)?);
        let mut counted = (0, 0);
        piped(
            proof,
            &certify,
            Command::new(checker).stdout(file.try_clone()?),
            &mut |_, done, total| {
                let before = std::mem::replace(&mut counted, (done, total));
                work.bar.inc_length((total - before.1) as u64);
                work.bar.inc((done - before.0) as u64);
            },
        )
    };
    std::thread::scope(|scope| {
        let parts: Vec<_> = (1..=threads).map(|number| scope.spawn(move || part(number))).collect();
        parts.into_iter().try_for_each(|part| part.join().expect("a thread does not panic"))
    })?;
    drop(work);
    piped(proof, &resumed()?, Command::new(checker).arg("--given").arg(claims), &mut |_, _, _| ())
}

/// Writes a certificate into the checker that `command` starts, and fails unless the checker accepts it.
fn piped(
    proof: &Book,
    certify: &Certify,
    command: &mut Command,
    progress: &mut dyn FnMut(u64, usize, usize),
) -> Result<()> {
    let name = command.get_program().display().to_string();
    let mut child = command.stdin(Stdio::piped()).spawn().with_context(|| {
        format!("{name} cannot be started: install it with `cargo install --path crates/check`")
    })?;
    let written = certify.run(proof, &mut child.stdin.take().expect("it is piped"), progress);
    let status = child.wait()?;
    written?;
    ensure!(status.success(), "{name} has not accepted the certificate");
    Ok(())
}
