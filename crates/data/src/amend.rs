//! Changes to a scenario that a program makes, and the written values that it needs in order to make them.

use crate::diagnostic::Problems;
use crate::document::Document;
use crate::layers::with_inherited_lines;
use crate::location::{Location, Span};
use crate::names::BASE;
use crate::paths::{self, ItemIndex};
use crate::schema::Registry;
use crate::tree::copies::SIDES;
use crate::tree::{Field, Node, Value, quoted};

/// Entries for a scenario's `set`, and lines for its `also`. Values and lines are RON.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Amendment {
    pub set: Vec<(String, String)>,
    pub also: Vec<String>,
}

/// A value that a file or a flag gives.
#[derive(Clone)]
pub struct WrittenValue {
    pub ron: String,
    /// The same without its quotes, if it is a text.
    pub text: Option<String>,
    pub at: Location,
}

impl Document {
    /// The base with these changes, and no variants.
    pub fn amended(&self, Amendment { set, also }: &Amendment) -> Self {
        let (mut data, mut scenario) = self.layered(BASE, &[]);
        let set: Vec<_> = set.iter().map(|(path, value)| format!("{}: {value}", quoted(path))).collect();
        let text = format!("(set: {{{}}}, also: [{}])", set.join(", "), also.join(", "));
        let span = data.sources.add("probe".to_owned(), None, text);
        if let Some((scenario, changes)) = scenario.as_mut().zip(data.parse(span)) {
            scenario.merge(&with_inherited_lines(changes.without("set"), scenario));
            changes.get("set").into_iter().for_each(|paths| data.apply_paths(scenario, paths));
        }
        self.with_layers(data, scenario)
    }

    /// What the base has at this path, itself or through `like`; `None` if that is left to its default.
    pub fn written(&self, path: &str) -> Option<WrittenValue> {
        let (mut data, mut scenario) = self.layered(BASE, &[]);
        let stand_in = Node { span: Span::default(), value: Value::Bool(true) };
        let path = Field { name: path.to_owned(), span: Span::default(), node: stand_in };
        let (index, problems) = (&mut ItemIndex::default(), &mut Problems::default());
        let replaced = paths::apply(&path, scenario.as_mut(), index, &mut data.registries, problems)?;
        let node = replaced.into_iter().next()?.filter(|node| !node.is_none() && !node.span.is_built_in())?;
        let (ron, text) = (node.to_string(), node.text().map(str::to_owned));
        Some(WrittenValue { ron, text, at: data.sources.locate(node.span) })
    }

    /// The path of the record that actors of this name are made from: `creatures.ogre`, or an archetype's key.
    pub fn path_of_actor(&self, name: &str) -> Option<String> {
        let (data, scenario) = self.layered(BASE, &[]);
        let declares = |side: &&str| scenario.as_ref().and_then(|it| it.get(side)?.get(name)).is_some();
        let mut keys = data.registries.iter(Registry::Archetypes).map(|(key, _)| key);
        let archetype = || keys.find(|key| key.rsplit(['/', ':']).next() == Some(name)).map(str::to_owned);
        SIDES.into_iter().find(declares).map(|side| format!("{side}.{name}")).or_else(archetype)
    }

    /// How many records its data has. A build takes time in step with that.
    pub fn record_count(&self) -> usize {
        self.layered(BASE, &[]).0.registries.all_keys().count()
    }
}
