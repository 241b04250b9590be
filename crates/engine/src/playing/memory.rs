//! The estimates of the adviser's most visited positions, saved so that a long solve can resume with them.
//!
//! No proof is saved here. So bytes that are damaged, or are for another board, can only make the move order worse.

use std::collections::HashMap;

use super::graph::Graph;
use super::node::Sketch;

/// The most positions whose estimates are saved. They take about 20 MB.
const ROOM: usize = 200_000;
/// The scale at which a value from -1 to 1 is stored as an `i16`.
const UNIT: f32 = i16::MAX as f32;

/// The estimates that an earlier run of a long solve saved, by position key.
#[derive(Default)]
pub struct Memory(HashMap<u128, Sketch>);

impl Memory {
    pub fn of(&self, key: u128) -> Option<&Sketch> {
        self.0.get(&key)
    }

    /// Reads saved estimates for a board of `width` from the front of `bytes`. If the bytes end early, it keeps what it has read.
    pub fn read(bytes: &mut &[u8], width: usize) -> Memory {
        let share = |bytes: &mut &[u8]| {
            Some((f32::from(i16::from_le_bytes(take(bytes)?)) / UNIT).max(-1.0))
        };
        let count = take(bytes).map_or(0, u32::from_le_bytes);
        let next = |_| {
            let key = u128::from_le_bytes(take(bytes)?);
            let mut sketch = Sketch { draw: share(bytes)?.max(0.0), moves: Default::default() };
            for column in &mut sketch.moves[..width] {
                *column = (share(bytes)?, u32::from_le_bytes(take(bytes)?));
            }
            Some((key, sketch))
        };
        Memory((0..count).map_while(next).collect())
    }

    /// Appends the estimates of the most visited undecided positions, from `graph` and from this memory, to `out`.
    pub fn write(&self, graph: &Graph, width: usize, out: &mut Vec<u8>) {
        let mut visits = Vec::new();
        self.beside(graph, 0, |_, sketch| visits.push(sketch.visits()));
        let cut =
            visits.len().checked_sub(ROOM + 1).map_or(0, |n| *visits.select_nth_unstable(n).1);
        let share = |value: f32| ((value * UNIT).round() as i16).to_le_bytes();
        let mut records = Vec::new();
        self.beside(graph, cut, |key, sketch| {
            let mut record = key.to_le_bytes().to_vec();
            record.extend(share(sketch.draw));
            for &(value, visits) in &sketch.moves[..width] {
                record.extend(share(value));
                record.extend(visits.to_le_bytes());
            }
            records.push(record);
        });
        // Sorting makes the same estimates give the same file.
        records.sort_unstable();
        out.extend((records.len() as u32).to_le_bytes());
        out.extend(records.concat());
    }

    /// Calls `look` on each undecided position whose moves have more than `cut` visits, in `graph` or else in this memory.
    fn beside(&self, graph: &Graph, cut: u32, mut look: impl FnMut(u128, &Sketch)) {
        let mut offer = |key, sketch: &Sketch| {
            if sketch.visits() > cut {
                look(key, sketch);
            }
        };
        let unmet = self.0.iter().filter(|&(&key, _)| graph.with(key, |_| ()).is_none());
        unmet.for_each(|(&key, sketch)| offer(key, sketch));
        graph.for_each(|key, node| {
            if node.visits > cut && !node.is_decided() {
                offer(key, &node.sketch());
            }
        });
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    let (first, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(*first)
}
