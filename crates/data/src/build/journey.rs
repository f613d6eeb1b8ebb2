//! Perceptions and deeds.

use aggro_rules::journey::{Deed, Perception};
use aggro_sim::encounter::{DeedEffect, Personality};
use aggro_sim::ground::Sector;

use super::Builder;
use crate::diagnostic::{Code, Problem};
use crate::schema::{self, Actor, At};

impl Builder<'_, '_> {
    pub(super) fn personality(&mut self, actor: &Actor, kinds: &[At<schema::Perception>]) -> Personality {
        let (mut perception, mut blind_spots) = (Perception::default(), Vec::new());
        for kind in kinds {
            let flag = match &kind.value {
                schema::Perception::Intelligent => &mut perception.intelligent,
                schema::Perception::Bloodthirsty => &mut perception.bloodthirsty,
                schema::Perception::Focused => &mut perception.focused,
                schema::Perception::Animalistic => &mut perception.animalistic,
                schema::Perception::MotionSensitive => &mut perception.motion_sensitive,
                schema::Perception::BlindSpot(from, to) => {
                    blind_spots.push(Sector::new(from.get(), to.get()));
                    continue;
                }
            };
            if std::mem::replace(flag, true) {
                self.problems.add(
                    Problem::error(Code::Repeated, kind.span, "this perception is listed twice")
                        .help("remove one of the two"),
                );
            }
        }
        perception.blind_spot = !blind_spots.is_empty();
        let turn = actor.turn.map_or(self.encounter.tick_rate.seconds(1), |turn| self.ticks(turn));
        Personality { perception, blind_spots, turn }
    }
}

pub(super) fn deed(record: &schema::Deed) -> DeedEffect {
    DeedEffect::Fixed(match *record {
        schema::Deed::Attack(roll) => return DeedEffect::Attack(roll.get()),
        schema::Deed::Wound => Deed::Wound,
        schema::Deed::Trauma(value) => Deed::Trauma(value.get()),
        schema::Deed::HealWound(wounds) => Deed::HealWound(wounds.get()),
        schema::Deed::HealTrauma(value) => Deed::HealTrauma(value.get()),
        schema::Deed::Break(dm) => Deed::Break(dm.get()),
        schema::Deed::Special(tokens) => Deed::Special(tokens.get()),
        schema::Deed::Move(cells) => Deed::Move(cells.get()),
        schema::Deed::Buff(rank) => Deed::Buff(rank.get()),
        schema::Deed::Debuff(rank) => Deed::Debuff(rank.get()),
        schema::Deed::Retrieve => Deed::Retrieve,
        schema::Deed::Armor(value) => Deed::Armor(value.get()),
        schema::Deed::Weapon(value) => Deed::Weapon(value.get()),
        schema::Deed::Other(value) => Deed::Other(value.get()),
    })
}
