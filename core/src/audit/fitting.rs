//! The signals behind each suspect, for `scripts/fit`. No stable interface.

use serde_json::{Value, json};

use super::{held::Held, selection, verdicts::Verdicts};
use crate::{
    base::Result,
    host::Host,
    query::{Live, Query},
    repository::Examination,
};

/// The lines of a committed document that have no finding, each with its signals.
pub fn line_signals(host: &dyn Host, document: &str) -> Result<Value> {
    let inputs = Live(host);
    let view = Query::current(&inputs)?;
    let document = selection::open(&view, &[document.to_owned()], &mut Vec::new())?.remove(0);
    let mut held = Held::new(&view, document, None, &mut Vec::new())?;
    held.survey(&view, &Verdicts::default())?;
    let Some(history) = host.history("")? else { return Ok(Value::Null) };
    let Some(sources) = history.sources() else { return Ok(Value::Null) };
    let found = Examination::of(
        (host, &*history, &*sources),
        None,
        &held.subject(),
        &view.workspace.folders(),
    )?;
    Ok(json!(found.as_ref().map(Examination::signals)))
}
