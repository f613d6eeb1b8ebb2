//! From a command's result to what a person or a program reads. **Internal to aggro:** anything here may change in any
//! release.
//!
//! Each of the [`commands`] has one function that takes its result and returns an [`Output`]. The lines for a terminal,
//! the JSON document and the HTML page are all made there from that one value. Nothing here prints or writes a file.

#![warn(unreachable_pub)]

pub mod commands;
mod html;
mod json;
mod output;
mod page;
mod report;
mod words;

pub use html::assets;
pub use json::document as json_document;
pub use output::{Forms, Item, Line, Output, Status, Tone};
pub use report::take_report;
pub use words::render_diagnostic;
