//! The dice of reactions, of `then`s, of a line's `chance`, and of the places and waits that effects draw (N5). Most
//! actions need none of them, so each stream is made when it is first rolled.

use std::collections::BTreeMap;

use aggro_rules::dice::{Dice, Label, Purpose};
use aggro_rules::units::Ratio;

use super::action::{Action, Viewpoint};
use crate::encounter::Cause;
use crate::fight::stage::{OnDemand, Stage};

/// By the action, the depth of its `then`, and the purpose.
type Streams = BTreeMap<(Cause, u8, u8), Dice>;

#[derive(Clone, Default)]
pub(super) struct Luck {
    /// A line has one set of dice, shared by all of its `who`.
    of_lines: Streams,
    of_actors: OnDemand<Streams>,
}

impl Luck {
    pub(super) fn dice(&mut self, stage: &Stage, action: Action, view: &Viewpoint, purpose: Purpose) -> &mut Dice {
        let identity = action.effects.identity;
        let holder = view.own.filter(|_| !matches!(action.cause, Cause::Line(_))).map(|own| stage.handle(own));
        let streams = holder.map_or(&mut self.of_lines, |holder| self.of_actors.of(holder));
        streams.entry((action.cause, identity.depth, purpose as u8)).or_insert_with(|| {
            let part = holder.map_or(Label::of(&[]), |holder| stage.encounter().label_of(holder.name));
            Dice::new(stage.seed(), identity.label.with_part(part), purpose)
        })
    }

    /// Whether an action that has this `chance` happens.
    #[inline]
    pub(super) fn allows(&mut self, stage: &Stage, action: Action, view: &Viewpoint, chance: Ratio) -> bool {
        chance == Ratio::ONE || self.dice(stage, action, view, Purpose::Chance).chance(chance)
    }
}
