//! A var or a param that nothing reads changes nothing, so a sweep over it would only mislead.
//!
//! This goes by the words in the texts, and not by the built encounter. So a name counts as read even if only another
//! variant, or a line that is switched off, reads it.

use std::collections::BTreeSet;

use super::Subject;
use crate::diagnostic::{Code, Problem, Problems};
use crate::grammar::{self, Form};
use crate::schema::Registry;
use crate::tree::Node;

/// The fields whose texts are names, which could be mistaken for expressions.
const NO_EXPRESSIONS: [&str; 5] = ["about", "name", "groups", "only", "who"];

pub(super) fn check(subject: &Subject, problems: &mut Problems) {
    let Some(scenario) = &subject.scenario else { return };
    let (params, vars) = (&scenario.record.params, &scenario.cast.vars.all);
    if params.is_empty() && vars.is_empty() {
        return;
    }
    let mut read = BTreeSet::new();
    let records =
        Registry::ALL.into_iter().flat_map(|registry| subject.catalog.registries.iter(registry)).map(|(_, node)| node);
    records
        .chain([scenario.node])
        .chain(scenario.variant_paths.values())
        .for_each(|node| collect_reads(node, &mut read));
    for (name, _) in params.iter().filter(|(name, _)| !read.contains(name.as_str())) {
        let problem =
            Problem::warning(Code::UnreadParam, name.span, format!("nothing reads the param `{}`", name.value));
        problems.add(problem.help(format!("use it in a formula, as in `start: \"{}\"`, or remove it", name.value)));
    }
    for name in vars.iter().map(|var| &var.name).filter(|name| !read.contains(name.as_str())) {
        let problem = Problem::warning(Code::UnreadVar, name.span, format!("nothing reads the var `{}`", name.value));
        problems.add(problem.help("use it in a `cost`, a condition, a formula or a measure, or remove it"));
    }
}

fn collect_reads<'a>(node: &'a Node, read: &mut BTreeSet<&'a str>) {
    if let Some(Ok(expression)) = node.text().map(|text| grammar::read(text, node.span)) {
        expression.visit(&mut |part| {
            if let Form::Name(name) | Form::Property(_, name) = part.form {
                read.insert(name);
            }
        });
    }
    for field in
        node.fields().iter().filter(|field| !node.is_record() || !NO_EXPRESSIONS.contains(&field.name.as_str()))
    {
        // A variant's path may end in `cost`, or in `cost.mana`.
        match field.name.rsplit('.').take(2).collect::<Vec<_>>()[..] {
            ["cost", ..] => read.extend(field.node.fields().iter().map(|cost| cost.name.as_str())),
            [var, "cost"] => _ = read.insert(var),
            _ => {}
        }
        collect_reads(&field.node, read);
    }
    node.items().iter().for_each(|item| collect_reads(item, read));
}
