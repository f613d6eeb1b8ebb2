//! Links that take the replay to one moment. The page's script reads them from the address.

use maud::{Markup, html};

use crate::words;

pub(crate) struct Moment<'a> {
    pub variant: &'a str,
    pub run: u64,
    pub millis: u64,
    /// The creature, member or director to choose. With `None` the replay goes by what happened then.
    pub who: Option<&'a str>,
}

/// Which runs a page can replay.
pub(crate) enum Replayable {
    /// Each is a variant's name and a run's number.
    Only(Vec<(String, u64)>),
    Any,
}

impl Replayable {
    /// The text as a link to the moment, or by itself if the page cannot replay that run.
    pub(crate) fn link(&self, Moment { variant, run, millis, who }: Moment, text: &str) -> Markup {
        if matches!(self, Self::Only(held) if !held.iter().any(|it| it.0 == variant && it.1 == run)) {
            return html! { (text) };
        }
        let mut address = form_urlencoded::Serializer::new(String::new());
        address.append_pair("variant", variant).append_pair("run", &run.to_string());
        address.append_pair("at", &words::seconds(millis)).extend_pairs(who.map(|who| ("who", who)));
        html! { a.to-replay href={ "#" (address.finish()) } { (text) } }
    }
}
