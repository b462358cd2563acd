//! Reading a caller's times against a workspace, and opening the view that they ask for.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    past::WithoutHistory,
    view::{Moment, View},
    workspace::Workspace,
};
use crate::{
    base::{Code, Error, Result},
    host::Then,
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
    /// Count facts and marks from when anyone recorded them, and not from when this checkout had them
    #[cfg_attr(feature = "arguments", arg(long))]
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub by_stamp: bool,
    /// For a backtest: make this the present on both clocks. Entries that git has no history for count from their dates
    #[cfg_attr(feature = "arguments", arg(long, value_name = "TIME"))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub as_of: Option<When>,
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

impl Clocks {
    /// The same way of asking, about an earlier system time.
    pub(crate) fn earlier(&self, known_at: Timestamp) -> Self {
        Self { known_at: Some(known_at.into()), by_stamp: self.by_stamp, ..Self::default() }
    }

    /// Whether they ask about now, as a request must that goes on to write.
    pub(crate) fn is_present(&self) -> bool {
        self.at.is_none() && self.known_at.is_none() && self.as_of.is_none()
    }
}

impl<'h> Workspace<'h> {
    /// The instant that a system time means. A day is one of the zone that the project had then,
    /// which is looked up in UTC so that no later setting has a say.
    fn system_time(&self, when: &When, edge: Edge, by_stamp: bool) -> Result<Timestamp> {
        let own = self.instant(when, edge)?;
        let in_zone = |zone: Zone| match when.meaning(self.now, zone).ok()? {
            Meaning::Instant(instant) => Some(instant),
            Meaning::Day(day) => {
                Some(if edge == Edge::End { zone.end_of(day) } else { zone.start_of(day) })
            }
            Meaning::Partition(_) => None,
        };
        let zone_then = |time: Timestamp| {
            let then = Then { time, now: self.host.environment().now, by_stamp };
            Some(self.settings_at(then).ok()?.zone)
        };
        let roughly = in_zone(Zone::UTC).filter(|rough| *rough < self.now && when.needs_zone());
        Ok(roughly.and_then(zone_then).and_then(in_zone).unwrap_or(own))
    }

    /// The workspace that a request is about, which `open` gives if it is one of the past.
    fn at_clocks(
        mut self,
        clocks: &Clocks,
        open: impl Fn(&Self, Then) -> Result<Self>,
    ) -> Result<(Self, Moment)> {
        let mut moment = Moment::of(&self, clocks)?;
        self.now = moment.now;
        let workspace = match moment.then {
            Some(then) => open(&self, then)?,
            None => self.with_all_journals()?,
        };
        // With the zone and the partitions of that time.
        if let Some(at) = clocks.at.as_ref().filter(|_| moment.then.is_some()) {
            moment.at = workspace.bound(at, Edge::End)?;
        }
        Ok((workspace, moment))
    }
}

impl<'h> View<'h> {
    pub fn open(present: Workspace<'h>, clocks: &Clocks) -> Result<Self> {
        let without_history = if clocks.as_of.is_some() {
            WithoutHistory::ByTheirDates
        } else {
            WithoutHistory::Refuse
        };
        let (workspace, mut moment) =
            present.at_clocks(clocks, |present, then| present.as_known(then, without_history))?;
        if clocks.as_of.is_some() && moment.at.instant > moment.known_at_or_now() {
            // It would show the entries that count from their dates too early.
            moment.at = moment.known_at_or_now().into();
        }
        Ok(Self::at_moment(workspace, moment))
    }

    /// For a read of facts alone. It has the settings of that time and not its entries, and so needs no git.
    pub fn open_settings(present: Workspace<'h>, clocks: &Clocks) -> Result<Self> {
        let (workspace, moment) = present.at_clocks(clocks, |present, then| {
            Ok(Workspace::new(present.host, present.settings_at(then)?, present.now))
        })?;
        Ok(Self::at_moment(workspace, moment))
    }
}

impl Moment {
    pub fn of(workspace: &Workspace, clocks: &Clocks) -> Result<Self> {
        let (real_now, by_stamp) = (workspace.now, clocks.by_stamp);
        let passed = |workspace: &Workspace, when: &Option<When>| {
            let asked = when.as_ref().filter(|when| !when.0.trim().eq_ignore_ascii_case("now"));
            let time =
                asked.map(|when| workspace.system_time(when, Edge::End, by_stamp)).transpose()?;
            Ok::<_, Error>(time.filter(|time| *time <= workspace.now))
        };
        let as_of = passed(workspace, &clocks.as_of)?;
        let mut workspace = workspace.clone();
        workspace.now = as_of.unwrap_or(real_now);
        let known_at = passed(&workspace, &clocks.known_at)?.or(as_of);
        let at = match &clocks.at {
            Some(when) => workspace.bound(when, Edge::End)?,
            None => known_at.unwrap_or(real_now).into(),
        };
        let then = known_at.filter(|time| *time < real_now).map(|time| Then {
            time,
            now: real_now,
            by_stamp,
        });
        Ok(Self { at, known_at, now: workspace.now, then })
    }

    /// The earlier system time that this one is compared with: a day before, unless it is given.
    pub fn start_of_comparison(
        &self,
        workspace: &Workspace,
        since: Option<&When>,
    ) -> Result<Timestamp> {
        let end = self.known_at_or_now();
        let start = since
            .map_or(Ok(end.plus(-DAY)), |since| workspace.system_time(since, Edge::Start, true))?;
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
