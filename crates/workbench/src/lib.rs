//! The server and the page of `aggro open`. **Internal to aggro:** anything here may change in any release.
//!
//! The page keeps all that a designer has chosen, and sends it with each request. Each request is one job, which reads
//! the files afresh and is cancelled when its connection closes. So tabs share nothing, and no work outlives its use.

#![warn(unreachable_pub)]

mod folder;
mod guard;
mod jobs;
mod page;
mod replies;
mod request;
mod server;

pub use folder::Starter;
pub use server::Server;
