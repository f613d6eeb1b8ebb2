//! The scenario's `probe` record.

use std::collections::BTreeSet;

use aggro_sim::encounter::{ActorId, ActorRef};

use super::Builder;
use crate::diagnostic::{Code, Problem};
use crate::expr::Bindings;
use crate::names::{Meaning, check_label};
use crate::order::Gather;
use crate::schema::Text;

/// What a scenario tells `aggro probe`. Its conditions have been checked, and stay text because they go into the files
/// that `probe` writes.
#[derive(Clone, Default)]
pub struct ProbeRules {
    pub win: Option<String>,
    /// Each with its name and its condition.
    pub cheats: Vec<(String, String)>,
    pub allowed: BTreeSet<String>,
    pub fixed: BTreeSet<ActorId>,
}

impl ProbeRules {
    pub const STARVED_DIRECTOR: &str = "starved-director";
    pub const FREE_KILL: &str = "free-kill";
    pub const SIDELINED: &str = "sidelined";
    const SIGNS: [&str; 3] = [Self::STARVED_DIRECTOR, Self::FREE_KILL, Self::SIDELINED];
}

impl Builder<'_, '_> {
    pub(super) fn probe_rules(&mut self) -> ProbeRules {
        let Some(record) = &self.record.probe else { return ProbeRules::default() };
        for text in record.win.iter().chain(record.cheats.iter().map(|(_, condition)| condition)) {
            self.checker(text, Bindings::default()).condition();
        }
        record.cheats.iter().for_each(|(name, _)| self.check_cheat_name(name));
        let signs = ProbeRules::SIGNS.into_iter().chain(record.cheats.iter().map(|(name, _)| name.as_str()));
        let signs: Vec<_> = signs.collect();
        for name in record.allow.iter().filter(|name| !signs.contains(&name.as_str())) {
            let problem = Problem::error(Code::UnknownName, name.span, format!("there is no sign `{}`", name.value));
            self.problems.add(problem.suggest(name, signs.iter().copied()));
        }
        ProbeRules {
            win: record.win.as_ref().map(|text| text.value.clone()),
            cheats: record.cheats.iter().map(|(name, text)| (name.value.clone(), text.value.clone())).collect(),
            allowed: record.allow.iter().map(|name| name.value.clone()).gather(),
            fixed: record.fixed.iter().filter_map(|name| self.members_called(name)).flatten().gather(),
        }
    }

    /// The name becomes that of a file. Like the built-in signs, it may have `-` between its words.
    fn check_cheat_name(&mut self, name: &Text) {
        if ProbeRules::SIGNS.contains(&name.as_str()) {
            let problem = Problem::error(Code::Repeated, name.span, format!("`{}` is a built-in sign", name.value));
            self.problems.add(problem.help("choose another name"));
        }
        check_label(&name.replace('-', "_"), name.span, self.problems);
    }

    fn members_called(&mut self, name: &Text) -> Option<Vec<ActorId>> {
        let (cast, meaning) = (self.cast, self.cast.resolve(name, name.span, self.problems)?);
        let is_meant = |&id: &ActorId| match meaning {
            Meaning::Group(group) => cast.drafts[cast.declared[id].1].groups.contains(&group),
            _ => meaning == Meaning::Actor(ActorRef::Declared(id)),
        };
        let members: Vec<_> = (0..cast.members).map(ActorId::new).filter(is_meant).collect();
        // A group may be empty in one variant, through `count: 0`.
        let may_hold_members = matches!(meaning, Meaning::Group(group) if cast.sides(&cast.kinds_in(group)).member);
        if members.is_empty() && !may_hold_members {
            let problem = Problem::error(Code::WrongType, name.span, format!("`{}` is not in the party", name.value));
            return self
                .problems
                .fail(problem.help("name members, or groups of members; creatures always play as written"));
        }
        Some(members)
    }
}
