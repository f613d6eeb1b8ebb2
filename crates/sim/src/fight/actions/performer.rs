//! Carrying out one action whose recipients are known: its effects on each of them, what happens once for them all, and
//! its `then` (V4, E2).

use aggro_rules::dice::{Dice, Die, Purpose};
use smallvec::SmallVec;

use super::abilities::{Abilities, Use};
use super::action::{Action, Viewpoint};
use super::landing::Landing;
use super::ongoing::Ongoing;
use super::roll::{Roll, value_of};
use super::select::{self, Actors};
use super::{places, spawning, splash};
use crate::encounter::{
    Ability, ActorId, Category, Effect, HitResult, Performers, RecordedRow, ScriptLine, Summon, Then,
};
use crate::expr::Cond;
use crate::fight::stage::{CountOfTick, Limit};
use crate::fight::world::World;
use crate::ground::{Nth, Point, Walker};

#[derive(Clone)]
pub(super) struct Performer<'e> {
    pub(super) abilities: Abilities,
    pub(super) ongoing: Ongoing<'e>,
    /// The landings of reactions and `then`s. These can multiply, so they have a limit.
    chained_landings: CountOfTick,
}

/// What kind of action it is, with what that kind needs for its rolls.
pub(in crate::fight) enum Source<'a> {
    /// `index` is the place of `ability` among those of its user's kind.
    Ability { user: ActorId, index: usize, ability: &'a Ability },
    /// `row` is the recorded row that set the line off, if one did.
    Line { line: &'a ScriptLine, dice: &'a mut Dice, row: Option<&'a RecordedRow> },
    /// A reaction or a `then`, which is always a plain hit.
    Chained,
}

impl<'a> Source<'a> {
    #[inline(always)]
    fn lands_if(&self) -> Option<&'a Cond> {
        if let Self::Ability { ability, .. } = self { ability.lands_if.as_ref() } else { None }
    }
}

impl<'e> Performer<'e> {
    pub(super) fn new(ongoing: Ongoing<'e>) -> Self {
        Self { abilities: Abilities::default(), ongoing, chained_landings: CountOfTick::default() }
    }

    /// With no `recipients`, the action is one *without recipients*.
    #[inline(always)]
    pub(super) fn perform(
        &mut self,
        world: &mut World<'e>,
        action: Action<'e>,
        view: &Viewpoint,
        recipients: &[ActorId],
        mut source: Source,
    ) {
        if action.effects.includes(Category::Conclusion) || source.lands_if().is_some() {
            return self.perform_with_conclusion(world, action, view, recipients, source);
        }
        for index in 0..recipients.len() {
            self.land(world, action, view, recipients, index, &mut source);
        }
    }

    /// As [`Self::perform`] on one recipient, for an ability that does nothing but this `damage`, and has no `lands_if`.
    /// That is most of what happens in a fight, and this spares it the matches over all effects.
    #[inline(never)]
    pub(super) fn strike(&mut self, world: &mut World<'e>, usage: &Use<'e>, damage: &Die, recipient: ActorId) {
        let (outcome, dice) =
            self.abilities.roll_outcome(&world.stage, usage.id, usage.index, usage.ability, recipient);
        let roll = Roll { outcome, damage: dice.roll(*damage), ..Roll::default() };
        Landing { world, ongoing: &mut self.ongoing, action: usage.action(), recipient, roll }.land_damage_only();
    }

    /// As [`Self::perform`] for a reaction or a `then`. It does nothing once the run has passed a limit.
    pub(super) fn perform_chained(
        &mut self,
        world: &mut World<'e>,
        action: Action<'e>,
        view: &Viewpoint,
        recipients: &[ActorId],
    ) {
        if world.stage.overrun().is_some() {
            return;
        }
        if self.chained_landings.add(recipients.len().max(1), world.stage.now()) > Limit::MAX_LANDINGS {
            world.stage.exceed(Limit::Landings);
        } else {
            self.perform_with_conclusion(world, action, view, recipients, Source::Chained);
        }
        world.stage.blame(action.cause);
    }

    /// Lands the action on the recipient of that index. Returns false for a miss or a parry.
    #[inline(always)]
    fn land(
        &mut self,
        world: &mut World<'e>,
        action: Action<'e>,
        view: &Viewpoint,
        recipients: &[ActorId],
        index: usize,
        source: &mut Source,
    ) -> bool {
        let recipient = recipients[index];
        let (outcome, dice) = match source {
            Source::Ability { user, index, ability } => {
                self.abilities.roll_outcome(&world.stage, *user, *index, ability, recipient)
            }
            Source::Line { line, dice, .. } => (line.outcome, &mut **dice),
            Source::Chained => {
                (HitResult::default(), self.ongoing.luck.dice(&world.stage, action, view, Purpose::Amount))
            }
        };
        let mut roll = Roll::new(world, view, recipient, action.effects, outcome, dice);
        if let Source::Line { row: Some(row), .. } = source {
            roll = roll.as_recorded(row);
        }
        let nth = Nth { index: index as u32, count: recipients.len() as u32 };
        Landing { world, ongoing: &mut self.ongoing, action, recipient, roll }.land(view, nth)
    }

    #[inline(never)]
    fn perform_with_conclusion(
        &mut self,
        world: &mut World<'e>,
        action: Action<'e>,
        view: &Viewpoint,
        recipients: &[ActorId],
        mut source: Source,
    ) {
        let (mut landed, mut was_aimed) = (Actors::new(), recipients.is_empty());
        for (index, &it) in recipients.iter().enumerate() {
            if source.lands_if().is_none_or(|condition| condition.holds(view.scope(world, Some(it)))) {
                was_aimed = true;
                if self.land(world, action, view, recipients, index, &mut source) {
                    landed.push(it);
                }
            }
        }
        if !was_aimed || !action.effects.includes(Category::Conclusion) {
            return;
        }
        world.stage.agenda_mut().note_action();
        let has_succeeded = recipients.is_empty() || !landed.is_empty();
        if has_succeeded {
            change_scenario_vars(world, action, view);
        }
        for effect in action.effects.other_effects() {
            match effect {
                Effect::Spawn(summon) => self.summon(world, action, view, summon, landed.first().copied()),
                Effect::Input(director, input) => {
                    // An input without recipients concerns every member.
                    world.pacing.send_input(
                        &mut world.stage,
                        *director,
                        *input,
                        (!recipients.is_empty()).then_some(recipients),
                    );
                }
                _ => {}
            }
        }
        if let Some(then) = action.effects.then().filter(|_| has_succeeded) {
            self.follow_up(world, action, view, then, &landed);
        }
    }

    /// `it` is the first recipient on whom the action landed.
    fn summon(
        &mut self,
        world: &mut World<'e>,
        action: Action<'e>,
        view: &Viewpoint,
        summon: &Summon,
        it: Option<ActorId>,
    ) {
        let spots = self.spots_for(world, action, view, summon, it);
        for (summoned, spot) in summon.copies.iter().cycle().zip(spots) {
            if let Some(spot) = spot
                && spawning::spawn(world, &mut self.abilities, summoned.kind, spot, action.who, None).is_none()
            {
                break;
            }
        }
    }

    /// Where each copy appears; `None` for one that is left out. They are all found before the first copy is there, so
    /// that it cannot be what a place goes by.
    fn spots_for(
        &mut self,
        world: &World,
        action: Action,
        view: &Viewpoint,
        summon: &Summon,
        it: Option<ActorId>,
    ) -> Vec<Option<Point>> {
        let stage = &world.stage;
        let beside_doer = action.who.or(view.own).map(|doer| stage.actor(doer).pos).unwrap_or_default();
        let dice = self.ongoing.luck.dice(stage, action, view, Purpose::Spot);
        // Each record starts from the same dice, so that a random selector picks one actor for all the copies.
        let before = dice.clone();
        let centres: Vec<_> = summon
            .copies
            .iter()
            .map(|summoned| {
                *dice = before.clone();
                places::locate(world, view, &summoned.pos.as_ref()?.centre, it, dice)
            })
            .collect();
        let copies = (0..summon.count).zip(summon.copies.iter().zip(centres).cycle());
        copies
            .map(|(index, (summoned, centre))| {
                let Some(place) = &summoned.pos else { return Some(beside_doer) };
                place.spread.spot(
                    &stage.encounter().ground,
                    Walker::Creature,
                    centre?,
                    Nth { index, count: summon.count },
                    dice,
                )
            })
            .collect()
    }

    /// `landed` are those on whom the `first` effects landed.
    fn follow_up(
        &mut self,
        world: &mut World<'e>,
        first: Action<'e>,
        view: &Viewpoint,
        then: &'e Then,
        landed: &[ActorId],
    ) {
        let action = Action { effects: &then.effects, ..first };
        let performers = match then.who {
            None => return self.perform_then(world, action, view, then, landed),
            Some(Performers::Actor(actor)) => world.stage.find(actor).into_iter().collect(),
            Some(Performers::Group(group)) => Actors::from_slice(world.stage.group(group)),
        };
        for who in performers {
            if world.stage.actor(who).stands() && world.stage.overrun().is_none() {
                let view = Viewpoint { own: Some(who), is_ability: false, ..*view };
                self.perform_then(world, Action { who: Some(who), ..action }, &view, then, landed);
            }
        }
    }

    fn perform_then(
        &mut self,
        world: &mut World<'e>,
        action: Action<'e>,
        view: &Viewpoint,
        then: &Then,
        landed: &[ActorId],
    ) {
        let (effects, when) = (action.effects, then.when.as_ref());
        let unfitness = |world: &World, it| select::unfitness(world, view, when, effects, it);
        let standing = || landed.iter().copied().filter(|&id| world.stage.actor(id).stands());
        let is_without_recipients = then.on.is_none() && standing().next().is_none();
        let picked = match &then.on {
            Some(on) => {
                let dice = self.ongoing.luck.dice(&world.stage, action, view, Purpose::Pick);
                let picked = select::recipients(world, view, on, when, effects, dice);
                select::log_rankings(world, view, on, Some(action.cause), &picked, unfitness);
                picked
            }
            None => standing().filter(|&it| unfitness(world, it).is_none()).collect(),
        };
        let happens = if is_without_recipients {
            when.is_none_or(|when| when.holds(view.scope(world, None)))
        } else {
            !picked.is_empty()
        };
        if happens && self.ongoing.luck.allows(&world.stage, action, view, then.chance) {
            let recipients = splash::widen(&mut world.stage, effects, picked);
            self.perform_chained(world, action, view, &recipients);
        }
    }
}

/// All the formulas are worked out before any var changes.
fn change_scenario_vars(world: &mut World, action: Action, view: &Viewpoint) {
    let changes = action.effects.other_effects().iter().filter_map(|effect| match effect {
        Effect::ScenarioVar(change) => Some((change, value_of(&change.value, view.scope(world, None)))),
        _ => None,
    });
    for (change, value) in changes.collect::<SmallVec<[_; 2]>>() {
        world.stage.change_var(None, change.var, |_, old| change.applied(old, value));
    }
}
