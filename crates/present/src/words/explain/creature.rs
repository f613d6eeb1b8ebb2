//! The explanation of a creature.

use std::cmp::Reverse;

use aggro_data::schema::Registry;
use aggro_rules::Member;
use aggro_rules::threat::{EvadeCause, Profile, Reason, Source, Table, Verdict};
use aggro_rules::units::Threat;
use aggro_runner::observe::explain::{CreatureHistory, Rival, Targeted, is_forced, rivals};
use aggro_runner::observe::origins::Origins;
use aggro_sim::encounter::NOTICE_RADIUS;
use aggro_sim::encounter::{ActorId, Personality, Role};
use aggro_sim::event::TargetReason;
use aggro_sim::fight::{Actor, Fight};
use aggro_sim::words::{State, Worded};

use super::{Record, blocks, duration, indented, listed};
use crate::words::journey::{self, Arithmetic};
use crate::words::{Align, columns, grouped, number, story};

/// As many as the largest `max_entries`. A whole raid's table would push the rest of the explanation off the screen.
const ENTRIES_SHOWN: usize = 16;

pub(super) fn explain(
    id: ActorId,
    members: &[ActorId],
    fight: &Fight,
    history: &CreatureHistory,
    origins: &Origins,
) -> Vec<String> {
    let (creature, encounter) = (fight.actor(id), fight.encounter());
    let teller = Teller { id, members, creature, name: encounter.spell(creature.name), fight, history };
    match (&creature.kind.role, fight.table(id)) {
        _ if !creature.stands() => vec![format!("{} is {}.", teller.name, creature.state.word())],
        (Role::Journey(personality), _) => teller.journey(personality),
        (&Role::Table(profile), Some(table)) => teller
            .table(&table, Record { origins, registry: Registry::Profiles, key: &encounter.profiles[profile].key }),
        _ => vec![match creature.target {
            Some(target) => format!(
                "{} cannot be tanked, so it attacks the nearest: {}, {} away.",
                teller.name,
                teller.spell(target),
                teller.distance(target)
            ),
            None => format!(
                "{} cannot be tanked. It is {}, until a member comes into sight within {} or aims at it.",
                teller.name,
                creature.state.word(),
                blocks(NOTICE_RADIUS)
            ),
        }],
    }
}

struct Teller<'a, 'e> {
    id: ActorId,
    /// Those that the user asked about.
    members: &'a [ActorId],
    creature: &'a Actor<'e>,
    name: String,
    fight: &'a Fight<'e>,
    history: &'a CreatureHistory,
}

impl Teller<'_, '_> {
    fn spell(&self, actor: impl Into<ActorId>) -> String {
        self.fight.encounter().spell(self.fight.actor(actor.into()).name)
    }

    fn distance(&self, actor: impl Into<ActorId>) -> String {
        blocks((self.fight.actor(actor.into()).pos - self.creature.pos).length())
    }

    fn journey(&self, Personality { perception, .. }: &Personality) -> Vec<String> {
        let (encounter, kind) = (self.fight.encounter(), journey::perception(perception));
        let Some(decided) = &self.history.decided else {
            return vec![format!(
                "{} ({kind}) has not decided yet. It starts at {}.",
                self.name,
                duration(self.creature.start, encounter)
            )];
        };
        let name = |member: Member| self.spell(member);
        let action = journey::action(decided.choice, name);
        let mut lines =
            vec![format!("{} ({kind}) last decided at {}: it {action}.", self.name, duration(decided.at, encounter))];
        lines.push(format!(
            "The numbers then, in Journey points; melee range is its reach of {}:",
            blocks(self.creature.kind.reach)
        ));
        lines.extend(
            Arithmetic {
                perception,
                standing: &decided.facts,
                current: decided.current,
                name: &name,
                hides_numbers: false,
            }
            .lines(),
        );
        lines.extend(
            (decided.choice.is_some() && self.creature.target.is_none())
                .then(|| "That target has fallen since, so it decides again on the next tick.".to_owned()),
        );
        lines
    }

    fn table(&self, table: &Table<&Profile>, record: Record) -> Vec<String> {
        match self.creature.state {
            State::Evading => return self.evading(record),
            State::Idle | State::Hunting if table.entries().is_empty() => return self.unengaged(record),
            _ => {}
        }
        let mut lines = self.choice(table);
        let rivals = rivals(self.fight, self.id);
        let mut entries: Vec<_> = table.entries().iter().collect();
        entries.sort_by_key(|entry| Reverse(entry.perceived()));
        let is_wanted = |member: ActorId| self.members.contains(&member) || self.creature.target == Some(member);
        let lower = ENTRIES_SHOWN.min(entries.len())..;
        let left_out = entries.extract_if(lower, |entry| !is_wanted(entry.member().into())).count();
        let rows = entries.iter().flat_map(|entry| {
            let (member, hidden) = (entry.member(), entry.amount() - entry.perceived());
            let parts =
                self.history.sources.get(&member).into_iter().flatten().filter(|(_, amount)| **amount != Threat::ZERO);
            let parts = parts.map(|(&source, amount)| match source {
                Source::Decay => format!("lost to decay {}", grouped(-amount.milli())),
                _ => format!("{} {}", source.word(), grouped(amount.milli())),
            });
            let parts: Vec<_> = parts
                .chain((hidden > Threat::ZERO).then(|| format!("of which a fade hides {}", grouped(hidden.milli()))))
                .collect();
            let standing = rivals
                .iter()
                .find(|rival| rival.member == member)
                .map_or("the target".to_owned(), |rival| self.need(rival, table));
            let reach = if self.fight.can_reach(self.id, member.into()) { "" } else { ", unreachable" };
            let first = vec![
                self.spell(member),
                grouped(entry.amount().milli()),
                format!("{} away{reach}: {standing}", self.distance(member)),
            ];
            [first].into_iter().chain((!parts.is_empty()).then(|| vec![String::new(), String::new(), parts.join(", ")]))
        });
        lines.push("Its table, in milli-threat:".to_owned());
        lines.extend(indented(columns(rows.collect(), Align::Left)));
        if left_out > 0 {
            lines.push(format!("  and {left_out} more. To see one of them, name it with --actor."));
        }
        let shut_out = self
            .history
            .refused
            .keys()
            .filter(|&&member| table.entry(member).is_none() && self.fight.actor(member.into()).stands());
        let shut_out: Vec<_> = shut_out.map(|&member| self.spell(member)).collect();
        let mut paths = self.fields_behind(&rivals, table);
        if !shut_out.is_empty() {
            lines.push(format!("The table was full, and turned away {}.", listed(shut_out)));
            paths.push("max_entries");
        }
        [lines, record.table(&paths)].concat()
    }

    fn choice(&self, table: &Table<&Profile>) -> Vec<String> {
        let encounter = self.fight.encounter();
        let (Some(target), Some(Targeted { at, from, why, distance })) = (self.creature.target, self.history.targeted)
        else {
            return vec![format!("{} has no target. It takes the highest entry when it next decides.", self.name)];
        };
        let holder = from.map(|from| encounter.spell(from));
        let origin = holder.as_ref().map(|holder| format!(" from {holder}")).unwrap_or_default();
        let why = if why == TargetReason::Table(Reason::Highest) {
            "it had no target, and that entry was the highest".to_owned()
        } else {
            story::reason(why, &holder.unwrap_or_default(), distance)
        };
        let taken = format!(
            "{} attacks {}, who took it{origin} at {} ({why}).",
            self.name,
            self.spell(target),
            duration(at, encounter)
        );
        let forced = |what, (member, left)| {
            format!(
                "{what} forces it onto {} until {}, whatever the amounts.",
                self.spell(member),
                duration(self.fight.now() + left, encounter)
            )
        };
        let is_ignored = |member| table.verdict(member, &self.fight.surroundings(self.id)) == Some(Verdict::Ignored);
        let hold = table
            .fixated()
            .map(|hold| forced("A fixation", hold))
            .or(table.taunter().filter(|&(taunter, _)| !is_ignored(taunter)).map(|hold| forced("A taunt", hold)));
        let frozen = table.is_frozen().then(|| "A tag has frozen its table, so nobody gains threat.".to_owned());
        [taken].into_iter().chain(hold).chain(frozen).collect()
    }

    fn need(&self, rival: &Rival, table: &Table<&Profile>) -> String {
        let margin = match rival.verdict {
            Some(Verdict::Challenger(margin) | Verdict::Short(margin) | Verdict::NotTop(margin)) => {
                let (ratio, side) = (
                    number(margin.ratio.ten_thousandths() as f64 / 100.0, 2),
                    if margin.in_melee { "in melee range" } else { "beyond melee range" },
                );
                let top = if matches!(rival.verdict, Some(Verdict::NotTop(_))) { ", and be the highest" } else { "" };
                format!(
                    " ({side} it must be above {ratio} % of {}, which is {}{top})",
                    grouped(margin.held.milli()),
                    grouped(margin.threshold().milli())
                )
            }
            _ => String::new(),
        };
        match rival.needs {
            _ if rival.verdict == Some(Verdict::Ignored) => {
                "is a last resort, so it does not count while another is not".to_owned()
            }
            _ if table.is_frozen() && rival.needs != Some(Threat::ZERO) => {
                format!("can gain nothing while the table is frozen{margin}")
            }
            Some(Threat::ZERO) => format!("takes it at the next decision{margin}"),
            Some(more) => format!("needs {} more{margin}", grouped(more.milli())),
            None if is_forced(self.fight, self.id) => format!("must wait for that to end{margin}"),
            None => format!("no gain would do{margin}"),
        }
    }

    fn fields_behind(&self, rivals: &[Rival], table: &Table<&Profile>) -> Vec<&'static str> {
        let has = |source| self.history.sources.values().any(|parts| parts.contains_key(&source));
        let is_cut_off = table.entries().iter().any(|entry| !self.fight.can_reach(self.id, entry.member().into()));
        let groups: [(bool, &[_]); 7] = [
            (!rivals.is_empty(), &["switch.melee_ratio", "switch.ranged_ratio", "switch.melee_range"]),
            (true, &["initial_threat"]),
            (has(Source::Heal), &["heal_factor"]),
            (has(Source::Block), &["block_threat"]),
            (has(Source::Position), &["positional.rate_per_sec"]),
            (has(Source::Decay), &["decay.per_sec_fraction", "decay.after_secs_without_event"]),
            (is_cut_off, &["leash.max_secs_unreachable"]),
        ];
        groups.into_iter().filter(|(applies, _)| *applies).flat_map(|(_, paths)| paths).copied().collect()
    }

    fn evading(&self, record: Record) -> Vec<String> {
        let (at, cause) = self.history.evaded.unwrap_or((self.fight.now(), EvadeCause::EmptyTable));
        let cause = if cause == EvadeCause::Leash {
            format!("it was beyond its leash: {}", record.cite("leash.radius"))
        } else {
            "nobody was left on its table".to_owned()
        };
        vec![
            format!("{} has been evading since {}, because {cause}.", self.name, duration(at, self.fight.encounter())),
            format!(
                "It ignores all threat until it is home, {} away.",
                blocks((self.creature.home - self.creature.pos).length())
            ),
        ]
    }

    fn unengaged(&self, record: Record) -> Vec<String> {
        let standing =
            self.fight.encounter().party().map(ActorId::from).filter(|&member| self.fight.actor(member).stands());
        let nearest =
            standing.min_by_key(|&member| (self.fight.actor(member).pos - self.creature.pos).length_squared());
        let nearest = nearest.map_or("Nobody stands.".to_owned(), |member| {
            format!(
                "The nearest member is {}, {} away{}{}.",
                self.spell(member),
                self.distance(member),
                if self.fight.sees(self.id, member) { "" } else { " and out of sight" },
                if self.fight.actor(member).is_noticeable() { "" } else { "; a tag hides it" },
            )
        });
        vec![
            format!(
                "{} is {}, with an empty table. It pulls those in sight and near enough: {}.",
                self.name,
                self.creature.state.word(),
                record.cite("aggro_radius")
            ),
            nearest,
        ]
    }
}
