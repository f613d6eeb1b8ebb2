//! What went wrong in a run, or went otherwise than its author would think, whatever its expectations say. The fight
//! counts these as it goes, so every run has them, and a batch can tell in how many each happened.

use std::collections::BTreeMap;

use aggro_data::Code;
use aggro_rules::units::Ratio;
use aggro_sim::encounter::{KindId, LineId};
use aggro_sim::fight::{Fight, Skip};
use aggro_sim::finding::{Finding, Sufferer, Symptom};

use super::spawn_sums::SpawnSum;

#[derive(Clone)]
pub enum Mishap {
    Finding(Finding),
    SkippedLine(LineId, Skip),
    /// An index into the variant's `spawn_sums`.
    DroppedTotal(usize),
    /// With the share of its speed that the kind lost.
    SlowWalk(KindId, Ratio),
    /// Rows of the recording did nothing. `first_line` is in the recording's file.
    SkippedRows {
        count: u64,
        first_line: u32,
    },
    /// Rows of the recording come after the end of the run.
    LateRows {
        count: u64,
        first_line: u32,
    },
}

/// What two mishaps share if they are the same thing in different runs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Topic {
    Finding(&'static str, Sufferer),
    SkippedLine(LineId),
    DroppedTotal(usize),
    SlowWalk(KindId),
    SkippedRows,
    LateRows,
}

impl Mishap {
    /// The fight must have ended.
    pub(super) fn all_in(fight: &Fight, spawn_sums: &[SpawnSum]) -> Vec<Self> {
        let mut all: Vec<_> = fight.findings().iter().cloned().map(Self::Finding).collect();
        all.extend(fight.skips().map(|(line, skip)| Self::SkippedLine(line, skip)));
        all.extend((0..spawn_sums.len()).filter(|&sum| spawn_sums[sum].has_lost_any(fight)).map(Self::DroppedTotal));
        all.extend(fight.slow_walkers().into_iter().map(|(kind, loss)| Self::SlowWalk(kind, loss)));
        let playback = fight.playback();
        all.extend(playback.first_skipped.map(|first_line| Self::SkippedRows { count: playback.skipped, first_line }));
        if let late @ [first, ..] = &fight.encounter().recording.rows[playback.played..] {
            all.push(Self::LateRows { count: late.len() as u64, first_line: first.line });
        }
        all
    }

    fn topic(&self) -> Topic {
        match *self {
            Self::Finding(Finding { ref symptom, .. }) => Topic::Finding(code_of(symptom).name(), symptom.sufferer()),
            Self::SkippedLine(line, _) => Topic::SkippedLine(line),
            Self::DroppedTotal(sum) => Topic::DroppedTotal(sum),
            Self::SlowWalk(kind, _) => Topic::SlowWalk(kind),
            Self::SkippedRows { .. } => Topic::SkippedRows,
            Self::LateRows { .. } => Topic::LateRows,
        }
    }
}

pub fn code_of(symptom: &Symptom) -> Code {
    match symptom {
        Symptom::PingPong { .. } => Code::PingPong,
        Symptom::EvadeLoop { .. } => Code::EvadeLoop,
        Symptom::OutOfReach { .. } => Code::OutOfReach,
        Symptom::HealerOutOfReach { .. } => Code::HealerOutOfReach,
        Symptom::Evicts { .. } => Code::TableEvicts,
        Symptom::NoContact { .. } => Code::NoContact,
        Symptom::HeldOnRoute { .. } => Code::HeldOnRoute,
        Symptom::LongFade { .. } => Code::LongFade,
        Symptom::NoRelief { .. } => Code::NoRelief,
        Symptom::StarvedOfBudget { .. } => Code::StarvedOfBudget,
        Symptom::StarvedOfSpawners { .. } => Code::StarvedOfSpawners,
    }
}

/// The mishaps of many runs.
#[derive(Clone, Default)]
pub struct Mishaps(BTreeMap<Topic, Incidence>);

/// How often one mishap has happened.
#[derive(Clone)]
pub struct Incidence {
    pub runs: u64,
    /// The number of the first of those runs, and how it happened there.
    pub first_run: u64,
    pub first: Mishap,
}

impl Mishaps {
    pub(super) fn add(&mut self, run: u64, mishaps: &[Mishap]) {
        for mishap in mishaps {
            let first = || Incidence { runs: 0, first_run: run, first: mishap.clone() };
            self.0.entry(mishap.topic()).or_insert_with(first).runs += 1;
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Incidence> {
        self.0.values()
    }
}
