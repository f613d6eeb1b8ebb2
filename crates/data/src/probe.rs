//! Questions about a scenario's values, for the commands that change them.

use rust_decimal::Decimal;

use crate::decode::BUILT_IN;
use crate::diagnostic::Diagnostic;
use crate::document::{Document, Override};
use crate::records::{Grain, as_written};
use crate::source::Sources;
use crate::tree::{self, Node, Value};

/// The number that a path leads to.
pub struct Probe {
    /// Its value without the override, if it has a single one.
    pub present: Option<Decimal>,
    /// The smallest step that the simulation can tell.
    pub grain: Decimal,
}

impl Document {
    /// Of the last of `overrides`, whose value must be written with a decimal point.
    pub fn probe(&self, variant: &str, overrides: &[Override]) -> Result<Probe, Vec<Diagnostic>> {
        let (data, scenario) = self.layered(variant, overrides);
        let replaced = data.replaced.clone();
        let loaded = self.build_layered(data, scenario, variant, |built, decoder| {
            let decimals = &decoder.notes.borrow().decimals;
            let read =
                decimals.values().find(|read| Some(read.span.source) == replaced.as_ref().map(|(span, _)| span.source));
            let default = read.and_then(|read| BUILT_IN.get(read.record)?.get(&read.field));
            let grain = read.and_then(|read| Grain::named(read.grain)).unwrap_or(Grain::Thousandths);
            let present = replaced.as_ref().and_then(|(_, old)| old.as_ref()).or(default).and_then(number);
            Probe { present, grain: Decimal::ONE / grain.per_one(built.encounter.tick_rate) }
        });
        loaded.value.ok_or_else(|| loaded.diagnostics.into_iter().filter(Diagnostic::is_error).collect())
    }

    /// What a path into the scenario leads to, as RON. `None` for a default, or a group whose members may differ.
    pub fn written_at(&self, variant: &str, overrides: &[Override], path: &str) -> Option<String> {
        let set_to = |value: &str| {
            let setting = Override { flag: "--set", text: format!("{path}={value}") };
            self.layered(variant, &[overrides, &[setting]].concat())
        };
        let (data, marked) = set_to("0");
        let (mark, first) = data.replaced?;
        let first = first?.to_string();
        let printed = |(_, scenario): (_, Option<Node>)| scenario.map(|scenario| scenario.to_string());
        let changes_nothing = || printed(set_to(&first)) == printed(self.layered(variant, overrides));
        (numbers_from(&marked?, mark.source) == 1 || changes_nothing()).then_some(first)
    }

    /// Why `setting` leads nowhere in this scenario, if it does not.
    pub fn misses(&self, variant: &str, earlier: &[Override], setting: &Override) -> Option<Diagnostic> {
        let (data, _) = self.layered(variant, &[earlier, std::slice::from_ref(setting)].concat());
        let is_miss = |found: &Diagnostic| {
            let in_path = found.at.as_ref().is_some_and(|at| {
                at.file() == setting.flag && setting.text.find('=').is_some_and(|end| at.excerpt().1.end <= end)
            });
            in_path && ["bad-path", "DATA010"].contains(&found.code)
        };
        data.problems.into_diagnostics(&data.sources).into_iter().find(is_miss)
    }
}

/// How many whole numbers in this tree were written in that source.
fn numbers_from(node: &Node, source: u32) -> usize {
    let children = node.fields().iter().map(|field| &field.node).chain(node.items());
    let own = matches!(node.value, Value::Int(_)) && node.span.source == source;
    usize::from(own) + children.map(|child| numbers_from(child, source)).sum::<usize>()
}

fn number(node: &Node) -> Option<Decimal> {
    match node.value {
        Value::Int(value) => Decimal::try_from_i128_with_scale(value, 0).ok(),
        Value::Float(value) => Some(as_written(value)),
        _ => None,
    }
}

/// The items of a RON list, each as RON.
pub fn read_list(text: &str) -> Option<Vec<String>> {
    let span = Sources::default().add(String::new(), None, text.to_owned());
    let mut problems = Default::default();
    let list = tree::parse(text, span, &mut problems)
        .filter(|node| matches!(node.value, Value::List(_)) && !problems.has_errors())?;
    Some(list.items().iter().map(Node::to_string).collect())
}
