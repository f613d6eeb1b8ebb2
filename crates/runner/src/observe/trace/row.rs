//! The cells of a trace's rows.
//!
//! Numbers, fixed words and validated names never need quotes, so they go straight into the buffer. A CSV writer checks
//! every byte, which took most of the time of writing a trace. Only other text is checked and quoted.

use std::io::{self, Write};
use std::ops::Range;

use aggro_sim::encounter::{Encounter, Name};
use aggro_sim::expr::Number;
use aggro_sim::fight::Fight;

/// The buffer is written out once it holds this many bytes.
const FULL: usize = 1 << 16;

pub(super) struct Rows<W: Write> {
    out: W,
    /// Whole rows, and then the cells of the one being written, each with its comma.
    buffer: Vec<u8>,
    /// The `tick` and `time` cells, formatted once for all the rows of a tick. It is empty until the tick's first row.
    moment: Vec<u8>,
    tick: u64,
    millis: i64,
    row_start: usize,
    quoter: csv_core::Writer,
}

impl<W: Write> Rows<W> {
    pub(super) fn new(out: W, header: &str) -> Self {
        let (buffer, quoter) = (format!("{header}\n").into_bytes(), csv_core::Writer::new());
        Self { out, buffer, moment: Vec::new(), tick: 0, millis: 0, row_start: 0, quoter }
    }

    pub(super) fn set_tick(&mut self, fight: &Fight) {
        self.tick = fight.now().get();
        self.millis = fight.encounter().millis(fight.now()) as i64;
        self.moment.clear();
    }

    /// Starts a row with its `tick` and `time`.
    #[inline]
    pub(super) fn begin(&mut self) -> io::Result<&mut Self> {
        if self.buffer.len() >= FULL {
            self.out.write_all(&self.buffer)?;
            self.buffer.clear();
        }
        self.row_start = self.buffer.len();
        if self.moment.is_empty() {
            let (tick, millis) = (self.tick, self.millis);
            self.whole(tick).milli(millis);
            self.moment.extend_from_slice(&self.buffer[self.row_start..]);
        } else {
            self.buffer.extend_from_slice(&self.moment);
        }
        Ok(self)
    }

    /// The cells of the row so far, which [`Self::begin_with`] can use until the next [`Self::begin`].
    #[inline]
    pub(super) fn opening(&self) -> Range<usize> {
        self.row_start..self.buffer.len()
    }

    /// Starts a row with a copy of the cells at `opening`. If those cells are the unfinished row at the end of the
    /// buffer, it continues that row instead.
    #[inline]
    pub(super) fn begin_with(&mut self, opening: &Range<usize>) -> &mut Self {
        if self.buffer.len() > opening.end {
            self.buffer.extend_from_within(opening.clone());
        }
        self
    }

    /// Writes a cell that is known to need no quotes: a fixed word or a validated name.
    #[inline]
    pub(super) fn word(&mut self, word: &str) -> &mut Self {
        self.buffer.extend_from_slice(word.as_bytes());
        self.close_cell()
    }

    pub(super) fn text(&mut self, text: &str) -> &mut Self {
        if !self.quoter.should_quote(text.as_bytes()) {
            return self.word(text);
        }
        let mut escaped = vec![0; 2 * text.len()];
        let (_, _, length) = csv_core::quote(text.as_bytes(), &mut escaped, b'"', b'"', true);
        self.buffer.extend([&b"\""[..], &escaped[..length], b"\""].concat());
        self.close_cell()
    }

    #[inline]
    pub(super) fn whole(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.word(itoa::Buffer::new().format(number))
    }

    /// Thousandths, with three decimals.
    pub(super) fn milli(&mut self, milli: i64) -> &mut Self {
        let size = milli.unsigned_abs();
        if milli < 0 {
            self.buffer.push(b'-');
        }
        self.buffer.extend_from_slice(itoa::Buffer::new().format(size / 1000).as_bytes());
        let digit = |place: u32| b'0' + ((size % 1000) as u32 / place % 10) as u8;
        self.buffer.extend_from_slice(&[b'.', digit(100), digit(10), digit(1), b',']);
        self
    }

    /// With as few decimals as give its exact value.
    pub(super) fn number(&mut self, number: Number) -> &mut Self {
        self.word(&number.to_string())
    }

    #[inline]
    pub(super) fn name(&mut self, name: impl Into<Option<Name>>, encounter: &Encounter) -> &mut Self {
        let Some(Name { family, number }) = name.into() else { return self.close_cell() };
        self.buffer.extend_from_slice(encounter.families[family].name.as_bytes());
        if number == 0 {
            return self.close_cell();
        }
        self.buffer.push(b'#');
        self.whole(number)
    }

    #[inline]
    fn close_cell(&mut self) -> &mut Self {
        self.buffer.push(b',');
        self
    }

    /// Ends the row by turning its last cell's comma into a line break.
    #[inline]
    pub(super) fn end(&mut self) {
        if let Some(comma) = self.buffer.last_mut() {
            *comma = b'\n';
        }
    }

    pub(super) fn finish(mut self) -> io::Result<W> {
        self.out.write_all(&self.buffer)?;
        self.out.flush()?;
        Ok(self.out)
    }
}
