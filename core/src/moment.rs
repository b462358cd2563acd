//! The two clocks of a read.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Code, Error, Result, Timestamp, Zone,
    time::DAY,
    when::{Edge, When},
    workspace::{Bound, Workspace},
};

/// The options that every read takes.
#[derive(Debug, Clone, Default, clap::Args, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[command(about = None, long_about = None)]
pub struct Clocks {
    /// Event time: answer for this moment (default: now, or the known-at time)
    #[arg(long, value_name = "TIME")]
    pub at: Option<When>,
    /// System time: use only what was known at this moment
    #[arg(long, value_name = "TIME")]
    pub known_at: Option<When>,
    /// Save the answer and all that it used to this file, for `replay`
    #[arg(long, value_name = "FILE")]
    pub receipt: Option<String>,
}

/// `Clocks`, read against a clock and a zone.
#[derive(Debug, Clone)]
pub(crate) struct Moment {
    pub at: Bound,
    /// `None` asks for all that is known, even if a wrong clock stamped it in the future.
    pub known_at: Option<Timestamp>,
    pub now: Timestamp,
}

impl Moment {
    pub fn now(workspace: &Workspace) -> Self {
        Self { at: workspace.now.into(), known_at: None, now: workspace.now }
    }

    pub fn of(workspace: &Workspace, clocks: &Clocks) -> Result<Self> {
        Self::read(clocks, workspace.now, |when| workspace.bound(when, Edge::End))
    }

    pub fn read(
        clocks: &Clocks,
        now: Timestamp,
        end_of: impl Fn(&When) -> Result<Bound>,
    ) -> Result<Self> {
        let asked =
            clocks.known_at.as_ref().filter(|when| !when.0.trim().eq_ignore_ascii_case("now"));
        let known_at = asked
            .map(&end_of)
            .transpose()?
            .map(|bound| bound.instant)
            .filter(|known_at| *known_at <= now);
        let at = match &clocks.at {
            Some(when) => end_of(when)?,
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

    /// The system time that an answer echoes.
    pub fn known_at_or_now(&self) -> Timestamp {
        self.known_at.unwrap_or(self.now)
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
