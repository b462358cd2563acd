//! Finding the follow-ups in a record: those that a box or a section declares, and those recognised.

use std::ops::Range;

use super::{
    Item, closes, plans,
    recognizer::{self, Likelihood, Reader},
    remark::{is_placeholder, is_remark},
    text::TaskText,
};
use crate::{
    base::{Arrange, secret::MASK, text::fold},
    journal::{Entry, Timeline, config::SPEC_KIND},
    ledger::item_id,
    markdown::{
        Block, EntryRecord, Label, Named, Section, Shape, TaskState, blocks_of, metadata,
        planning::Planning, vocabulary::sections::GROUP_NAMES,
    },
    matcher::{Language, Lexicon, Task},
    time::PartitionId,
};

/// How far below the recognizer's threshold a line is still listed that a mark names. A verdict
/// must outlast a change to the lines around it, and a refit.
const NAMED_MARGIN: f32 = -3.0;
/// How far below it a line is listed in a section for remaining work, and under a plain `Next steps`.
const PLANNED_MARGIN: f32 = -0.5;
const SURE_MARGIN: f32 = -3.0;
/// Up to this far above it, about one line in three is no task.
const GUESS_MARGIN: f32 = 1.5;
/// How many of an item's blocks can give its dates and needs.
const PLANNED_BLOCKS: usize = 12;

/// Whether a mark, a `Closes:` line or the caller names an id in a journal.
pub(super) type IsNamed<'n> = dyn Fn(usize, &str) -> bool + Sync + 'n;

/// What is kept from one record to the next, for speed.
pub(super) struct Extractor {
    pub lexicon: Lexicon,
    reader: Reader,
}

/// One record, with what the recognizer makes of its blocks.
struct Page<'p> {
    entry: &'p Entry,
    slot: usize,
    /// The entry's blocks up to the end of the record, which starts at `first`.
    blocks: &'p [Block],
    first: usize,
    likelihoods: Vec<Likelihood>,
    is_named: &'p IsNamed<'p>,
}

impl Extractor {
    pub fn new(language: Language) -> Self {
        Self { lexicon: Lexicon::new(language), reader: Reader::default() }
    }

    pub fn items_of(&mut self, timeline: &Timeline, slot: usize, is_named: &IsNamed) -> Vec<Item> {
        self.items_in(timeline.entry(slot), timeline.record(slot), slot, is_named)
    }

    /// The items of all the records of an entry, read by itself.
    pub fn items_alone(entry: &Entry) -> Vec<Item> {
        let mut extractor = Self::new(Language::default());
        let of_record = |(slot, record)| extractor.items_in(entry, record, slot, &|_, _| false);
        entry.records.iter().enumerate().flat_map(of_record).collect()
    }

    /// Every id that an item of the entry could have, whatever the language and the marks.
    pub fn possible_ids(entry: &Entry) -> Vec<String> {
        let (mut reader, mut ids) = (Reader::default(), Vec::new());
        for record in &entry.records {
            let page = Page::of(entry, record, &mut reader);
            let candidates =
                record.blocks.clone().filter_map(|index| page.candidate(index..page.end_of(index)));
            ids.extend(candidates.flat_map(|candidate| candidate.ids));
        }
        ids
    }

    pub fn items_in(
        &mut self,
        entry: &Entry,
        record: &EntryRecord,
        slot: usize,
        is_named: &IsNamed,
    ) -> Vec<Item> {
        let page = Page { slot, is_named, ..Page::of(entry, record, &mut self.reader) };
        let mut items = page.items(&mut self.lexicon);
        // Tasks that differ only in a tag or a date are told apart by it.
        let mut ids: Vec<(String, String)> =
            items.iter().map(|item| (item.id.clone(), item.text.clone())).collect();
        ids.arrange();
        ids.dedup();
        for item in &mut items {
            let first = ids.partition_point(|(id, _)| *id < item.id);
            if !item.is_task && ids.get(first + 1).is_some_and(|(id, _)| *id == item.id) {
                item.id = item_id(&entry.partition, &item.text);
            }
        }
        plans::link(entry, &mut items);
        items
    }
}

/// Some blocks that a mark can make a follow-up, if nothing else does.
struct Candidate {
    text: TaskText,
    ids: Vec<String>,
    is_declared: bool,
    is_task: bool,
}

impl<'p> Page<'p> {
    fn of(entry: &'p Entry, record: &EntryRecord, reader: &mut Reader) -> Self {
        let Range { start, end } = record.blocks;
        let likelihoods = recognizer::likelihoods(&entry.blocks[start..end], reader);
        let blocks = &entry.blocks[..end];
        Self { entry, slot: 0, blocks, first: start, likelihoods, is_named: &|_, _| false }
    }

    fn items(&self, lexicon: &mut Lexicon) -> Vec<Item> {
        let mut items: Vec<Item> = Vec::new();
        // Lines that are follow-ups only if none of the lines under them is.
        let mut heads = Vec::new();
        let mut index = self.first;
        while index < self.blocks.len() {
            let (block, end) = (&self.blocks[index], self.end_of(index));
            let item = self.item(index..end, lexicon).filter(|item| !self.only_introduces(item));
            index = match item {
                Some(item) if self.is_head(&item) && !item.is_named => {
                    heads.push(item);
                    index + 1
                }
                Some(item) => {
                    items.push(item);
                    // A tick on a task does not finish the boxes that are still open in it.
                    if block.state == Some(TaskState::Done) {
                        items.append(&mut self.open_subtasks(index..end, lexicon));
                    }
                    end
                }
                None => index + 1,
            };
        }
        for head in heads.into_iter().rev() {
            let at = items.partition_point(|item| item.blocks.start < head.blocks.start);
            if items.get(at).is_none_or(|next| next.blocks.start >= head.blocks.end) {
                items.insert(at, head);
            }
        }
        items
    }

    fn open_subtasks(&self, parent: Range<usize>, lexicon: &mut Lexicon) -> Vec<Item> {
        let (mut items, mut index) = (Vec::new(), parent.start + 1);
        while index < parent.end {
            let is_open = self.blocks[index].state == Some(TaskState::Open);
            let item = is_open.then(|| self.item(index..self.end_of(index), lexicon)).flatten();
            index = item.as_ref().map_or(index + 1, |item| item.blocks.end);
            items.extend(item);
        }
        items
    }

    fn is_spec_step(&self, block: &Block) -> bool {
        self.entry.kind == SPEC_KIND
            && block.shape == Shape::Item { numbered: true }
            && block.depth == 1
    }

    /// Whether it is the sentence between a heading for remaining work and its list.
    fn only_introduces(&self, item: &Item) -> bool {
        let Range { start, end } = item.blocks;
        let is_between = || {
            self.blocks[start - 1].is_heading() && self.blocks.get(end).is_some_and(Block::is_item)
        };
        let block = &self.blocks[start];
        (block.shape, block.section, block.state) == (Shape::Paragraph, Section::Plan, None)
            && end == start + 1
            && !item.is_named
            && is_between()
    }

    /// Whether a block introduces those under it, which may be tasks of their own.
    fn is_head(&self, item: &Item) -> bool {
        let Range { start: index, end } = item.blocks;
        let block = &self.blocks[index];
        let has_boxes = self.blocks[index + 1..end].iter().any(|nested| nested.state.is_some());
        end > index + 1
            && !self.is_spec_step(block)
            && match block.shape {
                Shape::Heading(_) => block.state.is_none() || block.text.starts_with("TODO "),
                _ if block.state.is_some() => false,
                Shape::Item { .. } => {
                    has_boxes || item.margin < PLANNED_MARGIN || names_a_group(block)
                }
                _ => block.section != Section::PlanHead,
            }
    }

    /// The end of what belongs to a block.
    fn end_of(&self, index: usize) -> usize {
        let block = &self.blocks[index];
        let belongs = |later: &&Block| match (block.section, block.shape) {
            (_, Shape::Heading(level)) => {
                !matches!(later.shape, Shape::Heading(other) if other <= level)
            }
            (Section::PlanHead, _) => later.section == Section::Plan,
            (_, Shape::TableRow) => false,
            (_, Shape::Paragraph) if block.state.is_none() => {
                block.announces() && later.depth > block.depth
            }
            _ => block.contains(later) && later.section == block.section,
        };
        index + 1 + self.blocks[index + 1..].iter().take_while(belongs).count()
    }

    fn candidate(&self, range: Range<usize>) -> Option<Candidate> {
        let (block, entry) = (&self.blocks[range.start], self.entry);
        let margin = self.likelihoods[range.start - self.first].margin;
        // Whoever draws a box or numbers a spec means a task, however it is worded.
        let is_declared = block.state.is_some() || self.is_spec_step(block);
        if matches!(block.shape, Shape::Code | Shape::TableHead)
            || !(is_declared
                || is_in_plan(block)
                || block.named == Named::Blocked
                || margin > NAMED_MARGIN)
        {
            return None;
        }
        let own = match block.section {
            Section::PlanHead if !is_declared => {
                Label::of(&block.text)
                    .filter(|label| !label.value.is_empty() && !block.announces())?
                    .value
            }
            _ => &block.text,
        };
        let text = TaskText::of(block, own, &self.blocks[range.start + 1..range.end]);
        let mut ids = text.ids(&self.partitions(block));
        let is_first_box = || {
            block.state.is_some()
                && self.blocks[..range.start].iter().all(|block| block.state.is_none())
        };
        let task_id = entry.task_id().filter(|_| is_first_box());
        if let Some(id) = task_id {
            // After a redaction, the ledger has its marks under the id of its text.
            ids.retain(|_| text.shown.contains(MASK));
            ids.insert(0, id.to_owned());
        }
        Some(Candidate { text, ids, is_declared, is_task: task_id.is_some() })
    }

    /// The follow-up that some blocks make, if they do.
    fn item(&self, range: Range<usize>, lexicon: &mut Lexicon) -> Option<Item> {
        let Candidate { text, mut ids, is_declared, is_task } = self.candidate(range.clone())?;
        let (block, entry) = (&self.blocks[range.start], self.entry);
        let nested = &self.blocks[range.start + 1..range.end];
        let Likelihood { margin, start, lead_in } = self.likelihoods[range.start - self.first];
        let (is_planned, is_blocked) = (is_in_plan(block), block.named == Named::Blocked);
        let is_named = ids.iter().any(|id| (self.is_named)(entry.journal, id));
        let is_step =
            block.section == Section::Plan && block.text.starts_with(|c: char| c.is_ascii_digit());
        let is_recognized = if block.is_heading() && is_step {
            margin > SURE_MARGIN
        } else if is_planned && !block.is_heading() {
            margin > PLANNED_MARGIN
        } else {
            margin > 0.0 && !text.is_ticked && block.named != Named::Finished
        };
        let is_sure =
            block.named == Named::Planned && !block.is_heading() && !block.is_subheading();
        if !(is_declared || is_named || is_recognized || is_sure || is_blocked) {
            return None;
        }

        // Where a later sentence leaves the work, what precedes it only reports.
        let start = if margin > 0.0 && !(is_declared || is_sure || is_planned || is_blocked) {
            start
        } else {
            0
        };
        let from = |start: usize| TaskText::of(block, &block.text[start..], nested).shown;
        let asked = if start > 0 { from(start) } else { text.shown.clone() };
        let mut tokens = Vec::new();
        lexicon.read(&asked, &mut tokens);
        let folded = fold(&metadata::without_planning(&asked));
        let task = Task::written(&asked, &tokens);
        // The recognizer goes mostly by the heading where a line has few words.
        let is_doubtful = !is_recognized || (is_planned && task.is_terse);
        let is_statement = || margin < SURE_MARGIN || is_remark(&asked, &tokens);
        if asks_nothing(&asked, &folded, is_declared)
            || (!(is_declared || is_named || is_blocked) && is_doubtful && is_statement())
        {
            return None;
        }
        // "Not tested yet" needs the sentence before it.
        let shown = if start > 0 && tokens.len() < 12 { from(lead_in) } else { asked };
        if start > 0 && shown.contains(MASK) {
            // The ledger keeps the marks from before a redaction under this one.
            ids.push(item_id(&entry.partition, &shown));
        }
        let ticked = text.is_ticked || block.state == Some(TaskState::Cancelled);
        let details =
            nested.iter().filter(|nested| nested.shape != Shape::Code).map(|nested| &*nested.text);
        let lines: Vec<&str> =
            std::iter::once(&block.text[start..]).chain(details).take(PLANNED_BLOCKS).collect();
        Some(Item {
            planning: Planning::of(&lines.join("\n"), entry.date),
            is_blocked,
            is_task,
            is_endless: false,
            id: ids.remove(0),
            former_ids: ids,
            slot: self.slot,
            line: block.line + block.text[..start].matches('\n').count() as u32,
            blocks: range,
            start,
            task,
            folded,
            text: shown,
            ticked,
            is_cancelled: block.state == Some(TaskState::Cancelled),
            is_named,
            margin,
            is_guess: !(is_declared || is_named || is_blocked) && margin < GUESS_MARGIN,
            is_stray_box: block.state.is_some()
                && block.section == Section::Body
                && entry.kind != SPEC_KIND
                && !is_task,
        })
    }

    /// The partition that goes into a block's id, then any that did when its file was dated otherwise.
    fn partitions(&self, block: &Block) -> Vec<PartitionId> {
        let Entry { partition, other_day, stretch, .. } = self.entry;
        // What opens a file of many days moves to each new day that is put on top.
        let opens_file = stretch.as_ref().filter(|stretch| block.line < stretch.heading.line);
        let own = opens_file
            .map_or_else(|| partition.clone(), |stretch| PartitionId::Day(stretch.file_day));
        [own].into_iter().chain(other_day.map(PartitionId::Day)).collect()
    }
}

fn is_in_plan(block: &Block) -> bool {
    matches!(block.section, Section::Plan | Section::PlanHead)
}

fn asks_nothing(text: &str, folded: &str, is_declared: bool) -> bool {
    // A box with nothing but a link asks for what the link names.
    let is_link =
        is_declared && (text.starts_with("[[") || text.contains("](") || text.contains("://"));
    (is_placeholder(text, folded) && !is_link) || closes::ids_in(text).next().is_some()
}

/// Whether a line with a box would be listed as open.
pub(crate) fn reads_as_open_task(line: &str) -> bool {
    blocks_of(line, &[]).first().is_some_and(|block| {
        let TaskText { shown, is_ticked, .. } = TaskText::of(block, &block.text, &[]);
        block.state == Some(TaskState::Open)
            && !is_ticked
            && !asks_nothing(&shown, &fold(&metadata::without_planning(&shown)), true)
    })
}

/// Whether an item is only a name for those in it, as "High priority".
fn names_a_group(block: &Block) -> bool {
    let name = fold(&block.text);
    name.split(' ').count() <= 4 && GROUP_NAMES.is_in(&name)
}
