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
            Value::Float(value) => f.write_str(&decimal(*value)),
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

/// The shortest text that reads back as this float, with a point or an exponent so that it does not read as a whole
/// number.
fn decimal(value: f64) -> String {
    let is_extreme = value.is_finite() && value != 0.0 && !(1e-4..1e16).contains(&value.abs());
    match is_extreme {
        true => format!("{value:e}"),
        false if value.fract() == 0.0 => format!("{value:.1}"),
        false => value.to_string(),
    }
}

/// Rust's escapes are RON's too. Unlike `ron`'s own writer, this leaves the single quotes of expressions alone.
pub fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|c| if c == '\'' { c.to_string() } else { c.escape_debug().to_string() });
    format!("\"{}\"", escaped.collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_and_texts_are_printed_as_ron_reads_them() {
        let printed = [2.0, -0.0, 1.25, 0.0001, 0.00005, 1e16, f64::INFINITY].map(decimal);
        assert_eq!(printed, ["2.0", "-0.0", "1.25", "0.0001", "5e-5", "1e16", "inf"]);
        assert_eq!(quoted("it's \"é\"\\\n\u{1b}"), r#""it's \"é\"\\\n\u{1b}""#);
    }
}
