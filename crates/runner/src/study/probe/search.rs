//! The search: single ideas, then pairs, and between and after those the offspring of the best. It goes a generation
//! at a time, and each is chosen before any of it is played, so that no result depends on the number of threads.

use std::collections::{BTreeMap, BTreeSet};

use aggro_data::Amendment;
use aggro_data::order::Gather;

use super::breeding::{Breeder, Elites};
use super::finds::Finds;
use super::judge::Judge;
use super::tactic::{Family, Tactic};
use crate::halt::Halt;
use crate::play::in_rounds;

/// How many tactics are tried, unless the work runs out first.
pub(super) const USUAL_TRIES: u64 = 10_000;
/// The work that a probe may do by default, in the units of `Rehearsal::work`. That takes some ten seconds.
pub(super) const USUAL_WORK: u64 = 200_000_000;
const LARGEST_GENERATION: u64 = 48;
/// A tactic that looks promising is tried on this many runs.
const RUNS_OF_A_TRY: u64 = 5;
/// A source that gives nothing new so many times in a row is taken to be used up.
const MOST_REPEATS: usize = 200;
/// The steps of the progress bar.
const PERCENT: u64 = 100;

#[derive(Clone, Copy)]
enum Source {
    Singles,
    Pairs,
    Offspring,
}

/// Each source, with the percentage of the budget up to which it is used.
const PLAN: [(Source, u64); 4] =
    [(Source::Singles, 28), (Source::Offspring, 40), (Source::Pairs, 73), (Source::Offspring, 100)];

pub(super) struct Budget {
    pub(super) tries: u64,
    /// `None` if the number of tries was asked for.
    pub(super) work: Option<u64>,
    /// What one run of honest play costs.
    pub(super) work_of_a_run: u64,
}

/// What a search has tried.
#[derive(Default)]
pub struct Effort {
    pub tries: u64,
    /// The families that were tried, and those that the scenario has any tactic of.
    pub families: BTreeSet<Family>,
    pub possible: BTreeSet<Family>,
    /// Whether it stopped short of the usual number of tries, because the fight is costly to play.
    pub ran_out_of_work: bool,
    /// Whether any tactic won a run.
    pub has_won: bool,
}

pub(super) struct Search<'a> {
    judge: &'a Judge<'a>,
    breeder: Breeder<'a>,
    elites: Elites,
    tried: BTreeSet<Amendment>,
    /// How many turns the families have had, how many singles of each have been taken, and how many pairs.
    turns: usize,
    singles_taken: BTreeMap<Family, usize>,
    pairs_taken: usize,
    effort: Effort,
}

impl<'a> Search<'a> {
    pub(super) fn new(judge: &'a Judge<'a>, breeder: Breeder<'a>) -> Self {
        let (elites, tried, singles_taken) = Default::default();
        let effort = Effort { possible: breeder.ideas.singles.keys().copied().gather(), ..Effort::default() };
        Self { judge, breeder, elites, tried, turns: 0, singles_taken, pairs_taken: 0, effort }
    }

    /// If the host is cancelled, it stops without an error.
    pub(super) fn run(mut self, budget: &Budget, finds: &mut Finds) -> Result<Effort, Halt> {
        let rehearsal = &self.judge.rehearsal;
        let (_progress, mut shown) = (rehearsal.host.show_steps(PERCENT, "percent of the search"), 0);
        let affordable = budget.work.map_or(budget.tries, |work| budget.tries.min(work / budget.work_of_a_run.max(1)));
        let size = (affordable / 24).clamp(4, LARGEST_GENERATION);
        while !rehearsal.host.is_cancelled() {
            let of_work = budget.work.map_or(0, |work| rehearsal.work() * PERCENT / work);
            let spent = of_work.max(self.effort.tries.saturating_mul(PERCENT) / budget.tries);
            (shown..spent.min(PERCENT)).for_each(|_| rehearsal.host.progress.step());
            (shown, self.effort.ran_out_of_work) = (spent, of_work >= PERCENT && self.effort.tries < budget.tries);
            let Some(stage) = PLAN.iter().position(|&(_, until)| spent < until) else { break };
            let sources = PLAN.iter().cycle().skip(stage).take(PLAN.len()).map(|&(source, _)| source);
            let generation = self.choose(sources, size.min(budget.tries - self.effort.tries), finds);
            match self.try_out(&generation, finds) {
                Err(Halt::Interrupted) => break,
                Ok(()) if generation.is_empty() => break,
                outcome => outcome?,
            }
        }
        Ok(self.effort)
    }

    /// New tactics from the first source, and from the next once that is used up.
    fn choose(&mut self, sources: impl Iterator<Item = Source>, size: u64, finds: &Finds) -> Vec<(Tactic, Amendment)> {
        // Signs without an exploit get most of the offspring.
        let signs = 0..self.judge.signs.len();
        let signs: Vec<_> = signs.flat_map(|sign| vec![sign; if finds.has(sign) { 1 } else { 3 }]).collect();
        let mut generation = Vec::new();
        for source in sources {
            let mut repeats = 0;
            while (generation.len() as u64) < size && repeats < MOST_REPEATS {
                let tactic = match source {
                    Source::Singles => self.next_single(),
                    Source::Pairs => self.next_pair(),
                    Source::Offspring => self.breeder.offspring(&self.elites, &signs),
                };
                let spelt = tactic.map(|tactic| (tactic.amendment(self.judge.lineup), tactic));
                match spelt.filter(|(amendment, _)| self.tried.insert(amendment.clone())) {
                    Some((amendment, tactic)) => {
                        generation.push((tactic, amendment));
                        repeats = 0;
                    }
                    None => repeats += 1,
                }
            }
        }
        generation
    }

    /// The first is honest play itself, which may show a cheat.
    fn next_single(&mut self) -> Option<Tactic> {
        self.turns += 1;
        let Some(turn) = self.turns.checked_sub(2) else { return Some(Tactic::default()) };
        let family = Family::IN_TURN[turn % Family::IN_TURN.len()];
        let taken = self.singles_taken.entry(family).or_default();
        let tactic = self.breeder.ideas.singles.get(&family)?.get(*taken)?;
        *taken += 1;
        Some(tactic.clone())
    }

    fn next_pair(&mut self) -> Option<Tactic> {
        let taken = self.pairs_taken;
        self.pairs_taken += 1;
        let bounce = self.breeder.ideas.bounces.get(taken / 3).filter(|_| taken.is_multiple_of(3));
        bounce.cloned().or_else(|| self.breeder.pair())
    }

    fn try_out(&mut self, generation: &[(Tactic, Amendment)], finds: &mut Finds) -> Result<(), Halt> {
        let (judge, mut leads) = (self.judge, Vec::new());
        let sample = |index: u64| {
            let (tactic, amendment) = &generation[index as usize];
            let wanted: Vec<_> = (0..judge.signs.len()).filter(|&sign| finds.wants(tactic, sign, None)).collect();
            judge.sample(amendment, RUNS_OF_A_TRY, &wanted)
        };
        in_rounds(judge.rehearsal.host, 0..generation.len() as u64, sample, |index, tally| {
            let tactic = &generation[index as usize].0;
            self.effort.tries += 1;
            self.effort.families.extend(tactic.changes.iter().map(|change| change.play.family()));
            self.effort.has_won |= tally.wins > 0;
            if tally.runs > 0 {
                self.elites.offer(tactic, &tally, judge.signs);
            }
            leads.extend(judge.sign_of(&tally).map(|sign| (tactic.clone(), sign, tally)));
            Ok(())
        })?;
        finds.look_into(leads)
    }
}
