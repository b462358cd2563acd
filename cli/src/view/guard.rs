//! Who may ask. Every page in the user's browser, and every other user, can reach a port on loopback.

use std::sync::{Mutex, PoisonError};

use entry_core::{Code, Error, Result};
use hyper::{header, http::request::Parts};
use subtle::ConstantTimeEq;

pub(super) struct Guard {
    port: u16,
    /// New for each run.
    token: String,
    /// Stands for the token once, in the browser's command line, which other users can read.
    ticket: Mutex<Option<String>>,
}

pub(super) enum Admission<'p> {
    /// The rest of the path, after the token.
    To(&'p str),
    Ticket,
    Refused(&'static str),
}

fn secret() -> Result<String> {
    let half = || getrandom::u64().map_err(|cause| Error::new(Code::Io, cause.to_string()));
    Ok(format!("{:016x}{:016x}", half()?, half()?))
}

impl Guard {
    pub fn new(port: u16) -> Result<Self> {
        Ok(Self { port, token: secret()?, ticket: Mutex::default() })
    }

    pub fn address(&self) -> String {
        self.address_with(&self.token)
    }

    /// An address that leads to the real one, once.
    pub fn ticket(&self) -> Result<String> {
        let mut ticket = self.ticket.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(self.address_with(ticket.insert(secret()?)))
    }

    fn address_with(&self, secret: &str) -> String {
        format!("http://127.0.0.1:{}/{secret}/", self.port)
    }

    pub fn admit<'p>(&self, request: &'p Parts) -> Admission<'p> {
        let sent = |name| request.headers.get(name).map(|value| value.to_str().unwrap_or("?"));
        // A name that someone else has pointed at loopback would make their page our origin.
        // Any port will do, so that it can be forwarded.
        let host = sent(header::HOST).unwrap_or_default();
        if !matches!(host.split(':').next(), Some("127.0.0.1" | "localhost")) {
            return Admission::Refused("Refused: the host name is not this machine's.\n");
        }
        if sent(header::ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
            return Admission::Refused("Refused: the request comes from another origin.\n");
        }
        let path = request.uri.path().trim_start_matches('/');
        let (given, route) = path.split_once('/').unwrap_or_default();
        let is_given = |secret: &str| bool::from(secret.as_bytes().ct_eq(given.as_bytes()));
        if is_given(&self.token) {
            return Admission::To(route);
        }
        let mut ticket = self.ticket.lock().unwrap_or_else(PoisonError::into_inner);
        match ticket.take_if(|ticket| is_given(ticket)) {
            Some(_) => Admission::Ticket,
            None => Admission::Refused(
                "Refused: this is not the address that `entry view` printed. Each run has its own.\n",
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ticket_works_once_and_is_no_token() {
        let guard = Guard::new(80).unwrap();
        let ticket = guard.ticket().unwrap();
        let request =
            hyper::Request::post(ticket.clone() + "call/drop").header("host", "localhost");
        let (head, ()) = request.body(()).unwrap().into_parts();
        assert_ne!(ticket, guard.address());
        assert!(matches!(guard.admit(&head), Admission::Ticket));
        assert!(matches!(guard.admit(&head), Admission::Refused(_)));
    }
}
