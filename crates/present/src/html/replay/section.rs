//! The replay's part of the page.

use maud::{Markup, PreEscaped, html};
use serde::Serialize;

use super::Replay;

const STYLE: &str =
    concat!(include_str!("../../../assets/vendor/uPlot.min.css"), include_str!("../../../assets/replay/replay.css"));

const UPLOT: &str = concat!(
    "/*\n",
    include_str!("../../../assets/vendor/uPlot.LICENSE"),
    "*/\n",
    include_str!("../../../assets/vendor/uPlot.iife.min.js"),
);

const SCRIPT: &str = concat!(
    "'use strict';\n",
    include_str!("../../../assets/replay/common.js"),
    include_str!("../../../assets/replay/chart.js"),
    include_str!("../../../assets/replay/threat.js"),
    include_str!("../../../assets/replay/pacing.js"),
    include_str!("../../../assets/replay/frames.js"),
    include_str!("../../../assets/replay/map.js"),
    include_str!("../../../assets/replay/thinning.js"),
    include_str!("../../../assets/replay/main.js"),
);

/// JSON that cannot end the script element that holds it.
pub(super) fn json(value: &impl Serialize) -> String {
    // Only a map with keys that are not strings could fail.
    serde_json::to_string(value).unwrap_or_default().replace('<', "\\u003c")
}

/// The replays by variant name, with their styles, data and scripts.
pub(crate) fn section(replays: &[(String, Replay)]) -> Markup {
    html! {
        @if !replays.is_empty() {
            section #replay {
                style { (PreEscaped(STYLE)) }
                h2 { "Replay" }
                noscript { p.note { "The replay needs JavaScript." } }
                div.controls {
                    label hidden[replays.len() == 1] {
                        "Variant " select.variant { @for (name, _) in replays { option { (name) } } }
                    }
                    button.play type="button" { "Play" }
                    select.speed aria-label="Speed" { @for speed in [1, 4, 16, 64] { option value=(speed) { (speed) "×" } } }
                    input.scrub type="range" min="0" value="0" aria-label="Time";
                    span.clock {}
                }
                div.columns {
                    div {
                        label.creatures { "Creature " select.creature {} }
                        div.threat {}
                        div.pacing {}
                    }
                    div {
                        canvas.map role="img" aria-label="The fight from above" {}
                        p.note.key {}
                        h3 { "Turning points" }
                        div.moments {}
                        div.explanation aria-live="polite" {}
                    }
                }
                p.note.thinned {}
                @for (_, replay) in replays { script.data type="application/json" { (PreEscaped(json(replay))) } }
                script { (PreEscaped(UPLOT)) }
                script { (PreEscaped(SCRIPT)) }
            }
        }
    }
}
