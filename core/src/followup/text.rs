//! The text of a follow-up, and the ids that it gives.

use crate::{
    base::text,
    ledger::item_id,
    markdown::{Block, Shape, metadata, planning, tick},
    time::PartitionId,
};

pub(super) struct TaskText {
    /// On one line, with what is nested in it, and without ticks.
    pub shown: String,
    /// The same with keywords and all metadata, from which ledger format 1 may have an id.
    as_written: String,
    pub is_ticked: bool,
}

impl TaskText {
    /// `own` is the block's text or a part of it.
    pub fn of(block: &Block, own: &str, nested: &[Block]) -> Self {
        let nested = || nested.iter().filter(|nested| nested.shape != Shape::Code);
        let joined =
            |own: &str, parts: Vec<String>| text::one_line(&format!("{own} {}", parts.join("; ")));
        let (bare, is_ticked) = tick::own_text(block, own);
        let parts = nested().map(|part| tick::own_text(part, &part.text).0);
        let written_parts = nested().map(|part| tick::without_ticks(part, &part.text).0);
        Self {
            shown: joined(&bare, parts.filter(|part| !part.is_empty()).collect()),
            as_written: joined(&tick::without_ticks(block, own).0, written_parts.collect()),
            is_ticked,
        }
    }

    /// Its id, then the others under which a mark on it may be stored.
    pub fn ids(&self, partitions: &[PartitionId]) -> Vec<String> {
        let planless = metadata::without_planning(&self.shown);
        let bare = metadata::without_tags(&planless);
        let mut texts = vec![planning::without_steps(bare), bare, &self.shown, &self.as_written];
        texts.dedup();
        partitions
            .iter()
            .flat_map(|partition| texts.iter().map(|text| item_id(partition, text)))
            .collect()
    }
}
