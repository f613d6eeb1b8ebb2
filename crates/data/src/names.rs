//! What may be a name, and what a name means.

use aggro_sim::encounter::{ActorRef, DirectorId, GroupId, VarId};
use aggro_sim::expr::Number;

use crate::diagnostic::{Code, Problem, Problems};
use crate::location::Span;
use crate::tree::Field;

/// The name of the scenario as it is written, beside its variants.
pub const BASE: &str = "base";

/// The variants that `hard+rush` applies, in order. [`BASE`] changes nothing, so it is never among them.
pub fn parts_of_variant(name: &str) -> impl Iterator<Item = &str> {
    name.split('+').map(str::trim).filter(|&part| part != BASE)
}

/// The name of these variants together, each of which may be a combination itself.
pub fn combined_variant<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let parts: Vec<_> = names.into_iter().flat_map(parts_of_variant).collect();
    if parts.is_empty() { BASE.to_owned() } else { parts.join("+") }
}

/// Reserved now and for good, and never added to.
const RESERVED: [&str; 23] = [
    "and",
    "or",
    "not",
    "in",
    "true",
    "false",
    "none",
    "self",
    "it",
    "time",
    "target",
    "party",
    "creatures",
    "ally",
    "allies",
    "enemy",
    "enemies",
    "nearest",
    "farthest",
    "weakest",
    "random",
    "all",
    "base",
];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Meaning {
    Actor(ActorRef),
    Group(GroupId),
    Director(DirectorId),
    Param(Number),
    /// One of the scenario's own.
    Var(VarId),
}

impl Meaning {
    pub(crate) fn describe(self) -> &'static str {
        match self {
            Self::Actor(_) => "an actor",
            Self::Group(_) => "a group",
            Self::Director(_) => "a director",
            Self::Param(_) => "a param",
            Self::Var(_) => "a var",
        }
    }
}

fn is_label(name: &str) -> bool {
    name.starts_with(|c| c == '_' || unicode_ident::is_xid_start(c))
        && name.chars().all(unicode_ident::is_xid_continue)
        && !name.contains("__")
}

/// Whether an actor may be called this.
pub fn can_be_name(name: &str) -> bool {
    is_label(name) && !RESERVED.contains(&name)
}

/// For the name of something that expressions and selectors never mention bare, so that no word is reserved.
pub(crate) fn check_label(name: &str, span: Span, problems: &mut Problems) -> bool {
    let is_sound = is_label(name);
    if !is_sound {
        let problem = Problem::error(Code::BadName, span, format!("`{name}` cannot be a name"));
        problems.add(problem.help("use letters, digits and single `_`, and do not start with a digit"));
    }
    is_sound
}

pub(crate) fn check_name(name: &str, span: Span, problems: &mut Problems) -> bool {
    let is_reserved = RESERVED.contains(&name);
    if is_reserved {
        problems.add(
            Problem::error(Code::BadName, span, format!("`{name}` is a reserved word")).help("choose another name"),
        );
    }
    !is_reserved && check_label(name, span, problems)
}

/// Variants give their names to files, and some systems do not tell letter case apart.
pub(crate) fn check_variant_names<'a>(variants: impl Iterator<Item = &'a Field>, problems: &mut Problems) {
    let mut seen = std::collections::BTreeSet::from([BASE.to_owned()]);
    for Field { name, span, .. } in variants {
        if check_name(name, *span, problems) && !seen.insert(name.to_lowercase()) {
            let problem = Problem::error(
                Code::BadName,
                *span,
                format!("the variant `{name}` differs from another only in letter case"),
            );
            problems.add(problem.help("choose another name"));
        }
    }
}
