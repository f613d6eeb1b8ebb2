//! The exploits that have been confirmed so far: the simplest for each sign and family.

use std::collections::{BTreeMap, BTreeSet};

use aggro_data::order::Order;

use super::anatomy::Anatomy;
use super::judge::Judge;
use super::pruning::{Size, pruned, size_of};
use super::tactic::{Family, Tactic};
use super::tally::{Tally, USUALLY};
use super::witness::Witnesses;
use crate::halt::Halt;

const MOST_REPORTED: usize = 5;
/// Cutting down and confirming cost many runs. So one sign and family get only so many attempts, and fewer once that
/// sign has an exploit.
const ATTEMPTS_AT_A_NEW_SIGN: u32 = 10;
const ATTEMPTS_AT_A_KNOWN_SIGN: u32 = 3;

pub(super) struct Find {
    /// An index into the signs that are looked for.
    pub(super) sign: usize,
    pub(super) tactic: Tactic,
    pub(super) tally: Tally,
    pub(super) anatomy: Anatomy,
    size: Size,
}

/// A sign's name, and a family.
type Slot = (String, Option<Family>);

pub(super) struct Finds<'a> {
    judge: &'a Judge<'a>,
    witnesses: &'a Witnesses<'a>,
    confirmed: BTreeMap<Slot, Find>,
    attempts: BTreeMap<Slot, u32>,
    /// The signs for which a tactic has failed to be confirmed.
    doubted: BTreeSet<String>,
}

impl<'a> Finds<'a> {
    pub(super) fn new(judge: &'a Judge<'a>, witnesses: &'a Witnesses<'a>) -> Self {
        Self { judge, witnesses, confirmed: BTreeMap::new(), attempts: BTreeMap::new(), doubted: BTreeSet::new() }
    }

    fn slot(&self, tactic: &Tactic, sign: usize) -> Slot {
        (self.judge.signs[sign].name.clone(), tactic.family())
    }

    pub(super) fn has(&self, sign: usize) -> bool {
        self.confirmed.keys().any(|(name, _)| *name == self.judge.signs[sign].name)
    }

    /// Whether the tactic is simpler than the one that its slot has, or as simple and twice as good. `runs` are `None`
    /// if it has not been played yet.
    fn would_improve(&self, tactic: &Tactic, sign: usize, runs: Option<&Tally>) -> bool {
        let Some(known) = self.confirmed.get(&self.slot(tactic, sign)) else { return true };
        let limit = &self.judge.signs[sign].limits[0];
        let halves =
            |figure: f64| limit.is_ceiling && known.sign == sign && 2.0 * figure < known.tally.mean(&limit.gauge);
        let entries = size_of(tactic, self.judge.lineup).0;
        entries < known.size.0 || entries == known.size.0 && halves(runs.map_or(0.0, |runs| runs.mean(&limit.gauge)))
    }

    /// Whether the tactic would be looked into, if it showed this sign.
    pub(super) fn wants(&self, tactic: &Tactic, sign: usize, runs: Option<&Tally>) -> bool {
        let most = if self.has(sign) { ATTEMPTS_AT_A_KNOWN_SIGN } else { ATTEMPTS_AT_A_NEW_SIGN };
        let has_attempts = self.attempts.get(&self.slot(tactic, sign)).is_none_or(|&made| made < most);
        has_attempts && self.would_improve(tactic, sign, runs)
    }

    /// Takes tactics that have shown a sign in the search. The simplest for each slot is cut down and confirmed.
    pub(super) fn look_into(&mut self, mut leads: Vec<(Tactic, usize, Tally)>) -> Result<(), Halt> {
        leads.order_by_key(|(tactic, ..)| size_of(tactic, self.judge.lineup));
        let mut visited = BTreeSet::new();
        for (tactic, sign, runs) in leads {
            if !self.wants(&tactic, sign, Some(&runs)) || !visited.insert(self.slot(&tactic, sign)) {
                continue;
            }
            *self.attempts.entry(self.slot(&tactic, sign)).or_default() += 1;
            let (short, shown) = pruned(self.judge, tactic.clone(), sign)?;
            let was_cut = size_of(&short, self.judge.lineup) < size_of(&tactic, self.judge.lineup);
            // A cut that looked harmless on a few runs may have taken the margin away.
            let has_failed = self.would_improve(&short, shown, None) && !self.confirm(short, shown)?;
            if has_failed && was_cut && !self.has(sign) {
                self.confirm(tactic, sign)?;
            }
        }
        Ok(())
    }

    /// The fresh runs may show another sign first than the search's did, and that one then counts.
    fn confirm(&mut self, tactic: Tactic, expected: usize) -> Result<bool, Halt> {
        let (judge, runs) = (self.judge, self.witnesses.runs.clone());
        let (amendment, mut sign) = (tactic.amendment(judge.lineup), expected);
        loop {
            let document = self.witnesses.unsaved(&amendment, &judge.signs[sign]).open(self.witnesses.document);
            let variant = judge.rehearsal.build_other(&document)?;
            let (tally, held) = match judge.confirm(&variant, runs.clone()) {
                Err(Halt::Limit { .. }) => return Ok(false),
                confirmed => confirmed?,
            };
            match judge.sign_of(&tally) {
                Some(other) if other != sign => sign = other,
                Some(_) if (held as f64) < USUALLY * tally.runs as f64 => {
                    if self.would_improve(&tactic, sign, Some(&tally)) {
                        let anatomy = Anatomy::of(judge.rehearsal.host, &variant, runs.start)?;
                        let (slot, size) = (self.slot(&tactic, sign), size_of(&tactic, judge.lineup));
                        self.confirmed.insert(slot, Find { sign, tactic, tally, anatomy, size });
                    }
                    return Ok(true);
                }
                _ => {
                    self.doubted.insert(judge.signs[expected].name.clone());
                    return Ok(false);
                }
            }
        }
    }

    /// The exploits to report, the worst first; and the signs that the search saw but that none of them has.
    pub(super) fn conclude(self) -> (Vec<Find>, Vec<String>) {
        let signs = self.judge.signs;
        let mut doubted = self.doubted;
        doubted.retain(|name| !self.confirmed.keys().any(|(known, _)| known == name));
        let badness = |find: &Find| {
            let (name, limit) = (&signs[find.sign].name, &signs[find.sign].limits[0]);
            let figure = find.tally.mean(&limit.gauge) / limit.bound.max(f64::MIN_POSITIVE);
            // Figures within a tenth of the limit count as equal, and the simpler tactic then comes first.
            let figure = (if limit.is_ceiling { figure } else { -figure } * 10.0).ceil() as i64;
            (signs.iter().position(|sign| sign.name == *name), figure, find.tally.runs - find.tally.wins, find.size)
        };
        let mut finds: Vec<_> = self.confirmed.into_values().collect();
        finds.order_by_key(badness);
        // Each sign has its worst exploit reported before any has a second.
        while finds.len() > MOST_REPORTED {
            let rank =
                |place: usize| finds[..place].iter().filter(|it| badness(it).0 == badness(&finds[place]).0).count();
            let least = (0..finds.len()).max_by_key(|&place| rank(place));
            finds.remove(least.unwrap_or(0));
        }
        (finds, doubted.into_iter().collect())
    }
}
