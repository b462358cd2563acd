//! Reading a caller's times against a workspace, and opening the view that they ask for.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    past::TooEarly,
    view::{Moment, View},
    workspace::Workspace,
};
use crate::{
    base::{Code, Error, Result},
    time::{Bound, DAY, Edge, Meaning, Timestamp, When, Zone},
};

/// The options that every read takes.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
pub struct Clocks {
    /// Event time: answer for this moment (default: now, or the known-at time)
    #[cfg_attr(feature = "arguments", arg(long, value_name = "TIME"))]
    pub at: Option<When>,
    /// System time: use only what was known at this moment
    #[cfg_attr(feature = "arguments", arg(long, value_name = "TIME"))]
    pub known_at: Option<When>,
    /// Save the answer and all that it used to this file, for `replay`
    #[cfg_attr(feature = "arguments", arg(long, value_name = "FILE"))]
    pub receipt: Option<String>,
}

impl Workspace<'_> {
    /// The instant that a caller's time means.
    pub fn instant(&self, when: &When, edge: Edge) -> Result<Timestamp> {
        Ok(self.bound(when, edge)?.instant)
    }

    pub fn bound(&self, when: &When, edge: Edge) -> Result<Bound> {
        Ok(match (when.meaning(self.now, self.zone)?, edge) {
            (Meaning::Instant(instant), _) => instant.into(),
            (Meaning::Day(day), Edge::Start) => self.zone.start_of(day).into(),
            (Meaning::Day(day), Edge::End) => self.zone.end_of(day).into(),
            (Meaning::Partition(counter), _) => {
                let instant = View::current(self.clone()).edge_of(&counter, edge)?;
                Bound { instant, counter: Some(counter) }
            }
        })
    }
}

impl<'h> View<'h> {
    pub fn open(present: Workspace<'h>, clocks: &Clocks) -> Result<Self> {
        let moment = Moment::of(&present, clocks)?;
        let Some(known_at) = moment.known_at.filter(|known_at| *known_at < moment.now) else {
            return Ok(Self::at_moment(present.with_all_journals()?, moment));
        };
        // `at` is read again, with the zone and the partitions of that time.
        let workspace = present.as_known(known_at, TooEarly::Refuse)?;
        let at = clocks.at.as_ref().map_or(Ok(moment.at), |at| workspace.bound(at, Edge::End))?;
        Ok(Self::at_moment(workspace, Moment { at, ..moment }))
    }
}

impl Moment {
    pub fn of(workspace: &Workspace, clocks: &Clocks) -> Result<Self> {
        let now = workspace.now;
        let asked =
            clocks.known_at.as_ref().filter(|when| !when.0.trim().eq_ignore_ascii_case("now"));
        let known_at = asked.map(|when| workspace.instant(when, Edge::End)).transpose()?;
        let known_at = known_at.filter(|known_at| *known_at <= now);
        let at = match &clocks.at {
            Some(when) => workspace.bound(when, Edge::End)?,
            None => known_at.unwrap_or(now).into(),
        };
        Ok(Self { at, known_at, now })
    }

    /// The earlier system time that this one is compared with: a day before, unless it is given.
    pub fn start_of_comparison(
        &self,
        workspace: &Workspace,
        since: Option<&When>,
    ) -> Result<Timestamp> {
        let end = self.known_at_or_now();
        let start =
            since.map_or(Ok(end.plus(-DAY)), |since| workspace.instant(since, Edge::Start))?;
        if start > end {
            return Err(Error::new(
                Code::Usage,
                format!("the first time, {start}, is after the second, {end}"),
            ));
        }
        Ok(start)
    }
}

/// The options that make a suggested command look at the moment of an answer.
pub fn clock_options(zone: Zone, at: Timestamp, known_at: Timestamp, is_replay: bool) -> String {
    let option = |(flag, time, is_needed): (&str, Timestamp, bool)| match zone.day_of(time) {
        _ if !is_needed => String::new(),
        day if time == zone.end_of(day) => format!(" {flag} {day}"),
        _ => format!(" {flag} {time}"),
    };
    [("--at", at, at != known_at), ("--known-at", known_at, is_replay)].map(option).concat()
}
