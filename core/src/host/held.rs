//! Which commit a checkout held at a given time, by a reflog that may have gaps and wrong dates.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::history::{History, Move};
use crate::{
    base::{Code, Error, Result},
    time::{SECOND, Timestamp},
};

/// Where moves contradict each other about a time, how many must agree to overrule each that
/// claims to be earlier, and each that claims to be later. Backdating is the commoner.
const OVER_EARLIER: usize = 3;
const OVER_LATER: usize = 10;

/// What says which entries were known at a time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    Reflog,
    /// Commit times, before the checkout was made.
    FirstParent,
    /// Their own dates, since git has no history for them.
    Dates,
}

/// A question about the past.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Then {
    pub time: Timestamp,
    /// The real present, after which nothing can have happened.
    pub now: Timestamp,
    /// Whether it asks what anyone had recorded, and not what this checkout knew. Then a guess will do.
    pub by_stamp: bool,
}

impl Move {
    /// Git keeps whole seconds, so only the end of that second is surely not too early.
    pub(crate) fn counts_from(&self) -> Timestamp {
        self.time.plus(SECOND - 1)
    }
}

impl Then {
    pub fn is_after(&self, step: &Move) -> bool {
        step.counts_from() <= self.time
    }

    pub fn lost(&self, cause: &str) -> Error {
        Error::new(
            Code::NoHistory,
            format!("what this checkout knew at {} is lost: {cause}", self.time),
        )
        .hint("--by-stamp goes by the times in records and commits instead.")
    }

    /// How many of some moves had happened, and what makes that doubtful.
    fn count(&self, moves: &[Move], latest: Timestamp) -> (usize, Option<&'static str>) {
        let is_possible = |step: &&Move| step.time <= latest;
        let through_last = |moves: &[Move]| {
            moves.iter().rposition(|step| self.is_after(step)).map_or(0, |last| last + 1)
        };
        let most = through_last(moves);
        let first_later =
            moves[..most].iter().position(|step| is_possible(&step) && !self.is_after(step));
        let disputed = &moves[first_later.unwrap_or(most)..most];
        let earlier = disputed.iter().filter(|step| self.is_after(step)).count();
        let later = disputed.iter().filter(is_possible).count().saturating_sub(earlier);
        let count =
            if later >= earlier { through_last(&moves[..most - disputed.len()]) } else { most };

        let mut done = moves[..count].iter().rev().filter(is_possible);
        let is_backdated = done
            .next()
            .zip(done.next())
            .is_some_and(|(last, before)| last.time.plus(2 * SECOND) < before.time);
        let doubt = match moves.get(count) {
            Some(next) if next.after_gap => Some(
                "git's reflog has a gap there, where entries have expired; `entry init` prevents that",
            ),
            Some(next) if !is_possible(&next) => {
                Some("the next move in git's reflog is dated in the future")
            }
            _ if is_backdated
                || (later < OVER_EARLIER * earlier && earlier < OVER_LATER * later) =>
            {
                Some(
                    "the dates in git's reflog are out of order there, by a wrong clock or a backdated commit",
                )
            }
            _ => None,
        };
        (count, doubt)
    }

    /// How many moves of a reflog had happened.
    pub fn moves_done(&self, reflog: &[Move]) -> Result<usize> {
        match self.count(reflog, self.now) {
            (_, Some(doubt)) if !self.by_stamp => Err(self.lost(doubt)),
            (count, _) => Ok(count),
        }
    }

    /// For a time before the reflog, the last first parent that had been committed.
    pub fn ancestor(&self, ancestry: &[Move], reflog: &[Move]) -> Option<Move> {
        let made = reflog.first().map_or(self.now, |first| first.time.min(self.now));
        ancestry[..self.count(ancestry, made).0].last().cloned()
    }

    /// `None` if the history starts later.
    pub fn held(&self, history: &dyn History) -> Result<Option<(Move, Basis)>> {
        self.held_among(&history.reflog()?, || history.ancestry())
    }

    pub fn held_among<A: AsRef<[Move]>>(
        &self,
        reflog: &[Move],
        ancestry: impl FnOnce() -> Result<A>,
    ) -> Result<Option<(Move, Basis)>> {
        Ok(match self.moves_done(reflog)? {
            0 => self.ancestor(ancestry()?.as_ref(), reflog).map(|step| (step, Basis::FirstParent)),
            done => Some((reflog[done - 1].clone(), Basis::Reflog)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many moves at these seconds had happened by a second; `None` if that is refused.
    fn done(seconds: &[i64], by: i64) -> Option<usize> {
        let instant = |second| Timestamp::from_micros(second * SECOND);
        let step = |second: &i64| Move {
            time: instant(*second),
            commit: String::new(),
            made_here: false,
            after_gap: false,
        };
        let then = Then { time: instant(by), now: instant(1000), by_stamp: false };
        then.moves_done(&seconds.iter().map(step).collect::<Vec<_>>()).ok()
    }

    #[test]
    fn a_move_counts_from_the_end_of_its_second() {
        assert_eq!([10, 11, 21].map(|by| done(&[10, 20], by)), [Some(0), Some(1), Some(2)]);
    }

    #[test]
    fn a_move_in_the_future_hides_no_other() {
        assert_eq!([5, 15, 25].map(|by| done(&[10, 9000, 20], by)), [Some(0), None, Some(3)]);
    }

    #[test]
    fn a_backdated_move_is_overruled_by_several_and_else_refused() {
        let moves = [10, 20, 30, 40, 5, 50];
        assert_eq!([15, 35, 45, 55].map(|by| done(&moves, by)), [Some(1), None, None, Some(6)]);
    }
}
