//! The explanation of a director.

use aggro_data::schema::Registry;
use aggro_rules::director::{Phase, Refusal, Shortage};
use aggro_rules::units::Ticks;
use aggro_runner::observe::origins::Origins;
use aggro_sim::encounter::{DirectorId, Encounter};
use aggro_sim::expr::Number;
use aggro_sim::fight::{Fight, PhaseHistory, RunningDirector};
use aggro_sim::finding::Pressure;
use aggro_sim::words::Worded;

use super::{Record, duration, indented, listed};
use crate::words::{Align, columns, grouped};

pub(super) fn explain(id: DirectorId, fight: &Fight, origins: &Origins) -> Vec<String> {
    let (director, encounter) = (fight.director(id), fight.encounter());
    let (name, phase, history) = (&director.setup.name, director.rules.phase(), &director.history);
    let record = Record { origins, registry: Registry::Directors, key: &director.setup.key };
    let engaged: Vec<_> = fight.engaged_enemies(id).map(|creature| encounter.spell(creature.name)).collect();
    let teller = Teller { id, director, fight, encounter, history, record, engaged };
    match (phase, director.setup.start.filter(|&start| start > fight.now())) {
        (Phase::Wiped, _) => vec![format!(
            "{name} wiped at {}, when nobody stood: {}.",
            duration(history.since, encounter),
            record.cite("wipe.when")
        )],
        (Phase::Waiting, Some(start)) => {
            vec![format!("{name} is waiting for its start at {}.", duration(start, encounter))]
        }
        (Phase::Waiting, None) => vec![format!("{name} is waiting for a `Start` input.")],
        _ => {
            let opening = format!(
                "{name} has been in {} for {}.",
                phase.word(),
                duration(fight.now() - history.since, encounter)
            );
            [vec![opening], teller.what_holds_it(), teller.population(), teller.spawners()].concat()
        }
    }
}

pub(crate) fn refusal(refusal: Refusal, encounter: &Encounter, record: Record) -> String {
    let name = |member| encounter.spell(encounter.member_name(member));
    match refusal {
        Refusal::TooNear(member) => format!("too near {}: {}", name(member), record.cite("spawn.min_distance")),
        Refusal::TooFar => format!("too far from everyone: {}", record.cite("spawn.active_radius")),
        Refusal::Seen(member) => format!("in sight of {}, and not `covered`", name(member)),
        _ => "without a path to a standing member".to_owned(),
    }
}

/// What raised intensity, with the `event` of the source that it feeds.
pub(crate) fn pressure(pressure: Pressure, encounter: &Encounter) -> String {
    match pressure {
        Pressure::Damage(by) => format!("the damage of {} (`DamageTaken`)", encounter.spell_cause(by)),
        Pressure::Downed => "members going down (`Downed`)".to_owned(),
        Pressure::EnemyDied => "creatures dying near the party (`EnemyDiedNear`)".to_owned(),
        Pressure::Signal(signal) => format!("the event \"{}\" (`Tagged`)", encounter.signals[signal]),
    }
}

struct Teller<'a, 'e> {
    id: DirectorId,
    director: &'a RunningDirector<'e>,
    fight: &'a Fight<'e>,
    encounter: &'a Encounter,
    history: &'a PhaseHistory,
    record: Record<'a>,
    engaged: Vec<String>,
}

impl Teller<'_, '_> {
    fn what_holds_it(&self) -> Vec<String> {
        let (rules, record) = (&self.director.rules, self.record);
        let who = rules
            .most_pressed()
            .map(|member| format!(" ({})", self.encounter.spell(self.encounter.member_name(member))))
            .unwrap_or_default();
        let highest = format!("The highest intensity is {}{who}.", grouped(rules.highest().get()));
        let calm_needed = rules.time_to_next_phase(false);
        let left = if calm_needed == Ticks::NEVER { String::new() } else { duration(calm_needed, self.encounter) };
        let mut lines = vec![match rules.phase() {
            Phase::BuildUp => {
                format!("{highest} It peaks on reaching the threshold: {}.", record.cite("intensity.peak_threshold"))
            }
            Phase::Peak => {
                format!("{highest} It fades in {left}, whatever happens: {}.", record.cite("pacing.sustain_peak_secs"))
            }
            Phase::Fade => {
                format!("{highest} It relaxes below the threshold: {}.", record.cite("intensity.fade_threshold"))
            }
            _ if rules.definition().relax_ends_on.is_some() => {
                format!(
                    "{highest} It builds up again in {left}, or on progress: {}, and {}.",
                    record.cite("pacing.relax_secs"),
                    record.cite("pacing.relax_ends_on_progress")
                )
            }
            _ => format!("{highest} It builds up again in {left}: {}.", record.cite("pacing.relax_secs")),
        }];
        let who_is_engaged = match self.engaged.len() {
            0 => "none of its creatures is engaged".to_owned(),
            count => format!("{} {} engaged", listed(self.engaged.clone()), if count == 1 { "is" } else { "are" }),
        };
        lines.push(match rules.decays(!self.engaged.is_empty()) {
            true => format!("Intensity decays: {}, and {who_is_engaged}.", record.cite("intensity.decay_per_sec")),
            false => {
                format!("Intensity is not falling: {}, and {who_is_engaged}.", record.cite("intensity.decay_only_when"))
            }
        });
        if rules.phase() == Phase::Fade {
            let longest = duration(self.history.longest_quiet, self.encounter);
            lines.push(match calm_needed {
                Ticks::NEVER => "With these numbers the fade never ends.".to_owned(),
                _ if rules.decays(true) => format!("It needs {left} without a gain."),
                _ => format!("It needs {left} of quiet, and its longest quiet in this fade was {longest}."),
            });
            let raiser = self.history.greatest_pressure().map(|by| pressure(by, self.encounter));
            lines.extend(raiser.map(|by| format!("In this fade, intensity has been raised most by {by}.")));
        }
        lines
    }

    fn population(&self) -> Vec<String> {
        let (RunningDirector { rules, alive, .. }, record) = (self.director, self.record);
        let target = record.cite(&format!("population.{}.target_alive", rules.phase().word()));
        let budget = Number::from_milli(rules.budget().milli());
        let mut lines =
            vec![format!("It wants {} alive and has {alive}: {target}. Its budget is {budget}.", rules.wanted())];
        if let (Some(draw), Some(shortage)) = (rules.pending_draw(), rules.waiting_for()) {
            let table = self.encounter.wave_table(draw.table);
            let creature = &self.encounter.families[self.encounter.kinds[table.kinds[draw.entry]].family].name;
            let drawn = format!(
                "It has drawn {creature} from {}, which costs {}",
                table.key,
                Number::from_milli(draw.cost.milli())
            );
            lines.push(match shortage {
                Shortage::Budget => format!("{drawn}, and is saving for it: {}.", record.cite("budget.refill_per_sec")),
                _ => format!("{drawn}, and waits for a valid spawner."),
            });
        }
        lines
    }

    fn spawners(&self) -> Vec<String> {
        let verdicts = self.director.setup.spawners.iter().zip(self.fight.spawner_refusals(self.id));
        let rows = verdicts.map(|(spawner, refused)| {
            vec![
                spawner.name.clone(),
                refused.map_or("valid".to_owned(), |why| refusal(why, self.encounter, self.record)),
            ]
        });
        let heading = if self.director.setup.spawners.is_empty() { "It has no spawners." } else { "Its spawners:" };
        [heading.to_owned()].into_iter().chain(indented(columns(rows.collect(), Align::Left))).collect()
    }
}
