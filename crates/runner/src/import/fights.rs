//! One pass over a log, which lists its fights and keeps only the wanted one.

use std::io::{BufRead, BufReader, Read};

use aggro_data::limits::ROWS;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::clock::Clock;
use super::fight_log::FightLog;
use super::line::{self, Fault};
use super::{Error, Fight, names};

const LONGEST_LINE: u64 = 1 << 20;

pub(super) struct CombatLog {
    pub(super) fights: Vec<Fight>,
    pub(super) chosen: FightLog,
    pub(super) cut_line: Option<u64>,
}

pub(super) fn read(log: impl Read, wanted: usize) -> Result<CombatLog, Error> {
    let decoded = DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(log);
    let mut log = BufReader::new(decoded);
    let mut reader = Reader { wanted, ..Reader::default() };
    let (mut bytes, mut cut_line) = (Vec::new(), None);
    for line in 1.. {
        bytes.clear();
        match log.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? as u64 {
            0 => break,
            LONGEST_LINE => Err("is longer than 1 MiB"),
            _ if is_cut_off(&bytes) => {
                cut_line = Some(line);
                // The game may still be writing, and what follows would be the rest of this line.
                break;
            }
            _ => reader.line(String::from_utf8_lossy(&bytes).trim(), line),
        }
        .map_err(|why| Error::BadLine { line, why })?;
    }
    if reader.fights.is_empty() {
        if let Some((line, why)) = reader.early_fault {
            return Err(Error::BadLine { line, why });
        }
        reader.fights.push(Fight { name: "The whole log".to_owned(), line: 1, milliseconds: reader.now, won: None });
    }
    if reader.chosen.entries.len() > ROWS.max {
        return Err(Error::Limit { what: "the fight", exceeded: ROWS.exceeded });
    }
    Ok(CombatLog { fights: reader.fights, chosen: reader.chosen, cut_line })
}

/// Whether the log ends in the middle of this line. The test is a missing line break and not a failure to parse,
/// because fields are counted from the end and half a line can parse as another hit. A complete `ENCOUNTER_END` needs
/// no break, since logs that were trimmed to one fight often end that way.
fn is_cut_off(line: &[u8]) -> bool {
    if matches!(line.last(), Some(b'\n' | b'\r')) || line.trim_ascii().is_empty() {
        return false;
    }
    let text = String::from_utf8_lossy(line);
    let fields = split_stamp(&text).map(|(_, rest)| line::split(rest));
    !matches!(fields.as_deref(), Some(["ENCOUNTER_END", _, _, _, _, "0" | "1", ..]))
}

fn split_stamp(text: &str) -> Option<(&str, &str)> {
    text.split_once("  ").or(text.split_once('\t'))
}

#[derive(Default)]
struct Reader {
    wanted: usize,
    clock: Clock,
    now: i64,
    fights: Vec<Fight>,
    /// When the fight that is going on began.
    start: Option<i64>,
    /// The first unreadable event before any fight, and its line. It matters only if no fight is ever marked.
    early_fault: Option<(u64, Fault)>,
    chosen: FightLog,
}

impl Reader {
    fn line(&mut self, text: &str, number: u64) -> Result<(), Fault> {
        const NO_TIME: Fault = "does not start with a date and a time";
        if text.is_empty() {
            return Ok(());
        }
        let (stamp, rest) = split_stamp(text).ok_or(NO_TIME)?;
        self.now = self.clock.advance(stamp).ok_or(NO_TIME)?;
        let fields = line::split(rest);
        let time = self.now - self.start.unwrap_or(0);
        match fields[..] {
            ["COMBAT_LOG_VERSION", version, ..] if !version.parse().is_ok_and(|version: u32| version >= 9) => {
                return Err("does not give a version of 9 or later");
            }
            ["ENCOUNTER_START", _, name, ..] => {
                if self.fights.is_empty() {
                    self.chosen = FightLog::default();
                }
                self.fights.push(Fight { name: names::title(name), line: number, milliseconds: 0, won: None });
                self.start = Some(self.now);
            }
            ["ENCOUNTER_END", ..] => {
                if let (Some(_), Some(fight)) = (self.start.take(), self.fights.last_mut()) {
                    (fight.milliseconds, fight.won) = (time, fields.get(5).map(|&won| won == "1"));
                }
            }
            _ => {
                if let (Some(_), Some(fight)) = (self.start, self.fights.last_mut()) {
                    fight.milliseconds = time;
                }
                // Lines before the first `ENCOUNTER_START` are kept, in case the log has none and is one fight.
                let is_wanted = self.fights.is_empty() || (self.start.is_some() && self.fights.len() == self.wanted);
                if is_wanted && self.chosen.entries.len() <= ROWS.max {
                    match line::read(&fields) {
                        Ok(line) => line.into_iter().for_each(|line| self.chosen.add(time, line)),
                        Err(why) if self.fights.is_empty() => _ = self.early_fault.get_or_insert((number, why)),
                        Err(why) => return Err(why),
                    }
                }
            }
        }
        Ok(())
    }
}
