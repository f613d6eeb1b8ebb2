//! A `serde` deserializer for the tree. Defaults, aliases, the implicit `Some` and the lookup of keys live here.
//!
//! Whatever takes a visitor is compiled once for each type of the schema, so the work is done in methods that do not.

use std::collections::BTreeSet;

use aggro_sim::expr::Number;
use serde::de::value::{BorrowedStrDeserializer, U128Deserializer};
use serde::de::{self, DeserializeSeed, Visitor};

use super::fault::Fault;
use super::{Decimal, Decoder, address};
use crate::diagnostic::{Code, Problem};
use crate::schema::{LAST_IS_OPTIONAL, Registry, SHORT_FOR_KEY, defaults_of, token};
use crate::tree::{Field, Node, Value};

type Result<T> = std::result::Result<T, Fault>;

#[derive(Clone, Copy)]
pub(super) struct Deserializer<'a> {
    decoder: &'a Decoder<'a>,
    left_out: &'a BTreeSet<usize>,
    node: &'a Node,
    field: &'a str,
    record: &'static str,
    /// The fields of the record that this one is flattened into.
    outer_fields: &'static [&'static str],
}

impl<'a> Deserializer<'a> {
    pub(super) fn new(decoder: &'a Decoder, left_out: &'a BTreeSet<usize>, node: &'a Node, field: &'a str) -> Self {
        Self { decoder, left_out, node, field, record: "", outer_fields: &[] }
    }

    fn child(self, node: &'a Node, field: &'a str) -> Self {
        Self { node, field, outer_fields: &[], ..self }
    }

    fn keeps(self, node: &Node) -> bool {
        !self.left_out.contains(&address(node))
    }

    fn locate<T>(self, result: Result<T>) -> Result<T> {
        result.map_err(|fault| fault.at(self.node, self.field))
    }

    fn feed<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        self.locate(seed.deserialize(self))
    }

    fn expected<T>(self, what: &str) -> Result<T> {
        self.locate(Err(Fault::wrong_type(what)))
    }

    fn visit_tuple<'de, V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        match &self.node.value {
            Value::Tuple(_, items) if items.len() == length => visitor
                .visit_seq(Items(self, items.iter()))
                .map_err(|fault| fault.at(self.node, self.field).spoiling(self.node)),
            _ => self.expected(&format!(
                "written with {length} value{} in round brackets",
                if length == 1 { "" } else { "s" }
            )),
        }
    }

    fn check_record(self, name: &str, written: Option<&str>, fields: &'static [&'static str]) -> Result<()> {
        // Records with a lower-case name are ours alone, and may be called anything.
        if let Some(written) = written
            && name.starts_with(char::is_uppercase)
            && Registry::canonical_record(written) != name
        {
            let problem = Problem::error(Code::WrongType, None, format!("a `{name}` belongs here, not a `{written}`"));
            return Err(Fault::new(problem.help(format!("write `{name}(…)`, or leave the name out"))));
        }
        let is_known =
            |field: &Field| [fields, self.outer_fields].iter().any(|known| known.contains(&field.name.as_str()));
        match self.node.fields().iter().find(|field| self.keeps(&field.node) && !is_known(field)) {
            Some(unknown) if !fields.contains(&token::FLATTENED) => {
                Err(Fault::unknown_field(unknown, &[self.outer_fields, fields].concat()))
            }
            _ => Ok(()),
        }
    }

    fn note_decimal(self, value: f64, grain: &'static str) {
        let decimal = Decimal { span: self.node.span, value, grain, field: self.field.to_owned(), record: self.record };
        self.decoder.notes.borrow_mut().decimals.insert(decimal.span, decimal);
    }

    /// Gives the visitor the digits of a formula's value, or nothing if that is not known yet.
    fn visit_formula<'de, V: Visitor<'de>>(self, formula: &str, grain: &'static str, visitor: V) -> Result<V::Value> {
        let Some((value, digits)) = self.work_out(formula, grain)? else { return visitor.visit_unit() };
        visitor.visit_str(&digits).map_err(|fault: Fault| fault.of_formula(value))
    }

    fn work_out(self, formula: &str, grain: &'static str) -> Result<Option<(Number, String)>> {
        let may_read_copy = (self.record, self.field) != ("actor", "count");
        let Some(value) = self.decoder.formulas.value(formula, self.node.span, may_read_copy)? else { return Ok(None) };
        let digits = value.to_string();
        digits.parse().into_iter().for_each(|value| self.note_decimal(value, grain));
        Ok(Some((value, digits)))
    }

    /// Puts the node aside as it is, and returns its number.
    fn keep_raw(self) -> u64 {
        let raws = &mut self.decoder.notes.borrow_mut().raws;
        raws.push(self.node.clone());
        raws.len() as u64 - 1
    }

    fn open_record(self, name: &'static str, fields: &'static [&'static str]) -> Result<Fields<'a>> {
        let written = match &self.node.value {
            Value::Record(written, _) => written.as_deref(),
            // `tag: "key"` is short for `tag: (key: "key")`.
            Value::Text(_) if SHORT_FOR_KEY.contains(&name) => return Ok(Fields::new(vec![("key", self)])),
            _ => return self.expected("a record, written (field: value)"),
        };
        self.locate(self.check_record(name, written, fields))?;
        let defaults = defaults_of(name);
        for patched in self.node.fields().iter().filter(|field| field.span.layer > 0) {
            if let Some(default) = defaults.iter().find(|default| default.name == patched.name) {
                self.decoder.notes.borrow_mut().patched_defaults.insert(patched.span, &default.node);
            }
        }
        let record = name;
        let values = fields.iter().filter_map(|&name| {
            if name == token::FLATTENED {
                return Some((name, Self { outer_fields: fields, ..self }));
            }
            let written = self.node.fields().iter().filter(|field| self.keeps(&field.node));
            let field = written.chain(defaults).find(|field| field.name == name)?;
            Some((name, Self { record, ..self }.child(&field.node, name)))
        });
        Ok(Fields::new(values.collect()))
    }

    fn open_map(self) -> Result<Entries<'a, impl Iterator<Item = &'a Field>>> {
        let Value::Map(entries) = &self.node.value else { return self.expected("a map, written {\"name\": value}") };
        let kept = entries.iter().filter(move |entry| self.keeps(&entry.node));
        if let Some(idle) = kept.clone().find(|entry| entry.node.value == Value::None)
            && self.decoder.registries.is_some()
        {
            let problem =
                Problem::error(Code::UnknownName, idle.span, format!("there is no `{}` to remove", idle.name));
            let others = entries.iter().filter(|entry| !entry.node.is_none()).map(|entry| entry.name.as_str());
            return Err(Fault::new(problem.suggest(&idle.name, others)).at(&idle.node, ""));
        }
        Ok(Entries { of: self, entries: kept.filter(|entry| !entry.node.is_none()), value: None })
    }

    /// The variant of an enum of [forms](token::FORMS) that this value is. Any other kind of value goes to the first.
    fn form(self, variants: &'static [&'static str]) -> &'static str {
        let form = match self.node.value {
            Value::List(_) => "List",
            Value::Record(..) => "Record",
            Value::Tuple(None, _) => "Pair",
            Value::Tuple(Some(_), _) => "Call",
            _ => "",
        };
        if variants.contains(&form) { form } else { variants[0] }
    }

    /// Does nothing unless `folder` names a registry.
    fn check_key(self, folder: &str) -> Result<()> {
        let Some(registry) = Registry::of_folder(folder) else { return Ok(()) };
        match (self.decoder.registries, self.node.text()) {
            (Some(registries), Some(key)) if registries.get(registry, key).is_none() => {
                Err(registries.unknown(registry, key, self.node.span).map_or(Fault::echo(), Fault::new))
            }
            _ => Ok(()),
        }
    }
}

impl<'de> de::Deserializer<'de> for Deserializer<'_> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.locate(match &self.node.value {
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Int(value) => visitor.visit_i128(*value),
            Value::Float(value) => visitor.visit_f64(*value),
            Value::Text(text) => visitor.visit_str(text),
            Value::Tuple(None, items) if items.len() == 2 => self.visit_tuple(2, visitor),
            _ => Err(Fault::wrong_type(&visitor as &dyn de::Expected)),
        })
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if let Value::Bool(value) = self.node.value {
            visitor.visit_bool(value)
        } else {
            self.expected("true or false")
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.node.text().map_or_else(|| self.expected("text in double quotes"), |text| visitor.visit_str(text))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.node.is_none() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value> {
        if name == token::RAW {
            return visitor.visit_u64(self.keep_raw());
        }
        match (name.strip_prefix(token::NUMBER), &self.node.value) {
            (Some(grain), Value::Float(value)) => self.note_decimal(*value, grain),
            (Some(grain), Value::Text(formula)) => return self.locate(self.visit_formula(formula, grain, visitor)),
            _ => self.locate(self.check_key(name))?,
        }
        self.locate(visitor.visit_newtype_struct(self))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let Value::List(items) = &self.node.value else { return self.expected("a list, written [a, b]") };
        visitor.visit_seq(Items(self, items.iter().filter(|item| self.keeps(item))))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        self.visit_tuple(length, visitor)
    }

    /// The only tuple struct is the pair of a span and a value.
    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &'static str, _: usize, visitor: V) -> Result<V::Value> {
        visitor.visit_seq(Spanned { of: self, span_given: false })
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_map(self.open_map()?)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let fields = self.open_record(name, fields)?;
        self.locate(visitor.visit_map(fields))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        match &self.node.value {
            _ if name == token::FORMS => visitor.visit_enum(Form(self, self.form(variants))),
            _ if name == token::LIVE => {
                // Each end is asked, so that each notes whether it reads `copy`.
                let live_parts =
                    self.node.items().iter().chain([self.node]).filter(|part| self.decoder.formulas.is_live(part));
                visitor.visit_enum(Form(self, if live_parts.count() > 0 { "Live" } else { "Fixed" }))
            }
            Value::Tuple(Some(wrapper), inner)
                if name == "TargetAlive" && wrapper == "NumberProvider" && inner.len() == 1 =>
            {
                let unwrapped = self.child(&inner[0], self.field).deserialize_enum(name, variants, visitor);
                unwrapped.map_err(|fault| fault.spoiling(self.node))
            }
            Value::Word(variant) | Value::Tuple(Some(variant), _) => {
                self.locate(visitor.visit_enum(Variant(self, variant)))
            }
            _ => self.expected(&format!("one of {}, without quotes", variants.join(", "))),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str bytes byte_buf unit unit_struct identifier
    }
}

struct Items<'a, I>(Deserializer<'a>, I);

impl<'de, 'a, I: Iterator<Item = &'a Node>> de::SeqAccess<'de> for Items<'a, I> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.1.next().map(|item| self.0.child(item, self.0.field).feed(seed)).transpose()
    }
}

struct Spanned<'a> {
    of: Deserializer<'a>,
    span_given: bool,
}

impl<'de> de::SeqAccess<'de> for Spanned<'_> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        if std::mem::replace(&mut self.span_given, true) {
            return self.of.feed(seed).map(Some);
        }
        seed.deserialize(U128Deserializer::new(self.of.node.span.packed())).map(Some)
    }
}

struct Fields<'a> {
    values: std::vec::IntoIter<(&'static str, Deserializer<'a>)>,
    value: Option<Deserializer<'a>>,
}

impl<'a> Fields<'a> {
    fn new(values: Vec<(&'static str, Deserializer<'a>)>) -> Self {
        Self { values: values.into_iter(), value: None }
    }
}

impl<'de> de::MapAccess<'de> for Fields<'_> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some((name, value)) = self.values.next() else { return Ok(None) };
        self.value = Some(value);
        seed.deserialize(BorrowedStrDeserializer::new(name)).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        self.value.take().ok_or_else(Fault::echo)?.feed(seed)
    }
}

struct Entries<'a, I> {
    of: Deserializer<'a>,
    entries: I,
    value: Option<&'a Field>,
}

impl<'de, 'a, I: Iterator<Item = &'a Field>> de::MapAccess<'de> for Entries<'a, I> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.value = self.entries.next();
        let Some(entry) = self.value else { return Ok(None) };
        let key = Node { span: entry.span, value: Value::Text(entry.name.clone()) };
        self.of.child(&key, self.of.field).feed(seed).map(Some).map_err(|fault| fault.spoiling(&entry.node))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let entry = self.value.take().ok_or_else(Fault::echo)?;
        self.of.child(&entry.node, &entry.name).feed(seed)
    }
}

struct Variant<'a>(Deserializer<'a>, &'a str);

impl<'de> de::EnumAccess<'de> for Variant<'_> {
    type Error = Fault;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((seed.deserialize(de::value::StrDeserializer::<Fault>::new(self.1))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_> {
    type Error = Fault;

    fn unit_variant(self) -> Result<()> {
        if self.0.node.items().is_empty() { Ok(()) } else { self.0.expected(&format!("`{}` without brackets", self.1)) }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        let [inner] = self.0.node.items() else { return self.0.expected(&format!("`{}(…)` with one value", self.1)) };
        self.0.child(inner, self.0.field).feed(seed).map_err(|fault| fault.spoiling(self.0.node))
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        let Self(whole, name) = self;
        if name == LAST_IS_OPTIONAL && whole.node.items().len() == length - 1 {
            let none = Node { span: whole.node.span, value: Value::None };
            let parts = Items(whole.child(whole.node, whole.field), whole.node.items().iter().chain([&none]));
            return visitor.visit_seq(parts).map_err(|fault| fault.at(whole.node, whole.field).spoiling(whole.node));
        }
        whole.visit_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: &'static [&'static str], visitor: V) -> Result<V::Value> {
        de::Deserializer::deserialize_struct(self.0, "", fields, visitor)
    }
}

/// The variant that the deserializer has chosen for a value. It holds the whole value, and not a part of it.
struct Form<'a>(Deserializer<'a>, &'static str);

impl<'de> de::EnumAccess<'de> for Form<'_> {
    type Error = Fault;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((seed.deserialize(BorrowedStrDeserializer::<Fault>::new(self.1))?, self))
    }
}

/// Every form holds one value, so the other kinds of variant are never asked for.
impl<'de> de::VariantAccess<'de> for Form<'_> {
    type Error = Fault;

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        self.0.feed(seed)
    }

    fn unit_variant(self) -> Result<()> {
        Ok(())
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        self.0.visit_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: &'static [&'static str], visitor: V) -> Result<V::Value> {
        de::Deserializer::deserialize_struct(self.0, "", fields, visitor)
    }
}
