//! Rows of numbers over time, which thin themselves out to stay within a size.

use serde::Serialize;

/// Stands for a value that there is not.
pub(super) const NONE: i64 = -1;

/// How much of a page some rows may take, and the fewest ticks between their samples.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub bytes: usize,
    pub stride: u64,
}

impl Room {
    pub(super) fn divided(self, parts: usize) -> Self {
        Self { bytes: self.bytes / parts.max(1), ..self }
    }
}

#[derive(Serialize)]
pub(super) struct Series {
    /// Each starts with its tick, and holds until the next.
    rows: Vec<Row>,
    /// The ticks between samples.
    stride: u64,
    #[serde(skip)]
    bytes: usize,
    #[serde(skip)]
    most_bytes: usize,
}

#[derive(Serialize)]
#[serde(transparent)]
struct Row {
    numbers: Vec<i64>,
    /// It is never thinned out, and whoever pinned it pays for it.
    #[serde(skip)]
    pinned: bool,
}

impl Row {
    fn bytes(&self) -> usize {
        let digits = |number: &i64| number.unsigned_abs().checked_ilog10().unwrap_or(0) as usize + 1;
        let length = self.numbers.iter().map(|number| digits(number) + usize::from(*number < 0) + 1).sum::<usize>();
        if self.pinned { 0 } else { length + 2 }
    }
}

impl Series {
    pub(super) fn new(Room { bytes, stride }: Room) -> Self {
        Self { rows: Vec::new(), stride, bytes: 0, most_bytes: bytes }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Calls `fill` only if a sample is due or pinned.
    pub(super) fn offer(&mut self, tick: u64, pinned: bool, fill: impl FnOnce(&mut Vec<i64>)) {
        if !pinned && !tick.is_multiple_of(self.stride) {
            return;
        }
        let mut row = Row { numbers: vec![tick as i64], pinned };
        fill(&mut row.numbers);
        if !pinned && self.rows.last().is_some_and(|last| last.numbers[1..] == row.numbers[1..]) {
            return;
        }
        self.bytes += row.bytes();
        self.rows.push(row);
        while self.bytes > self.most_bytes && self.stride <= tick {
            self.double_stride();
        }
    }

    /// Keeps the last row up to each multiple of the stride: the one that a sample there would have seen.
    fn double_stride(&mut self) {
        self.stride *= 2;
        let samples: Vec<_> = self.rows.iter().map(|row| (row.numbers[0] as u64).div_ceil(self.stride)).collect();
        let mut index = 0;
        self.rows.retain(|row| {
            index += 1;
            row.pinned || samples.get(index) != Some(&samples[index - 1])
        });
        self.bytes = self.rows.iter().map(Row::bytes).sum();
    }
}
