//! Why an exploit works: what the cheated creatures did with their time, or what held the director, and which fields
//! have a say in that.

use std::collections::BTreeMap;

use aggro_data::{BASE, Decimal};
use aggro_rules::units::Ticks;
use aggro_runner::printable::listed;
use aggro_runner::study::probe::anatomy::{Day, Hold, Pastime};
use aggro_runner::study::probe::gauges::Gauge;
use aggro_runner::study::probe::tactic::{Play, Walk};
use aggro_runner::study::probe::{Exploit, Probing, Tally};
use aggro_sim::encounter::{DirectorId, Effect, Kind, Role};

use crate::words::{number, plural, time};

const MOST_CREATURES: usize = 3;
const MOST_FIELDS: usize = 6;
const LONGEST_VALUE: usize = 30;
/// A use of time is to blame if its share is larger than in honest play by this much.
const NOTABLE_RISE: f64 = 0.1;
/// A director that spawns less than this share of what it did is part of the cause.
const FEWER: f64 = 0.75;
/// A creature that engages so many seconds later than in honest play has been waited out.
const MUCH_LATER: u64 = 5;
/// A creature that turns so often is being passed to and fro.
const MANY_SWITCHES: u64 = 4;

pub(crate) struct Why {
    pub(crate) sentences: Vec<String>,
    /// Each with its value and its place.
    pub(super) fields: Vec<String>,
}

pub(super) struct Reasons<'a> {
    probing: &'a Probing,
    /// The value of each number that the fight reads, by its path. It is what tells the defaults.
    numbers: BTreeMap<String, Decimal>,
}

impl<'a> Reasons<'a> {
    pub(super) fn new(probing: &'a Probing) -> Self {
        let numbers = probing.document.knobs(BASE, &[]).into_iter().map(|knob| (knob.path, knob.value));
        Self { probing, numbers: numbers.collect() }
    }

    pub(super) fn of(&self, exploit: &Exploit) -> Why {
        let (mut sentences, mut paths) = (Vec::new(), Vec::new());
        let directors = &self.probing.variant().encounter.directors;
        let cheated = match &exploit.sign.limits[0].gauge {
            Gauge::SpawnsAMinute(name) => {
                let director = directors.position(|director| director.name == *name);
                sentences.extend(director.map(|id| self.of_director(id, exploit, &mut paths)));
                Vec::new()
            }
            Gauge::DamageFrom(subject) => vec![subject.clone()],
            _ => self.probing.feared(),
        };
        // Fewer spawns are a cause of less damage, even if they are too many for a director to be called starved.
        for (id, director) in directors.iter_enumerated().filter(|_| !cheated.is_empty()) {
            let rate = |tally: &Tally| tally.mean(&Gauge::SpawnsAMinute(director.name.clone()));
            if rate(&exploit.tally) < FEWER * rate(&self.probing.honest.tally) {
                sentences.push(self.of_director(id, exploit, &mut paths));
            }
        }
        for subject in cheated.iter().take(MOST_CREATURES) {
            sentences.push(self.of_creatures(&subject.name, exploit, &mut paths));
        }
        let mut fields = Vec::new();
        for field in paths.iter().filter_map(|path| self.cited(path)) {
            if !fields.contains(&field) && fields.len() < MOST_FIELDS {
                fields.push(field);
            }
        }
        Why { sentences, fields }
    }

    /// `None` for a field that has no value.
    fn cited(&self, path: &str) -> Option<String> {
        match self.probing.document.written(path) {
            Some(value) if value.ron.len() > LONGEST_VALUE => Some(format!("{path} ({})", value.at)),
            Some(value) => Some(format!("{path} = {} ({})", value.ron, value.at)),
            None => self.numbers.get(path).map(|value| format!("{path} = {value} (default)")),
        }
    }

    fn of_director(&self, id: DirectorId, exploit: &Exploit, paths: &mut Vec<String>) -> String {
        let setup = &self.probing.variant().encounter.directors[id];
        let [now, before] = [&exploit.anatomy, &self.probing.honest.anatomy].map(|it| shares(&it.directors[id]));
        for hold in risen(&now, &before) {
            paths.extend(fields_behind(hold).iter().map(|field| format!("{}.{field}", setup.key)));
            if hold == Hold::SpawnersSeen {
                let spawners = setup.spawners.iter().filter(|spawner| !spawner.covered).take(3);
                paths.extend(spawners.map(|it| format!("directors.{}.spawners.{}.pos", setup.name, it.name)));
            }
        }
        format!(
            "{} spends {}. In honest play: {}.",
            setup.name,
            spent(&now, " of its time", holding),
            spent(&before, "", holding)
        )
    }

    fn of_creatures(&self, name: &str, exploit: &Exploit, paths: &mut Vec<String>) -> String {
        let encounter = &self.probing.variant().encounter;
        let [day, honest] = [&exploit.anatomy, &self.probing.honest.anatomy].map(|it| &it.creatures[name]);
        let (now, before) = (shares(&day.ticks), shares(&honest.ticks));
        let kind = encounter.kinds.iter().find(|kind| encounter.families[kind.family].name == name);
        if let Some((kind, record)) = kind.zip(self.probing.document.path_of_actor(name)) {
            paths.extend(self.paths_behind(&risen(&now, &before), day, kind, &record, exploit));
        }
        if now.is_empty() {
            return format!("{name} never engages.");
        }
        let mut oddities = String::new();
        for (count, before, deed) in
            [(day.evades, honest.evades, "evades"), (day.switches, honest.switches, "changes its target")]
        {
            if count >= before + if deed == "evades" { 1 } else { MANY_SWITCHES } {
                oddities +=
                    &format!(", and {deed} {}", if count == 1 { "once".to_owned() } else { plural(count, "time") });
            }
        }
        if let Some(engaged) = self.late_start(day, honest) {
            oddities += &format!(", and engages only at {} s", time(engaged, encounter));
        }
        let honestly = if before.is_empty() { "it never engages".to_owned() } else { spent(&before, "", doing) };
        format!("{name} spends {}{oddities}. In honest play: {honestly}.", spent(&now, " of its fight", doing))
    }

    /// When the creatures first engage, if that is much later than in honest play.
    fn late_start(&self, day: &Day, honest: &Day) -> Option<Ticks> {
        let seconds = |tick| self.probing.variant().encounter.millis(tick) / 1000;
        day.engaged_at.filter(|&now| honest.engaged_at.is_some_and(|then| seconds(now) >= seconds(then) + MUCH_LATER))
    }

    /// The paths of the fields that let a creature be kept to these pastimes. `record` is the path of its own.
    fn paths_behind(&self, risen: &[Pastime], day: &Day, kind: &Kind, record: &str, exploit: &Exploit) -> Vec<String> {
        let (encounter, lineup) = (&self.probing.variant().encounter, &self.probing.lineup);
        let own = |field: &str| vec![format!("{record}.{field}")];
        let of_profile = |fields: &[&str]| match kind.role {
            Role::Table(id) => fields.iter().map(|field| format!("{}.{field}", encounter.profiles[id].key)).collect(),
            _ => Vec::new(),
        };
        let of_abilities = |field: &str| -> Vec<_> {
            let names = kind.abilities.iter().map(|ability| &encounter.ability_names[ability.name]);
            names.map(|name| format!("{record}.does.{name}.{field}")).filter(|path| self.is_written(path)).collect()
        };
        let range =
            [of_abilities("range"), own(if self.is_written(&own("range")[0]) { "range" } else { "reach" })].concat();
        let of_walkers = |is_meant: fn(&Walk) -> bool, field: &str| -> Vec<_> {
            let walks =
                exploit.tactic.changes.iter().filter(|it| matches!(&it.play, Play::Walk(walk) if is_meant(walk)));
            walks
                .flat_map(|it| lineup.names_of(&it.who))
                .take(2)
                .map(|(name, _)| format!("party.{name}.{field}"))
                .collect()
        };
        let mut paths = Vec::new();
        let honest = &self.probing.honest.anatomy.creatures[&encounter.families[kind.family].name];
        if day.ticks.is_empty() {
            paths.extend([of_profile(&["aggro_radius"]), own("calls_for_help")].concat());
        } else if self.late_start(day, honest).is_some() {
            paths.extend(of_profile(&["aggro_radius"]));
            paths.extend(encounter.script.iter().map(|line| format!("{}.tag.secs", line.path)));
        }
        if day.switches >= MANY_SWITCHES {
            paths.extend(of_profile(&["switch.ranged_ratio"]));
            paths.extend(self.of_members_abilities(&|effect| matches!(effect, Effect::Taunt(_)), &["cooldown"]));
        }
        for pastime in risen {
            paths.extend(match pastime {
                Pastime::Walking => {
                    [own("speed"), of_walkers(|walk| !matches!(walk, Walk::Post(_) | Walk::Stay), "speed")].concat()
                }
                Pastime::NoPath => [of_profile(&["leash.max_secs_unreachable"]), range.clone()].concat(),
                Pastime::OutOfRange => [range.clone(), own("moves"), of_walkers(|_| true, "range"), of_abilities("cast")].concat(),
                Pastime::UnableToAct => {
                    let stuns = |effect: &Effect| {
                        matches!(effect, Effect::Tag(grant) if Some(&encounter.tags[grant.tag].key) == day.stunned_by.as_ref())
                    };
                    self.of_members_abilities(&stuns, &["tag.secs", "cooldown"])
                }
                Pastime::Evading | Pastime::Fighting => Vec::new(),
            });
        }
        if day.evades > 0 {
            paths.extend(of_profile(&["leash.radius", "evade.heal_on_return"]));
        }
        // It has its target in range as much as ever, so its blows must miss, or find nobody to land on.
        if paths.is_empty() {
            paths.extend(["cast", "splash", "lands_if", "arc", "on", "requires"].into_iter().flat_map(of_abilities));
        }
        paths
    }

    fn is_written(&self, path: &str) -> bool {
        self.probing.document.written(path).is_some()
    }

    /// These fields of each ability of the party's that has such an effect.
    fn of_members_abilities(&self, is_meant: &dyn Fn(&Effect) -> bool, fields: &[&str]) -> Vec<String> {
        let encounter = &self.probing.variant().encounter;
        let mut paths = Vec::new();
        for kind in encounter.kinds.iter().filter(|kind| matches!(kind.role, Role::Member { .. })) {
            for ability in kind.abilities.iter().filter(|ability| ability.effects.iter().any(is_meant)) {
                let (member, ability) = (&encounter.families[kind.family].name, &encounter.ability_names[ability.name]);
                paths.extend(fields.iter().map(|field| format!("party.{member}.does.{ability}.{field}")));
            }
        }
        paths
    }
}

/// The largest first, and none that rounds to nothing.
fn shares<T: Copy>(ticks: &BTreeMap<T, u64>) -> Vec<(T, f64)> {
    let all = ticks.values().sum::<u64>() as f64;
    let mut shares: Vec<_> = ticks.iter().map(|(&what, &count)| (what, count as f64 / all)).collect();
    shares.retain(|&(_, share)| share >= 0.005);
    shares.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    shares
}

fn risen<T: Copy + PartialEq>(now: &[(T, f64)], before: &[(T, f64)]) -> Vec<T> {
    let former = |what: T| before.iter().find(|&&(other, _)| other == what).map_or(0.0, |&(_, share)| share);
    now.iter().filter(|&&(what, share)| share >= former(what) + NOTABLE_RISE).map(|&(what, _)| what).collect()
}

/// `whole` follows the first share, and says what they are shares of.
fn spent<T: Copy>(shares: &[(T, f64)], whole: &str, word: fn(T) -> &'static str) -> String {
    let part = |(index, &(what, share)): (usize, &(T, f64))| {
        format!("{} %{} {}", number(100.0 * share, 0), if index == 0 { whole } else { "" }, word(what))
    };
    listed(&Vec::from_iter(shares.iter().enumerate().map(part)), shares.len())
}

fn doing(pastime: Pastime) -> &'static str {
    match pastime {
        Pastime::Fighting => "fighting",
        Pastime::Walking => "walking",
        Pastime::NoPath => "with no path to its target",
        Pastime::OutOfRange => "out of range or sight",
        Pastime::UnableToAct => "unable to act",
        Pastime::Evading => "evading",
    }
}

fn holding(hold: Hold) -> &'static str {
    match hold {
        Hold::Content => "with as many standing as it wants",
        Hold::Budget => "short of budget",
        Hold::SpawnersNear => "with members too near its spawners",
        Hold::SpawnersFar => "with members too far from its spawners",
        Hold::SpawnersSeen => "with its spawners in sight",
        Hold::SpawnersCutOff => "with no path from its spawners",
        Hold::Fade => "in its fade",
        Hold::Relax => "relaxing",
        Hold::NotRunning => "not running",
    }
}

fn fields_behind(hold: Hold) -> &'static [&'static str] {
    match hold {
        Hold::Content => &["population.build_up.target_alive", "intensity.peak_threshold"],
        Hold::Budget => &["budget.refill_per_sec"],
        Hold::SpawnersNear => &["spawn.min_distance"],
        Hold::SpawnersFar => &["spawn.active_radius"],
        Hold::Fade => {
            &["intensity.fade_threshold", "intensity.decay_per_sec", "intensity.decay_only_when", "intensity.sources"]
        }
        Hold::Relax => &["pacing.relax_secs"],
        Hold::SpawnersSeen | Hold::SpawnersCutOff | Hold::NotRunning => &[],
    }
}
