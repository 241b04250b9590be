//! Parsers for lengths of time such as `100ms`, `1.5min` or a bare number.

use std::time::Duration;

const UNITS: [(&str, f64); 5] =
    [("ms", 0.001), ("s", 1.0), ("min", 60.0), ("m", 60.0), ("h", 3600.0)];
const MAX_SECONDS: f64 = 1e9;

fn parse(text: &str, bare: f64) -> Result<Duration, String> {
    let text = text.trim().to_ascii_lowercase();
    let with_unit = UNITS.iter().find_map(|&(name, unit)| Some((text.strip_suffix(name)?, unit)));
    let (number, unit) = with_unit.unwrap_or((&text, bare));
    let seconds = number.trim().parse().ok().map(|number: f64| number * unit);
    let seconds = seconds.filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected a time such as 100ms, 2s, 5min or 1h".to_owned())
}

/// Parses a length of time, in which a bare number means seconds.
pub fn seconds(text: &str) -> Result<Duration, String> {
    parse(text, 1.0)
}

/// Parses a length of time, in which a bare number means milliseconds.
pub fn milliseconds(text: &str) -> Result<Duration, String> {
    parse(text, 0.001)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_unit_overrides_the_bare_one() {
        let both = |text| {
            [seconds, milliseconds].map(|parse| parse(text).map(|time| time.as_millis()).ok())
        };
        assert_eq!(both("29"), [Some(29_000), Some(29)]);
        for (text, time) in
            [("100ms", 100), ("2S", 2000), ("0.5s", 500), ("1.5min", 90_000), ("1h", 3_600_000)]
        {
            assert_eq!(both(text), [Some(time); 2]);
        }
        assert_eq!(["-1", "nan", "s", "2 days"].map(both), [[None; 2]; 4]);
    }
}
