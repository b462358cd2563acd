//! The signals behind each suspect, for `scripts/fit`, and a survey for `fuzz`. No stable interface.

use serde_json::{Value, json};

use super::{held::Held, selection, verdicts::Verdicts};
use crate::{
    base::Result,
    host::{History, Host},
    query::{Live, Query},
    repository::{self, Baseline, Examination, Subject},
    time::Timestamp,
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

/// How many findings a text has as `CLAUDE.md` of a repository, all of it written at the first commit.
pub fn survey_text(host: &dyn Host, history: &dyn History, text: &str) -> Result<usize> {
    let baseline = Baseline { time: Some(Timestamp::from_micros(0)), confirmed: None };
    let subject =
        Subject { path: "CLAUDE.md", text, baselines: &vec![baseline; text.lines().count() + 1] };
    let survey = repository::survey((host, history), (None, None), &subject, &[])?;
    Ok(survey.map_or(0, |survey| survey.faults.len()))
}
