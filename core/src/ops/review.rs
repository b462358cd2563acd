//! Letting a reader settle the follow-ups that rules cannot.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    base::{Code, Error, Json, Problem, Result, to_json, within_limit},
    followup::{
        AgendaFilter, Board, Choice, FollowUp, ItemIndex, Reviewer, Scope, Status,
        judge::{self, FOLLOW_UPS, Matter, Opinion, Question},
        marking::{self, mark_each},
    },
    host::parallel,
    journal::{Checkout, Clocks},
    ledger::{Line, Op, Space},
    query::{Inputs, Lasting, Query, recalled},
    time::Timestamp,
};

/// How many items are listed, and put to a judge at once, unless the caller says otherwise.
const SCREENFUL: usize = 10;
const ONE_PROMPT: usize = 25;
/// Starts the key under which the ledger notes that a judge could not tell.
const UNSURE_KEY: &str = "unsure:";

/// List the follow-ups that later text may have finished, each with the lines that bear on it
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct ReviewRequest {
    /// All that `next --all` lists, judged or not
    #[cfg_attr(feature = "arguments", arg(long))]
    pub all: bool,
    /// The most follow-ups to give (default: 10, or 25 for a judge); 0 for all
    #[cfg_attr(feature = "arguments", arg(short = 'n', long))]
    pub limit: Option<usize>,
    /// Give the prompt that a judge would get
    #[cfg_attr(feature = "arguments", arg(long))]
    pub prompt: bool,
    #[cfg_attr(feature = "arguments", command(flatten))]
    #[serde(flatten)]
    pub clocks: Clocks,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Review {
    pub at: Timestamp,
    pub known_at: Timestamp,
    /// For an earlier `known_at`, the commit from which each journal was read.
    pub commits: Vec<Checkout>,
    /// Likeliest first.
    pub items: Vec<FollowUp>,
    /// How many more the limit left out.
    pub omitted: usize,
    /// Set if a prompt was asked for and there is something to ask.
    pub question: Option<Question>,
    /// What a judge has just decided.
    pub verdicts: Vec<Judged>,
    pub warnings: Vec<Problem>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Judged {
    pub id: String,
    pub text: String,
    pub verdict: Opinion,
}

fn with_excerpts(
    view: &Query,
    board: &Board,
    reviewer: &Reviewer,
    listed: &[(ItemIndex, Status)],
) -> Result<Vec<FollowUp>> {
    let excerpts =
        parallel::map(view.workspace.host, listed, 16, |(index, _)| reviewer.excerpts(*index));
    let report = |(&(index, status), excerpts)| {
        Ok(FollowUp { excerpts, ..board.report(view, index, status)? })
    };
    listed.iter().zip(excerpts).map(report).collect()
}

/// Whether a judge has seen these very excerpts and could not tell.
fn was_unsure(view: &Query, board: &Board, index: ItemIndex, item: &FollowUp) -> Result<bool> {
    let key = [UNSURE_KEY, &item.id].concat();
    let records = view.ledger(board.entry(index).journal)?.records(Space::Dismissals, &key)?;
    let ticket = judge::ticket(&item.id, &item.excerpts);
    Ok(records
        .iter()
        .filter_map(|record| record.value)
        .any(|value| Json::stored(value).plain() == ticket))
}

impl ReviewRequest {
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Review> {
        if self.prompt && !self.clocks.is_present() {
            return Err(Error::new(
                Code::Usage,
                "a judge decides now, so it takes no `at` or `known_at`",
            ));
        }
        if self.prompt || !self.clocks.is_present() {
            return Ok(self.compute(inputs)?.answer.0);
        }
        let workspace = inputs.workspace()?;
        let (mut review, times) =
            recalled(inputs, ("review", to_json(self)?), |inputs| self.compute(inputs))?;
        let now = workspace.now.max(review.at);
        FollowUp::age_all(&mut review.items, &times, now, workspace.zone);
        Ok(Review { at: now, known_at: now, ..review })
    }

    /// The review, and unless it is for a judge, when each of its items was written.
    fn compute(&self, inputs: &dyn Inputs) -> Result<Lasting<(Review, Vec<Option<Timestamp>>)>> {
        let view = Query::open(inputs, &self.clocks)?;
        let scope = Scope { skips_closed_tasks: !self.all, ..Scope::default() };
        let board = Board::read(&view, &scope)?;
        let filter = AgendaFilter { all: self.all, for_review: true, ..AgendaFilter::default() };
        let listed = Choice::of(&view, &board, &scope, &filter).listed;
        let usual = if self.prompt { ONE_PROMPT } else { SCREENFUL };
        let most = within_limit(listed.len(), self.limit.or((!self.all).then_some(usual)));

        let asked = listed.iter().take(if self.prompt { usize::MAX } else { most });
        let reviewer =
            Reviewer::new(&view, &board, &Vec::from_iter(asked.map(|(index, _)| *index)));
        let items = if self.prompt {
            let mut items = Vec::new();
            for listed @ (index, _) in
                listed.iter().filter(|(index, _)| board[*index].is_undecided())
            {
                let item = with_excerpts(&view, &board, &reviewer, std::slice::from_ref(listed))?
                    .remove(0);
                if !item.excerpts.is_empty() && !was_unsure(&view, &board, *index, &item)? {
                    items.push(item);
                }
                if items.len() == most {
                    break;
                }
            }
            items
        } else {
            with_excerpts(&view, &board, &reviewer, &listed[..most])?
        };
        let review = Review {
            at: view.at(),
            known_at: view.moment.known_at_or_now(),
            commits: view.commits()?,
            omitted: listed.len() - items.len(),
            question: (self.prompt && !items.is_empty()).then(|| {
                Question::about(&FOLLOW_UPS, &items.iter().map(Matter::from).collect::<Vec<_>>())
            }),
            items,
            verdicts: Vec::new(),
            warnings: board.window.warnings.clone(),
        };
        let answer = (review, board.times(&listed, Some(most)));
        Ok(Lasting { answer, from: view.at(), until: board.lasts_until(&view) })
    }
}

/// Record a judge's reply to the prompt of `review`, and list what is left to review
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct RecordVerdictsRequest {
    /// Text with lines of `ID done`, `ID open` or `ID unsure`
    #[cfg_attr(feature = "arguments", arg(allow_hyphen_values = true))]
    pub reply: String,
    /// As the question gave them. Other ids are ignored, and so are items whose excerpts have changed
    #[cfg_attr(feature = "arguments", arg(long, value_name = "ITEM"))]
    pub asked: Vec<String>,
    /// The judge's name, for the marks
    #[cfg_attr(feature = "arguments", arg(long, value_name = "NAME"))]
    pub name: String,
}

impl RecordVerdictsRequest {
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Review> {
        let opinions = judge::opinions(&FOLLOW_UPS, &self.reply, &self.asked)?;
        let view = Query::current(inputs)?;
        let board = Board::read(&view, &Scope::usual())?;
        // Someone may have marked an item, or written more, while the judge was thinking.
        let undecided = board.iter().filter(|(_, item)| item.is_undecided());
        let reviewer =
            Reviewer::new(&view, &board, &Vec::from_iter(board.iter().map(|(index, _)| index)));
        let mut judged: Vec<_> = undecided
            .filter_map(|(index, item)| {
                Some((index, (*opinions.get(item.id.as_str())?, reviewer.excerpts(index))))
            })
            .collect();
        judged.retain(|(index, (_, excerpts))| {
            self.asked.contains(&judge::ticket(&board[*index].id, excerpts))
        });

        let name = judge::agent(&self.name);
        mark_each(&view, &board, &judged, Some(&name), |marking, (index, (opinion, excerpts))| {
            let places: Vec<String> =
                excerpts.iter().take(3).map(|one| format!("{}:{}", one.path, one.line)).collect();
            let (id, note) = (&board[*index].id, format!("it read {}", places.join(", ")));
            marking.push(match opinion {
                Opinion::Done => marking.line(Op::Done, Some(&note))?,
                Opinion::Open => marking.still_open(&reviewer, Some(&note))?,
                _ => Line {
                    key: [UNSURE_KEY, id].concat().into(),
                    value: Some(Json::text(&judge::ticket(id, excerpts))),
                    ..marking.line(Op::Dismiss, Some(&note))?
                },
            })
        })?;
        marking::send(&view)?.inspect(|failure| view.workspace.host.notice(failure));
        let verdict = |(index, (verdict, _)): &(ItemIndex, (Opinion, _))| Judged {
            id: board[*index].id.clone(),
            text: board[*index].text.clone(),
            verdict: *verdict,
        };
        Ok(Review {
            verdicts: judged.iter().map(verdict).collect(),
            ..ReviewRequest::default().answer(inputs)?
        })
    }
}
