//! What counts: when a run is won, and the signs of an exploit.

use aggro_data::ProbeRules;
use aggro_sim::encounter::{Encounter, GroupId};

use super::gauges::Gauge;
use super::notation::{all_of, decimal};
use super::tactic::Subject;
use super::tally::{Outcome, Tally, USUALLY};

const A_MEMBER_STANDS: &str = "any(party, it.state == 'standing')";
/// Sums of floats may miss a bound that they meet on paper.
const SLACK: f64 = 1e-7;

/// A bound on one figure.
#[derive(Clone)]
pub struct Limit {
    pub gauge: Gauge,
    pub is_ceiling: bool,
    /// It has no more decimals than a file can write.
    pub bound: f64,
}

impl Limit {
    fn at_most(gauge: Gauge, bound: f64) -> Self {
        Self { gauge, is_ceiling: true, bound: (bound * 1000.0 + SLACK).floor() / 1000.0 }
    }

    fn at_least(gauge: Gauge, bound: f64) -> Self {
        Self { gauge, is_ceiling: false, bound: (bound * 1000.0 - SLACK).ceil() / 1000.0 }
    }

    fn holding(condition: &str) -> Self {
        Self::at_least(Gauge::Holds(condition.to_owned()), USUALLY)
    }

    fn admits(&self, value: f64) -> bool {
        if self.is_ceiling { value <= self.bound + SLACK } else { value >= self.bound - SLACK }
    }

    /// The condition that one run keeps to it.
    fn condition(&self) -> String {
        let (figure, bound) = (self.gauge.at_end(), decimal((self.bound * 1000.0).round() as i64));
        match (&self.gauge, self.is_ceiling) {
            (Gauge::Holds(_), _) => figure,
            (_, true) => format!("{figure} <= {bound}"),
            (_, false) => format!("{figure} >= {bound}"),
        }
    }
}

/// A run is won if it keeps to all the `limits`.
pub struct Win {
    pub objective: Objective,
    limits: Vec<Limit>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Objective {
    /// The scenario's `probe.win`.
    Own,
    Survive,
    /// `stop_when` ends the run.
    Finish,
    /// The party deals half of honest play's damage.
    KeepUp,
    DownAll,
}

/// The conditions from which the default win is chosen, once honest play has been seen.
pub(super) struct WinChoices {
    own: Option<String>,
    stop: Option<String>,
    /// `None` with a director, or without a declared creature.
    all_down: Option<String>,
}

impl WinChoices {
    pub(super) fn of(encounter: &Encounter, rules: &ProbeRules, stop: Option<String>) -> Self {
        let all_down = all_declared_down(encounter).filter(|_| encounter.directors.is_empty());
        Self { own: rules.win.clone(), stop, all_down }
    }

    pub(super) fn gauges(&self) -> impl Iterator<Item = Gauge> {
        let conditions = [self.own.clone(), self.stop.clone(), self.all_down.clone(), Some(A_MEMBER_STANDS.to_owned())];
        conditions.into_iter().flatten().map(Gauge::Holds).chain([Gauge::DamageDealt])
    }

    pub(super) fn choose(&self, honest: &[Outcome]) -> Win {
        let stands = Limit::holding(A_MEMBER_STANDS);
        let mut survived = honest.iter().filter(|run| stands.admits(run.figure(&stands.gauge)));
        let (objective, limit) = match (&self.own, &self.all_down) {
            (Some(own), _) => return Win { objective: Objective::Own, limits: vec![Limit::holding(own)] },
            (None, None) => {
                let stop = self.stop.as_deref().map(Limit::holding);
                let stop = stop.filter(|stop| survived.any(|run| stop.admits(run.figure(&stop.gauge))));
                (if stop.is_some() { Objective::Finish } else { Objective::Survive }, stop)
            }
            (None, Some(_)) if 2 * survived.filter(|run| run.is_undecided).count() > honest.len() => {
                let dealt = honest.iter().map(|run| run.figure(&Gauge::DamageDealt)).sum::<f64>() / honest.len() as f64;
                (Objective::KeepUp, Some(Limit::at_least(Gauge::DamageDealt, dealt / 2.0)))
            }
            (None, Some(all_down)) => (Objective::DownAll, Some(Limit::holding(all_down))),
        };
        Win { objective, limits: [stands].into_iter().chain(limit).collect() }
    }
}

/// `None` if the scenario declares no creature.
fn all_declared_down(encounter: &Encounter) -> Option<String> {
    let declared = &encounter.declared.raw[encounter.members.into()..];
    let mut families: Vec<_> = declared.iter().map(|(name, _)| name.family).collect();
    families.dedup();
    let is_spawned = |kind| !declared.iter().any(|&(_, own)| encounter.kinds[own].first_copy == kind);
    let creatures = || encounter.kinds.iter().filter(|kind| kind.groups.contains(&GroupId::CREATURES));
    if families.len() > 1 && !creatures().any(|kind| is_spawned(kind.first_copy)) {
        return Some("all(creatures, it.state == 'down')".to_owned());
    }
    let mut conditions = Vec::new();
    for family in families {
        let name = &encounter.families[family].name;
        let mut in_group = creatures().filter(|kind| kind.groups.iter().any(|&group| encounter.groups[group] == *name));
        if encounter.families[family].declared > 0 && in_group.all(|kind| !is_spawned(kind.first_copy)) {
            conditions.push(format!("all({name}, it.state == 'down')"));
        } else {
            let copies = declared.iter().filter(|(name, _)| name.family == family);
            conditions.extend(copies.map(|&(name, _)| format!("{}.state == 'down'", encounter.spell(name))));
        }
    }
    (!conditions.is_empty()).then(|| all_of(&conditions))
}

impl Win {
    pub fn condition(&self) -> String {
        all_of(&self.limits.iter().map(Limit::condition).collect::<Vec<_>>())
    }

    pub(super) fn gauges(&self) -> impl Iterator<Item = Gauge> {
        self.limits.iter().map(|limit| limit.gauge.clone())
    }

    /// Judges a run, and adds it to the tally.
    pub(super) fn score(&self, run: &Outcome, tally: &mut Tally) {
        tally.add(run, self.holds(run), self.progress(run));
    }

    fn holds(&self, run: &Outcome) -> bool {
        self.limits.iter().all(|limit| limit.admits(run.figure(&limit.gauge)))
    }

    /// How much of its objective a run has reached, from 0 to 1. This guides the search, and decides nothing.
    fn progress(&self, run: &Outcome) -> f64 {
        match self.objective {
            _ if self.holds(run) => 1.0,
            Objective::DownAll => run.worn_down,
            Objective::Survive => run.survived,
            Objective::Own | Objective::Finish => run.worn_down.max(run.travelled).max(run.survived / 4.0),
            Objective::KeepUp => {
                let wanted = self.limits.last().map_or(0.0, |limit| limit.bound).max(SLACK);
                run.survived * (run.figure(&Gauge::DamageDealt) / wanted).min(1.0)
            }
        }
    }
}

/// One sign, as it applies to one director or one kind of creature.
#[derive(Clone)]
pub struct Sign {
    pub name: String,
    /// The bounds on a tactic's means. The first is the one that says most about it.
    pub limits: Vec<Limit>,
}

impl Sign {
    /// The gauges that [`Self::all`] needs.
    pub(super) fn gauges(encounter: &Encounter, rules: &ProbeRules, creatures: &[Subject]) -> Vec<Gauge> {
        let of_directors = encounter.directors.iter().flat_map(|director| {
            [Gauge::Spawned, Gauge::SpawnsAMinute, Gauge::SpawnsStanding].map(|gauge| gauge(director.name.clone()))
        });
        let of_creatures =
            creatures.iter().flat_map(|it| [Gauge::DamageFrom, Gauge::SecondsStanding].map(|gauge| gauge(it.clone())));
        let of_cheats = rules.cheats.iter().map(|(_, condition)| Gauge::Holds(condition.clone()));
        of_directors.chain(of_creatures).chain(of_cheats).chain([Gauge::DamageTaken]).collect()
    }

    /// Those that can be judged, in the order in which they are looked for.
    pub(super) fn all(encounter: &Encounter, rules: &ProbeRules, creatures: &[Subject], honest: &Tally) -> Vec<Self> {
        let sign = |name: &str, limits| Self { name: name.to_owned(), limits };
        let at_most = |share: f64, gauge: Gauge| Limit::at_most(gauge.clone(), share * honest.mean(&gauge));
        let (mut signs, taken) = (Vec::new(), honest.mean(&Gauge::DamageTaken));
        for director in encounter.directors.iter().map(|director| &director.name) {
            let (rate, standing) = (Gauge::SpawnsAMinute(director.clone()), Gauge::SpawnsStanding(director.clone()));
            if honest.mean(&rate) > 0.0 {
                signs.push(sign(ProbeRules::STARVED_DIRECTOR, vec![at_most(0.25, rate), at_most(0.75, standing)]));
            }
        }
        if taken > 0.0 {
            signs.push(sign(ProbeRules::FREE_KILL, vec![at_most(0.25, Gauge::DamageTaken)]));
        }
        for subject in creatures.iter().filter(|subject| honest.fears(subject)) {
            let (dealt, stood) = (Gauge::DamageFrom(subject.clone()), Gauge::SecondsStanding(subject.clone()));
            let stands = Limit::at_least(stood.clone(), honest.mean(&stood) / 2.0);
            signs.push(sign(ProbeRules::SIDELINED, vec![at_most(0.25, dealt), stands]));
        }
        signs.extend(rules.cheats.iter().map(|(name, condition)| sign(name, vec![Limit::holding(condition)])));
        signs
    }

    pub(super) fn is_shown_by(&self, tally: &Tally) -> bool {
        tally.is_fair && tally.usually_wins() && self.limits.iter().all(|limit| limit.admits(tally.mean(&limit.gauge)))
    }

    /// How far these runs are from its limits: 0 if they keep to them, and always below 1. A run that was lost halfway
    /// would have taken twice the damage by its end, so the figures are scaled up by the progress.
    pub(super) fn excess(&self, tally: &Tally) -> f64 {
        let excess = |limit: &Limit| {
            let (value, bound) = (tally.mean(&limit.gauge), limit.bound.max(SLACK));
            let is_total = matches!(limit.gauge, Gauge::DamageTaken | Gauge::DamageFrom(_));
            let value = if is_total { value / tally.progress().max(0.05) } else { value };
            (if limit.is_ceiling { (value / bound - 1.0) / 3.0 } else { 1.0 - value / bound }).max(0.0)
        };
        let sum: f64 = self.limits.iter().map(excess).sum();
        sum / (1.0 + sum)
    }

    /// The condition that one run is won, and keeps to this sign's limits.
    pub(super) fn condition(&self, win: &Win) -> String {
        all_of(&win.limits.iter().chain(&self.limits).map(Limit::condition).collect::<Vec<_>>())
    }
}
