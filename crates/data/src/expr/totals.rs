//! The totals that expressions ask for by name, such as `damage(ogre, party)` (V5).

use aggro_sim::encounter::{ActionName, ActorRef, Counted, Counter, Subject};
use aggro_sim::expr::{Num, Who};

use super::check::Checker;
use super::typed::Typed;
use crate::diagnostic::{Code, Problem};
use crate::grammar::Ast;

/// `from` and `action` are left out for a total that does not ask who did it, or how.
pub(super) fn check(
    checker: &mut Checker,
    counted: Counted,
    from: Option<&Ast>,
    to: &Ast,
    action: Option<&Ast>,
) -> Option<Num> {
    let (from, to) = (from.map(|from| subject(checker, from)), subject(checker, to));
    let action = action.map(|name| action_called(checker, name));
    if from == Some(None) || action == Some(None) {
        return None;
    }
    Some(Num::Counter(checker.counters.id_of(Counter {
        counted,
        from: from.flatten(),
        to: to?,
        action: action.flatten(),
    })))
}

fn action_called(checker: &mut Checker, ast: &Ast) -> Option<ActionName> {
    let (name, known) = (checker.quoted(ast)?, &checker.cast.action_names);
    known.get(name).copied().or_else(|| {
        let message = format!("no ability, reaction or line is called `{name}`");
        let problem = Problem::error(Code::UnknownName, checker.span(ast.at.clone()), message);
        checker.problems.unknown(name, problem.suggest(name, known.keys().map(String::as_str)))
    })
}

fn subject(checker: &mut Checker, ast: &Ast) -> Option<Subject> {
    match checker.typed(ast)? {
        Typed::Group(group) => Some(Subject::Group(group)),
        Typed::Who(Who::Named(ActorRef::Declared(id)), _) => Some(Subject::Actor(checker.cast.declared[id].0)),
        Typed::Who(Who::Named(ActorRef::Spawned(_, name)), _) => Some(Subject::Actor(name)),
        _ => {
            let problem = Problem::error(
                Code::WrongType,
                checker.span(ast.at.clone()),
                "a total needs an actor or a group by name",
            );
            checker.problems.fail(problem.help(
                "write a name such as `tank` or `party`; for `self` and `it` there are `.damage_dealt` and the like",
            ))
        }
    }
}
