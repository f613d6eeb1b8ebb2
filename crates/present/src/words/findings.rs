//! A finding: what was seen, its cause, and the field to look at.

use aggro_data::schema::Registry;
use aggro_rules::threat::EvadeCause;
use aggro_runner::observe::origins::Origins;
use aggro_sim::encounter::{DirectorId, Encounter, KindId, Role};
use aggro_sim::finding::{self, FadeHold, Holdup, REPEATS, Symptom};

use super::explain::{Record, duration, listed, point, pressure, refusal};
use super::grouped;

pub(crate) struct WordedFinding {
    /// The actor or director to ask `explain` about.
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
            let seconds = finding::PING_PONG;
            let what = format!(
                "ping-pongs: {REPEATS} times in {seconds} s it went straight back, lately between {} and {}, whose gains outrun its margins",
                name(one),
                name(other)
            );
            (name(creature), what, look_at(profile(kind), &["switch.melee_ratio", "switch.ranged_ratio"]))
        }
        Symptom::EvadeLoop { creature, kind, cause, had_unreachable } => {
            let seconds = finding::EVADE_LOOP;
            let (cause, paths): (_, &[_]) = match (cause, had_unreachable) {
                (EvadeCause::Leash, _) => ("is drawn beyond its leash", &["leash.radius", "aggro_radius"]),
                (_, true) => ("cannot reach those who pull it", &["leash.max_secs_unreachable", "aggro_radius"]),
                _ => ("keeps losing its whole table", &["decay.per_sec_fraction", "initial_threat"]),
            };
            (
                name(creature),
                format!("evaded {REPEATS} times within {seconds} s, because it {cause}"),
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
        Symptom::HealerOutOfReach { creature, healer, patient, .. } => (
            name(creature),
            format!("cannot reach {}, who keeps healing {} from safety", name(healer), name(patient)),
            "Look at the `map`, at the `range` of the heal, and at any tag with `reachable: false`.".to_owned(),
        ),
        Symptom::HeldOnRoute { member, waypoint, by } => {
            let (cause, advice) = holdup(by, encounter);
            let held = format!("has been held on the party's route for {} s", finding::HELD_ON_ROUTE);
            (name(member), format!("{held}, short of {}: {cause}", point(waypoint)), advice.to_owned())
        }
        Symptom::NoRelief { director: id, highest, is_decay_paused } => {
            let (cause, paths) = match is_decay_paused {
                true => (
                    ", and engaged creatures keep it from falling",
                    ["population.relax.target_alive", "intensity.decay_only_when"],
                ),
                false => ("", ["population.relax.target_alive", "intensity.decay_per_sec"]),
            };
            let what = format!(
                "ended its relaxation with an intensity of {}, so it peaks again at once{cause}",
                grouped(highest.get())
            );
            (director_name(id), what, look_at(Some(director(id)), &["intensity.peak_threshold", paths[0], paths[1]]))
        }
        Symptom::Evicts { creature, kind, member, was_refused } => {
            let what = format!(
                "has a full table, which {} {}",
                if was_refused { "turned away" } else { "evicted" },
                name(member)
            );
            (
                name(creature),
                what,
                format!(
                    "{} With `rules: (everyone_fits: true)` there is room for all.",
                    look_at(profile(kind), &["max_entries"])
                ),
            )
        }
        Symptom::LongFade { director: id, ref hold } => {
            let (cause, paths) = fade_hold(hold, encounter);
            (
                director_name(id),
                format!("has been in fade for {} s: {cause}", finding::LONG_FADE),
                look_at(Some(director(id)), paths),
            )
        }
        Symptom::StarvedOfBudget { director: id } => {
            let what = format!(
                "has been short of budget for {} s: it wants creatures faster than it can pay for them",
                finding::STARVED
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
            (director_name(id), format!("has had no valid spawner for {} s", finding::STARVED), advice)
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
                format!("has hunted for {} s without making contact: {cause}", finding::NO_CONTACT),
                advice,
            )
        }
    };
    WordedFinding { what: format!("{subject} {what}."), subject, advice }
}

/// The cause, and the director's fields that bear on it.
fn fade_hold(hold: &FadeHold, encounter: &Encounter) -> (String, &'static [&'static str]) {
    match hold {
        FadeHold::SlowDecay => (
            "intensity does not fall fast enough to get below the threshold".to_owned(),
            &["intensity.decay_per_sec", "intensity.fade_threshold"],
        ),
        FadeHold::Combat { engaged, longest_quiet } => {
            let names: Vec<_> = engaged.iter().map(|&name| encounter.spell(name)).collect();
            let now = if names.is_empty() { String::new() } else { format!("; it is now held by {}", listed(names)) };
            let rule = "intensity falls only while none of its creatures is engaged";
            (
                format!("{rule}, and the longest such quiet was {}{now}", duration(*longest_quiet, encounter)),
                &["population.fade.target_alive", "intensity.decay_only_when"],
            )
        }
        FadeHold::Gains { by, was_decay_paused } => (
            format!("intensity keeps being raised again, most of all by {}", pressure(*by, encounter)),
            match was_decay_paused {
                true => &["intensity.sources", "population.fade.target_alive"],
                false => &["intensity.sources", "intensity.decay_per_sec"],
            },
        ),
    }
}

/// The cause, and the advice.
fn holdup(holdup: Holdup, encounter: &Encounter) -> (String, &'static str) {
    match holdup {
        Holdup::Fighting(creature) => (
            format!("it keeps stopping to fight, lately {}", encounter.spell(creature)),
            "`Advance` waits for every fight. Look at how fast creatures come, and at how long each takes to fall.",
        ),
        Holdup::NoPath => ("there is no path there".to_owned(), "Look at the `map`, and at that waypoint."),
        Holdup::NoSpeed => ("its speed is 0".to_owned(), "Look at its `speed`, and at the tags that it wears."),
        Holdup::Casting => ("it stands still to cast".to_owned(), "Give its casts `when: \"not self.moving\"`."),
        Holdup::SentBack => (
            "it walks, but keeps ending up where it was".to_owned(),
            "Look at what draws it back or places it, and at the tags that slow it.",
        ),
    }
}

fn look_at(record: Option<Record>, paths: &[&str]) -> String {
    let cited = |record: Record| {
        format!("In {}, {}.", record.key, paths.iter().map(|path| record.cite(path)).collect::<Vec<_>>().join(", and "))
    };
    record.map(cited).unwrap_or_default()
}
