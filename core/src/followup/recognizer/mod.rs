//! Telling the lines that leave work to do from all others. `docs/matching.md` has the method.

mod features;
mod model;
mod wording;

use serde_json::{Value, json};

pub(crate) use self::wording::Reader;
use super::remark::is_placeholder;
use crate::{
    base::text::fold,
    markdown::{
        Block, Label, Section, Shape, names_plan, tick,
        vocabulary::cues::{STILL_PENDING, STILL_TO_DO},
    },
};

/// Below this margin the network is sure that a sentence leaves no work.
const DOUBT: f32 = -2.5;

/// How likely a block is to be a follow-up.
#[derive(Debug, Clone, Copy)]
pub(super) struct Likelihood {
    /// In log-odds, above the point from which it is listed.
    pub margin: f32,
    /// Where in its text the first sentence starts that leaves work, and the one before that.
    pub start: usize,
    pub lead_in: usize,
}

impl Likelihood {
    const NONE: Self = Self { margin: f32::MIN, start: 0, lead_in: 0 };
}

/// Whether a sentence, after any time of day, opens by saying that work is left.
fn says_so(sentence: &str) -> bool {
    const OPENING: usize = 40;
    let words = sentence.trim_start_matches(|c: char| !c.is_alphabetic());
    STILL_TO_DO.begins(&fold(&words[..words.floor_char_boundary(OPENING)]))
}

/// The same by a label or a phrase, which count only where the network is in doubt.
fn hints_so(sentence: &str) -> bool {
    // `open-questions.md` is a file.
    let names_work = |Label { name, value }| {
        names_plan(name) && !name.contains('.') && !is_placeholder(value, &fold(value))
    };
    Label::of(sentence).is_some_and(names_work) || STILL_PENDING.is_in(&fold(sentence))
}

/// For each block of a record.
pub(super) fn likelihoods(blocks: &[Block], reader: &mut Reader) -> Vec<Likelihood> {
    let mut found = vec![Likelihood::NONE; blocks.len()];
    for described in features::describe(blocks, reader) {
        let (setting, best) =
            (model::Sums::default().with(&described.setting), &mut found[described.block]);
        let (text, mut lead_in) = (&blocks[described.block].text, 0);
        for sentence in &described.sentences {
            let words = &text[sentence.start..sentence.end];
            let mut margin = setting.with(&sentence.features).margin();
            if margin <= 0.0 && (says_so(words) || margin > DOUBT && hints_so(words)) {
                margin = f32::EPSILON;
            }
            if best.margin <= 0.0 && margin > best.margin {
                *best = Likelihood { margin, start: sentence.start, lead_in };
            }
            lead_in = sentence.start;
        }
    }
    found
}

/// The features of each sentence of a record, for fitting.
pub(super) fn examples(blocks: &[Block], reader: &mut Reader) -> Vec<Value> {
    let example = |described: features::Described| {
        let block = &blocks[described.block];
        let sentence = |sentence: &features::Sentence| {
            let line = block.line as usize + block.text[..sentence.start].matches('\n').count();
            json!({"line": line, "features": sentence.features})
        };
        let marker = match block.shape {
            Shape::Heading(_) => "# ",
            Shape::Item { .. } => "- ",
            Shape::TableRow => "| ",
            _ => "",
        };
        json!({
            "line": block.line,
            "end_line": block.end_line,
            "announces": block.announces() || block.section == Section::PlanHead,
            "text": format!("{marker}{}", block.text),
            "above": described.above.iter().flatten().map(|above| &*blocks[*above].text).collect::<Value>(),
            "is_ticked": tick::own_text(block, &block.text).1,
            "setting": described.setting,
            "sentences": described.sentences.iter().map(sentence).collect::<Value>(),
        })
    };
    features::describe(blocks, reader).into_iter().map(example).collect()
}
