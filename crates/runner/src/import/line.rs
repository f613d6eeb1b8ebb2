//! What one line of a log says.

use aggro_data::limits::{Cap, POINTS};

pub(super) type Fault = &'static str;
const TOO_SHORT: Fault = "has too few fields";
/// The fewest fields that an advanced block can have (see `Status`).
const SHORTEST_BLOCK: usize = 16;
/// The most points that a log may give. Above the scenario's own limit they are written in thousands.
pub(super) const MOST_POINTS: Cap<i64> =
    Cap { max: 1000 * POINTS.max, exceeded: "goes past the limit of 10^12 points" };

/// How many seconds the aura of this spell forces a creature to attack its caster, if it is a taunt.
fn taunt_seconds(spell: &str) -> Option<u8> {
    Some(match spell.parse().ok()? {
        // Taunt, Growl, Dark Command, Hand of Reckoning, Provoke and Torment.
        355 | 6795 | 56222 | 62124 | 116189 | 118635 | 185245 => 3,
        // Death Grip and Righteous Defense.
        49560 | 51399 | 31790 => 3,
        // Hand of Reckoning, Menace and Tease in Season of Discovery.
        407631 | 403828 | 410412 => 3,
        // Challenging Shout, Roar and Howl, and Distracting Shot.
        1161 | 5209 | 59671 | 20736 => 6,
        // The ranks of Mocking Blow.
        694 | 7400 | 7402 | 20559 | 20560 | 25266 => 6,
        _ => return None,
    })
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Side {
    Member,
    Creature,
    /// Pets, totems and bystanders.
    #[default]
    Other,
}

/// A unit as a line names it, as its source or its recipient.
pub(super) struct Mention<'a> {
    pub(super) id: &'a str,
    pub(super) name: &'a str,
    pub(super) side: Side,
    /// Whether it is a player, or a player leads it. That is true of a charmed creature too.
    pub(super) is_led_by_player: bool,
    /// Whether it is a pet or a guardian by nature, as a charmed creature is not.
    pub(super) is_minion: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LoggedAct {
    Damage {
        amount: i64,
        overkill: i64,
        outcome: &'static str,
    },
    Heal(i64),
    /// For this many seconds.
    Taunt(u8),
    Summon,
    Cast,
    Death,
    Resurrection,
}

/// Which of the melee events (`SWING_*`) a line is, if any.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Swing {
    No,
    Made,
    Missed,
    /// `SWING_DAMAGE_LANDED`, which usually repeats a `SWING_DAMAGE` line.
    Landed,
}

/// A unit's maximum health and position, from the *advanced block*: the fields that "advanced combat logging" adds.
pub(super) struct Status<'a> {
    pub(super) id: &'a str,
    pub(super) most_health: i64,
    pub(super) place: [f64; 2],
}

pub(super) struct LogLine<'a> {
    pub(super) source: Option<Mention<'a>>,
    pub(super) recipient: Option<Mention<'a>>,
    pub(super) deed: LoggedAct,
    pub(super) swing: Swing,
    pub(super) status: Option<Status<'a>>,
}

/// Splits a line into its fields. A CSV reader will not do, because the game escapes a quote with a backslash.
pub(super) fn split(text: &str) -> Vec<&str> {
    let (mut is_quoted, mut is_escaped) = (false, false);
    let ends_field = |c| {
        is_quoted ^= c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        c == ',' && !is_quoted
    };
    text.split(ends_field).map(|field| field.trim_matches('"')).collect()
}

/// `None` for an event that has no bearing on health or threat.
pub(super) fn read<'a>(fields: &[&'a str]) -> Result<Option<LogLine<'a>>, Fault> {
    let event = fields[0];
    let swing = match event {
        "SWING_DAMAGE" => Swing::Made,
        "SWING_MISSED" => Swing::Missed,
        "SWING_DAMAGE_LANDED" => Swing::Landed,
        _ => Swing::No,
    };
    let has_spell = swing == Swing::No && event != "ENVIRONMENTAL_DAMAGE";
    // Every event starts with 9 fields: its name, and 4 each for the source and the recipient. A spell adds 3.
    let rest = fields.get(if has_spell { 12 } else { 9 }..).unwrap_or_default();
    let (deed, block) = match event {
        "SWING_DAMAGE"
        | "SWING_DAMAGE_LANDED"
        | "SPELL_DAMAGE"
        | "SPELL_PERIODIC_DAMAGE"
        | "RANGE_DAMAGE"
        | "DAMAGE_SHIELD"
        | "DAMAGE_SPLIT" => damage(rest)?,
        "ENVIRONMENTAL_DAMAGE" => (damage(rest)?.0, &[][..]),
        "SPELL_HEAL" | "SPELL_PERIODIC_HEAL" => {
            let (block, [amount, _, overheal, _, _]) = rest.split_last_chunk().ok_or(TOO_SHORT)?;
            (LoggedAct::Heal((points(amount)? - points(overheal)?).max(0)), block)
        }
        "SWING_MISSED" | "SPELL_MISSED" | "RANGE_MISSED" => {
            let outcome = match *rest.first().ok_or(TOO_SHORT)? {
                "PARRY" => "Parry",
                "BLOCK" => "Block",
                _ => "Miss",
            };
            (LoggedAct::Damage { amount: 0, overkill: 0, outcome }, &[][..])
        }
        "SPELL_CAST_SUCCESS" => (LoggedAct::Cast, rest),
        // A taunt is read from its aura and not from its cast, because the cast may be resisted.
        "SPELL_AURA_APPLIED" | "SPELL_AURA_REFRESH" => match fields.get(9).and_then(|spell| taunt_seconds(spell)) {
            Some(seconds) => (LoggedAct::Taunt(seconds), &[][..]),
            None => return Ok(None),
        },
        "SPELL_SUMMON" => (LoggedAct::Summon, &[][..]),
        // A last field of 1 marks a feigned death.
        "UNIT_DIED" | "UNIT_DESTROYED" if fields.get(9) != Some(&"1") => (LoggedAct::Death, &[][..]),
        "SPELL_RESURRECT" => (LoggedAct::Resurrection, &[][..]),
        _ => return Ok(None),
    };
    let [_, id, name, flags, _, to_id, to_name, to_flags, _] = fields.first_chunk().ok_or(TOO_SHORT)?;
    let (source, recipient) = (mention(id, name, flags)?, mention(to_id, to_name, to_flags)?);
    Ok(Some(LogLine { source, recipient, deed, swing, status: status(block)? }))
}

/// Returns the damage, and the advanced block before it. The damage fields are counted from the end of the line,
/// because the block has grown from version to version.
fn damage<'a, 'b>(rest: &'b [&'a str]) -> Result<(LoggedAct, &'b [&'a str]), Fault> {
    let rest = rest.strip_suffix(&["ST"]).or(rest.strip_suffix(&["AOE"])).unwrap_or(rest);
    let (block, [amount, _, overkill, _, _, blocked, _, critical, _, _]) = rest.split_last_chunk().ok_or(TOO_SHORT)?;
    let outcome = match (points(blocked)?, *critical) {
        (1.., _) => "Block",
        (_, "1") => "Crit",
        _ => "",
    };
    Ok((LoggedAct::Damage { amount: points(amount)?, overkill: points(overkill)?, outcome }, block))
}

/// Parses an amount. The log writes -1 for none, which becomes 0.
fn points(field: &str) -> Result<i64, Fault> {
    let points = field.parse::<i64>().map_err(|_| "has an amount that is not a whole number")?;
    if points > MOST_POINTS.max { Err(MOST_POINTS.exceeded) } else { Ok(points.max(0)) }
}

fn mention<'a>(id: &'a str, name: &'a str, flags: &str) -> Result<Option<Mention<'a>>, Fault> {
    const IN_GROUP: u32 = 0x7;
    const HOSTILE_OR_NEUTRAL: u32 = 0x60;
    const LED_BY_PLAYER: u32 = 0x100;
    const PLAYER: u32 = 0x400;
    const GUARDIAN: u32 = 0x2000;
    let flags = u32::from_str_radix(flags.trim_start_matches("0x"), 16).map_err(|_| "has flags that are no number")?;
    let has = |bits| flags & bits != 0;
    let side = if has(PLAYER) && has(IN_GROUP) {
        Side::Member
    } else if has(HOSTILE_OR_NEUTRAL) && !has(PLAYER | LED_BY_PLAYER) {
        Side::Creature
    } else {
        Side::Other
    };
    let (is_led_by_player, is_minion) = (has(PLAYER | LED_BY_PLAYER), has(GUARDIAN) || id.starts_with("Pet-"));
    Ok((!is_nobody(id)).then_some(Mention { id, name, side, is_led_by_player, is_minion }))
}

fn is_nobody(id: &str) -> bool {
    id.bytes().all(|byte| byte == b'0')
}

fn status<'a>(block: &[&'a str]) -> Result<Option<Status<'a>>, Fault> {
    let &[id, _, _, most_health, .., x, y, _, _, _] = block else { return Ok(None) };
    if block.len() < SHORTEST_BLOCK || is_nobody(id) {
        return Ok(None);
    }
    // ±20,000 is wider than any map of the game, and keeps every distance within the largest leash radius.
    let coordinate = |field: &str| {
        field.parse::<f64>().ok().filter(|at| at.abs() <= 20_000.0).ok_or("has a position that is not within ±20,000")
    };
    let most_health = most_health.parse::<i64>().unwrap_or(0).clamp(0, MOST_POINTS.max);
    Ok(Some(Status { id, most_health, place: [coordinate(x)?, coordinate(y)?] }))
}
