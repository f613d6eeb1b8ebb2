//! The units of the wanted fight and what they did, as the log has it.

use std::collections::BTreeMap;

use super::line::{LogLine, LoggedAct, Mention, Side, Swing};
use super::nearest_tick;

/// An index into the units.
pub(super) type UnitId = usize;

#[derive(Default)]
pub(super) struct LogUnit {
    pub(super) name: String,
    pub(super) side: Side,
    /// 0 if the log does not say.
    pub(super) most_health: i64,
    pub(super) first_place: Option<[f64; 2]>,
    /// Whether it has `SWING_DAMAGE` lines, which makes its `SWING_DAMAGE_LANDED` lines repeats.
    pub(super) made_swings: bool,
    has_been_led_by_player: bool,
    /// Whether it is a pet or a guardian, or a player has summoned it.
    is_summon: bool,
}

#[derive(Clone, Copy)]
pub(super) struct LogEntry {
    pub(super) tick: i64,
    pub(super) who: Option<UnitId>,
    pub(super) on: Option<UnitId>,
    pub(super) deed: LoggedAct,
    pub(super) swing: Swing,
    pub(super) place: Option<(UnitId, [f64; 2])>,
}

/// The units and the parsed lines of the fight that is being imported.
#[derive(Default)]
pub(super) struct FightLog {
    pub(super) units: Vec<LogUnit>,
    pub(super) entries: Vec<LogEntry>,
    ids: BTreeMap<String, UnitId>,
}

impl FightLog {
    pub(super) fn add(&mut self, milliseconds: i64, LogLine { source, recipient, deed, swing, status }: LogLine) {
        let [who, on] = [source, recipient].map(|mention| mention.map(|mention| self.unit(mention)));
        if deed == LoggedAct::Summon {
            if let (Some(who), Some(on)) = (who, on) {
                self.units[on].is_summon |= self.units[who].has_been_led_by_player;
                self.units[on].take_side(Side::Other);
            }
            return;
        }
        if let Some(who) = who {
            self.units[who].made_swings |= swing == Swing::Made;
        }
        let place = status.and_then(|status| {
            let id = *self.ids.get(status.id)?;
            let unit = &mut self.units[id];
            unit.most_health = unit.most_health.max(status.most_health);
            unit.first_place.get_or_insert(status.place);
            Some((id, status.place))
        });
        self.entries.push(LogEntry { tick: nearest_tick(milliseconds), who, on, deed, swing, place });
    }

    fn unit(&mut self, Mention { id, name, side, is_led_by_player, is_minion }: Mention) -> UnitId {
        let known = self.ids.get(id).copied().unwrap_or_else(|| {
            self.ids.insert(id.to_owned(), self.units.len());
            self.units.push(LogUnit { name: name.to_owned(), ..LogUnit::default() });
            self.units.len() - 1
        });
        let unit = &mut self.units[known];
        unit.has_been_led_by_player |= is_led_by_player;
        unit.is_summon |= is_minion;
        unit.take_side(side);
        known
    }
}

impl LogUnit {
    /// A unit keeps the first side that it takes, even if it is charmed later. But a player's summon has no side: the
    /// log flags it as a creature on its first lines, and again once its owner has gone.
    fn take_side(&mut self, side: Side) {
        if self.side == Side::Other {
            self.side = side;
        }
        if self.side == Side::Creature && self.is_summon && self.has_been_led_by_player {
            self.side = Side::Other;
        }
    }
}
