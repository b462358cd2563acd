//! A path that a line names, and what became of it.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Manner {
    Prose,
    Span,
    Link,
    Argument,
    Drawn,
    /// One of an agent's own.
    Command,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Found {
    Present(String),
    /// It is not where it was or is said to be, but this is much like it.
    Elsewhere(String),
    Gone(String),
    /// Where it would be, if its first folder is there.
    Unknown(Option<String>),
    /// Git does not keep it.
    Unseen,
}

pub(super) struct Named<'d> {
    pub(super) written: &'d str,
    pub(super) manner: Manner,
    pub(super) found: Found,
}

impl Named<'_> {
    pub(super) fn path(&self) -> Option<&str> {
        match &self.found {
            Found::Present(path) | Found::Elsewhere(path) | Found::Gone(path) => Some(path),
            Found::Unknown(_) | Found::Unseen => None,
        }
    }
}
