//! The schema as Markdown tables.
//!
//! A record or a choice that has a table of its own is linked to. One that has none is spelt out where it is used.

use aggro_data::schema::{
    ACTOR_PROPERTIES, Aim, ChoiceInfo, DIRECTOR_PROPERTIES, EFFECTS, FUNCTIONS, FieldInfo, Grain, Least, NumberInfo,
    RecordInfo, Registry, Shape, TextKind, all_records,
};
use aggro_data::{Code, CodeGroup};

use crate::contents::Contents;

/// Every other table is linked to from one of these, which is how a missing one is noticed.
pub const REQUIRED: [&str; 11] = [
    "fields of Scenario",
    "fields of ranked selector",
    "registries",
    "effects",
    "properties of actors",
    "properties of directors",
    "functions",
    "errors",
    "lints",
    "warnings",
    "findings",
];

/// The manual says once that a number may be this large, unless its table says otherwise.
const USUAL_MOST: i128 = 1_000_000_000;

type Row = Vec<String>;

pub fn table(name: &str, contents: &Contents) -> String {
    let meaning_of = |name: &str, meaning: &str| vec![format!("`{name}`"), meaning.to_owned()];
    let property = |name: &str, meaning| meaning_of(&format!(".{name}"), meaning);
    let codes = |group| {
        let codes = Code::ALL.iter().filter(|code| code.group() == group);
        codes.map(|code| meaning_of(code.name(), code.meaning())).collect()
    };
    let (header, rows): (&[&str], Vec<Row>) = match name.split_once(" of ").unwrap_or((name, "")) {
        ("fields", record) => (&["Field", "Takes", "Default", "Meaning"], fields(record_called(record), "", contents)),
        ("choices", choice) => {
            let variants = choice_called(choice).variants.iter();
            (&["Written", "Meaning"], variants.map(|variant| meaning_of(variant.example, variant.meaning())).collect())
        }
        ("effects", "") => (&["Effect", "Takes", "Without `on`", "What it does"], effects(contents)),
        ("registries", "") => (&["Folder", "Record"], Registry::ALL.map(|it| registry(it, contents)).into()),
        ("properties", "actors") => {
            (&["Property", "Value"], ACTOR_PROPERTIES.iter().map(|it| property(it.name, it.meaning)).collect())
        }
        ("properties", "directors") => {
            (&["Property", "Value"], DIRECTOR_PROPERTIES.iter().map(|it| property(it.name, it.meaning)).collect())
        }
        ("functions", "") => {
            let rows =
                FUNCTIONS.iter().map(|function| meaning_of(&function.usage.replace(" or ", "`, `"), function.meaning));
            (&["Function", "Value"], rows.collect())
        }
        ("errors", "") => (&["Error", "Cause"], codes(CodeGroup::Error)),
        ("lints", "") => (&["Warning", "Cause"], codes(CodeGroup::Lint)),
        ("warnings", "") => (&["Warning", "Cause"], codes(CodeGroup::Warning)),
        ("findings", "") => (&["Code", "It is found when"], codes(CodeGroup::Finding)),
        _ => panic!("there is no table `{name}`"),
    };
    let line = |cells: &Row| format!("| {} |\n", cells.join(" | ")).replace("|  |", "| |");
    let header: Row = header.iter().map(|&cell| cell.to_owned()).collect();
    line(&header) + &format!("{}|\n", "|---".repeat(header.len())) + &rows.iter().map(line).collect::<String>()
}

fn record_called(name: &str) -> &'static RecordInfo {
    all_records()
        .into_iter()
        .find(|record| record.name == name)
        .unwrap_or_else(|| panic!("no record is called `{name}`"))
}

fn choice_called(name: &str) -> &'static ChoiceInfo {
    let shapes = all_records().into_iter().flat_map(|record| record.fields).map(|field| (field.shape)());
    let outer: Vec<_> = shapes.filter_map(choice_in).collect();
    let parts = outer.iter().flat_map(|choice| choice.variants).flat_map(|variant| variant.parts);
    let mut choices = outer.iter().copied().chain(parts.filter_map(|part| choice_in(part())));
    choices.find(|choice| choice.name == name).unwrap_or_else(|| panic!("no choice is called `{name}`"))
}

fn choice_in(shape: Shape) -> Option<&'static ChoiceInfo> {
    match shape {
        Shape::Choice(choice) => Some(choice),
        Shape::List(item) => choice_in(item()),
        Shape::OneOf(shapes) => shapes.iter().find_map(|shape| choice_in(shape())),
        _ => None,
    }
}

fn table_of(record: &RecordInfo) -> String {
    format!("fields of {}", record.name)
}

/// The record that a field holds, if that has no table of its own.
fn spelt_out(field: &FieldInfo, contents: &Contents) -> Option<&'static RecordInfo> {
    match (field.shape)() {
        Shape::Record(record) if !contents.has(&table_of(record)) => Some(record),
        _ => None,
    }
}

fn fields(record: &RecordInfo, prefix: &str, contents: &Contents) -> Vec<Row> {
    let mut rows = Vec::new();
    for field in record.fields.iter().filter(|field| !field.is_flattened) {
        let (path, inner) = (format!("{prefix}{}", field.name()), spelt_out(field, contents));
        // A record that only groups its fields needs no row of its own.
        if inner.is_none() || field.default != Some("()") {
            let default = match (field.default, field.otherwise) {
                _ if field.is_required => "required".to_owned(),
                (Some(ron), _) => format!("`{ron}`"),
                (None, words) => words.unwrap_or("none").to_owned(),
            };
            rows.push(vec![format!("`{path}`"), takes((field.shape)(), contents), default, meaning(field, contents)]);
        }
        rows.extend(inner.into_iter().flat_map(|inner| fields(inner, &format!("{path}."), contents)));
    }
    rows
}

fn meaning(field: &FieldInfo, contents: &Contents) -> String {
    let mut text = field.meaning().to_owned();
    if let Shape::Choice(choice) = (field.shape)()
        && !contents.has(&format!("choices of {}", choice.name))
    {
        text.extend(choice.variants.iter().map(|variant| format!("<br>`{}`: {}", variant.example, variant.meaning())));
    }
    text
}

fn effects(contents: &Contents) -> Vec<Row> {
    let mut rows = Vec::new();
    for (effect, field) in EFFECTS.iter().zip(record_called("effects").fields) {
        let without_on = match effect.aim {
            Aim::Named | Aim::Partner => "an error",
            Aim::Target | Aim::Entry => "an ability's target",
            Aim::Doer => "a line's `who`",
            Aim::Nobody => "a line needs none",
            Aim::Modifier => "",
        };
        let example = format!("`{}: {}`", effect.name, effect.example);
        rows.push(vec![example, takes((field.shape)(), contents), without_on.to_owned(), field.meaning().to_owned()]);
        for part in spelt_out(field, contents).map_or(&[][..], |record| record.fields) {
            let default = part.default.map(|ron| format!("`{ron}`")).or(part.otherwise.map(str::to_owned));
            let default = default.map(|words| format!(" Without it: {words}.")).unwrap_or_default();
            let (name, meaning) = (format!("… `{}`", part.name()), format!("{}{default}", part.meaning()));
            rows.push(vec![name, takes((part.shape)(), contents), String::new(), meaning]);
        }
    }
    rows
}

fn registry(registry: Registry, contents: &Contents) -> Row {
    vec![
        format!("`{}/`", registry.folder()),
        contents.link(&format!("`{}`", registry.record()), &table_of(registry.info())),
    ]
}

/// What a value of this shape is, in a few words.
fn takes(shape: Shape, contents: &Contents) -> String {
    match shape {
        Shape::Flag => "`true` or `false`".to_owned(),
        Shape::Number(number) => describe_number(number),
        Shape::Range(number) => format!("{}, or a range", describe_number(number)),
        Shape::Text(TextKind::Plain) => "text".to_owned(),
        Shape::Text(TextKind::Name) => "[name](format.md#names)".to_owned(),
        Shape::Text(TextKind::FilePath) => "file or folder".to_owned(),
        Shape::Text(TextKind::Selector) => "[selector](format.md#selectors)".to_owned(),
        Shape::Text(TextKind::Condition) => "[condition](expressions.md#expressions)".to_owned(),
        Shape::Text(TextKind::Formula) => "[expression](expressions.md#expressions)".to_owned(),
        Shape::Key(registry) => format!("{} key", contents.link(registry.noun(), &table_of(registry.info()))),
        Shape::Point => "point".to_owned(),
        Shape::Choice(choice) if contents.has(&format!("choices of {}", choice.name)) => {
            contents.link("choice", &format!("choices of {}", choice.name))
        }
        Shape::Choice(_) => "choice".to_owned(),
        Shape::Record(record) if contents.has(&table_of(record)) => contents.link("record", &table_of(record)),
        Shape::Record(_) => "record".to_owned(),
        Shape::Actor => contents.link("record", "fields of actor"),
        Shape::List(item) => format!("list: {}", takes_item(item(), contents)),
        Shape::Map(item) => format!("map: {}", takes_item(item(), contents)),
        Shape::Text(TextKind::LiveFormula) => "a [live formula](mechanics.md#v3-live-formulas)".to_owned(),
        // The page on selectors says which forms they take.
        Shape::OneOf([first, ..]) if matches!(first(), Shape::Text(TextKind::Selector)) => takes(first(), contents),
        Shape::OneOf(shapes) => {
            shapes.iter().map(|shape| takes_item(shape(), contents)).collect::<Vec<_>>().join(", or ")
        }
        Shape::Changes => "[paths](format.md#paths) and values".to_owned(),
        Shape::Definitions => format!("list: {}", contents.link("record", "registries")),
    }
}

/// The items of a list or a map cannot be spelt out in place, so a record or a choice there must have its own table.
fn takes_item(shape: Shape, contents: &Contents) -> String {
    match shape {
        Shape::Record(record) => contents.link("record", &table_of(record)),
        Shape::Choice(choice) => contents.link("choice", &format!("choices of {}", choice.name)),
        _ => takes(shape, contents),
    }
}

fn describe_number(NumberInfo { unit, grain, least, most }: NumberInfo) -> String {
    let noun = match (unit, grain) {
        ("", Grain::Count) => "whole number".to_owned(),
        ("", _) => "number".to_owned(),
        (unit, Grain::Count) => format!("whole {unit}"),
        (unit, _) => unit.to_owned(),
    };
    let range = match (least, most < USUAL_MOST) {
        (Least::From(least), true) => format!(", {least} to {}", grouped(most)),
        (Least::AboveZero, true) => format!(", above 0 and up to {}", grouped(most)),
        (Least::From(0), false) => String::new(),
        (Least::From(..0), false) => ", may be negative".to_owned(),
        (Least::From(least), false) => format!(", {least} or more"),
        (Least::AboveZero, false) => ", above 0".to_owned(),
    };
    noun + &range
}

fn grouped(number: i128) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}
