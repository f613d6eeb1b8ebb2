//! The names of the vars, and who has each (V4).

use std::collections::{BTreeMap, BTreeSet};

use aggro_sim::encounter::{IdVec, KindId, VarId};
use aggro_sim::expr::VarRef;

use crate::diagnostic::{Code, Problem, Problems};
use crate::names::check_label;
use crate::schema::{ACTOR_PROPERTIES, Text, Var};

/// What `set` can change besides vars.
pub(crate) const HEALTH: &str = "health";

#[derive(Default)]
pub(crate) struct VarNames {
    /// The scenario's come first.
    pub(crate) all: IdVec<VarId, NamedVar>,
    ids: BTreeMap<String, VarId>,
}

pub(crate) struct NamedVar {
    /// Where it is first declared.
    pub(crate) name: Text,
    /// Empty for one of the scenario's.
    pub(crate) owners: BTreeSet<KindId>,
    is_timed: bool,
}

impl VarNames {
    pub(super) fn add_scenarios(&mut self, name: &Text, var: &Var, problems: &mut Problems) -> VarId {
        if name.value == HEALTH {
            let problem = Problem::error(Code::BadName, name.span, "a var cannot be called `health`");
            problems.add(problem.label("in `set`, that word means the recipient's health").help("choose another name"));
        }
        self.add(name, var)
    }

    /// Call it once all the scenario's vars are added.
    pub(super) fn add_actors(&mut self, owner: KindId, name: &Text, var: &Var, problems: &mut Problems) {
        let taken =
            |by| Problem::error(Code::Repeated, name.span, format!("`{}` is already the name of {by}", name.value));
        check_label(name, name.span, problems);
        if ACTOR_PROPERTIES.iter().any(|property| property.name == name.value) {
            problems.add(taken("a property of every actor").help("give the var another name"));
        } else if self.find(name).is_some_and(|id| self.is_the_scenarios(id)) {
            problems.add(taken("one of the scenario's vars").help("rename one of the two"));
        } else {
            let id = self.add(name, var);
            self.all[id].owners.insert(owner);
        }
    }

    fn add(&mut self, name: &Text, var: &Var) -> VarId {
        let new =
            || self.all.push_and_get_key(NamedVar { name: name.clone(), owners: BTreeSet::new(), is_timed: false });
        let id = *self.ids.entry(name.value.clone()).or_insert_with(new);
        self.all[id].is_timed |= !var.per_sec.written.is_zero();
        id
    }

    pub(crate) fn find(&self, name: &str) -> Option<VarId> {
        self.ids.get(name).copied()
    }

    pub(crate) fn is_the_scenarios(&self, id: VarId) -> bool {
        self.all[id].owners.is_empty()
    }

    pub(crate) fn reference(&self, id: VarId) -> VarRef {
        VarRef { id, is_timed: self.all[id].is_timed }
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.all.iter().map(|var| var.name.as_str())
    }

    /// The names that may follow an actor and a dot.
    pub(crate) fn of_actors(&self) -> impl Iterator<Item = &str> {
        self.all.iter().filter(|var| !var.owners.is_empty()).map(|var| var.name.as_str())
    }
}
