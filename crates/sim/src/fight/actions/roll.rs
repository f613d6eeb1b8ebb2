//! What the dice and the live formulas say for one recipient of an action (A2, V3).

use aggro_rules::dice::{Between, Dice};
use aggro_rules::units::{Points, Threat};

use super::action::Viewpoint;
use crate::encounter::{ActorId, Amount, DeedEffect, Effect, Effects, HitResult, RecordedRow, RowKind};
use crate::expr::{Num, Number};
use crate::fight::evaluate::Scope;
use crate::fight::world::World;

const MOST_MILLI: i64 = Amount::MOST * 1000;

/// An amount is 0 if the action has no such effect.
#[derive(Clone, Copy, Default)]
pub(super) struct Roll {
    pub(super) outcome: HitResult,
    pub(super) damage: Points,
    pub(super) heal: Points,
    pub(super) shield: Points,
    pub(super) threat: Threat,
    /// The sum of the action's `Attack` deeds, if it has any.
    pub(super) attack: Option<Points>,
}

impl Roll {
    /// The amounts are rolled even for a miss, so that changing the chance to miss leaves them as they were (N5).
    #[inline(never)]
    pub(super) fn new(
        world: &World,
        view: &Viewpoint,
        recipient: ActorId,
        effects: &Effects,
        outcome: HitResult,
        dice: &mut Dice,
    ) -> Self {
        let mut roll = Self { outcome, ..Self::default() };
        for effects in [effects.health_effects(), effects.other_effects()] {
            for effect in effects {
                roll.add(effect, || view.scope(world, Some(recipient)), dice);
            }
        }
        roll
    }

    #[inline(always)]
    fn add<'a, 'e: 'a>(&mut self, effect: &Effect, scope: impl Fn() -> Scope<'a, 'e>, dice: &mut Dice) {
        let points = |amount: &Amount<Points>| match amount {
            Amount::Rolled(range) => *range,
            Amount::Live(ends) => work_out(ends, scope(), |end| Points::from_milli(end.to_milli(0, MOST_MILLI))),
        };
        match effect {
            Effect::Damage(amount) => self.damage = dice.points(points(amount)),
            Effect::Heal(amount) => self.heal = dice.points(points(amount)),
            Effect::Shield(amount, _) => self.shield = dice.points(points(amount)),
            Effect::Threat(Amount::Rolled(range)) => self.threat = dice.threat(*range),
            Effect::Threat(Amount::Live(ends)) => {
                let threat = |end: Number| Threat::from_milli(end.to_whole(-MOST_MILLI, MOST_MILLI));
                self.threat = dice.threat(work_out(ends, scope(), threat));
            }
            Effect::Deeds(deeds) => self.attack = roll_attacks(deeds, dice),
            // Those that draw a place or a wait do so as they land.
            Effect::Revive(_)
            | Effect::Repeat(_)
            | Effect::ScaleThreat(_)
            | Effect::DropThreat
            | Effect::Taunt(_)
            | Effect::Fixate(_)
            | Effect::Fade(..)
            | Effect::Redirect(_)
            | Effect::GiveThreat(_)
            | Effect::Interrupt
            | Effect::Tag(_)
            | Effect::Untag(..)
            | Effect::SetHealth(_)
            | Effect::Var(_)
            | Effect::ScenarioVar(_)
            | Effect::Place(_)
            | Effect::SwapPlaces
            | Effect::Moves(_)
            | Effect::Detour(_)
            | Effect::Leave
            | Effect::Spawn(_)
            | Effect::Input(..) => {}
        }
    }

    /// This roll, with the amount and the outcome that a recorded row gives. A row has just one effect, so the amount
    /// is put in all three fields and only the right one is read.
    pub(super) fn as_recorded(mut self, row: &RecordedRow) -> Self {
        if let RowKind::Amount(milli) = row.kind {
            self.damage = Points::from_milli(milli);
            self.heal = Points::from_milli(milli);
            self.threat = Threat::from_milli(milli);
        }
        Self { outcome: row.outcome, ..self }
    }
}

/// The value of a live formula, in which `none` counts as 0.
pub(super) fn value_of(formula: &Num, scope: Scope) -> Number {
    formula.value(scope).unwrap_or_default()
}

#[inline(never)]
fn work_out<T: Copy + Ord>(
    (one, other): &(Num, Option<Num>),
    scope: Scope,
    in_unit: impl Fn(Number) -> T,
) -> Between<T> {
    let one = in_unit(value_of(one, scope));
    Between::new(one, other.as_ref().map_or(one, |other| in_unit(value_of(other, scope))))
}

fn roll_attacks(deeds: &[DeedEffect], dice: &mut Dice) -> Option<Points> {
    deeds.iter().fold(None, |sum, deed| match *deed {
        DeedEffect::Attack(range) => Some(sum.unwrap_or_default() + dice.points(range)),
        DeedEffect::Fixed(_) => sum,
    })
}
