//! Kinds of actor.

use aggro_rules::dice::Label;
use aggro_rules::journey::Tally;
use aggro_rules::units::{Distance, Ticks};
use aggro_sim::encounter::{Candidates, Family, Kind, KindId, Moves, Pick, ReactionSource, Role, Selector};
use aggro_sim::ground::{Point, Spread};

use super::stance::Stance;
use super::{Builder, every};
use crate::cast::Draft;
use crate::diagnostic::{Code, Problem};
use crate::location::Span;
use crate::order::Order;
use crate::schema::Actor;

impl<'a> Builder<'a, '_> {
    pub(super) fn add_actors(&mut self) {
        let cast = self.cast;
        let family = |(name, declared): &(String, u32)| Family {
            name: name.clone(),
            label: Label::of(&["actor", name]),
            declared: *declared,
        };
        self.encounter.families = cast.families.iter().map(family).collect();
        self.encounter.groups = cast.groups.iter().map(|(name, _)| name.clone()).collect();
        self.encounter.declared = cast.declared.clone();
        self.encounter.members = cast.members as u16;
        let kinds = every(cast.drafts.iter_enumerated().map(|(id, draft)| self.kind(id, draft)));
        self.encounter.kinds = kinds.unwrap_or_default().into();
    }

    fn kind(&mut self, id: KindId, draft: &'a Draft) -> Option<Kind> {
        let record = &draft.record;
        let role = if draft.is_member { self.member_role(id, record) } else { self.creature_role(draft) };
        let moves = match &record.moves {
            Some(moves) => self.moves(moves, &[id]),
            None => Some(if draft.is_member { Moves::Stay } else { Moves::Chase }),
        };
        let start = if draft.is_declared { self.start_of(id, draft) } else { Some((Point::ZERO, Spread::Together)) };
        let abilities = every(record.does.iter().map(|(name, ability)| self.ability(id, name, ability)));
        let upon = self.upon(&record.upon, ReactionSource::Kind(id), &Stance::of_kind(self.cast, id));
        let vars = self.vars(&record.vars);
        let mut tags: Vec<_> = record.tags.iter().filter_map(|key| self.context.catalog.tag_id(&key.0)).collect();
        tags.order();
        tags.dedup();
        let ((pos, spread), abilities) = (start?, abilities?);
        Some(Kind {
            id,
            first_copy: draft.first_copy,
            family: draft.family,
            groups: draft.groups.clone(),
            role: role?,
            health: record.health.get(),
            wounds: record.wounds.get(),
            pos,
            spread,
            facing: Point::along(record.facing.get()),
            speed: record.speed.get(),
            sight: record.sight.get(),
            reach: record.reach.get(),
            range: range_of(record),
            start: record.start.at_rate(self.encounter.tick_rate),
            lag: record.lag.at_rate(self.encounter.tick_rate),
            power: record.power.get(),
            threat_mult: record.threat_mult.get(),
            block: record.block.get(),
            parry: record.parry.get(),
            block_share: record.block_share.get(),
            moves: moves?,
            has_own_timers: abilities.iter().any(|ability| ability.has_own_timer),
            casts: abilities.iter().any(|ability| ability.cast > Ticks::ZERO),
            abilities,
            hunts: record.hunts,
            tags,
            vars: vars?,
            upon: upon?,
            calls_for_help: record.calls_for_help.map(|radius| radius.get()),
        })
    }

    fn refuse_fields(&mut self, side: &str, fields: &[(&str, Option<Span>)]) {
        for (field, span) in fields.iter().filter(|(_, span)| span.is_some()) {
            let problem = Problem::error(Code::BadValue, *span, format!("`{field}` is only for {side}"));
            self.problems.add(problem.help(format!("remove it, or clear an inherited one with `{field}: None`")));
        }
    }

    fn member_role(&mut self, id: KindId, record: &Actor) -> Option<Role> {
        let profile = record.profile.as_ref().and_then(Option::as_ref).map(|key| key.0.span);
        self.refuse_fields(
            "creatures",
            &[
                ("profile", profile),
                ("turn", record.turn.map(|turn| turn.span)),
                ("calls_for_help", record.calls_for_help.map(|radius| radius.span)),
                ("perception", record.perception.as_ref().map(|list| list.span)),
            ],
        );
        let base_threat =
            record.base_threat.as_ref().map(|base| Tally::new(base.armor.get(), base.weapon.get())).unwrap_or_default();
        let Some(text) = &record.focus else {
            return Some(Role::Member { focus: Selector::Among(Pick::Nearest, Candidates::Enemies), base_threat });
        };
        let focus = self.selector(text, &Stance::of(vec![id]))?;
        let picks_creatures = |part: &Selector| {
            !matches!(part, Selector::Target) && self.cast.sides(&self.kinds_selected(part, &[id])).creature
        };
        if !focus.parts().iter().all(picks_creatures) {
            let problem = Problem::error(Code::BadValue, text.span, "`focus` must pick among creatures");
            return self
                .problems
                .fail(problem.help("write a creature's name, or a selector such as \"weakest enemy\""));
        }
        Some(Role::Member { focus, base_threat })
    }

    fn creature_role(&mut self, Draft { record, span, .. }: &Draft) -> Option<Role> {
        self.refuse_fields(
            "party members",
            &[
                ("focus", record.focus.as_ref().map(|focus| focus.span)),
                ("base_threat", record.base_threat.as_ref().map(|base| base.span)),
            ],
        );
        match (&record.profile, &record.perception) {
            (Some(Some(key)), Some(perception)) => {
                let message = "a creature has a `profile` or a `perception`, not both";
                let problem = Problem::error(Code::BadValue, perception.span.or_later(key.0.span), message);
                self.problems.fail(problem.help("clear the inherited one with `profile: None` or `perception: None`"))
            }
            (Some(Some(key)), None) => self.context.catalog.profile_id(&key.0).map(Role::Table),
            (_, Some(kinds)) => Some(Role::Journey(self.personality(record, kinds))),
            (Some(None), None) => Some(Role::Nearest),
            (None, None) => {
                let problem =
                    Problem::error(Code::MissingField, *span, "a creature needs a `profile` or a `perception`");
                let help =
                    "write `profile: \"aggro:threat/standard\"`, or `profile: None` for one that cannot be tanked";
                self.problems.missing(&["profile", "perception", "like"], problem.help(help))
            }
        }
    }
}

pub(super) fn range_of(actor: &Actor) -> Distance {
    actor.range.unwrap_or(actor.reach).get()
}
