//! The styles and scripts of the views, which are built into the program.

/// What the scripts put before a module's name to import it.
pub const MODULE_PREFIX: &str = "aggro/";

pub const STYLE: &str = concat!(
    include_str!("../../assets/vendor/uPlot.min.css"),
    include_str!("../../assets/page.css"),
    include_str!("../../assets/figures.css"),
    include_str!("../../assets/replay.css"),
);

/// The chart library. It is a plain script, which must run before the modules.
pub const UPLOT: &str = concat!(
    "/*\n",
    include_str!("../../assets/vendor/uPlot.LICENSE"),
    "*/\n",
    include_str!("../../assets/vendor/uPlot.iife.min.js"),
);

macro_rules! modules {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../assets/views/", $name)))),*] };
}

/// Each module's name and text.
pub const MODULES: &[(&str, &str)] = modules!(
    "address.js",
    "camera.js",
    "chart.js",
    "chart_marks.js",
    "dom.js",
    "frames.js",
    "labels.js",
    "map.js",
    "moments.js",
    "pacing.js",
    "painter.js",
    "player.js",
    "report.js",
    "series.js",
    "thinning.js",
    "threat.js",
    "transport.js",
    "why.js"
);
