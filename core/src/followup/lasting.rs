//! Finding the older files in which a follow-up outlasts the usual horizon, without opening the others.

use chrono::NaiveDate;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::{
    Item,
    extract::Extractor,
    marks::{self, Kept, Marks},
};
use crate::{
    base::Result,
    cache,
    journal::{Entry, EntryFile, Partition, Timeline, View, config::DEFAULT_KIND, task_id_in},
    ledger::Op,
    markdown::{Named, planning::Planning},
    matcher::Language,
    query::Query,
    time::JournalPosition,
};

/// Start the keys of marks that only say where to look: in a partition with tasks, and in an entry
/// whose text keeps an item live.
pub(crate) const TASKS_KEY: &str = "tasks:";
pub(crate) const DATED_KEY: &str = "dated:";

/// What a query must know of a file before it decides to read it.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Synopsis {
    /// Unless it is the default, or that of a task.
    pub kind: Option<String>,
    /// The latest day from which the horizon of an unticked item counts, if its text moves that.
    pub counts_from: Option<NaiveDate>,
    /// Whether it holds a task and no other follow-up.
    pub is_lone_task: bool,
}

impl Item {
    /// The day from which its text makes its horizon count; the last of all if it has no end.
    pub(crate) fn counts_from(&self) -> Option<NaiveDate> {
        if self.is_endless { Some(NaiveDate::MAX) } else { self.planning.named }
    }
}

impl Synopsis {
    fn of(entry: &Entry) -> Self {
        let may_last = entry.blocks.iter().any(|block| {
            let planning = Planning { priority: None, ..Planning::of(&block.text, entry.date) };
            block.named == Named::Blocked || planning != Planning::default()
        });
        let is_task = entry.task_id().is_some();
        let items = if may_last || is_task { Extractor::items_alone(entry) } else { Vec::new() };
        Self {
            kind: Some(entry.kind.clone()).filter(|kind| kind != DEFAULT_KIND && !is_task),
            counts_from: items
                .iter()
                .filter(|item| !item.ticked)
                .filter_map(Item::counts_from)
                .max(),
            is_lone_task: matches!(&items[..], [item] if item.is_task),
        }
    }

    fn note(view: &View, source: EntryFile) -> Option<Vec<u8>> {
        let (synopsis, mut note) = (Self::of(&view.entry(source).ok()??), Vec::new());
        if synopsis != Self::default() {
            cache::encode(&synopsis, &mut note);
        }
        Some(note)
    }

    pub fn of_all(view: &Query, purpose: &str, sources: &[EntryFile]) -> Result<Vec<Self>> {
        let notes = view.inputs.synopses(view, purpose, sources, Self::note)?;
        Ok(notes.iter().map(|note| postcard::from_bytes(note).unwrap_or_default()).collect())
    }

    /// Whether its text can keep an item live on a day.
    pub fn lasts_to(&self, view: &View, source: &EntryFile, day: NaiveDate) -> bool {
        let horizon = view
            .workspace
            .config
            .horizon(self.kind.as_deref().unwrap_or(DEFAULT_KIND), &source.partition.id);
        self.counts_from.is_some_and(|from| {
            from >= day || horizon.last_day_from(from).is_none_or(|last| last >= day)
        })
    }
}

/// The files, however old, in which a mark says that an item may be live on a day.
pub(super) fn named_by_marks<'v>(
    view: &'v View,
    marks: &Marks,
    day: NaiveDate,
) -> Vec<EntryFile<'v>> {
    if marks.kept.is_empty() {
        return Vec::new();
    }
    let mut by_partition: FxHashMap<(usize, String), Vec<(&str, &Kept)>> = FxHashMap::default();
    for ((journal, key), kept) in marks.kept.iter().filter(|(_, kept)| !kept.ended) {
        by_partition.entry((*journal, kept.partition.clone())).or_default().push((key, kept));
    }
    let mut named: Vec<(&Partition, Vec<(&str, &Kept)>)> = Vec::new();
    for partition in view.partitions_between(None, &view.moment.at) {
        let written = JournalPosition { day: partition.id.day(), rank: partition.rank };
        let name = partition.id.to_string();
        let Some(all) = by_partition.remove(&(partition.journal, name)) else {
            continue;
        };
        let lasts = |(_, kept): &(&str, &Kept)| {
            kept.horizon.last_day(written).is_none_or(|last| last >= day)
        };
        let lasting: Vec<_> = all.into_iter().filter(lasts).collect();
        named.extend((!lasting.is_empty()).then_some((partition, lasting)));
    }
    view.sources(&named.iter().map(|(partition, _)| *partition).collect::<Vec<_>>());
    let mut sources = Vec::new();
    for (partition, kept) in named {
        let (tasks, others): (Vec<_>, Vec<_>) =
            kept.into_iter().partition(|(key, _)| key.starts_with(TASKS_KEY));
        let paths: FxHashSet<&str> = others.iter().map(|(_, kept)| kept.path.as_str()).collect();
        let mut all = view.sources(&[partition]);
        let found: FxHashSet<&str> =
            all.iter().map(|source| source.path).filter(|path| paths.contains(path)).collect();
        let is_renamed = found.len() < paths.len();
        all.retain(|source| {
            is_renamed
                || found.contains(source.path)
                || (!tasks.is_empty() && task_id_in(source.path).is_some())
        });
        sources.append(&mut all);
    }
    sources
}

/// Of some files, those with an item that outlasts its kind's horizon and that nothing has ticked or closed here.
pub(super) fn unfinished<'v>(
    view: &Query,
    marks: &Marks,
    sources: &[EntryFile<'v>],
) -> Result<Vec<EntryFile<'v>>> {
    let (mut tasks, mut others): (Vec<EntryFile>, Vec<EntryFile>) =
        sources.iter().partition(|source| task_id_in(source.path).is_some());
    let (synopses, mut open) = (Synopsis::of_all(view, "open", &tasks)?, Vec::new());
    for (source, synopsis) in tasks.drain(..).zip(synopses) {
        let is_open = synopsis.is_lone_task && synopsis.counts_from.is_some();
        if is_open { &mut open } else { &mut others }.push(source);
    }

    let timeline = Timeline::new(view, view.load(&others).entries);
    let (mut unfinished, mut occurrences) = (FxHashSet::default(), FxHashMap::default());
    let mut extractor = Extractor::new(Language::of(&timeline));
    for slot in 0..timeline.slots.len() {
        let entry = timeline.entry(slot);
        let is_endless = !view.workspace.config.horizon(&entry.kind, &entry.partition).is_finite();
        let lasts = |item: &&Item| {
            is_endless || item.counts_from().is_some() || marks.kept_item(entry, item).is_some()
        };
        for item in extractor
            .items_of(&timeline, slot, &|journal, id| marks.names(journal, id))
            .iter()
            .filter(lasts)
        {
            let occurrence = occurrences
                .entry((entry.journal, item.id.clone()))
                .and_modify(|count| *count += 1)
                .or_insert(1);
            // A mark from elsewhere may prove to be reverted.
            let is_open = marks::ruling(&marks.on(entry.journal, item, *occurrence)?)
                .map_or(!item.ticked, |mark| {
                    mark.op == Op::Reopen || (mark.is_elsewhere && !item.ticked)
                });
            unfinished.extend(is_open.then_some(entry.path.as_str()));
        }
    }
    others.retain(|source| unfinished.contains(source.path));
    Ok([open, others].concat())
}
