//! Who may talk to the server. Any web page that the designer has open can send requests to 127.0.0.1.

use std::net::SocketAddr;

use hyper::Request;
use hyper::header::{HOST, HeaderName, ORIGIN};

pub(crate) struct Guard {
    host: String,
    pub(crate) token: String,
}

impl Guard {
    pub(crate) fn new(socket: SocketAddr) -> Result<Self, getrandom::Error> {
        Ok(Self { host: socket.to_string(), token: format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?) })
    }

    pub(crate) fn address(&self) -> String {
        format!("http://{}/{}/", self.host, self.token)
    }

    /// What follows the token in the path, or `None` if the request is to be refused. The `Host` keeps out a site whose
    /// name has been pointed at this machine.
    pub(crate) fn admit<'a, B>(&self, request: &'a Request<B>) -> Option<&'a str> {
        let all = |name: HeaderName| request.headers().get_all(name).into_iter().map(|value| value.to_str().ok());
        // A browser leaves out the usual port.
        let is_own = |host: Option<&str>| {
            host.is_some_and(|host| host == self.host || Some(host) == self.host.strip_suffix(":80"))
        };
        let has_own_host = all(HOST).count() == 1 && all(HOST).all(is_own);
        let has_own_origin = all(ORIGIN).all(|origin| is_own(origin.and_then(|origin| origin.strip_prefix("http://"))));
        let (token, rest) = request.uri().path().strip_prefix('/')?.split_at_checked(self.token.len())?;
        // Every byte is compared, so that the time of a refusal tells nothing of the token.
        let difference = token.bytes().zip(self.token.bytes()).fold(0, |all, (one, other)| all | (one ^ other));
        (has_own_host && has_own_origin && difference == 0).then_some(rest)
    }
}
