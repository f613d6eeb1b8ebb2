//! The functions of expressions.

use aggro_sim::encounter::{AbilityName, TagId};
use aggro_sim::expr::{Cond, Num, PairNumber, Relation, Who};
use aggro_sim::ground::Point;

use super::check::Checker;
use super::properties::NO_TABLE;
use super::totals;
use super::typed::Typed;
use crate::diagnostic::{Code, Problem};
use crate::grammar::{Ast, Form};
use crate::schema::{FUNCTIONS, Function, FunctionInfo, GroupFunction, Registry};

/// A third level would cost the cube of a horde on every tick.
const DEEPEST_GROUPS: usize = 2;

impl Checker<'_> {
    pub(super) fn call<'t>(&mut self, name: &str, arguments: &[Ast], whole: &Ast) -> Option<Typed<'t>> {
        let Some(info) = FUNCTIONS.iter().find(|known| known.name() == name) else {
            let span = self.span(whole.at.start..whole.at.start + name.len());
            let problem = Problem::error(Code::UnknownName, span, format!("there is no function `{name}`"));
            return self.problems.fail(problem.suggest(name, FUNCTIONS.iter().map(FunctionInfo::name)));
        };
        let of_pair = |number, (one, other)| Typed::Num(Num::OfPair(number, one, other));
        let related = |relation, (one, other)| Typed::Cond(Cond::Relation(relation, one, other));
        Some(match (info.function, arguments) {
            (Function::EntryNumber(number), [one, other]) => {
                of_pair(number, self.creature_and_member(name, [one, other], whole)?)
            }
            (Function::Listed, [one, other]) => {
                related(Relation::Listed, self.creature_and_member(name, [one, other], whole)?)
            }
            (Function::PairNumber(number), [one, place @ Ast { form: Form::Quoted(_), .. }]) => {
                let (who, place) = self.actor_and_place(one, place)?;
                Typed::Num(if number == PairNumber::Distance {
                    Num::DistanceTo(who, place)
                } else {
                    Num::PathLengthTo(who, place)
                })
            }
            (Function::Relation(Relation::Sees), [one, place @ Ast { form: Form::Quoted(_), .. }]) => {
                let (who, place) = self.actor_and_place(one, place)?;
                Typed::Cond(Cond::SeesPlace(who, place))
            }
            (Function::PairNumber(number), [one, other]) => of_pair(number, self.pair(one, other)?),
            (Function::Relation(relation), [one, other]) => related(relation, self.pair(one, other)?),
            (Function::Uses, [actor]) => Typed::Num(Num::Uses(self.who(actor)?.0, None)),
            (Function::Uses, [actor, ability]) => {
                self.actor_and_ability(actor, ability).map(|(who, name)| Typed::Num(Num::Uses(who, Some(name))))?
            }
            (Function::Casting, [actor]) => Typed::Cond(Cond::Casting(self.who(actor)?.0, None)),
            (Function::Casting, [actor, ability]) => Typed::Cond(self.casting(actor, ability, whole)?),
            (Function::Intensity, [director, member]) => match self.typed(director)? {
                Typed::Director(director) => Typed::Num(Num::Intensity(director, self.member(name, member)?)),
                other => return self.mismatch(director, &other, "a director"),
            },
            (Function::Stacks, [actor, tag]) => {
                self.actor_and_tag(actor, tag).map(|(who, tag)| Typed::Num(Num::Stacks(who, tag)))?
            }
            (Function::Remaining, [actor, tag]) => {
                self.actor_and_tag(actor, tag).map(|(who, tag)| Typed::Num(Num::Remaining(who, tag)))?
            }
            (Function::Total(counted), [from, to, action @ ..]) if action.len() <= 1 => {
                Typed::Num(totals::check(self, counted, Some(from), to, action.first())?)
            }
            (Function::Tally(counted), [subject]) => Typed::Num(totals::check(self, counted, None, subject, None)?),
            (Function::Floor, [number]) => Typed::Num(Num::Floor(self.num(number)?.into())),
            (Function::If, [condition, one, other]) => {
                let (condition, one, other) = (self.cond(condition), self.num(one), self.num(other));
                Typed::Num(Num::If((condition?, one?, other?).into()))
            }
            (Function::Measured, [measure]) => Typed::Num(self.measured(measure, whole)?),
            (Function::Abs, [number]) => Typed::Num(Num::Abs(self.num(number)?.into())),
            (Function::Extreme(operator), [first, rest @ ..]) if !rest.is_empty() => {
                let rest = self.each(rest, |this, term| Some((operator, this.num(term)?)));
                Typed::Num(Num::Chain(self.num(first)?.into(), rest?))
            }
            (Function::OverGroup(function), [group, body]) => self.over_group(function, group, body, whole)?,
            _ => {
                let message = format!("`{name}` has the wrong number of values");
                let problem = Problem::error(Code::WrongType, self.span(whole.at.clone()), message);
                return self.problems.fail(problem.help(format!("write {}", info.usage)));
            }
        })
    }

    fn pair(&mut self, one: &Ast, other: &Ast) -> Option<(Who, Who)> {
        let (one, other) = (self.who(one), self.who(other));
        Some((one?.0, other?.0))
    }

    /// The other way round, these would quietly be 0 for ever.
    fn creature_and_member(
        &mut self,
        function: &str,
        [creature, member]: [&Ast; 2],
        whole: &Ast,
    ) -> Option<(Who, Who)> {
        let (who, sides) = self.who(creature)?;
        if !sides.creature {
            let problem = Problem::error(
                Code::WrongType,
                self.span(creature.at.clone()),
                "expected a creature, found a party member",
            );
            return self.problems.fail(problem.help(format!("write {function}(creature, member)")));
        }
        if !sides.with_table && !sides.perceiver {
            let value = match function {
                "listed" => "false",
                "rank" => "`none`",
                _ => "0",
            };
            self.warn_of_constant(whole, value, NO_TABLE);
        }
        Some((who, self.member(function, member)?))
    }

    fn member(&mut self, function: &str, ast: &Ast) -> Option<Who> {
        let (who, sides) = self.who(ast)?;
        let problem =
            Problem::error(Code::WrongType, self.span(ast.at.clone()), "expected a party member, found a creature");
        if sides.member {
            Some(who)
        } else {
            self.problems.fail(problem.help(format!("`{function}` takes a member second")))
        }
    }

    pub(super) fn quoted<'t>(&mut self, ast: &Ast<'t>) -> Option<&'t str> {
        match self.typed(ast)? {
            Typed::Quoted(text) => Some(text),
            other => self.mismatch(ast, &other, "a name in single quotes"),
        }
    }

    fn actor_and_place(&mut self, actor: &Ast, place: &Ast) -> Option<(Who, Point)> {
        let (who, name) = (self.who(actor), self.quoted(place)?);
        let point = self.places.find(name, self.span(place.at.clone()), self.problems);
        Some((who?.0, point?))
    }

    fn casting(&mut self, actor: &Ast, ability: &Ast, whole: &Ast) -> Option<Cond> {
        let ((who, id), name, cast) = (self.actor_and_ability(actor, ability)?, self.quoted(ability)?, self.cast);
        let mut abilities = cast.ability_names[name].iter().flat_map(|&kind| cast.drafts[kind].record.does.iter());
        if !abilities.any(|(known, ability)| known.value == name && !ability.cast.written.is_zero()) {
            self.warn_of_constant(whole, "false", "this ability has no `cast`, so it lands as it starts");
        }
        Some(Cond::Casting(who, Some(id)))
    }

    fn actor_and_tag(&mut self, actor: &Ast, tag: &Ast) -> Option<(Who, TagId)> {
        let (who, key) = (self.who(actor), self.quoted(tag)?);
        match self.catalog.tag_id(key) {
            Some(id) => Some((who?.0, id)),
            None => {
                self.problems.fail(self.catalog.registries.unknown(Registry::Tags, key, self.span(tag.at.clone()))?)
            }
        }
    }

    /// A named actor must have the ability itself; otherwise anyone's will do.
    fn actor_and_ability(&mut self, actor: &Ast, ability: &Ast) -> Option<(Who, AbilityName)> {
        let (who, name) = (self.who(actor), self.quoted(ability)?);
        let (who, _) = who?;
        let owners = if let Who::Named(actor) = who { Some(self.cast.kinds_of_actor(actor)) } else { None };
        let has = |kinds: &[_]| owners.as_ref().is_none_or(|owners| owners.iter().any(|kind| kinds.contains(kind)));
        let known = self.cast.ability_names.iter().filter(|(_, kinds)| has(kinds)).map(|(name, _)| name.as_str());
        if known.clone().any(|known| known == name) {
            return Some((who, self.cast.ability_name(name)?));
        }
        let message = format!("`{}` has no ability `{name}`", &self.text[actor.at.clone()]);
        self.problems.unknown(
            name,
            Problem::error(Code::UnknownName, self.span(ability.at.clone()), message).suggest(name, known),
        )
    }

    fn measured(&mut self, measure: &Ast, whole: &Ast) -> Option<Num> {
        let Some(measures) = self.measures else {
            let problem = Problem::error(
                Code::BadValue,
                self.span(whole.at.clone()),
                "a measure is known only when the run has ended",
            );
            return self.problems.fail(problem.help("use `measured` in an `at_end` expectation"));
        };
        let name = self.quoted(measure)?;
        let index =
            measures.iter().position(|known| known.name == name).inspect(|&index| measures[index].is_read.set(true));
        index.map(Num::Measured).or_else(|| {
            let problem = Problem::error(
                Code::UnknownName,
                self.span(measure.at.clone()),
                format!("there is no measure `{name}`"),
            );
            self.problems.unknown(name, problem.suggest(name, measures.iter().map(|known| known.name)))
        })
    }

    fn over_group<'t>(&mut self, function: GroupFunction, group: &Ast, body: &Ast, whole: &Ast) -> Option<Typed<'t>> {
        if self.groups_deep >= DEEPEST_GROUPS {
            let message = "functions over a group may be nested two deep at most";
            return self.problems.fail(Problem::error(Code::Limit, self.span(whole.at.clone()), message));
        }
        let group = self.group(group)?;
        let outer = self.bindings.it.replace(self.cast.sides(&self.cast.kinds_in(group)));
        self.groups_deep += 1;
        let typed = match function {
            GroupFunction::Any => self.cond(body).map(|test| Typed::Cond(Cond::Any(group, test.into()))),
            GroupFunction::All => self.cond(body).map(|test| Typed::Cond(Cond::All(group, test.into()))),
            GroupFunction::Count => self.cond(body).map(|test| Typed::Num(Num::Count(group, test.into()))),
            GroupFunction::Fold(operator) => {
                self.num(body).map(|term| Typed::Num(Num::Fold(operator, group, term.into())))
            }
        };
        self.groups_deep -= 1;
        self.bindings.it = outer;
        typed
    }
}
