//! A tree as RON on one line.

use std::fmt::{self, Display, Formatter};

use super::{Node, Value};

impl Display for Node {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let joined = |parts: Vec<String>| parts.join(", ");
        let items = || joined(self.items().iter().map(Node::to_string).collect());
        match &self.value {
            Value::None | Value::Removed => f.write_str("None"),
            Value::Bool(value) => write!(f, "{value}"),
            Value::Int(value) => write!(f, "{value}"),
            Value::Float(value) => write!(f, "{value:?}"),
            Value::Text(text) => f.write_str(&quoted(text)),
            Value::Word(word) => f.write_str(&identifier(word)),
            Value::Tuple(name, _) => write!(f, "{}({})", identifier(name.as_deref().unwrap_or("")), items()),
            Value::List(_) => write!(f, "[{}]", items()),
            Value::Record(name, fields) => {
                let fields = fields.iter().map(|field| format!("{}: {}", identifier(&field.name), field.node));
                write!(f, "{}({})", identifier(name.as_deref().unwrap_or("")), joined(fields.collect()))
            }
            Value::Map(entries) => {
                let entries = entries.iter().map(|entry| format!("{}: {}", quoted(&entry.name), entry.node));
                write!(f, "{{{}}}", joined(entries.collect()))
            }
        }
    }
}

/// Raw where the bare name would read as something else.
fn identifier(name: &str) -> String {
    const VALUES: [&str; 10] = ["true", "false", "Some", "None", "inf", "inff32", "inff64", "NaN", "NaNf32", "NaNf64"];
    let may_be_raw = name.chars().all(|c| unicode_ident::is_xid_continue(c) || ".+-".contains(c));
    let starts_oddly = name.starts_with(|c| c != '_' && !unicode_ident::is_xid_start(c));
    let is_raw = may_be_raw && (starts_oddly || name.contains(['.', '+', '-']) || VALUES.contains(&name));
    if is_raw { format!("r#{name}") } else { name.to_owned() }
}

/// Rust's escapes are RON's too, and unlike `ron`'s writer they leave the single quotes of expressions alone.
fn quoted(text: &str) -> String {
    format!("{text:?}")
}
