//! Where the party stands on one tick, as creatures find it: whom they notice, and who is in front of them (T4).

use smallvec::SmallVec;

use crate::encounter::TableRules;
use crate::fight::stage::Actor;
use crate::ground::{Arc, Bounds, Ground, Point};

pub(super) struct Formation<'a, 'e> {
    party: &'a [Actor<'e>],
    /// Whether each member is just as the one before it. Copies and followers often share a spot, and then one answer
    /// serves for them all.
    repeats: SmallVec<[bool; 64]>,
    bounds: Bounds,
    ground: &'a Ground,
}

impl<'a, 'e> Formation<'a, 'e> {
    #[inline]
    pub(super) fn of(party: &'a [Actor<'e>], ground: &'a Ground) -> Self {
        let mut repeats = SmallVec::from_elem(false, party.len());
        for ([before, member], repeats) in party.array_windows().zip(repeats.iter_mut().skip(1)) {
            *repeats = member.pos == before.pos && member.is_noticeable() && before.is_noticeable();
        }
        let bounds = Bounds::of(party.iter().filter(|member| member.stands()).map(|member| member.pos));
        Self { party, repeats, bounds, ground }
    }

    #[inline(always)]
    pub(super) fn is_noticed_by(&self, creature: &Actor<'e>) -> bool {
        self.bounds.is_near(creature.pos, creature.notice_radius) && self.has_anyone_noticed_by(creature)
    }

    #[inline(never)]
    fn has_anyone_noticed_by(&self, creature: &Actor<'e>) -> bool {
        creature.stands()
            && self.party.iter().zip(&self.repeats).any(|(member, &repeats)| {
                !repeats && member.is_noticeable() && creature.sees_within(self.ground, member, creature.notice_radius)
            })
    }

    /// Whether the zone holds just those members whose flag is set.
    #[inline(always)]
    pub(super) fn fills(&self, zone: &FrontZone<'_, 'e>, flags: &[bool]) -> bool {
        let (repeats, flags) = (&self.repeats[..self.party.len()], &flags[..self.party.len()]);
        let mut is_held = false;
        for (index, member) in self.party.iter().enumerate() {
            if !repeats[index] {
                is_held = zone.holds(member);
            }
            if is_held != flags[index] {
                return false;
            }
        }
        true
    }
}

/// Where a member must stand to earn positional threat from one creature.
pub(super) struct FrontZone<'a, 'e> {
    creature: &'a Actor<'e>,
    /// The creature faces it and is known to see it, so for this member only the distance is tested.
    target: &'a Actor<'e>,
    facing: Point,
    arc: &'a Arc,
    radius_squared: i64,
    ground: &'a Ground,
}

impl<'a, 'e> FrontZone<'a, 'e> {
    #[inline(always)]
    pub(super) fn new(
        creature: &'a Actor<'e>,
        target: &'a Actor<'e>,
        rules: &'a TableRules,
        ground: &'a Ground,
    ) -> Self {
        let (facing, radius) = (creature.facing_toward(target), rules.profile.positional.radius.milli());
        Self { creature, target, facing, arc: &rules.front, radius_squared: radius.saturating_mul(radius), ground }
    }

    #[inline(always)]
    pub(super) fn holds(&self, member: &Actor<'e>) -> bool {
        let offset = member.pos - self.creature.pos;
        offset.length_squared() <= self.radius_squared
            && (std::ptr::eq(member, self.target)
                || (self.arc.contains(self.facing, offset)
                    && member.stands()
                    && self.creature.sees(self.ground, member)))
    }
}
