//! Turns a fight's log entries into the rows of a recording, leaving out or adjusting any that the simulator would
//! skip.

use std::collections::BTreeSet;

use aggro_data::order::Order;

use super::fight_log::{FightLog, LogEntry, LogUnit, UnitId};
use super::line::{LoggedAct, Side, Swing};
use super::{TICK, Tally, count};

/// How many ticks before or after a death the log may put the hits that belong with it.
pub(super) const LAG: i64 = 1000 / TICK;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum RowEffect {
    Damage {
        amount: i64,
        overkill: i64,
        outcome: &'static str,
    },
    Heal(i64),
    /// For this many seconds.
    Taunt(u8),
    SawTarget,
    /// Lists a member on a creature's table, with no threat.
    List,
    Revive,
    Place([f64; 2]),
    /// A marker for `health::settle`, which removes it if the hit before it kills, and otherwise turns it into damage.
    Death,
}

#[derive(Clone, Copy)]
pub(super) struct ImportedRow {
    pub(super) tick: i64,
    pub(super) who: Option<UnitId>,
    pub(super) on: Option<UnitId>,
    pub(super) effect: RowEffect,
}

/// The recording that is being built, and the state of the fight at its latest row.
#[derive(Default)]
pub(super) struct RecordingBuilder {
    pub(super) units: Vec<LogUnit>,
    pub(super) rows: Vec<ImportedRow>,
    pub(super) left_out: Tally,
    pub(super) adjusted: Tally,
    down_since: Vec<Option<i64>>,
    places: Vec<Option<[f64; 2]>>,
    engaged: BTreeSet<UnitId>,
    wiped_at: Option<i64>,
}

impl RecordingBuilder {
    pub(super) fn of(FightLog { mut units, mut entries, .. }: FightLog) -> Self {
        // A creature that never traded a hit or a taunt with a member is a bystander.
        let mut has_fought = vec![false; units.len()];
        for entry in entries.iter().filter(|entry| matches!(entry.deed, LoggedAct::Damage { .. } | LoggedAct::Taunt(_)))
        {
            if let Some((creature, _)) = opponents(&units, entry) {
                has_fought[creature] = true;
            }
        }
        for (unit, _) in
            units.iter_mut().zip(has_fought).filter(|(unit, fought)| unit.side == Side::Creature && !fought)
        {
            unit.side = Side::Other;
        }
        let places = units.iter().map(|unit| unit.first_place).collect();
        let mut script = Self { down_since: vec![None; units.len()], places, units, ..Self::default() };
        // Deaths sort last in their tick, so that what a unit does on the tick of its death still counts.
        entries.order_by_key(|entry| (entry.tick, entry.deed == LoggedAct::Death));
        entries.iter().for_each(|entry| script.add(entry));
        script.rows.order_by_key(|row| row.tick);
        script
    }

    /// Returns the units on one side.
    pub(super) fn cast(&self, side: Side) -> impl Iterator<Item = UnitId> {
        (0..self.units.len()).filter(move |&id| self.units[id].side == side)
    }

    fn stands(&self, id: UnitId) -> bool {
        self.down_since[id].is_none()
    }

    fn push(&mut self, tick: i64, who: Option<UnitId>, on: Option<UnitId>, effect: RowEffect) {
        self.rows.push(ImportedRow { tick, who, on, effect });
    }

    fn add(&mut self, entry @ &LogEntry { tick, who, on, deed, swing, place }: &LogEntry) {
        if let Some((id, place)) = place
            && self.units[id].side != Side::Other
            && self.places[id].replace(place) != Some(place)
        {
            self.push(tick, Some(id), None, RowEffect::Place(place));
        }
        if swing == Swing::Landed && who.is_none_or(|who| self.units[who].made_swings) {
            return;
        }
        // A member that casts or swings is alive, even if the log showed no resurrection.
        if (deed == LoggedAct::Cast || swing != Swing::No)
            && let Some(who) = who
        {
            self.revive(tick, who, LAG);
        }
        let actor = on.filter(|&on| self.units[on].side != Side::Other);
        match (deed, actor) {
            (LoggedAct::Cast | LoggedAct::Summon, _) => {}
            (_, None) => count(&mut self.left_out, "lines about what befell pets, totems and bystanders"),
            (LoggedAct::Death, Some(on)) => self.die(tick, on),
            (LoggedAct::Resurrection, Some(on)) => self.revive(tick, on, 0),
            (LoggedAct::Taunt(seconds), Some(on)) if opponents(&self.units, entry).is_some() => {
                self.land(entry, on, RowEffect::Taunt(seconds))
            }
            (LoggedAct::Taunt(_), _) => {
                count(&mut self.left_out, "taunts that are not between a member and a creature")
            }
            (LoggedAct::Heal(amount), Some(on)) => self.land(entry, on, RowEffect::Heal(amount)),
            (LoggedAct::Damage { amount, overkill, outcome }, Some(on)) => {
                self.land(entry, on, RowEffect::Damage { amount, overkill, outcome });
            }
        }
    }

    /// Adds the row for a hit, heal or taunt, after any rows that it implies: a revival, the creature engaging, and a
    /// sighting of its target.
    fn land(&mut self, entry @ &LogEntry { tick, mut who, swing, .. }: &LogEntry, on: UnitId, effect: RowEffect) {
        let (from, to) = (who.map(|who| self.units[who].side), self.units[on].side);
        if from == Some(Side::Other) {
            return count(&mut self.left_out, "attacks and heals by pets, totems and bystanders");
        }
        if matches!(effect, RowEffect::Heal(1..) | RowEffect::Damage { amount: 1.., .. }) {
            self.revive(tick, on, LAG);
        }
        let is_heal = matches!(effect, RowEffect::Heal(_));
        let is_evading = from == Some(Side::Creature) && self.are_evading(tick);
        let is_unable = is_evading || who.is_some_and(|who| !self.stands(who));
        if !self.stands(on) || (is_unable && matches!(effect, RowEffect::Taunt(_))) {
            return count(&mut self.left_out, "lines about units that were dead");
        }
        if let Some((creature, member)) = opponents(&self.units, entry).filter(|_| !is_heal && !is_evading)
            && self.stands(creature)
            && self.stands(member)
            && self.engaged.insert(creature)
        {
            self.engage(tick, creature, member);
        }
        if is_unable || (from == Some(to) && !is_heal) {
            count(&mut self.adjusted, "rows with no `who`, as their source was dead or hurt its own side");
            who = None;
        } else if swing != Swing::No && from == Some(Side::Creature) {
            self.push(tick, who, Some(on), RowEffect::SawTarget);
        }
        self.push(tick, who, Some(on), effect);
    }

    /// For two ticks after a wipe, the simulator has the creatures evading, and would skip their rows.
    fn are_evading(&self, tick: i64) -> bool {
        self.wiped_at.is_some_and(|at| tick <= at + 2)
    }

    /// The creature lists the member a tick early, so that it has engaged even if the hit on `tick` kills it. A member
    /// that got up only on `tick` gets up a tick early too, unless it had only just fallen.
    fn engage(&mut self, tick: i64, creature: UnitId, member: UnitId) {
        let recent = (0..self.rows.len()).rev().take_while(|&row| self.rows[row].tick >= tick - 1);
        let own: Vec<_> = recent.filter(|&row| self.rows[row].on == Some(member)).collect();
        let has_just_fallen = own.iter().any(|&row| self.rows[row].effect == RowEffect::Death);
        let early = if has_just_fallen || self.are_evading(tick - 1) { tick } else { (tick - 1).max(0) };
        for row in own {
            if self.rows[row].effect == RowEffect::Revive {
                self.rows[row].tick = self.rows[row].tick.min(early);
            }
        }
        self.push(early, Some(creature), Some(member), RowEffect::List);
    }

    /// Revives a member that has been down for at least `after` ticks. The log does not mark every return to life, so
    /// any sign of life calls this with `LAG`, which ignores the late lines around a death.
    fn revive(&mut self, tick: i64, id: UnitId, after: i64) {
        if self.units[id].side == Side::Member && self.down_since[id].take_if(|since| tick >= *since + after).is_some()
        {
            count(&mut self.adjusted, "revivals, taken to be at full health");
            self.push(tick, None, Some(id), RowEffect::Revive);
        }
    }

    fn die(&mut self, tick: i64, id: UnitId) {
        if !self.stands(id) {
            return;
        }
        self.delay_last_blow(tick, id);
        self.push(tick, None, Some(id), RowEffect::Death);
        self.down_since[id] = Some(tick);
        self.engaged.remove(&id);
        if self.units[id].side == Side::Member {
            // Each engaged creature lists a survivor, since it would evade if this death emptied its table.
            let survivor = self.cast(Side::Member).find(|&member| self.stands(member));
            if survivor.is_some() {
                let list = |&creature| ImportedRow { tick, who: Some(creature), on: survivor, effect: RowEffect::List };
                self.rows.extend(self.engaged.iter().map(list));
            } else {
                self.engaged.clear();
                self.wiped_at = Some(tick);
            }
        }
    }

    /// Moves the unit's last hit to the tick of its death. The log reports a death a moment after the hit, but in the
    /// simulator the hit kills at once.
    fn delay_last_blow(&mut self, tick: i64, id: UnitId) {
        let recent = self.rows.iter().enumerate().rev().take_while(|(_, row)| row.tick >= tick - LAG);
        let mut blows =
            recent.filter(|(_, row)| row.on == Some(id) && matches!(row.effect, RowEffect::Damage { amount: 1.., .. }));
        if let Some((index, &row)) = blows.next()
            && row.who.is_none_or(|who| self.stands(who))
        {
            self.rows.remove(index);
            self.rows.push(ImportedRow { tick, ..row });
        }
    }
}

/// The creature and the member, if the entry is between one of each.
fn opponents(units: &[LogUnit], entry: &LogEntry) -> Option<(UnitId, UnitId)> {
    let (who, on) = (entry.who?, entry.on?);
    match (units[who].side, units[on].side) {
        (Side::Creature, Side::Member) => Some((who, on)),
        (Side::Member, Side::Creature) => Some((on, who)),
        _ => None,
    }
}
