//! All that a load builds from, in a form that can be compared.

use std::sync::Arc;

use crate::diagnostic::Problems;
use crate::inheritance::resolve_like;
use crate::layers::Data;
use crate::location::Span;
use crate::order::Order;
use crate::registries::Registries;
use crate::schema::Registry;
use crate::tree::{Node, Value};

/// The scenario and every record. Two loads with equal states give the same encounter.
#[derive(PartialEq)]
pub(super) struct State(Vec<Node>);

impl State {
    /// `None` if applying the layers met an error.
    pub(super) fn of((data, scenario): (Data, Option<Node>)) -> Option<Self> {
        // What these three say has been applied.
        let scenario =
            scenario.filter(|_| !data.problems.has_errors())?.without("set").without("variants").without("define");
        let records =
            Registry::ALL.into_iter().flat_map(|registry| data.registries.iter(registry).map(|(_, record)| record));
        Some(Self([&scenario].into_iter().chain(records).map(|node| plain(node, &data.registries)).collect()))
    }
}

/// Without what makes no difference: places, the order of a record's fields, `like`, and whether 3 is written 3.0.
fn plain(node: &Node, registries: &Registries) -> Node {
    let mut value = resolve_like(registries, node, &mut Problems::default()).value;
    let is_record = node.is_record();
    match &mut value {
        Value::Tuple(_, items) | Value::List(items) => {
            Arc::make_mut(items).iter_mut().for_each(|item| *item = plain(item, registries));
        }
        Value::Record(_, fields) | Value::Map(fields) => {
            let fields = Arc::make_mut(fields);
            fields
                .iter_mut()
                .for_each(|field| (field.span, field.node) = (Span::default(), plain(&field.node, registries)));
            if is_record {
                fields.order_by(|one, other| one.name.cmp(&other.name));
            }
        }
        Value::Float(number) if number.fract() == 0.0 => value = Value::Int(*number as i128),
        _ => {}
    }
    Node { span: Span::default(), value }
}
