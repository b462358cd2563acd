//! What the recognizer is told about each sentence: its words, its form, and what stands over it.

use std::ops::Range;

use super::wording::{Concepts, Reader, Wording, sentences};
use crate::{
    base::Arrange,
    markdown::{
        Block, Label, Section, Shape, TaskState,
        vocabulary::concepts::{INFINITIVE, ORDER, PAST},
    },
    matcher::Term,
};

/// The most words in a heading or label that names a sort of section, and not a subject.
const SHORT_NAME: usize = 6;
/// How many sentences of a block are judged.
const MOST_SENTENCES: usize = 24;

/// A hash, with its `Group` in the highest five bits.
pub(super) type Feature = u32;

/// The numbers are part of the fitted weights. Those before `Form` are words.
#[derive(Clone, Copy)]
enum Group {
    Word,
    FirstWord,
    WordPair,
    NameWord,
    OuterWord,
    Form,
    Own,
    Opening,
    Closing,
    Label,
    Earlier,
    Later,
    Parent,
    Intro,
    Heading,
    Outer,
    Title,
    Columns,
    Nearest,
    Children,
}

pub(super) fn is_word(feature: Feature) -> bool {
    feature >> 27 < Group::Form as u32
}

/// One sentence of a block.
pub(super) struct Sentence {
    pub start: usize,
    pub end: usize,
    pub features: Vec<Feature>,
}

/// A block that can be a follow-up.
pub(super) struct Described {
    pub block: usize,
    /// The heading, the line that announces its list, and the item that it is nested in.
    pub above: [Option<usize>; 3],
    /// What holds for all its sentences.
    pub setting: Vec<Feature>,
    pub sentences: Vec<Sentence>,
}

/// A sentence as it is read: any label that opens it, and what follows.
#[derive(Clone)]
struct Read {
    span: Range<usize>,
    label: Option<Wording>,
    body: Wording,
}

impl Read {
    fn concepts(&self) -> Concepts {
        self.body.concepts | self.label.as_ref().map_or(0, |label| label.concepts)
    }

    /// What it calls the text under it.
    fn name(&self) -> &Wording {
        self.label.as_ref().unwrap_or(&self.body)
    }

    fn is_order(&self) -> bool {
        let opens = self.body.opening | self.label.as_ref().map_or(0, |label| label.opening);
        opens & (ORDER | INFINITIVE) != 0 || self.body.closing & ORDER != 0
    }
}

/// The blocks that a block stands under.
#[derive(Clone, Default)]
struct Place {
    /// Outermost first, without the title.
    headings: Vec<usize>,
    parent: Option<usize>,
    /// The line that announces its list or table, or that serves as a heading.
    intro: Option<usize>,
    columns: Option<usize>,
    /// The first of the blocks of its shape that stand under the same heading, label or item.
    list: usize,
}

struct Sink<'r> {
    features: Vec<Feature>,
    stems: &'r [Term],
}

impl Sink<'_> {
    fn term(&mut self, group: Group, term: Term) {
        self.features.push((group as u32) << 27 | term.short() >> 5);
    }

    fn form(&mut self, name: &str, value: usize) {
        self.term(Group::Form, Term::of(name).before(Term::of_number(value)));
    }

    fn size(&mut self, name: &str, count: usize) {
        self.form(name, count.checked_ilog2().map_or(0, |log| log.min(5) as usize + 1));
    }

    fn concepts(&mut self, group: Group, mut concepts: Concepts) {
        while concepts != 0 {
            self.features.push((group as u32) << 27 | concepts.trailing_zeros());
            concepts &= concepts - 1;
        }
    }

    fn words(&mut self, group: Group, wording: &Wording) {
        self.stems[wording.stems.clone()].iter().for_each(|stem| self.term(group, *stem));
    }

    /// In quarters, how many of some sentences pass a test.
    fn share(&mut self, name: &str, sentences: &[&Read], test: impl Fn(&Read) -> bool) {
        let passed = sentences.iter().filter(|sentence| test(sentence)).count();
        if let Some(quarters) = (4 * passed + sentences.len() / 2).checked_div(sentences.len()) {
            self.form(name, quarters);
        }
    }

    fn take(&mut self) -> Vec<Feature> {
        self.features.arrange_unstably();
        self.features.dedup();
        std::mem::take(&mut self.features)
    }
}

fn read_block(block: &Block, reader: &mut Reader) -> Vec<Read> {
    let spans = match block.shape {
        Shape::Code => Vec::new(),
        Shape::Paragraph | Shape::Item { .. } => sentences(&block.text),
        _ => std::iter::once(0..block.text.len()).collect(),
    };
    let read = |span: Range<usize>| {
        let text = &block.text[span.clone()];
        match Label::of(text).filter(|label| !label.value.is_empty() && !block.is_heading()) {
            Some(Label { name, value }) => {
                Read { span, label: Some(reader.read(name)), body: reader.read(value) }
            }
            None => Read { span, label: None, body: reader.read(text) },
        }
    };
    spans.into_iter().take(MOST_SENTENCES).map(read).collect()
}

fn places(blocks: &[Block], title: Option<usize>) -> Vec<Place> {
    let mut places: Vec<Place> = Vec::with_capacity(blocks.len());
    let (mut place, mut items, mut subheading) = (Place::default(), Vec::<usize>::new(), None);
    for (index, block) in blocks.iter().enumerate() {
        items.truncate(items.partition_point(|item| blocks[*item].contains(block)));
        if let Shape::Heading(level) = block.shape {
            let is_outer = |outer: &usize| matches!(blocks[*outer].shape, Shape::Heading(outer) if outer < level);
            place.headings.retain(is_outer);
            (place.intro, subheading) = (None, None);
        } else if block.follows_rule && !block.is_item() {
            (place.intro, subheading) = (None, None);
            place.headings.clear();
        } else if block.shape == Shape::Paragraph && block.depth == 0 {
            // A line in bold heads the paragraph below it, and any line the list below it.
            place.intro =
                subheading.take().filter(|above| above + 1 == index && !block.is_subheading());
        }
        place.parent = items.last().copied();
        place.columns = place.columns.filter(|_| block.shape == Shape::TableRow);
        let is_sibling = |earlier: &usize| {
            let other = &places[*earlier];
            blocks[*earlier].shape == block.shape
                && (&other.headings, other.parent, other.intro)
                    == (&place.headings, place.parent, place.intro)
        };
        place.list = (index.saturating_sub(64)..index)
            .rfind(is_sibling)
            .map_or(index, |earlier| places[earlier].list);
        places.push(place.clone());
        match block.shape {
            Shape::Heading(_) if title != Some(index) => place.headings.push(index),
            Shape::Item { .. } => items.push(index),
            Shape::TableHead => place.columns = Some(index),
            Shape::Paragraph if block.depth == 0 => {
                (place.intro, subheading) = (Some(index), block.is_subheading().then_some(index));
            }
            _ => {}
        }
    }
    places
}

struct Record<'b> {
    blocks: &'b [Block],
    read: Vec<Vec<Read>>,
    places: Vec<Place>,
    title: Option<usize>,
}

/// Describes the blocks of one record.
pub(super) fn describe(blocks: &[Block], reader: &mut Reader) -> Vec<Described> {
    reader.stems.clear();
    let title = blocks
        .iter()
        .position(Block::is_heading)
        .filter(|first| blocks[*first].shape == Shape::Heading(1));
    let read = blocks.iter().map(|block| read_block(block, reader)).collect();
    let record = Record { blocks, read, places: places(blocks, title), title };
    let parent_of = |index: usize| {
        record.places[index].parent.or(record.places[index].headings.last().copied())
    };

    let (mut lists, mut children) =
        (vec![Vec::new(); blocks.len()], vec![Vec::new(); blocks.len()]);
    for (index, first) in
        record.read.iter().enumerate().filter_map(|(index, read)| Some((index, read.first()?)))
    {
        // A sample is enough, and keeps the cost linear.
        for sample in [
            Some(&mut lists[record.places[index].list]),
            parent_of(index).map(|parent| &mut children[parent]),
        ]
        .into_iter()
        .flatten()
        {
            sample.extend((sample.len() < 16).then_some(first));
        }
    }
    let mut sink = Sink { features: Vec::new(), stems: &reader.stems };
    let describe = |index: usize| {
        let list = record.places[index].list;
        record.form(index, &lists[list], &children[index], &mut sink);
        record.surroundings(index, &mut sink);
        let setting = sink.take();
        let sentence = |number: usize| {
            record.sentence(index, number, &mut sink);
            let Range { start, end } = record.read[index][number].span;
            Sentence { start, end, features: sink.take() }
        };
        let sentences = (0..record.read[index].len()).map(sentence).collect();
        let Place { headings, intro, parent, .. } = &record.places[index];
        Described {
            block: index,
            above: [headings.last().copied().or(title), *intro, *parent],
            setting,
            sentences,
        }
    };
    let is_text = |index: &usize| {
        !matches!(blocks[*index].shape, Shape::Code | Shape::TableHead) && title != Some(*index)
    };
    (0..blocks.len()).filter(is_text).map(describe).collect()
}

impl Record<'_> {
    fn form(&self, index: usize, list: &[&Read], children: &[&Read], sink: &mut Sink) {
        let block = &self.blocks[index];
        let shape = match block.shape {
            Shape::Heading(_) => 0,
            Shape::Item { numbered } => 1 + usize::from(numbered),
            Shape::TableRow => 3,
            _ => 4 + usize::from(block.is_subheading()),
        };
        sink.form("shape", shape);
        sink.form("shape in section", 4 * shape + block.section as usize);
        sink.form("section", block.section as usize);
        sink.form("depth", usize::from(block.depth.min(3)));
        // A ticked box is judged as it was before the tick.
        sink.form(
            "box",
            usize::from(block.state.is_some_and(|state| state != TaskState::Cancelled)),
        );
        sink.form("announces", usize::from(block.announces()));
        sink.size("sentences", self.read[index].len());
        sink.size("list", list.len());
        sink.size("children", children.len());
        if list.len() > 1 {
            sink.share("orders in list", list, Read::is_order);
            sink.share("past in list", list, |read| {
                (read.body.opening | read.body.closing) & PAST != 0
            });
            sink.share("labels in list", list, |read| read.label.is_some());
        }
        sink.share("orders below", children, Read::is_order);
        sink.share("labels below", children, |read| read.label.is_some());
        let names = children.iter().filter_map(|read| read.label.as_ref());
        sink.concepts(Group::Children, names.fold(0, |all, name| all | name.concepts));
    }

    fn surroundings(&self, index: usize, sink: &mut Sink) {
        let place = &self.places[index];
        let first = |block: usize| self.read[block].first();
        let intro = place.intro.and_then(|intro| self.read[intro].last());
        let parent = place.parent.and_then(first);
        let heading = place.headings.last().copied().and_then(first);
        let is_announced = place.intro.is_some_and(|intro| {
            self.blocks[intro].announces() || self.blocks[intro].is_subheading()
        });
        sink.form("intro", usize::from(intro.is_some()) + usize::from(is_announced));
        for (group, name, above) in [
            (Group::Parent, "parent", parent),
            (Group::Intro, "intro length", intro),
            (Group::Heading, "heading", heading),
        ] {
            sink.size(name, above.map_or(0, |above| above.name().length));
            sink.concepts(group, above.map_or(0, Read::concepts));
        }
        // A subheading on another matter ends a section for remaining work.
        let has_ended = |outer: usize| {
            self.blocks[outer].section == Section::PlanHead
                && self.blocks[index].section == Section::Body
        };
        let outer = place.headings.iter().rev().skip(1).filter(|outer| !has_ended(**outer));
        let outer = outer.filter_map(|outer| first(*outer));
        let mut names = [parent, intro.filter(|_| is_announced), heading]
            .into_iter()
            .flatten()
            .chain(outer.clone())
            .map(Read::name);
        if let Some(nearest) = names.find(|name| name.length <= SHORT_NAME) {
            sink.concepts(Group::Nearest, nearest.concepts);
            sink.words(Group::NameWord, nearest);
        }
        names
            .filter(|name| name.length <= SHORT_NAME)
            .for_each(|name| sink.words(Group::OuterWord, name));
        sink.concepts(Group::Outer, outer.fold(0, |all, outer| all | outer.concepts()));
        sink.concepts(Group::Title, self.title.and_then(first).map_or(0, Read::concepts));
        sink.concepts(Group::Columns, place.columns.and_then(first).map_or(0, Read::concepts));
    }

    fn sentence(&self, index: usize, number: usize, sink: &mut Sink) {
        let all = &self.read[index];
        let Read { span, label, body } = &all[number];
        let text = &self.blocks[index].text[span.clone()];
        sink.form("position", number.min(1) + 2 * usize::from(number + 1 == all.len()));
        sink.size("length", body.length);
        sink.size("label", label.as_ref().map_or(0, |label| label.length));
        sink.form(
            "question",
            usize::from(text.trim_end_matches(['*', '_']).ends_with(['?', '？'])),
        );
        sink.form("bold", usize::from(text.starts_with("**")));
        sink.form("order", usize::from(all[number].is_order()));
        sink.words(Group::Word, body);
        sink.term(Group::FirstWord, body.first_word);
        for pair in sink.stems[body.stems.clone()].windows(2) {
            sink.term(Group::WordPair, pair[0].before(pair[1]));
        }
        sink.concepts(Group::Own, body.concepts);
        sink.concepts(Group::Opening, body.opening);
        sink.concepts(Group::Closing, body.closing);
        if let Some(label) = label {
            sink.concepts(Group::Label, label.concepts);
            sink.words(Group::NameWord, label);
        }
        let earlier = all[..number].iter().rev().find_map(|read| read.label.as_ref());
        sink.concepts(Group::Earlier, earlier.map_or(0, |label| label.concepts));
        sink.concepts(Group::Later, all.get(number + 1).map_or(0, Read::concepts));
    }
}
