//! Threat profiles.

use aggro_rules::threat::{Challengers, Profile};
use aggro_rules::units::{Distance, TickRate};
use aggro_sim::encounter::TableRules;
use aggro_sim::ground::Arc;

use super::Builder;
use crate::schema::{self, ThreatProfile};

/// With the default readings.
pub(crate) fn profile(record: &ThreatProfile, rate: TickRate) -> Profile {
    let mut profile = Profile::standard(rate);
    profile.max_entries = record.max_entries.get();
    profile.aggro_radius = record.aggro_radius.get();
    profile.initial_threat = record.initial_threat.get();
    profile.heal_factor = record.heal_factor.get();
    profile.block_threat = record.block_threat.get();
    profile.positional.front_arc = record.positional.front_arc_deg.get();
    profile.positional.radius = record.positional.radius.get();
    profile.positional.rate_per_sec = record.positional.rate_per_sec.get();
    profile.decay.per_sec_fraction = record.decay.per_sec_fraction.get();
    profile.decay.after = record.decay.after_secs_without_event.at_rate(rate);
    profile.switch.melee_ratio = record.switch.melee_ratio.get();
    profile.switch.ranged_ratio = record.switch.ranged_ratio.get();
    profile.switch.melee_range = record.switch.melee_range.get();
    profile.leash.radius = Distance::blocks(record.leash.radius.get().into());
    profile.leash.max_unreachable = record.leash.max_secs_unreachable.at_rate(rate);
    profile.evade.return_speed_mult = record.evade.return_speed_mult.get();
    profile.evade.heal_on_return = record.evade.heal_on_return;
    profile
}

impl Builder<'_, '_> {
    /// All that are loaded, in key order.
    pub(super) fn add_profiles(&mut self) {
        let (catalog, readings) = (self.context.catalog, &self.record.rules);
        for record in catalog.profiles.values() {
            let mut profile = profile(record, self.encounter.tick_rate);
            profile.threat_per_point = readings.threat_per_point.get();
            profile.everyone_fits = readings.everyone_fits;
            profile.positional.is_event = readings.positional_is_event;
            profile.switch.challengers = match readings.challengers {
                schema::Challengers::AnyEntry => Challengers::AnyEntry,
                schema::Challengers::TopOnly => Challengers::TopOnly,
            };
            self.encounter.profiles.push(TableRules {
                key: record.id.value.clone(),
                front: Arc::new(profile.positional.front_arc),
                immune_tag: catalog.tag_id(&record.evade.immune_tag.0).unwrap_or_default(),
                profile,
            });
        }
    }
}
