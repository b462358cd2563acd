//! Indexes kept between runs. They are never needed, and never trusted over the files.

mod file_index;
mod memo;
mod stored;
pub(crate) mod table;
mod values;

use crate::{
    base::{Code, Result},
    host::ReadHost,
};

pub use self::stored::{latest, name, read_value, write_value};
pub(crate) use self::{
    file_index::{FileIndex, IndexKind, Note, Outdated, Signed, remembered, signed},
    memo::memoized,
    stored::{REDACTIONS, encode, for_speed, hash_of, read_with},
    table::damaged,
    values::{Values, values},
};

/// Does `work`, and does it again without the old cache if that turns out to be damaged.
pub(crate) fn retrying<T>(host: &dyn ReadHost, work: impl Fn() -> Result<T>) -> Result<T> {
    match (work(), host.cache()) {
        (Err(error), Some(cache)) if error.code == Code::DamagedCache => {
            cache.discard();
            work()
        }
        (result, _) => result,
    }
}
