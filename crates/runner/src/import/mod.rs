//! Turning a fight in a World of Warcraft combat log into a scenario and its recording.

mod clock;
mod fight_log;
mod fights;
mod health;
mod line;
mod names;
mod rows;
mod text;

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;

use aggro_data::files::Disk;
use aggro_data::limits::{CREATURES, MEMBERS, ROWS, SECONDS};
use aggro_data::{Code, Diagnostic};

use crate::halt::Halt;
use crate::observe::warnings::Warning;

pub const SCENARIO_FILE: &str = "fight.ron";
pub const RECORDING_FILE: &str = "fight.csv";
/// What a combat log cannot tell, as it is listed for the user.
pub const UNKNOWABLE: [&str; 3] = [
    "stances, talents and the extra threat of abilities: fit each tank's `threat_mult` with `aggro tune`",
    "taunts other than a few well-known ones, and abilities that drop or redirect threat",
    "when a creature leaves without dying: it stays, and shares the threat of healing",
];
/// The length of a tick in milliseconds, at the default tick rate.
const TICK: i64 = 50;

/// How many lines of each sort.
pub type Tally = BTreeMap<&'static str, u64>;

pub struct Imported {
    pub fights: Vec<Fight>,
    /// The number of the last line, if it was passed over for being cut off.
    pub cut_line: Option<u64>,
    /// `None` if there are several fights and none was asked for, or if there is no fight of that number.
    pub chosen: Option<Chosen>,
}

pub struct Fight {
    /// Safe to print.
    pub name: String,
    pub line: u64,
    pub milliseconds: i64,
    /// `None` if the log does not say.
    pub won: Option<bool>,
}

/// The fight that was imported: the text of its two files, and counts for the report.
pub struct Chosen {
    pub number: usize,
    pub scenario: String,
    pub recording: String,
    pub members: usize,
    pub creatures: usize,
    pub rows: usize,
    pub left_out: Tally,
    pub adjusted: Tally,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}", aggro_data::plain_cause(.0))]
    Unreadable(#[from] std::io::Error),
    #[error("line {line} {why}")]
    BadLine { line: u64, why: &'static str },
    #[error("{what} {exceeded}")]
    Limit { what: &'static str, exceeded: &'static str },
    #[error("it has no fight between a member of the group and a hostile creature")]
    NoCombat,
}

impl Imported {
    /// `log` is the file that was imported.
    pub fn warnings(&self, log: &Path) -> Vec<Warning> {
        self.cut_line.map(|line| Warning::CutOffLine { log: log.to_owned(), line }).into_iter().collect()
    }
}

/// As [`import`], from the disk. A log can be larger than memory, so it is read as a stream.
pub fn import_file(log: &Path, fight: Option<usize>) -> Result<Imported, Halt> {
    File::open(log).map_err(Error::from).and_then(|file| import(file, fight)).map_err(|error| {
        let code = match &error {
            Error::Unreadable(cause) => return Halt::refusal(Diagnostic::unreadable(&Disk, log, cause, None)),
            Error::Limit { .. } => Code::Limit,
            Error::BadLine { .. } | Error::NoCombat => Code::BadValue,
        };
        Halt::refusal(Diagnostic::error(code, None, format!("cannot import {}: {error}", log.display())))
    })
}

/// `fight` counts from 1.
pub fn import(log: impl std::io::Read, fight: Option<usize>) -> Result<Imported, Error> {
    let number = fight.unwrap_or(1);
    let fights::CombatLog { fights, chosen, cut_line } = fights::read(log, number)?;
    if !(1..=fights.len()).contains(&number) || (fight.is_none() && fights.len() > 1) {
        return Ok(Imported { fights, cut_line, chosen: None });
    }
    let fight = &fights[number - 1];
    if fight.milliseconds >= (SECONDS.max - 1) * 1000 {
        return Err(Error::Limit { what: "the fight", exceeded: SECONDS.exceeded });
    }
    let mut script = rows::RecordingBuilder::of(chosen);
    let health = health::settle(&mut script)?;
    let (members, creatures) = (script.cast(line::Side::Member).count(), script.cast(line::Side::Creature).count());
    let limits = [(members, MEMBERS), (creatures, CREATURES), (script.rows.len(), ROWS)];
    if let Some((_, cap)) = limits.into_iter().find(|(count, cap)| *count > cap.max) {
        return Err(Error::Limit { what: "the fight", exceeded: cap.exceeded });
    } else if members == 0 || creatures == 0 {
        return Err(Error::NoCombat);
    }
    let (names, scale) = (names::assign(&script), text::Scale::fitting(&script, &health));
    if scale == text::Scale::Thousands {
        let what = "actors whose health, damage and healing are in thousands, since a scenario holds 10^9 at most";
        script.adjusted.insert(what, (members + creatures) as u64);
    }
    let chosen = Chosen {
        number,
        scenario: text::scenario(fight, &script, &names, &health, scale),
        recording: text::recording(&script, &names, scale),
        members,
        creatures,
        rows: script.rows.len(),
        left_out: script.left_out,
        adjusted: script.adjusted,
    };
    Ok(Imported { fights, cut_line, chosen: Some(chosen) })
}

fn count(tally: &mut Tally, what: &'static str) {
    *tally.entry(what).or_default() += 1;
}

fn nearest_tick(milliseconds: i64) -> i64 {
    (milliseconds + TICK / 2) / TICK
}
