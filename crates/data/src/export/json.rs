//! A record as JSON.

use serde_json::{Value as Json, json};

use crate::tree::{Node, Value};

/// A choice is its name, or `{"KeepAway": 8}` if it takes a value, or `{"Follow": ["tank", 3]}` if it takes several.
pub(super) fn of(node: &Node) -> Json {
    let items = || node.items().iter().map(of).collect();
    match &node.value {
        Value::None | Value::Removed => Json::Null,
        Value::Bool(value) => (*value).into(),
        Value::Int(value) => i64::try_from(*value).map_or((*value as f64).into(), Json::from),
        // The same number is the same JSON, whether a file wrote 3 or 3.0.
        Value::Float(value) if value.fract() == 0.0 && value.abs() < 1e15 => (*value as i64).into(),
        Value::Float(value) => (*value).into(),
        Value::Text(text) | Value::Word(text) => text.as_str().into(),
        Value::Tuple(Some(name), parts) if parts.len() == 1 => json!({name: of(&parts[0])}),
        Value::Tuple(Some(name), _) => json!({name: Json::Array(items())}),
        Value::Tuple(None, _) | Value::List(_) => Json::Array(items()),
        Value::Record(_, fields) | Value::Map(fields) => {
            fields.iter().map(|field| (field.name.clone(), of(&field.node))).collect()
        }
    }
}
