//! The page, and the files that it loads. All are built into the program.

use aggro_present::assets::{MODULE_PREFIX, MODULES, STYLE, UPLOT};
use aggro_present::commands::open::player;

const SCRIPT: &str = "text/javascript; charset=utf-8";

macro_rules! modules {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../assets/", $name)))),*] };
}

const OWN_MODULES: &[(&str, &str)] = modules!(
    "api.js",
    "knob.js",
    "knobs.js",
    "main.js",
    "results.js",
    "saving.js",
    "scenarios.js",
    "searches.js",
    "session.js",
    "slider.js"
);

/// Only the page's own scripts run, and no other page can frame it. `nonce` lets its import map through.
pub(crate) fn policy(nonce: &str) -> String {
    format!(
        "default-src 'none'; script-src 'self' 'nonce-{nonce}'; style-src 'self' 'unsafe-inline'; connect-src 'self'; \
         img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
}

/// The type and the text of the file at this path.
pub(crate) fn file(path: &str, nonce: &str) -> Option<(&'static str, String)> {
    let module =
        |modules: &[(&str, &str)], name: &str| Some((SCRIPT, modules.iter().find(|it| it.0 == name)?.1.to_owned()));
    match path {
        "" => {
            let page = include_str!("../assets/index.html").replace("{nonce}", nonce).replace("{player}", &player());
            Some(("text/html; charset=utf-8", page))
        }
        "style.css" => Some(("text/css; charset=utf-8", [STYLE, include_str!("../assets/workbench.css")].concat())),
        "uplot.js" => Some((SCRIPT, UPLOT.to_owned())),
        _ => match path.strip_prefix(MODULE_PREFIX) {
            Some(name) => module(MODULES, name),
            None => module(OWN_MODULES, path),
        },
    }
}
