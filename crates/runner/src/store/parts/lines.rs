//! Reads text as lines, and hashes lines. Line endings and a byte order mark are ignored, since copying a file between
//! systems may change them.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use sha2::{Digest, Sha256};

/// The lines in the first `most_bytes` of a text, without their ends.
pub(super) fn read(source: impl Read, most_bytes: u64) -> impl Iterator<Item = io::Result<Vec<u8>>> {
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
    let without_return = |mut line: Vec<u8>| {
        line.pop_if(|last| *last == b'\r');
        line
    };
    BufReader::new(text.take(most_bytes)).split(b'\n').map(move |line| line.map(without_return))
}

#[derive(Clone, Default)]
pub(super) struct Checksum(Sha256);

impl Checksum {
    pub(super) fn add(&mut self, line: impl AsRef<[u8]>) {
        self.0.update(line);
        self.0.update(b"\n");
    }

    pub(super) fn hex(self) -> String {
        self.0.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
    }
}
