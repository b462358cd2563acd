//! The settings that a project has had, remembered for many questions about one past.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, OnceLock},
};

use super::{past::settings_in, settings::Settings};
use crate::{
    base::Result,
    host::{Move, ReadHost, Then, parallel::locked},
    time::Timestamp,
};

/// Is only a trait so that the WASM package, which has no snapshots, need not carry the code.
pub(crate) trait EarlierSettings: Sync {
    fn at(&self, host: &dyn ReadHost, present: &Arc<Settings>, then: Then)
    -> Result<Arc<Settings>>;
}

/// All questions must share a present.
#[derive(Default)]
pub(crate) struct Eras {
    reflog: OnceLock<Vec<Move>>,
    ancestry: OnceLock<Vec<Move>>,
    /// By `by_stamp` and their start.
    known: Mutex<BTreeMap<(bool, Timestamp), Era>>,
}

/// A time in which no move of the checkout begins to count.
struct Era {
    end: Timestamp,
    settings: Arc<Settings>,
}

fn loaded(moves: &OnceLock<Vec<Move>>, load: impl Fn() -> Result<Vec<Move>>) -> Result<&[Move]> {
    let loaded = if moves.get().is_some() { Vec::new() } else { load()? };
    Ok(moves.get_or_init(|| loaded))
}

impl EarlierSettings for Eras {
    fn at(
        &self,
        host: &dyn ReadHost,
        present: &Arc<Settings>,
        then: Then,
    ) -> Result<Arc<Settings>> {
        let begun = (then.by_stamp, Timestamp::MIN)..=(then.by_stamp, then.time);
        if let Some((_, Era { end, settings })) = locked(&self.known).range(begun).next_back()
            && then.time < *end
        {
            return Ok(settings.clone());
        }
        let (mut settings, mut moves) = (present.clone(), [&[][..]; 2]);
        if let Some(history) = host.history("")? {
            moves[0] = loaded(&self.reflog, || history.reflog())?;
            let held = then.held_among(moves[0], || {
                moves[1] = loaded(&self.ancestry, || history.ancestry())?;
                Ok(moves[1])
            })?;
            if let Some((step, _)) = held {
                settings = settings_in(host, &history.tree(&step.commit)?, present)?;
            }
        }
        let edges = || moves.iter().copied().flatten().map(Move::counts_from);
        let start = edges().filter(|edge| *edge <= then.time).max().unwrap_or(Timestamp::MIN);
        let end = edges().filter(|edge| *edge > then.time).min().unwrap_or(Timestamp::MAX);
        locked(&self.known).insert((then.by_stamp, start), Era { end, settings: settings.clone() });
        Ok(settings)
    }
}
