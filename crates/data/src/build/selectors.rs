//! Selectors, such as `"weakest ally"` (S1, S2).

use aggro_sim::encounter::{Candidates, GroupId, KindId, Order, Pick, Ranking, Selector};

use super::stance::Stance;
use super::{Builder, every, optional};
use crate::cast::Sides;
use crate::diagnostic::{Code, Problem, nearest};
use crate::names::Meaning;
use crate::schema::{self, At, Text};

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
    pub(super) fn selector(&mut self, written: &At<schema::Selector>, stance: &Stance) -> Option<Selector> {
        match &written.value {
            schema::Selector::Words(text) => self.words(text, stance),
            schema::Selector::Record(ranked) => {
                self.ranking(ranked, stance).map(|ranking| Selector::Ranked(ranking.into()))
            }
            schema::Selector::List(parts) if parts.is_empty() => {
                let problem = Problem::error(Code::BadValue, written.span, "an empty list of selectors picks nobody");
                self.problems.missing(
                    &["on", "focus"],
                    problem.help("write one or more, as in [\"nearest ghoul\", \"nearest enemy\"]"),
                )
            }
            schema::Selector::List(parts) => {
                let flat =
                    every(parts.iter().map(|part| self.selector(part, stance)))?.into_iter().flat_map(
                        |part| match part {
                            Selector::Fallbacks(inner) => inner.into_vec(),
                            other => vec![other],
                        },
                    );
                Some(Selector::Fallbacks(flat.collect()))
            }
        }
    }

    fn ranking(&mut self, ranked: &schema::Ranked, stance: &Stance) -> Option<Ranking> {
        let Selector::Among(_, among) = self.selection(&ranked.among, Some(Pick::All), ranked.among.trim())? else {
            return None;
        };
        if !matches!(among, Candidates::Group(_)) {
            self.require_actor(&ranked.among, stance)?;
        }
        let bindings = stance.bindings(self.cast, Some(&self.kinds_among(among, stance.own_kinds())));
        let condition = optional(ranked.r#where.as_ref(), |text| self.checker(text, bindings).condition());
        let order = match &ranked.by {
            None => Order::AsListed,
            Some(by) if by.trim() == "random" => Order::Random,
            Some(by) => Order::Highest(self.checker(by, bindings).number()?),
        };
        Some(Ranking::new(among, condition?, order, ranked.take.get()))
    }

    /// A selector of one or two words.
    pub(super) fn words(&mut self, text: &Text, stance: &Stance) -> Option<Selector> {
        let selector = match *text.split_whitespace().collect::<Vec<_>>() {
            ["self"] => Selector::Own,
            ["target"] => Selector::Target,
            [word @ ("other" | "giver")] if stance.event.is_some() && !self.cast.knows(word) => {
                if let Some(why) = stance.bindings(self.cast, None).why_none(word) {
                    self.problems.add(
                        Problem::warning(Code::AlwaysZero, text.span, format!("`{word}` is always nobody")).help(why),
                    );
                }
                if word == "other" { Selector::Other } else { Selector::Giver }
            }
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
                return self.problems.fail(problem.help(
                    "write a name, \"self\", \"target\", or two words such as \"nearest enemy\"; for anything finer, \
                     write (among: \"allies\", where: \"it != self\", by: \"-distance(self, it)\")",
                ));
            }
        };
        let needs_actor = !matches!(
            selector,
            Selector::Actor(_) | Selector::Among(Pick::Weakest | Pick::Random | Pick::All, Candidates::Group(_))
        );
        if needs_actor {
            self.require_actor(text, stance)?;
        }
        Some(selector)
    }

    fn require_actor(&mut self, text: &Text, stance: &Stance) -> Option<()> {
        if stance.own.is_some() {
            return Some(());
        }
        let problem =
            Problem::error(Code::BadValue, text.span, format!("`{}` needs a `who` that is an actor", text.value));
        self.problems.missing(&["who"], problem.help("add one, or name a group such as \"party\" or \"creatures\""))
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

    /// The kinds of actor that `selector` may pick for an actor of the kinds `own`. It is empty if that is not known.
    pub(super) fn kinds_selected(&self, selector: &Selector, own: &[KindId]) -> Vec<KindId> {
        match selector {
            Selector::Own => own.to_vec(),
            Selector::Actor(actor) => self.cast.kinds_of_actor(*actor),
            Selector::Other | Selector::Giver => Vec::new(),
            Selector::Target => self.kinds_among(Candidates::Enemies, own),
            Selector::Among(_, among) => self.kinds_among(*among, own),
            Selector::Ranked(ranking) => self.kinds_among(ranking.among, own),
            Selector::Fallbacks(parts) => {
                let of_parts: Vec<_> = parts.iter().map(|part| self.kinds_selected(part, own)).collect();
                if of_parts.iter().any(Vec::is_empty) { Vec::new() } else { of_parts.concat() }
            }
        }
    }

    fn kinds_among(&self, among: Candidates, own: &[KindId]) -> Vec<KindId> {
        let sides: Sides = match among {
            Candidates::Group(group) => return self.cast.kinds_in(group),
            _ if own.is_empty() => return Vec::new(),
            Candidates::Allies => self.cast.sides(own),
            Candidates::Enemies => self.cast.sides(own).opposite(),
        };
        let groups = [(sides.member, GroupId::PARTY), (sides.creature, GroupId::CREATURES)];
        groups.into_iter().filter(|&(wanted, _)| wanted).flat_map(|(_, group)| self.cast.kinds_in(group)).collect()
    }
}
