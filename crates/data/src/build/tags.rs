//! Tags (A4, K1).

use aggro_sim::encounter::{Diminishing, Mark, ReactionSource, Tag, Upon};
use aggro_sim::expr::Guard;

use super::Builder;
use super::stance::Stance;
use crate::schema;

impl Builder<'_, '_> {
    /// All that are loaded, in key order. The actors and params that a tag names need exist only if it can be worn, so
    /// only then are its expressions and reactions built.
    pub(super) fn add_tags(&mut self) {
        let records = &self.context.catalog.tags;
        self.encounter.tags = records.values().map(|record| self.inert_tag(record)).collect();
        let stance = Stance { is_in_tag: true, ..Stance::of(Vec::new()) };
        for &id in &self.cast.tags {
            let record = &records[self.encounter.tags[id].key.as_str()];
            let condition = record
                .lasts_while
                .as_ref()
                .and_then(|text| self.checker(text, stance.bindings(self.cast, None)).condition());
            self.encounter.tags[id].lasts_while = Guard::of_all(condition);
            self.encounter.tags[id].upon =
                self.upon(&record.upon, ReactionSource::Tag(id), &stance).unwrap_or_default();
        }
    }

    fn inert_tag(&self, record: &schema::Tag) -> Tag {
        let marks = [
            (!record.acts, Mark::Stunned),
            (!record.reachable, Mark::Unreachable),
            (record.hidden, Mark::Hidden),
            (record.last_resort, Mark::LastResort),
            (record.beyond_melee, Mark::BeyondMelee),
            (record.table_frozen, Mark::TableFrozen),
        ];
        Tag {
            key: record.id.value.clone(),
            max_stacks: record.max_stacks.get(),
            damage_taken: record.damage_taken.get(),
            damage_dealt: record.damage_dealt.get(),
            healing_taken: record.healing_taken.get(),
            taunt_taken: record.taunt_taken.get(),
            threat: record.threat.get(),
            speed: record.speed.get(),
            marks: marks.into_iter().filter_map(|(has, mark)| has.then_some(mark)).collect(),
            immune_to: record.immune_to.iter().filter_map(|key| self.context.catalog.tag_id(&key.0)).collect(),
            diminishes: record.diminishes.as_ref().map(|written| Diminishing {
                shares: written.to.iter().map(|share| share.get()).collect(),
                resets: self.ticks(written.resets),
            }),
            lasts_while: None,
            upon: Upon::default(),
        }
    }
}
