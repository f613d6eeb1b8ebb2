//! Where the party stands on one tick, as creatures find it: whom they notice, and who is in front of them (T4).

use super::front::{Front, SQUAD, places_in};
use crate::encounter::TableRules;
use crate::fight::stage::Actor;
use crate::ground::{Bounds, Ground, Point};

/// Members of one [`SQUAD`] that stand on one spot. Copies and followers often do, and then one answer serves them all.
#[derive(Clone)]
struct Huddle {
    pos: Point,
    /// A bit for each, by its place in the squad.
    members: u64,
}

/// The memory of a [`Formation`], which is kept so that no tick has to ask for any.
#[derive(Clone, Default)]
pub(super) struct Huddles {
    of_first_squad: Vec<Huddle>,
    /// Few parties have any.
    of_other_squads: Vec<Vec<Huddle>>,
}

pub(super) struct Formation<'a, 'e> {
    party: &'a [Actor<'e>],
    first_squad: &'a [Huddle],
    other_squads: &'a [Vec<Huddle>],
    bounds: Bounds,
    ground: &'a Ground,
}

impl<'a, 'e> Formation<'a, 'e> {
    #[inline(always)]
    pub(super) fn of(party: &'a [Actor<'e>], ground: &'a Ground, huddles: &'a mut Huddles) -> Self {
        let ((first, others), mut bounds) = (party.split_at(party.len().min(SQUAD)), Bounds::default());
        find_huddles(first, &mut huddles.of_first_squad, &mut bounds);
        if !others.is_empty() {
            huddles.of_other_squads.resize_with(others.len().div_ceil(SQUAD), Vec::new);
            for (squad, huddles) in others.chunks(SQUAD).zip(&mut huddles.of_other_squads) {
                find_huddles(squad, huddles, &mut bounds);
            }
        }
        Self { party, first_squad: &huddles.of_first_squad, other_squads: &huddles.of_other_squads, bounds, ground }
    }

    #[inline(always)]
    pub(super) fn is_noticed_by(&self, creature: &Actor<'e>) -> bool {
        self.bounds.is_near(creature.pos, creature.notice_radius) && self.has_anyone_noticed_by(creature)
    }

    #[inline(never)]
    fn has_anyone_noticed_by(&self, creature: &Actor<'e>) -> bool {
        let mut spot_tried = None;
        creature.stands()
            && self.party.iter().any(|member| {
                member.is_noticeable()
                    && spot_tried.replace(member.pos) != Some(member.pos)
                    && creature.sees_within(self.ground, member, creature.notice_radius)
            })
    }

    /// Who is in front of a creature that has caught up with its `target`.
    #[inline(never)]
    pub(super) fn front(&self, creature: &Actor<'e>, target: &Actor<'e>, rules: &TableRules) -> Front {
        let mut front = Front::default();
        for squad in 0..=self.other_squads.len() {
            front.add_squad(squad, self.in_front_out_of_line(squad, creature, target, rules));
        }
        front
    }

    /// Whether [`Self::front`] is still as it was `before`. A crowded fight asks this for most creatures on every tick.
    #[inline(always)]
    pub(super) fn keeps(&self, before: &Front, creature: &Actor<'e>, target: &Actor<'e>, rules: &TableRules) -> bool {
        if !self.other_squads.is_empty() {
            self.front(creature, target, rules).members() == before.members()
        } else if rules.front.is_right_angle() {
            // This copy of the loop is made for the usual arc alone.
            self.in_front(0, creature, target, rules) == before.first_squad()
        } else {
            self.in_front_out_of_line(0, creature, target, rules) == before.first_squad()
        }
    }

    #[inline(never)]
    fn in_front_out_of_line(&self, squad: usize, creature: &Actor<'e>, target: &Actor<'e>, rules: &TableRules) -> u64 {
        self.in_front(squad, creature, target, rules)
    }

    /// The members of one squad that are in front of the creature.
    #[inline(always)]
    fn in_front(&self, squad: usize, creature: &Actor<'e>, target: &Actor<'e>, rules: &TableRules) -> u64 {
        let (facing, radius) = (creature.facing_toward(target), rules.profile.positional.radius.milli());
        let (arc, radius_squared) = (rules.front, radius.saturating_mul(radius));
        // Lines of sight are traced afterwards, since a loop without calls keeps all that it needs in registers.
        let (mut members, mut may_be_hidden) = (0, 0);
        for huddle in if squad == 0 { self.first_squad } else { &self.other_squads[squad - 1] } {
            let offset = huddle.pos - creature.pos;
            if offset.length_squared() > radius_squared {
                continue;
            }
            // The creature faces its target, and is known to see it.
            if huddle.pos != target.pos {
                if !arc.contains(facing, offset) {
                    continue;
                } else if !creature.cell_info.is_clear_to(huddle.pos) {
                    may_be_hidden |= huddle.members;
                }
            }
            members |= huddle.members;
        }
        if may_be_hidden == 0 { members } else { members & !self.hidden_from(creature, squad, may_be_hidden) }
    }

    /// Those of some `members` of a squad that the creature does not see.
    #[inline(never)]
    fn hidden_from(&self, creature: &Actor<'e>, squad: usize, members: u64) -> u64 {
        let is_hidden = |&place: &usize| !creature.sees(self.ground, &self.party[squad * SQUAD + place]);
        places_in(members).filter(is_hidden).fold(0, |hidden, place| hidden | 1 << place)
    }
}

/// Only neighbours in party order are compared, so several huddles may be on one spot.
#[inline(always)]
fn find_huddles(squad: &[Actor], huddles: &mut Vec<Huddle>, bounds: &mut Bounds) {
    huddles.clear();
    let mut bit = 1;
    for member in squad {
        match huddles.last_mut() {
            _ if !member.stands() => {}
            Some(huddle) if huddle.pos == member.pos => huddle.members |= bit,
            _ => {
                huddles.push(Huddle { pos: member.pos, members: bit });
                bounds.include(member.pos);
            }
        }
        bit <<= 1;
    }
}
