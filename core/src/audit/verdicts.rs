//! What readers have said of lines: that they hold, that they are stale, or that they cannot tell.

use super::{Suspect, document::Document};
use crate::{
    base::{Evidence, Json, Result, SHORT_ID},
    followup::judge::{self, Charge, Opinion},
    ledger::{Ledger, Line, Op, Record, Space, Subject, Transaction},
    query::Query,
    time::Timestamp,
};

/// Starts their keys among the dismissals.
const KEY: &str = "line:";

pub(crate) const LINES: Charge = Charge {
    instructions: "\
Below are lines of a project's standing documents. Each is one JSON object, with what has changed since it was written.
Decide for each whether it is still true.

- true: the changes have no bearing on it, or agree with it.
- stale: a change shows that whoever trusts the line would be misled.
- unsure: you cannot tell. Calling a stale line true is the worst mistake.
",
    noun: "line",
    words: &[("true", Opinion::True), ("stale", Opinion::Stale), ("unsure", Opinion::Unsure)],
};

/// Stays the same while the line's text does.
pub(super) fn id_of(place: &Evidence) -> String {
    blake3::hash(format!("{}\n{}", place.path, place.text).as_bytes()).to_hex()[..=SHORT_ID]
        .to_owned()
}

pub(crate) struct Verdict {
    id: String,
    pub opinion: Opinion,
    pub time: Timestamp,
    /// The commit at which it is true, or the ticket of what an unsure judge saw.
    pub detail: String,
    pub agent: Option<String>,
}

/// In the order of their ids, and oldest first.
#[derive(Default)]
pub(crate) struct Verdicts(Vec<Verdict>);

impl Verdicts {
    pub fn of(view: &Query, ledger: &Ledger) -> Result<Self> {
        let verdict = |key: &str, record: &Record| {
            let value = Json::stored(record.value?).plain().into_owned();
            let (word, detail) = value.split_once(' ')?;
            let opinion = LINES.words.iter().find(|(known, _)| *known == word)?.1;
            let (id, agent) = (key.strip_prefix(KEY)?.to_owned(), record.agent.map(str::to_owned));
            Some(Verdict { id, opinion, time: record.from, detail: detail.to_owned(), agent })
        };
        let all =
            ledger.collect(view.workspace.host, (Space::Dismissals, KEY), |key, records, found| {
                let given = records.iter().filter(|record| record.from <= view.at());
                found.extend(given.filter_map(|record| verdict(key, record)))
            });
        Ok(Self(all?))
    }

    /// Those on a line, newest first.
    pub fn on(&self, document: &Document, line: u32) -> impl Iterator<Item = &Verdict> {
        let id = if self.0.is_empty() { String::new() } else { id_of(&document.quote(line)) };
        let rest = &self.0[self.0.partition_point(|verdict| verdict.id < id)..];
        rest[..rest.partition_point(|verdict| verdict.id == id)].iter().rev()
    }

    /// Whether a judge has seen these very excerpts and could not tell.
    pub fn was_unsure(&self, suspect: &Suspect) -> bool {
        let ticket = judge::ticket(&suspect.id, &suspect.excerpts);
        self.0.iter().any(|verdict| verdict.opinion == Opinion::Unsure && verdict.detail == ticket)
    }
}

/// A verdict to be recorded.
pub(crate) struct Given {
    pub place: Evidence,
    pub opinion: Opinion,
    pub detail: String,
}

pub(crate) fn record(
    view: &Query,
    given: &[Given],
    agent: Option<&str>,
    note: Option<&str>,
) -> Result<()> {
    let (mut transaction, ledger) =
        Transaction::begin(view.inputs.host()?, &view.workspace.folders(), agent)?;
    for Given { place, opinion, detail } in given {
        let key = [KEY, &id_of(place)].concat();
        let word =
            LINES.words.iter().find(|(_, known)| known == opinion).map_or("", |(word, _)| word);
        let line = Line {
            value: Some(Json::text(&format!("{word} {detail}"))),
            note: note.map(str::to_owned),
            item: Some(Box::new(Subject {
                path: place.path.clone(),
                text: place.text.clone(),
                ..Subject::default()
            })),
            ..Line::new(Op::Dismiss, key.as_str(), transaction.now)
        };
        transaction.push_after(line, &ledger.records(Space::Dismissals, &key)?)?;
    }
    transaction.commit(false).map(drop)
}
