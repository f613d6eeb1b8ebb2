//! A finding: what was seen, its cause, and the field to look at.

use aggro_data::schema::Registry;
use aggro_rules::threat::EvadeCause;
use aggro_runner::observe::findings::{self, Symptom};
use aggro_runner::observe::origins::Origins;
use aggro_sim::encounter::{DirectorId, Encounter, KindId, Role};

use super::explain::{Record, duration, refusal};

pub(crate) struct WordedFinding {
    /// The creature or director to ask `explain` about.
    pub subject: String,
    pub what: String,
    pub advice: String,
}

pub(crate) fn finding(symptom: &Symptom, encounter: &Encounter, origins: &Origins) -> WordedFinding {
    let name = |name| encounter.spell(name);
    let profile = |kind: KindId| match encounter.kinds[kind].role {
        Role::Table(profile) => {
            Some(Record { origins, registry: Registry::Profiles, key: &encounter.profiles[profile].key })
        }
        _ => None,
    };
    let director =
        |id: DirectorId| Record { origins, registry: Registry::Directors, key: &encounter.directors[id].key };
    let director_name = |id: DirectorId| encounter.directors[id].name.clone();
    let (subject, what, advice) = match *symptom {
        Symptom::PingPong { creature, kind, between: [one, other] } => {
            let (times, seconds) = findings::PING_PONG;
            let what = format!(
                "ping-pongs: {times} times in {seconds} s it went straight back, lately between {} and {}, whose gains outrun its margins",
                name(one),
                name(other)
            );
            (name(creature), what, look_at(profile(kind), &["switch.melee_ratio", "switch.ranged_ratio"]))
        }
        Symptom::EvadeLoop { creature, kind, cause, had_unreachable } => {
            let (times, seconds) = findings::EVADE_LOOP;
            let (cause, paths): (_, &[_]) = match (cause, had_unreachable) {
                (EvadeCause::Leash, _) => ("is drawn beyond its leash", &["leash.radius", "aggro_radius"]),
                (_, true) => ("cannot reach those who pull it", &["leash.max_secs_unreachable", "aggro_radius"]),
                _ => ("keeps losing its whole table", &["decay.per_sec_fraction", "initial_threat"]),
            };
            (
                name(creature),
                format!("evaded {times} times within {seconds} s, because it {cause}"),
                look_at(profile(kind), paths),
            )
        }
        Symptom::OutOfReach { creature, kind, member } => {
            let advice = profile(kind).map_or(
                "Only a creature with a `profile` gives up and evades; look at the `map`.".to_owned(),
                |record| look_at(Some(record), &["leash.max_secs_unreachable"]),
            );
            (name(creature), format!("keeps being damaged by {}, whom it cannot reach", name(member)), advice)
        }
        Symptom::Evicts { creature, kind, member, was_refused } => {
            let what = format!(
                "has a full table, which {} {}",
                if was_refused { "turned away" } else { "evicted" },
                name(member)
            );
            (name(creature), what, look_at(profile(kind), &["max_entries"]))
        }
        Symptom::LongFade { director: id, is_decaying, longest_quiet } => {
            let (cause, paths) = match is_decaying {
                true => (
                    "intensity does not get below the threshold".to_owned(),
                    ["intensity.decay_per_sec", "intensity.fade_threshold"],
                ),
                false => (
                    format!(
                        "intensity falls only while none of its creatures is engaged, and the longest such quiet was {}",
                        duration(longest_quiet, encounter)
                    ),
                    ["population.fade.target_alive", "intensity.decay_only_when"],
                ),
            };
            (
                director_name(id),
                format!("has been in fade for {} s: {cause}", findings::LONG_FADE),
                look_at(Some(director(id)), &paths),
            )
        }
        Symptom::StarvedOfBudget { director: id } => {
            let what = format!(
                "has been short of budget for {} s: it wants creatures faster than it can pay for them",
                findings::STARVED
            );
            (director_name(id), what, look_at(Some(director(id)), &["budget.refill_per_sec", "budget.max"]))
        }
        Symptom::StarvedOfSpawners { director: id, ref refusals } => {
            let spawners = encounter.directors[id].spawners.iter().zip(refusals).take(3);
            let causes: Vec<_> = spawners
                .map(|(spawner, &why)| format!("{} is {}.", spawner.name, refusal(why, encounter, director(id))))
                .collect();
            let advice =
                if causes.is_empty() { "Give it `spawners`: it has none.".to_owned() } else { causes.join(" ") };
            (director_name(id), format!("has had no valid spawner for {} s", findings::STARVED), advice)
        }
        Symptom::NoContact { creature, kind, is_moving, is_rooted } => {
            let (cause, advice) = match (is_rooted, is_moving) {
                (true, _) => ("it does not walk", "Look at its `moves` and `speed`.".to_owned()),
                (_, true) => (
                    "it has not caught up with the party",
                    format!("Look at its `speed`, and where it spawns. {}", look_at(profile(kind), &["aggro_radius"])),
                ),
                _ => ("it has no path to a standing member", "Look at the `map`, and where it spawns.".to_owned()),
            };
            (
                name(creature),
                format!("has hunted for {} s without making contact: {cause}", findings::NO_CONTACT),
                advice,
            )
        }
    };
    WordedFinding { what: format!("{subject} {what}."), subject, advice }
}

fn look_at(record: Option<Record>, paths: &[&str]) -> String {
    let cited = |record: Record| {
        format!("In {}, {}.", record.key, paths.iter().map(|path| record.cite(path)).collect::<Vec<_>>().join(", and "))
    };
    record.map(cited).unwrap_or_default()
}
