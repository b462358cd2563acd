//! Giving an answer about the present again, while nothing that it rests on has changed.

use std::hash::Hash;

use serde::{Serialize, de::DeserializeOwned};

use super::{
    inputs::Inputs,
    live::Live,
    watching::{Footprint, Watching},
};
use crate::{base::Result, cache, journal::Settings, time::Timestamp};

/// An answer, with the times from which and before which it is the same.
pub(crate) struct Lasting<T> {
    pub answer: T,
    pub from: Timestamp,
    pub until: Timestamp,
}

/// `key` is the question. Only live inputs recall: a receipt must see all that its query reads.
pub(crate) fn recalled<T: Serialize + DeserializeOwned>(
    inputs: &dyn Inputs,
    key: impl Hash,
    compute: impl Fn(&dyn Inputs) -> Result<Lasting<T>>,
) -> Result<T> {
    let Some((host, store)) = inputs.live().and_then(|host| Some((host, cache::for_speed(host)?)))
    else {
        return Ok(compute(inputs)?.answer);
    };
    let environment = host.environment();
    let name = cache::name("answer", (key, Settings::read(host, host)?, environment.bare));
    let recall = |bytes: &[u8]| {
        let ((from, until, footprint), answer): ((Timestamp, Timestamp, Footprint), _) =
            postcard::take_from_bytes(bytes).ok()?;
        ((from..until).contains(&environment.now) && footprint.stands(host))
            .then(|| postcard::from_bytes(answer).ok())?
    };
    if let Some(answer) = cache::read_with(store, &name, recall) {
        return Ok(answer);
    }
    let watching = Watching::new(host);
    let Lasting { answer, from, until } = compute(&Live(&watching))?;
    watching
        .finish(|footprint| cache::write_value(store, &name, &(from, until, footprint, &answer)));
    Ok(answer)
}
