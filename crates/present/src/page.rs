//! What a command puts in its report.

use maud::Markup;

/// A report before it has its warnings, which are those of the whole command.
pub(crate) struct Report {
    pub title: String,
    pub about: Option<String>,
    /// What was played.
    pub played: Markup,
    /// What the command found, in a line or two.
    pub answer: Markup,
    /// Those without a body are left out.
    pub sections: Vec<Section>,
}

pub(crate) struct Section {
    pub title: String,
    pub body: Markup,
}

impl Section {
    pub(crate) fn new(title: impl Into<String>, body: Markup) -> Self {
        Self { title: title.into(), body }
    }
}
