//! Landing an action's effects on one recipient, in their fixed order.

use aggro_rules::dice::Dice;
use aggro_rules::threat::Source;
use aggro_rules::units::{Distance, Points, Ratio, Threat, Ticks};

use super::Fight;
use super::actor::Redirect;
use crate::encounter::{ActorId, DeedEffect, Defence, Effects, LineId, Outcome, Row, RowKind};
use crate::event::Event;
use crate::words::State;
use crate::world::{Footing, Point};

/// One use of an ability or a line.
#[derive(Clone, Copy)]
pub(super) struct Action<'e> {
    pub(super) who: Option<ActorId>,
    pub(super) effects: &'e Effects,
    pub(super) cause: Cause,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cause {
    Line(LineId),
    /// Its damage and healing are final.
    Recording,
    /// The index of one of the doer's abilities.
    Ability(usize),
}

impl Cause {
    pub(super) const FIRST: Self = Self::Line(LineId::new(0));
}

/// What the dice said for one recipient.
#[derive(Clone, Copy)]
pub(super) struct Roll {
    pub(super) outcome: Outcome,
    pub(super) damage: Option<Points>,
    pub(super) heal: Option<Points>,
    threat: Option<Threat>,
    /// The sum of its `Attack` deeds.
    pub(super) attack: Option<Points>,
}

impl Roll {
    pub(super) fn as_recorded(mut self, row: &Row) -> Self {
        if let RowKind::Amount(milli) = row.kind {
            self.damage = self.damage.map(|_| Points::from_milli(milli));
            self.heal = self.heal.map(|_| Points::from_milli(milli));
            self.threat = self.threat.map(|_| Threat::from_milli(milli));
        }
        Self { outcome: row.outcome, ..self }
    }

    /// Amounts are drawn whatever the outcome, so that a changed miss chance leaves them alone (N5).
    #[inline(always)]
    pub(super) fn new(effects: &Effects, outcome: Outcome, dice: &mut Dice) -> Self {
        Self {
            outcome,
            damage: effects.damage.map(|range| dice.points(range)),
            heal: effects.heal.map(|range| dice.points(range)),
            threat: effects.threat.map(|range| dice.threat(range)),
            attack: if effects.deeds.is_empty() { None } else { attack_roll(&effects.deeds, dice) },
        }
    }
}

fn attack_roll(deeds: &[DeedEffect], dice: &mut Dice) -> Option<Points> {
    deeds.iter().fold(None, |sum, deed| match *deed {
        DeedEffect::Attack(range) => Some(sum.unwrap_or_default() + dice.points(range)),
        DeedEffect::Fixed(_) => sum,
    })
}

impl<'e> Fight<'e> {
    #[inline(always)]
    pub(super) fn land(&mut self, action: Action<'e>, recipient: ActorId, roll: Roll) {
        if matches!(roll.outcome.defence, Some(Defence::Miss | Defence::Parry)) {
            self.earn_deeds(action, roll, false);
            return self.land_nothing(action, recipient, roll);
        }
        if let Some(share) = action.effects.revive {
            self.revive(action.who, recipient, share);
        }
        let still_stands = self.land_health(action, recipient, roll);
        if action.effects.goes_beyond_health() {
            self.land_the_rest(action, recipient, roll, still_stands);
        }
    }

    #[inline(never)]
    fn land_the_rest(&mut self, action: Action<'e>, recipient: ActorId, roll: Roll, still_stands: bool) {
        self.earn_deeds(action, roll, true);
        if !still_stands {
            return;
        }
        self.start_pulses(action, recipient, roll);
        self.land_on_table(action, recipient, roll);
        self.land_on_actor(action, recipient);
    }

    /// A miss or a parry still draws the creature's attention (T1, T3).
    #[inline(never)]
    fn land_nothing(&mut self, Action { who, effects, .. }: Action, recipient: ActorId, roll: Roll) {
        let (by, actor) = (self.name_of(who), self.actors[recipient].name);
        self.log.detail(|| Event::Avoided { by, actor, outcome: roll.outcome });
        if roll.damage.is_some() || effects.tag.is_some() || !effects.deeds.is_empty() {
            self.list_attacker(who, recipient);
        }
        if roll.threat.is_some_and(|threat| threat >= Threat::ZERO) {
            self.land_threat(who, recipient, Threat::ZERO, Ratio::ONE);
        }
        if roll.outcome.defence == Some(Defence::Parry) {
            self.credit_defence(who, recipient);
        }
    }

    fn land_on_table(&mut self, Action { who, effects, .. }: Action, recipient: ActorId, roll: Roll) {
        if !effects.touches_table() {
            return;
        }
        if let Some(amount) = roll.threat {
            self.land_threat(who, recipient, amount, effects.threat_mult);
        }
        let Some((creature, member)) = self.creature_and_member(who, recipient) else { return };
        self.change_table(creature, |table, changes| {
            if let Some(ratio) = effects.scale_threat {
                table.scale(member, ratio, changes.sink());
            }
            if effects.drop_threat {
                table.remove(member, changes.sink());
            }
            if let Some(duration) = effects.taunt {
                table.taunt(member, duration, changes.sink());
            }
            if let Some(duration) = effects.fixate {
                table.fixate(member, duration, changes.sink());
            }
            if let Some((offset, duration)) = effects.fade {
                table.fade(member, offset, duration);
            }
        });
    }

    /// A creature's own `threat` effect changes its table, but does not rouse one that has none.
    fn land_threat(&mut self, who: Option<ActorId>, recipient: ActorId, amount: Threat, threat_mult: Ratio) {
        if let Some((creature, member)) = self.creature_and_member(who, recipient)
            && (creature == recipient || self.ledger(creature).is_some())
        {
            self.gain_threat(creature, member, amount, threat_mult, Source::Effect);
        }
    }

    fn land_on_actor(&mut self, action @ Action { who, effects, .. }: Action<'e>, recipient: ActorId) {
        if let Some((share, duration)) = effects.redirect
            && let (Some(from), Some(to)) = (who.filter(|&who| who != recipient), self.as_member(recipient))
            && duration > Ticks::ZERO
        {
            self.actors[from].redirect = Some(Redirect { to, share, until: self.now + duration });
        }
        if let Some((tag, duration)) = effects.tag {
            self.list_attacker(who, recipient);
            if duration > Ticks::ZERO && self.actors[recipient].state != State::Evading {
                self.give_tag(recipient, tag, duration);
            }
        }
        if let Some(tag) = effects.untag {
            self.remove_tag(recipient, tag);
        }
        self.land_deeds(action, recipient);
        if let Some(point) = effects.place {
            self.place(recipient, point);
        }
        if let Some(moves) = &effects.moves {
            self.walks[recipient].change_to(moves);
            self.wake(recipient);
        }
        if effects.leave {
            self.leave(recipient);
        }
    }

    #[inline(never)]
    pub(super) fn place(&mut self, id: ActorId, at: Point) {
        (self.actors[id].pos, self.actors[id].footing) = (at, Footing::at(&self.encounter.ground, at));
        self.wake(id);
        self.walks[id].way.forget();
        self.note_movement(id, Distance::ZERO);
        if self.as_member(id).is_some() {
            self.let_hunters_replan();
            self.wake_creatures();
        }
        self.log.detail(|| Event::Placed { actor: self.actors[id].name, at });
        self.remember_facing(id);
        // Only the other side can have it as a target.
        if self.as_member(id).is_some() {
            self.for_each_creature(Self::remember_facing);
        } else {
            self.for_each_member(Self::remember_facing);
        }
    }

    /// The `spawn` effect, which happens once per action.
    pub(super) fn summon(&mut self, Action { who, effects, .. }: Action) {
        let Some(summon) = effects.spawn else { return };
        let pos = summon.pos.or(who.map(|who| self.actors[who].pos)).unwrap_or_default();
        for _ in 0..summon.count {
            if self.spawn(summon.kind, pos, None).is_none() {
                break;
            }
        }
    }
}
