//! A match's settings from a TOML file, whose keys are the names of the flags.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use toml::{Table, Value};

use crate::cli::inputs::open_text;

const MAX_BYTES: u64 = 1 << 20;
/// The keys that an engine's table may have besides `command`.
const OWN_KEYS: [&str; 8] =
    ["name", "option", "protocol", "notation", "tc", "movetime", "depth", "nodes"];

/// Reads the TOML file at `path`, and returns the command-line arguments that mean the same.
pub fn arguments(path: &Path) -> Result<Vec<String>> {
    let mut text = String::new();
    ensure!(
        open_text(path)?.take(MAX_BYTES).read_to_string(&mut text)? < MAX_BYTES as usize,
        "it is larger than 1 MB"
    );
    let table = text.parse::<Table>().map_err(|error| {
        let line = error
            .span()
            .map_or(0, |span| text.as_bytes()[..span.start].split(|&byte| byte == b'\n').count());
        anyhow::anyhow!("line {line}: {}", error.message())
    })?;
    let (mut commands, mut flags) = (Vec::new(), Vec::new());
    for (key, value) in table.iter().map(|(key, value)| (flag(key), value)) {
        if key != "engine" {
            ensure!(!["config", "help"].contains(&key.as_str()), "{key} is no setting");
            add(&key, "", value, &mut flags)?;
            continue;
        }
        for engine in value.as_array().context("engines are tables under [[engine]]")? {
            let number = commands.len() + 1;
            let command_alone = || Table::from_iter([("command".to_owned(), engine.clone())]);
            let own = engine.as_table().cloned().unwrap_or_else(command_alone);
            for (key, value) in own.iter().map(|(key, value)| (flag(key), value)) {
                match key.as_str() {
                    "command" => commands.push(word(&key, value)?),
                    key if OWN_KEYS.contains(&key) => {
                        add(key, &format!("{number}:"), value, &mut flags)?
                    }
                    _ => bail!("an engine has no key {key}, only command, {}", OWN_KEYS.join(", ")),
                }
            }
            ensure!(commands.len() == number, "engine {number} needs one command");
        }
    }
    Ok([commands, flags].concat())
}

fn flag(key: &str) -> String {
    match key.to_lowercase().replace('_', "-") {
        plural if plural == "engines" || plural == "options" => {
            plural.trim_end_matches('s').to_owned()
        }
        key => key,
    }
}

/// Adds the flags that one key of the file stands for. Each value gets `prefix`, such as `2:` for the second engine.
fn add(key: &str, prefix: &str, value: &Value, flags: &mut Vec<String>) -> Result<()> {
    let values = match value {
        Value::Boolean(is_set) => {
            flags.extend(is_set.then(|| format!("--{key}")));
            Vec::new()
        }
        Value::Table(table) => table
            .iter()
            .map(|(name, value)| Ok(format!("{name}={}", word(name, value)?)))
            .collect::<Result<_>>()?,
        Value::Array(items) => {
            let words = items.iter().map(|item| word(key, item)).collect::<Result<Vec<_>>>()?;
            if key == "sprt" { vec![words.join(",")] } else { words }
        }
        _ => vec![word(key, value)?],
    };
    flags.extend(values.iter().map(|value| format!("--{key}={prefix}{value}")));
    Ok(())
}

fn word(key: &str, value: &Value) -> Result<String> {
    Ok(match value {
        Value::String(text) => text.clone(),
        Value::Integer(number) => number.to_string(),
        Value::Float(number) => number.to_string(),
        Value::Boolean(is_set) => is_set.to_string(),
        _ => bail!("{key} must be text or a number"),
    })
}
