//! Vars, and the effects and costs that change them (V4).

use aggro_sim::encounter::{Cost, Effect, KindId, Var, VarChange, VarId};

use super::stance::Stance;
use super::{Builder, every};
use crate::cast::HEALTH;
use crate::diagnostic::{Code, Problem};
use crate::schema::unit::Quantity;
use crate::schema::{self, At, LiveNum, Map, Num, Text};

impl Builder<'_, '_> {
    pub(super) fn vars(&mut self, written: &Map<At<schema::Var>>) -> Option<Vec<Var>> {
        every(written.iter().map(|(name, record)| self.var(name, record)))
    }

    fn var(&mut self, name: &Text, record: &At<schema::Var>) -> Option<Var> {
        let (start, min, max) = (record.start.get(), record.min.get(), record.max.map_or(Var::LARGEST, Num::get));
        let max_span = record.max.map(|max| max.span).unwrap_or_default();
        let (span, message) = if min > max {
            (
                record.min.span.or_later(max_span),
                format!("the `min` of `{}` ({min}) is above its `max` ({max})", name.value),
            )
        } else if start.min() < min {
            (
                record.start.min.span.or_later(record.min.span),
                format!("the `start` of `{}` ({}) is below its `min` ({min})", name.value, start.min()),
            )
        } else if start.max() > max {
            (
                record.start.max.span.or_later(max_span),
                format!("the `start` of `{}` ({}) is above its `max` ({max})", name.value, start.max()),
            )
        } else {
            return Some(Var { id: self.cast.vars.find(name)?, start, min, max, per_sec: record.per_sec.get() });
        };
        let problem = Problem::error(Code::OutOfRange, span, message)
            .help("`start` must lie from `min` to `max`; `start` and `min` are 0 unless they are written");
        self.problems.missing_beside(record.span, &["start", "min", "max"], problem)
    }

    /// The entries of a `set` or an `add`, for recipients of the kinds `on`.
    pub(super) fn var_changes(
        &mut self,
        written: &Map<LiveNum<Quantity>>,
        is_addition: bool,
        stance: &Stance,
        on: &[KindId],
    ) -> Option<Vec<Effect>> {
        every(written.iter().map(|(name, value)| {
            if name.value == HEALTH && !is_addition {
                return self.live_number(value, stance, Some(on)).map(Effect::SetHealth);
            }
            let var = self.var_called(name)?;
            if self.cast.vars.is_the_scenarios(var) {
                return Some(Effect::ScenarioVar(VarChange {
                    var,
                    is_addition,
                    value: self.live_number(value, stance, None)?,
                }));
            }
            if !on.is_empty() && !on.iter().any(|kind| self.cast.vars.all[var].owners.contains(kind)) {
                let problem = Problem::warning(
                    Code::NoEffect,
                    name.span,
                    format!("none of the recipients has the var `{}`", name.value),
                );
                self.problems.add(
                    problem
                        .help("this changes the recipient's var; for the doer's, put it in `then: (on: \"self\", …)`"),
                );
            }
            Some(Effect::Var(VarChange { var, is_addition, value: self.live_number(value, stance, Some(on))? }))
        }))
    }

    pub(super) fn costs(&mut self, written: &Map<Num<Quantity>>, user: KindId) -> Option<Vec<Cost>> {
        every(written.iter().map(|(name, amount)| {
            let (var, vars) = (self.var_called(name)?, &self.cast.vars);
            if vars.is_the_scenarios(var) || vars.all[var].owners.contains(&user) {
                return Some(Cost { var, amount: amount.get() });
            }
            let user = &self.cast.families[self.cast.drafts[user].family].0;
            let problem = Problem::error(
                Code::UnknownName,
                name.span,
                format!("`{user}` has no var `{}` to pay this from", name.value),
            );
            self.problems.unknown(name, problem.help(format!("give it `vars: {{\"{}\": (start: …)}}`", name.value)))
        }))
    }

    fn var_called(&mut self, name: &Text) -> Option<VarId> {
        if name.value == HEALTH {
            let problem = Problem::error(Code::BadValue, name.span, "`health` is not a var, so only `set` can name it");
            return self
                .problems
                .fail(problem.help("use `damage` or `heal`, or write `set: {\"health\": \"it.health - 10\"}`"));
        }
        self.cast.vars.find(name).or_else(|| {
            let problem = Problem::error(Code::UnknownName, name.span, format!("nobody has a var `{}`", name.value));
            let problem = problem
                .help("declare it in the `vars` of an actor or of the scenario")
                .suggest(name, self.cast.vars.names());
            // A spawn that could not be read may have been the one to have it.
            if self.problems.has_pruned(&["vars", "like", "spawn"]) {
                None
            } else {
                self.problems.unknown(name, problem)
            }
        })
    }
}
