//! Perceptions and deeds.

use aggro_rules::journey::{Deed, Perception};
use aggro_sim::encounter::{DeedEffect, Personality};
use aggro_sim::world::Sector;

use super::Builder;
use crate::diagnostic::Problem;
use crate::records::{self, Actor, At};

impl Builder<'_, '_> {
    pub(super) fn personality(&mut self, actor: &Actor, kinds: &[At<records::Perception>]) -> Personality {
        let (mut perception, mut blind_spots) = (Perception::default(), Vec::new());
        for kind in kinds {
            let flag = match &kind.value {
                records::Perception::Intelligent => &mut perception.intelligent,
                records::Perception::Bloodthirsty => &mut perception.bloodthirsty,
                records::Perception::Focused => &mut perception.focused,
                records::Perception::Animalistic => &mut perception.animalistic,
                records::Perception::MotionSensitive => &mut perception.motion_sensitive,
                records::Perception::BlindSpot(from, to) => {
                    blind_spots.push(Sector::new(from.get(), to.get()));
                    continue;
                }
            };
            if std::mem::replace(flag, true) {
                self.problems.add(
                    Problem::error("repeated", kind.span, "this perception is listed twice")
                        .help("remove one of the two"),
                );
            }
        }
        perception.blind_spot = !blind_spots.is_empty();
        let turn = actor.turn.map_or(self.encounter.tick_rate.seconds(1), |turn| self.ticks(turn));
        Personality { perception, blind_spots, turn }
    }
}

pub(super) fn deed(record: &records::Deed) -> DeedEffect {
    DeedEffect::Fixed(match *record {
        records::Deed::Attack(roll) => return DeedEffect::Attack(roll.get()),
        records::Deed::Wound => Deed::Wound,
        records::Deed::Trauma(value) => Deed::Trauma(value.get()),
        records::Deed::HealWound(wounds) => Deed::HealWound(wounds.get()),
        records::Deed::HealTrauma(value) => Deed::HealTrauma(value.get()),
        records::Deed::Break(dm) => Deed::Break(dm.get()),
        records::Deed::Special(tokens) => Deed::Special(tokens.get()),
        records::Deed::Move(cells) => Deed::Move(cells.get()),
        records::Deed::Buff(rank) => Deed::Buff(rank.get()),
        records::Deed::Debuff(rank) => Deed::Debuff(rank.get()),
        records::Deed::Retrieve => Deed::Retrieve,
        records::Deed::Armor(value) => Deed::Armor(value.get()),
        records::Deed::Weapon(value) => Deed::Weapon(value.get()),
        records::Deed::Other(value) => Deed::Other(value.get()),
    })
}
