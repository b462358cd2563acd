//! Text that has been removed, and must stay out of every answer though git still has it.

mod masking;
mod record;
mod sweep;

pub(crate) use self::{
    masking::{Masking, redacted, respecting},
    record::{Redaction, in_force, repair},
    sweep::{credentials_in, is_unfinished, journal_files, lines_at, other_files},
};
