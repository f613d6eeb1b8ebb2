//! One action, and what the dice said for each of its recipients.

use aggro_rules::dice::Dice;
use aggro_rules::units::{Points, Threat};

use crate::encounter::{ActorId, DeedEffect, Effect, Effects, HitResult, LineId, RecordedRow, RowKind};
use crate::fight::stage::Stage;
use crate::finding::Dealer;

/// One landing of an ability, or one firing of a line for one `who`.
#[derive(Clone, Copy)]
pub(in crate::fight) struct Action<'e> {
    /// `None` when the environment or a director acts.
    pub(in crate::fight) who: Option<ActorId>,
    pub(in crate::fight) effects: &'e Effects,
    pub(in crate::fight) cause: Cause,
}

impl Action<'_> {
    pub(super) fn dealer(&self, stage: &Stage) -> Dealer {
        match (self.cause, self.who) {
            (Cause::Line(line), _) => Dealer::Line(line),
            (Cause::Ability(index), Some(who)) => Dealer::Ability(stage.actor(who).kind.id, index),
            (Cause::Recording, _) | (Cause::Ability(_), None) => Dealer::Recording,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::fight) enum Cause {
    Line(LineId),
    /// A recorded row. Its damage and healing are what the real game dealt, so nothing multiplies them.
    Recording,
    /// An index into the abilities of the doer's kind.
    Ability(usize),
}

impl Cause {
    /// Sorts before every other cause, so that `Pulses` can start a range search of its keys with it.
    pub(super) const FIRST: Self = Self::Line(LineId::new(0));
}

/// What the dice said for one recipient. An amount is 0 if the action has no such effect.
#[derive(Clone, Copy, Default)]
pub(in crate::fight) struct Roll {
    pub(super) outcome: HitResult,
    pub(super) damage: Points,
    pub(super) heal: Points,
    pub(super) threat: Threat,
    /// The sum of the action's `Attack` deeds, if it has any.
    pub(super) attack: Option<Points>,
}

impl Roll {
    /// The amounts are rolled even for a miss, so that changing the chance to miss leaves them as they were (N5).
    #[inline(always)]
    pub(in crate::fight) fn new(effects: &Effects, outcome: HitResult, dice: &mut Dice) -> Self {
        let mut roll = Self { outcome, ..Self::default() };
        // Most actions are a plain hit, and this spares them the match over all effects.
        if let ([Effect::Damage(range)], []) = (effects.health_effects(), effects.other_effects()) {
            roll.damage = dice.points(*range);
        } else {
            effects.iter().for_each(|effect| roll.add(effect, dice));
        }
        roll
    }

    #[inline(always)]
    fn add(&mut self, effect: &Effect, dice: &mut Dice) {
        match effect {
            Effect::Damage(range) => self.damage = dice.points(*range),
            Effect::Heal(range) => self.heal = dice.points(*range),
            Effect::Threat(range) => self.threat = dice.threat(*range),
            Effect::Deeds(deeds) => self.attack = roll_attacks(deeds, dice),
            Effect::Revive(_)
            | Effect::Repeat(_)
            | Effect::ScaleThreat(_)
            | Effect::DropThreat
            | Effect::Taunt(_)
            | Effect::Fixate(_)
            | Effect::Fade(..)
            | Effect::Redirect(..)
            | Effect::Tag(..)
            | Effect::Untag(_)
            | Effect::Place(_)
            | Effect::Moves(_)
            | Effect::Leave
            | Effect::Spawn(_)
            | Effect::Input(_) => {}
        }
    }

    /// This roll, with the amount and the outcome that a recorded row gives. A row has just one effect, so the amount
    /// is put in all three fields and only the right one is read.
    pub(in crate::fight) fn as_recorded(mut self, row: &RecordedRow) -> Self {
        if let RowKind::Amount(milli) = row.kind {
            self.damage = Points::from_milli(milli);
            self.heal = Points::from_milli(milli);
            self.threat = Threat::from_milli(milli);
        }
        Self { outcome: row.outcome, ..self }
    }
}

fn roll_attacks(deeds: &[DeedEffect], dice: &mut Dice) -> Option<Points> {
    deeds.iter().fold(None, |sum, deed| match *deed {
        DeedEffect::Attack(range) => Some(sum.unwrap_or_default() + dice.points(range)),
        DeedEffect::Fixed(_) => sum,
    })
}
