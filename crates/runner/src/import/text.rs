//! Writes the text of the scenario and of its recording. Nothing needs escaping, as `names` has cleaned all text from
//! the log.

use aggro_data::Decimal;
use aggro_data::limits::POINTS;

use super::line::Side;
use super::rows::{ImportedRow, RecordingBuilder, RowEffect};
use super::{Fight, RECORDING_FILE, TICK, Tally, UNKNOWABLE, nearest_tick};

fn seconds(tick: i64) -> String {
    format!("{}.{:02}", tick * TICK / 1000, tick * TICK % 1000 / 10)
}

/// How amounts and health are written. A scenario counts thousandths, so thousands lose nothing.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scale {
    Points,
    Thousands,
}

impl Scale {
    /// Points, unless some number would then be too large for a scenario.
    pub(super) fn fitting(script: &RecordingBuilder, health: &[i64]) -> Self {
        let amounts = script.rows.iter().filter_map(|row| match row.effect {
            RowEffect::Damage { amount, .. } | RowEffect::Heal(amount) => Some(amount),
            _ => None,
        });
        let actors = script.cast(Side::Member).chain(script.cast(Side::Creature));
        let largest = amounts.chain(actors.map(|id| health[id])).max();
        if largest > Some(POINTS.max) { Self::Thousands } else { Self::Points }
    }

    fn write(self, points: i64) -> String {
        match self {
            Self::Points => points.to_string(),
            Self::Thousands => Decimal::new(points, 3).normalize().to_string(),
        }
    }
}

pub(super) fn recording(script: &RecordingBuilder, names: &[String], scale: Scale) -> String {
    let row = |&ImportedRow { tick, who, on, effect }: &ImportedRow| {
        let [who, on] = [who, on].map(|id| id.map_or("", |id| names[id].as_str()));
        let rest = match effect {
            RowEffect::Damage { amount, outcome, .. } => format!("damage,{},{outcome},,", scale.write(amount)),
            RowEffect::Heal(amount) => format!("heal,{},,,", scale.write(amount)),
            RowEffect::Taunt(seconds) => format!("taunt,{seconds},,,"),
            RowEffect::SawTarget => "saw_target,,,,".to_owned(),
            RowEffect::List => "threat,0,,,".to_owned(),
            RowEffect::Revive => "revive,1,,,".to_owned(),
            RowEffect::Place([x, y]) => format!(",,,{x:.2},{y:.2}"),
            RowEffect::Death => return None,
        };
        Some(format!("{},{who},{on},{rest}\n", seconds(tick)))
    };
    ["time,who,on,effect,value,outcome,x,y\n".to_owned()]
        .into_iter()
        .chain(script.rows.iter().filter_map(row))
        .collect()
}

pub(super) fn scenario(
    fight: &Fight,
    script: &RecordingBuilder,
    names: &[String],
    health: &[i64],
    scale: Scale,
) -> String {
    let actors = |side, unplaced, fields: &str| -> String {
        let actor = |id: usize| {
            let [x, y] = script.units[id].first_place.unwrap_or(unplaced);
            format!(
                "        \"{}\": ({fields}, health: {}, pos: ({x:.2}, {y:.2})),\n",
                names[id],
                scale.write(health[id])
            )
        };
        script.cast(side).map(actor).collect()
    };
    let party = actors(Side::Member, [0.0, 0.0], "threat_mult: 1");
    let creatures = actors(Side::Creature, [2.0, 0.0], "like: \"log:creature\"");
    let list = |heading: &str, tally: &Tally| -> String {
        let items: String = tally.iter().map(|(what, count)| format!("// - {what}: {count}\n")).collect();
        if items.is_empty() { items } else { format!("//\n// {heading}:\n{items}") }
    };
    let (left_out, adjusted) = (list("Left out", &script.left_out), list("Adjusted", &script.adjusted));
    let unknowable: String = UNKNOWABLE.iter().map(|what| format!("// - {what}\n")).collect();
    // A profile has room for 16 at most, and a raid's threat must not be forgotten.
    let rules = if script.cast(Side::Member).count() > 16 { "    rules: (everyone_fits: true),\n" } else { "" };
    let (name, length) = (&fight.name, seconds(nearest_tick(fight.milliseconds) + 1));
    format!(
        r#"// Imported from a combat log. {RECORDING_FILE} does all the acting; the threat rules are aggro's.
//
// A log cannot tell:
{unknowable}{left_out}{adjusted}Scenario(
    about: "{name}, from a combat log",
    length: {length},
    recording: "{RECORDING_FILE}",
{rules}    define: [
        ThreatProfile(
            id: "log:threat",
            max_entries: 16,
            // The recording says when each creature joins the fight.
            aggro_radius: 0,
            // Facing is not imported, so standing in front earns nothing.
            positional: (rate_per_sec: 0),
            // No decay and no leash: the rows of a creature that evades would be skipped.
            decay: (per_sec_fraction: 0),
            leash: (radius: 65535),
            evade: (heal_on_return: false),
        ),
        Archetype(id: "log:creature", profile: "log:threat", moves: Stay, speed: 0),
    ],
    // Every health is an estimate, chosen so that the actor goes down when the log says and no sooner.
    // A position is the first that the log gives, with a yard as a block.
    party: {{
{party}    }},
    creatures: {{
{creatures}    }},
)
"#
    )
}
