//! The cells of a trace's rows.

use std::io::{self, Write};

use aggro_sim::encounter::{Encounter, Name};
use aggro_sim::fight::Fight;

use crate::internal::files::into_io;

/// Builds one row at a time, in buffers that it reuses.
pub(super) struct Rows<W: Write> {
    writer: csv::Writer<W>,
    record: csv::ByteRecord,
    cell: Vec<u8>,
    tick: i64,
    millis: i64,
}

impl<W: Write> Rows<W> {
    pub(super) fn new(out: W, header: &str, capacity: usize) -> io::Result<Self> {
        let mut writer = csv::WriterBuilder::new().buffer_capacity(capacity).from_writer(out);
        writer.write_record(header.split(',')).map_err(into_io)?;
        Ok(Self { writer, record: csv::ByteRecord::new(), cell: Vec::new(), tick: 0, millis: 0 })
    }

    pub(super) fn set_tick(&mut self, fight: &Fight) {
        self.tick = fight.now().get() as i64;
        self.millis = fight.encounter().millis(fight.now()) as i64;
    }

    /// Starts a row with its `tick` and `time`.
    pub(super) fn begin(&mut self) -> &mut Self {
        let (tick, millis) = (self.tick, self.millis);
        self.record.clear();
        self.whole(tick).milli(millis)
    }

    pub(super) fn text(&mut self, text: &str) -> &mut Self {
        self.record.push_field(text.as_bytes());
        self
    }

    pub(super) fn whole(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.text(itoa::Buffer::new().format(number))
    }

    /// Thousandths, with three decimals.
    pub(super) fn milli(&mut self, milli: i64) -> &mut Self {
        let size = milli.unsigned_abs();
        self.cell.extend((milli < 0).then_some(b'-'));
        self.cell.extend_from_slice(itoa::Buffer::new().format(size / 1000).as_bytes());
        let digit = |place: u64| b'0' + (size / place % 10) as u8;
        self.cell.extend_from_slice(&[b'.', digit(100), digit(10), digit(1)]);
        self.close_cell()
    }

    pub(super) fn name(&mut self, name: impl Into<Option<Name>>, encounter: &Encounter) -> &mut Self {
        if let Some(Name { family, number }) = name.into() {
            self.cell.extend_from_slice(encounter.families[family].name.as_bytes());
            if number > 0 {
                self.cell.push(b'#');
                self.cell.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
            }
        }
        self.close_cell()
    }

    fn close_cell(&mut self) -> &mut Self {
        self.record.push_field(&self.cell);
        self.cell.clear();
        self
    }

    pub(super) fn end(&mut self) -> io::Result<()> {
        self.writer.write_byte_record(&self.record).map_err(into_io)
    }

    pub(super) fn finish(self) -> io::Result<W> {
        self.writer.into_inner().map_err(csv::IntoInnerError::into_error)
    }
}
