//! The replay's part of a page.

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{Markup, PreEscaped, html};
use serde::Serialize;
use serde_json::{Value, json};

use super::Replay;
use crate::html::assets::{MODULE_PREFIX, MODULES, UPLOT};
use crate::html::link::Replayable;

/// JSON that cannot end the script element that holds it.
fn embedded(value: &impl Serialize) -> PreEscaped<String> {
    // Only a map with keys that are not strings could fail.
    PreEscaped(serde_json::to_string(value).unwrap_or_default().replace('<', "\\u003c"))
}

pub(crate) fn replayable(replays: &[Replay]) -> Replayable {
    Replayable::Only(replays.iter().map(|replay| (replay.variant.clone(), replay.run)).collect())
}

/// A report's replays, with their data and the scripts. The modules are in the page itself, as `data:` addresses.
pub(crate) fn section(replays: &[Replay]) -> Markup {
    let address = |text: &str| format!("data:text/javascript;base64,{}", BASE64_STANDARD.encode(text));
    let imports: Value = MODULES.iter().map(|(name, text)| (format!("{MODULE_PREFIX}{name}"), address(text))).collect();
    let choices = html! {
        label { "Variant " select.variant autocomplete="off" {} }
        label { "Run " select.run autocomplete="off" {} }
    };
    html! {
        @if !replays.is_empty() {
            noscript { p.note { "The replay needs JavaScript." } }
            (player(choices))
            @for replay in replays {
                script.data type="application/json" data-variant=(replay.variant) data-run=(replay.run) { (embedded(replay)) }
            }
            script { (PreEscaped(UPLOT)) }
            script type="importmap" { (embedded(&json!({"imports": imports}))) }
            script type="module" { (PreEscaped(format!("import '{MODULE_PREFIX}report.js';"))) }
        }
    }
}

/// The elements that `player.js` fills. `choices` are the page's own controls for which run it shows.
pub(crate) fn player(choices: Markup) -> Markup {
    html! {
        div #replay .player {
            div.choices {
                (choices)
                label { "Look at " select.who autocomplete="off" {} }
                p.showing aria-live="polite" {}
            }
            div.transport {
                button.previous type="button" aria-label="Previous turning point" title="Previous turning point" { "◀" }
                button.play type="button" { "Play" }
                button.next type="button" aria-label="Next turning point" title="Next turning point" { "▶" }
                div.track { div.notches {} input.scrub type="range" min="0" value="0" aria-label="Time" autocomplete="off"; }
                span.clock {}
                select.speed aria-label="Speed" { @for speed in [1, 4, 16, 64] { option value=(speed) { (speed) "×" } } }
            }
            div.panes {
                div.threat {}
                div.pacing {}
                div.stage {
                    div.map {
                        canvas role="img" {}
                        div.zoom {
                            button.zoom-in type="button" aria-label="Zoom in" title="Zoom in" { "+" }
                            button.zoom-out type="button" aria-label="Zoom out" title="Zoom out" { "−" }
                            button.zoom-fit type="button" title="Show the whole fight" { "Fit" }
                        }
                    }
                    p.note.key {}
                }
                div.why { h3 {} div.explanation {} }
                div.turning {
                    h3 { "Turning points" label.note { input.only-chosen type="checkbox"; " only of the chosen one" } }
                    div.moments {}
                }
            }
            p.note.thinned {}
        }
    }
}
