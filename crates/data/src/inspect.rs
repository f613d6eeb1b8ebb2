//! Questions about a scenario's values, for the commands that change them.

use rust_decimal::Decimal;

use crate::build::Lints;
use crate::diagnostic::{Code, Diagnostic};
use crate::document::{Document, tick_rate_of};
use crate::layers::Override;
use crate::location::Span;
use crate::paths;
use crate::schema::{Actor, Grain, Scenario, Shape, defaults_of};
use crate::tree::{self, Node, Value};

/// The number that a path leads to.
pub struct NumberAtPath {
    /// Its value without the override, if it has a single one.
    pub present: Option<Decimal>,
    /// The smallest step that the simulation can tell.
    pub grain: Decimal,
}

/// What a field held before a change, as RON.
#[derive(Clone, PartialEq)]
pub enum Former {
    Written(String),
    Default(String),
    Unset,
}

impl Document {
    /// Describes the number that the last of `overrides` sets. That override's value must be written with a decimal
    /// point.
    pub fn number_at(&self, variant: &str, overrides: &[Override]) -> Result<NumberAtPath, Vec<Diagnostic>> {
        let (data, scenario) = self.layered(variant, overrides);
        let replaced = data.replaced.clone();
        let loaded = self.build_layered(data, scenario, variant, Lints::Off, |built, decoder| {
            let decimals = &decoder.notes.borrow().decimals;
            let read =
                decimals.values().find(|read| Some(read.span.source) == replaced.as_ref().map(|(span, _)| span.source));
            let default = read.and_then(|read| defaults_of(read.record).iter().find(|field| field.name == read.field));
            let default = default.map(|field| &field.node);
            let grain = read.and_then(|read| Grain::named(read.grain)).unwrap_or(Grain::Thousandths);
            let present = replaced
                .iter()
                .flat_map(|(_, old)| old)
                .flatten()
                .find(|old| !old.is_none())
                .or(default)
                .and_then(Node::number);
            NumberAtPath { present, grain: Decimal::ONE / grain.per_one(built.encounter.tick_rate) }
        });
        loaded.value.ok_or_else(|| loaded.diagnostics.into_iter().filter(Diagnostic::is_error).collect())
    }

    /// The different values that `setting` replaces, of which a group or `*` may have several.
    pub fn replaced_by(&self, variant: &str, earlier: &[Override], setting: &Override) -> Vec<Former> {
        let (mut data, scenario) = self.layered(variant, &[earlier, std::slice::from_ref(setting)].concat());
        let Some((path, replaced)) = data.replaced.take() else { return Vec::new() };
        let default = self.build_layered(data, scenario, variant, Lints::Off, |_, decoder| {
            let is_last_step = |name: &Span| (name.source, name.end) == (path.source, path.end);
            decoder
                .notes
                .borrow()
                .patched_defaults
                .iter()
                .find(|(name, _)| is_last_step(name))
                .map(|(_, node)| node.to_string())
        });
        let default = default.value.flatten().map_or(Former::Unset, Former::Default);
        let mut different = Vec::new();
        for old in replaced {
            let former = match old {
                // A path into a default, such as `pos.0`, works on a copy that bears the path's place.
                Some(node) if node.span.source == path.source => Former::Default(node.to_string()),
                Some(node) => Former::Written(node.to_string()),
                None => default.clone(),
            };
            if !different.contains(&former) {
                different.push(former);
            }
        }
        different
    }

    /// Each other way of setting one of the switches in `rules`, and then twice the tick rate, as `PATH=VALUE`.
    pub fn other_readings(&self, variant: &str, overrides: &[Override]) -> Vec<String> {
        let (_, Some(scenario)) = self.layered(variant, overrides) else { return Vec::new() };
        let mut all = Vec::new();
        if let Some(Shape::Record(readings)) = Scenario::<Actor>::INFO.field("rules").map(|field| (field.shape)()) {
            let unset = Node { span: Span::default(), value: Value::None };
            for (field, present) in readings.values_in(scenario.get("rules").unwrap_or(&unset)) {
                let choices = match (field.shape)() {
                    Shape::Flag => vec!["true", "false"],
                    Shape::Choice(choice) => choice.variants.iter().map(|variant| variant.name).collect(),
                    _ => Vec::new(),
                };
                let others = choices.into_iter().filter(|&choice| choice != present.to_string());
                all.extend(others.map(|choice| format!("rules.{}={choice}", field.name())));
            }
        }
        all.push(format!("tick_rate={}", 2 * tick_rate_of(&scenario).get()));
        all
    }

    /// Why `setting` leads nowhere in this scenario, if it does not.
    pub fn misses(&self, variant: &str, earlier: &[Override], setting: &Override) -> Option<Diagnostic> {
        let (data, _) = self.layered(variant, &[earlier, std::slice::from_ref(setting)].concat());
        let is_miss = |found: &Diagnostic| {
            let in_path = found.at.as_ref().is_some_and(|at| {
                at.file() == setting.flag && setting.text.find('=').is_some_and(|end| at.excerpt().1.end <= end)
            });
            in_path && [Code::BadPath, Code::UnknownKey].contains(&found.code)
        };
        data.sources.diagnostics(data.problems).into_iter().find(is_miss)
    }
}

/// The items of a list, each as the value of a flag: RON, or text without its quotes.
pub fn read_list(text: &str) -> Option<Vec<String>> {
    read_ron_list(text).or_else(|| {
        let inside = text.strip_prefix('[')?.strip_suffix(']').filter(|inside| !inside.contains('"'))?;
        let (inside, mut depth) = (inside.trim_end(), Some(0_u32));
        let items = inside.strip_suffix(',').unwrap_or(inside).split(|c| {
            depth =
                depth.and_then(|depth| (depth + u32::from("([".contains(c))).checked_sub(u32::from(")]".contains(c))));
            c == ',' && depth == Some(0)
        });
        let is_value = |item: &&str| paths::looks_like_formula(item) || tree::read_number(item).is_some();
        let items = items.map(|item| Some(item.trim()).filter(is_value).map(str::to_owned)).collect::<Option<_>>();
        // Where brackets do not pair, there is no telling which commas part the items.
        items.filter(|_| depth == Some(0))
    })
}

fn read_ron_list(text: &str) -> Option<Vec<String>> {
    let span = Span { end: text.len() as u32, ..Span::default() };
    let mut problems = Default::default();
    let list = tree::parse(text, span, &mut problems)
        .filter(|node| matches!(node.value, Value::List(_)) && !problems.has_errors())?;
    Some(list.items().iter().map(Node::to_string).collect())
}
