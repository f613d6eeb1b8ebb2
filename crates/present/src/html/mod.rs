//! The views that the report and the workbench share.

pub mod assets;
mod colours;
pub(crate) mod figures;
pub(crate) mod link;
pub(crate) mod played;
pub(crate) mod replay;
pub(crate) mod warnings;
