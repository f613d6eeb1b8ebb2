//! What the names in an expression mean, on their own and after a dot.

use aggro_sim::expr::{Cond, Num, Number, Who};

use super::bindings::Bindings;
use super::check::Checker;
use super::properties;
use super::typed::Typed;
use crate::cast::Sides;
use crate::decode::NO_COPY;
use crate::diagnostic::{Code, Problem};
use crate::grammar::Ast;
use crate::names::Meaning;
use crate::params::COPY;
use crate::schema::{ACTOR_PROPERTIES, ActorProperty, DIRECTOR_PROPERTIES, PropertyInfo};

impl Checker<'_> {
    pub(super) fn name<'t>(&mut self, name: &str, ast: &Ast) -> Option<Typed<'t>> {
        let span = self.span(ast.at.clone());
        let unbound =
            |help: &str| Problem::error(Code::UnknownName, span, format!("`{name}` means nothing here")).help(help);
        Some(match (name, self.bindings.own, self.bindings.it) {
            ("none", ..) => Typed::None,
            ("true" | "false", ..) => Typed::Cond(Cond::Const(Some(name == "true"))),
            ("time", ..) => Typed::Num(Num::Time),
            ("self", Some(sides), _) => Typed::Who(Who::Own, sides),
            ("it", _, Some(sides)) => Typed::Who(Who::It, sides),
            ("self", ..) => {
                return self
                    .problems
                    .fail(unbound("name the actor; `self` needs an ability, a reaction, a guard beside `at` or `every`, or a `who` that is one actor"));
            }
            ("it", ..) => {
                return self
                    .problems
                    .fail(unbound("it is each recipient in a guard or a formula, or each of a group in `any`, `all` and the like; a reaction's `when` and the formula of a scenario's var have no recipient"));
            }
            ("target", ..) => {
                return self.problems.fail(unbound("say whose target, as in `ogre.target` or `self.target`"));
            }
            // These words are not reserved, so a scenario's own names come first.
            ("other" | "giver" | "amount" | COPY, ..)
                if !self.cast.knows(name) && self.cast.vars.find(name).is_none_or(|_| self.is_bound(name)) =>
            {
                return self.bound_word(name, ast);
            }
            _ if !self.cast.knows(name) && self.cast.vars.find(name).is_some() => {
                return self.problems.fail(unbound(&format!("say whose, as in `self.{name}` or `it.{name}`")));
            }
            _ if !self.cast.knows(name) && properties::is_keyword(name) => {
                return self.problems.fail(unbound(&format!("write it in single quotes: '{name}'")));
            }
            _ => match self.cast.resolve(name, span, self.problems)? {
                Meaning::Actor(actor) => {
                    Typed::Who(Who::Named(actor), self.cast.sides(&self.cast.kinds_of_actor(actor)))
                }
                Meaning::Group(group) => Typed::Group(group),
                Meaning::Director(director) => Typed::Director(director),
                Meaning::Param(value) => Typed::Num(Num::Const(Some(value))),
                Meaning::Var(var) => Typed::Num(Num::ScenarioVar(self.cast.vars.reference(var))),
            },
        })
    }

    fn is_bound(&self, word: &str) -> bool {
        let Bindings { event, is_in_tag, copy, .. } = self.bindings;
        if word == COPY { copy.is_some() } else { event.is_some() || (word == "giver" && is_in_tag) }
    }

    /// `other`, `giver`, `amount` or `copy`.
    fn bound_word<'t>(&mut self, word: &str, ast: &Ast) -> Option<Typed<'t>> {
        if !self.is_bound(word) {
            let problem =
                Problem::error(Code::UnknownName, self.span(ast.at.clone()), format!("`{word}` means nothing here"));
            return self
                .problems
                .unknown(word, problem.help(if word == COPY { NO_COPY } else { "this word is for reactions" }));
        }
        if let Some(why) = self.bindings.why_none(word) {
            self.warn_of_constant(ast, "`none`", &why);
        }
        Some(match word {
            "other" => Typed::Who(Who::Other, Sides::EITHER),
            "giver" => Typed::Who(Who::Giver, Sides::EITHER),
            "amount" => Typed::Num(Num::Amount),
            _ => Typed::Num(Num::Const(self.bindings.copy.map(Number::whole))),
        })
    }

    pub(super) fn property<'t>(&mut self, owner: &Ast, name: &str, whole: &Ast) -> Option<Typed<'t>> {
        let typed = self.typed(owner)?;
        if let Typed::Director(director) = typed {
            let property = self.look_up("a director", name, whole, DIRECTOR_PROPERTIES, [])?;
            return Some(properties::of_director(property, director));
        }
        let (who, sides) = self.as_who(owner, typed)?;
        let vars = &self.cast.vars;
        if let Some(var) = vars.find(name).filter(|&var| !vars.is_the_scenarios(var)) {
            if let Who::Named(actor) = who
                && !self.cast.kinds_of_actor(actor).iter().any(|kind| vars.all[var].owners.contains(kind))
            {
                self.warn_of_constant(whole, "`none`", "this actor has no such var; give it one in its `vars`");
            }
            return Some(Typed::Num(Num::Var(who, vars.reference(var))));
        }
        let property = self.look_up("an actor", name, whole, ACTOR_PROPERTIES, vars.of_actors())?;
        let written = &self.text[owner.at.clone()];
        let is_sighted =
            if matches!(who, Who::Named(_)) { self.sighted.contains(written) } else { !self.sighted.is_empty() };
        if let Some(why) = properties::why_never(property, sides, is_sighted) {
            self.warn_of_constant(whole, if matches!(property, ActorProperty::Aggro) { "`none`" } else { "0" }, why);
        }
        Some(properties::of_actor(property, who, sides))
    }

    fn look_up<'v, T: Copy>(
        &mut self,
        owner: &str,
        name: &str,
        whole: &Ast,
        known: &[PropertyInfo<T>],
        vars: impl IntoIterator<Item = &'v str>,
    ) -> Option<T> {
        known.iter().find(|known| known.name == name).map(|found| found.property).or_else(|| {
            let span = self.span(whole.at.end - name.len()..whole.at.end);
            let problem = Problem::error(Code::UnknownName, span, format!("{owner} has no property `{name}`"));
            let problem = problem.suggest(name, known.iter().map(|known| -> &'v str { known.name }).chain(vars));
            if self.problems.has_pruned(&["vars", name]) { None } else { self.problems.fail(problem) }
        })
    }
}
