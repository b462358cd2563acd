//! One file as blocks, a header, records and ticks; and the word lists.

pub(crate) mod blocks;
mod comments;
pub(crate) mod days;
pub(crate) mod defects;
pub(crate) mod front_matter;
pub(crate) mod header;
pub(crate) mod metadata;
mod outline;
pub(crate) mod planning;
pub(crate) mod records;
mod stamp;
pub(crate) mod state;
pub(crate) mod tick;
pub(crate) mod vocabulary;

pub(crate) use self::{
    blocks::{Block, Label, Named, Section, Shape},
    front_matter::FrontMatter,
    outline::names_plan,
    records::EntryRecord,
    state::TaskState,
};

/// Markdown as blocks that know their section. `sections` are more names for remaining work.
pub(crate) fn blocks_of(text: &str, sections: &[String]) -> Vec<Block> {
    let mut blocks = blocks::parse(text);
    outline::mark_sections(&mut blocks, sections);
    blocks
}

/// A file's bytes as the text that its entry has.
pub(crate) fn text_of(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    defects::decode(bytes, "", &mut Vec::new())
}
