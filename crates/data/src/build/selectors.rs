//! Selectors, such as `"weakest ally"`.

use aggro_sim::encounter::{Candidates, GroupId, KindId, Pick, Selector};

use super::Builder;
use crate::cast::Sides;
use crate::diagnostic::{Code, Problem, nearest};
use crate::names::Meaning;
use crate::schema::Text;

const PICKS: [(&str, Pick); 5] = [
    ("nearest", Pick::Nearest),
    ("farthest", Pick::Farthest),
    ("weakest", Pick::Weakest),
    ("random", Pick::Random),
    ("all", Pick::All),
];
const POOLS: [(&str, Candidates); 4] = [
    ("enemy", Candidates::Enemies),
    ("enemies", Candidates::Enemies),
    ("ally", Candidates::Allies),
    ("allies", Candidates::Allies),
];

impl Builder<'_, '_> {
    /// `has_actor` is false in a line whose `who` is absent or a director.
    pub(super) fn selector(&mut self, text: &Text, has_actor: bool) -> Option<Selector> {
        let selector = match *text.split_whitespace().collect::<Vec<_>>() {
            ["self"] => Selector::Own,
            ["target"] => Selector::Target,
            [name] => self.selection(text, None, name)?,
            [word, name] => match PICKS.iter().find(|(known, _)| *known == word) {
                Some(&(_, pick)) => self.selection(text, Some(pick), name)?,
                None => {
                    let problem =
                        Problem::error(Code::UnknownName, text.span, format!("a selector cannot start with `{word}`"));
                    return self.problems.fail(problem.suggest(word, PICKS.map(|(known, _)| known)));
                }
            },
            _ => {
                let problem = Problem::error(Code::Syntax, text.span, "a selector is one or two words");
                return self
                    .problems
                    .fail(problem.help("write a name, \"self\", \"target\", or two words such as \"nearest enemy\""));
            }
        };
        let needs_actor = !matches!(
            selector,
            Selector::Actor(_) | Selector::Among(Pick::Weakest | Pick::Random | Pick::All, Candidates::Group(_))
        );
        if needs_actor && !has_actor {
            let problem =
                Problem::error(Code::BadValue, text.span, format!("`{}` needs a `who` that is an actor", text.value));
            return self
                .problems
                .missing(&["who"], problem.help("add one, or name a group such as \"party\" or \"creatures\""));
        }
        Some(selector)
    }

    fn selection(&mut self, text: &Text, pick: Option<Pick>, name: &str) -> Option<Selector> {
        if let Some(&(_, pool)) = POOLS.iter().find(|(known, _)| *known == name) {
            return Some(Selector::Among(pick.unwrap_or(Pick::All), pool));
        }
        let end = text.trim_end().len();
        let span = text.span.inside_quotes(text, end - name.len()..end);
        if !self.cast.knows(name)
            && let Some(word) = nearest(name, POOLS.map(|(known, _)| known).into_iter().chain(["self", "target"]))
        {
            let problem = Problem::error(Code::UnknownName, span, format!("nothing is called `{name}`"));
            return self.problems.fail(problem.suggest(name, [word]));
        }
        match (self.cast.resolve(name, span, self.problems)?, pick) {
            (Meaning::Group(group), _) => Some(Selector::Among(pick.unwrap_or(Pick::All), Candidates::Group(group))),
            (Meaning::Actor(actor), None) => Some(Selector::Actor(actor)),
            (other, _) => {
                let wanted = if pick.is_some() { "a group" } else { "an actor or a group" };
                self.problems.fail(Problem::error(
                    Code::WrongType,
                    span,
                    format!("expected {wanted}, but `{name}` is {}", other.describe()),
                ))
            }
        }
    }

    /// The kinds of actor that `selector` may pick for an actor of the kinds `who`.
    pub(super) fn kinds_selected(&self, selector: Selector, who: &[KindId]) -> Vec<KindId> {
        let on_sides = |sides: Sides| {
            let groups = [(sides.member, GroupId::PARTY), (sides.creature, GroupId::CREATURES)];
            groups.into_iter().filter(|&(wanted, _)| wanted).flat_map(|(_, group)| self.cast.kinds_in(group)).collect()
        };
        match selector {
            Selector::Own => who.to_vec(),
            Selector::Actor(actor) => self.cast.kinds_of_actor(actor),
            Selector::Among(_, Candidates::Group(group)) => self.cast.kinds_in(group),
            Selector::Among(_, Candidates::Allies) => on_sides(self.cast.sides(who)),
            Selector::Target | Selector::Among(_, Candidates::Enemies) => on_sides(self.cast.sides(who).opposite()),
        }
    }
}
