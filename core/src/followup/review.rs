//! What a reader is shown in order to judge a follow-up.

use super::{board::Board, excerpts::Excerpts, inference::Inference, tracked::ItemIndex};
use crate::{
    base::{Arrange, Excerpt},
    journal::View,
    matcher::{Fingerprint, StatementAddress},
};

/// How many passages are ranked for the excerpts.
const PASSAGES: usize = 60;
/// How far below the most relevant, in log-odds, one is still worth a reader's time.
const SPREAD: f32 = 4.0;

pub(crate) struct Reviewer<'b> {
    board: &'b Board,
    inference: Inference<'b>,
}

impl<'b> Reviewer<'b> {
    /// It can be asked about these items only.
    pub fn new(view: &View, board: &'b Board, items: &[ItemIndex]) -> Self {
        let mut inference = board.inference(view);
        inference.learn(items, 0);
        Self { board, inference }
    }

    /// The statements that bear on an item: the one that its verdict quotes, then the rest by relevance.
    fn statements(&self, item: ItemIndex, spread: f32) -> Vec<StatementAddress> {
        let weighed = self.inference.weigh(item);
        let strongest = weighed
            .iter()
            .filter(|one| one.seems_to_finish())
            .max_by_key(|one| (one.grade(), one.score));
        let quoted = strongest
            .into_iter()
            .flat_map(|one| [Some(one.candidate.best.address), one.candidate.contradiction])
            .flatten();
        let mut passages = self.inference.passages(item, PASSAGES);
        let best = passages.first().map_or(0.0, |best| best.relevance);
        passages.retain(|passage| passage.relevance >= best - spread);
        let ranked = passages.into_iter().map(|passage| passage.overlap.address);
        quoted.chain(ranked).chain(weighed.iter().map(|one| one.candidate.best.address)).collect()
    }

    /// All that a verdict on the item is taken to have weighed.
    pub fn seen(&self, item: ItemIndex) -> Vec<Fingerprint> {
        let fingerprints = self
            .statements(item, f32::INFINITY)
            .into_iter()
            .map(|address| self.inference.index.fingerprint(address));
        let earlier = self.board[item].seen().iter().copied();
        let mut seen: Vec<Fingerprint> = fingerprints.chain(earlier).collect();
        seen.arrange();
        seen.dedup();
        seen
    }

    pub fn excerpts(&self, item: ItemIndex) -> Vec<Excerpt> {
        self.excerpts_of(item, self.statements(item, SPREAD))
    }

    /// Only those that share a word with it, for someone who is about to do the work.
    pub fn close_excerpts(&self, item: ItemIndex) -> Vec<Excerpt> {
        let mut statements = self.statements(item, SPREAD);
        statements.retain(|address| {
            self.inference.index.overlap(*address, &self.board[item].task).akin != 0
        });
        self.excerpts_of(item, statements)
    }

    fn excerpts_of(&self, item: ItemIndex, mut statements: Vec<StatementAddress>) -> Vec<Excerpt> {
        let (index, task, mut excerpts) =
            (&self.inference.index, &self.board[item].folded, Excerpts::default());
        // What is new since a verdict is the reason to look again.
        if let Some((_, seen)) = &self.board[item].still_open {
            statements.arrange_by_key(|address| seen.contains(&index.fingerprint(*address)));
        }
        let latest = Some(self.board.latest_repeat(item)).filter(|latest| *latest != item);
        for (rank, address) in statements.into_iter().map(Some).chain([None]).enumerate() {
            // That it was written again speaks against, and must not be crowded out.
            if let Some(latest) = latest.filter(|_| rank == 1 || (rank == 0 && address.is_none())) {
                let repeat = &self.board[latest];
                excerpts.add(
                    self.board.entry(latest),
                    repeat.blocks.start,
                    repeat.line,
                    &repeat.text,
                    task,
                );
            }
            let Some(address) = address.filter(|_| !excerpts.is_full()) else { break };
            let (entry, statement) =
                (index.timeline.entry(address.slot as usize), index.statement(address));
            excerpts.add(
                entry,
                statement.block as usize,
                statement.line,
                index.text(address),
                task,
            );
        }
        excerpts.taken
    }
}
