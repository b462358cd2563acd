//! The stretch of valid time that a write covers.

use super::valid_time::ValidTimeMap;
use crate::{
    base::{Code, Error, Json, Result, text::shorten},
    journal::Workspace,
    ledger::Record,
    time::{Edge, Timestamp, When},
};

/// What a caller said about the end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    Unsaid,
    Next,
    At(Timestamp),
}

impl End {
    pub fn parse(workspace: &Workspace, to: Option<&When>) -> Result<Self> {
        let Some(to) = to else { return Ok(Self::Unsaid) };
        let is = |word: &str| to.0.trim().eq_ignore_ascii_case(word);
        Ok(if is("next") {
            Self::Next
        } else if is("forever") {
            Self::At(Timestamp::MAX)
        } else {
            Self::At(workspace.instant(to, Edge::Start)?)
        })
    }
}

/// A key as it stands before a write.
pub(crate) struct KeyState<'r> {
    pub records: &'r [Record<'r>],
    pub valid_times: ValidTimeMap,
    pub now: Timestamp,
}

impl<'r> KeyState<'r> {
    pub fn new(records: &'r [Record<'r>], now: Timestamp) -> Self {
        Self { records, valid_times: ValidTimeMap::of(records), now }
    }

    /// Where a write of `value` (`None` retracts) from `from` ends.
    pub fn end(&self, from: Timestamp, end: End, value: Option<&Json>) -> Result<Timestamp> {
        let to = match end {
            End::At(to) => to,
            End::Next => self.valid_times.next_change(from),
            End::Unsaid => {
                self.check_harmless(from, Timestamp::MAX, value).map(|()| Timestamp::MAX)?
            }
        };
        if to <= from {
            return Err(Error::invalid_input(format!(
                "the range is empty: it ends at {to}, which is not after its start at {from}"
            ))
            .hint(
                "A range includes its start and not its end, and a bare date is that day's start.",
            ));
        }
        Ok(to)
    }

    /// Refuses a write with no stated end that would wipe out a later change with a date of its own.
    pub fn check_harmless(
        &self,
        from: Timestamp,
        to: Timestamp,
        value: Option<&Json>,
    ) -> Result<()> {
        let new = value.map(Json::source);
        let is_wiped = |record: &&Record| record.dated && record.from > from && record.value != new;
        let Some(wiped) = self
            .valid_times
            .within(from, to)
            .map(|version| &self.records[version.record])
            .find(is_wiped)
        else {
            return Ok(());
        };
        let show = |value: Option<&str>| {
            value.map_or("no value".into(), |value| {
                format!("`{}`", shorten(&Json::stored(value).plain(), 60))
            })
        };
        let current =
            self.valid_times.at(self.now).and_then(|version| self.records[version.record].value);
        let gives =
            |to: Timestamp| show(if from <= self.now && self.now < to { new } else { current });
        let message = format!(
            "with no end, this would wipe out a later change ({} from {}). `--to next` stops at the next change and gives {} now; `--to forever` replaces everything later and gives {} now",
            show(wiped.value),
            wiped.from,
            gives(self.valid_times.next_change(from)),
            gives(Timestamp::MAX),
        );
        Err(Error::new(Code::Ambiguous, message).hint("Say where it ends: --to next, --to forever or --to TIME (`valid_to` in a library or a file)."))
    }
}
