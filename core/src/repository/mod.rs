//! What a repository shows about the lines of a document. `docs/audit.md` has the rules.

#[cfg(feature = "repository")]
mod checks;
#[cfg(feature = "repository")]
mod examination;
#[cfg(feature = "repository")]
mod manifest;
#[cfg(feature = "repository")]
mod named;
#[cfg(feature = "repository")]
mod page;
#[cfg(feature = "repository")]
mod reading;
#[cfg(feature = "repository")]
mod state;
mod survey;

pub(crate) use self::survey::{Baseline, Doubt, Fault, Subject, Survey};

cfg_select! {
    feature = "repository" => {
        pub(crate) use self::{examination::Examination, reading::survey};
        use self::survey::Remedy;
    }
    _ => {
        /// A host with no git has no sources to survey.
        pub(crate) fn survey<H, M>(_: H, _: M, _: &Subject, _: &[&str]) -> crate::Result<Option<Survey>> {
            Ok(None)
        }
    }
}
