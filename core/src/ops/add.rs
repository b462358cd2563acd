//! Adding one task to the queue.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::create::CreateRequest;
use crate::{
    base::{Arrange, Code, Error, Result, limits, path, secret, slug, text, to_json},
    cache,
    followup::{
        Board, FollowUp, Status, TASKS_KEY,
        marking::{keep_entry, mark_each},
        reads_as_open_task,
    },
    journal::{check_stays_in, config::TASK_KIND},
    ledger::item_id,
    markdown::planning::LOWEST_PRIORITY,
    query::{Inputs, Query},
    time::{Horizon, When},
};

/// How many characters of a task's text go into its file's name.
const NAME_LENGTH: usize = 40;

/// Add a follow-up that lasts until it is done, as a Markdown file of its own
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct AddRequest {
    /// What is to be done
    pub text: String,
    /// The day by which: a date, tomorrow, a weekday, or 3d from now
    #[cfg_attr(feature = "arguments", arg(long, value_name = "TIME"))]
    pub due: Option<When>,
    /// From 0, the most urgent, to 3; others rank as 2
    #[cfg_attr(feature = "arguments", arg(long, value_name = "NUMBER"))]
    pub priority: Option<u8>,
    /// The ids of follow-ups that must be closed first
    #[cfg_attr(feature = "arguments", arg(long, value_name = "ID", value_delimiter = ','))]
    #[serde(default)]
    pub after: Vec<String>,
    /// Who is writing (default: $ENTRY_AGENT)
    #[cfg_attr(feature = "arguments", arg(long, value_name = "NAME"))]
    pub agent: Option<String>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Added {
    pub id: String,
    pub item: FollowUp,
    /// Whether git ignores its file, so that it would never be committed.
    pub ignored: bool,
}

impl AddRequest {
    /// The box with its properties, but for what it needs.
    fn task(&self, view: &Query) -> Result<String> {
        limits::VALUE.check(self.text.len() as u64).map_err(|error| error.within("the text"))?;
        let words = text::one_line(&self.text.replace(text::is_control, " "));
        let mut task = format!("- [ ] {words}\n");
        if !reads_as_open_task(&task) {
            let shown = text::shorten(&words, 80);
            return Err(Error::new(
                Code::Usage,
                format!("{shown:?} would be read as empty or as finished, not as a task"),
            )
            .hint("Say what is to be done, as in: entry add \"Renew the domain\""));
        }
        if let Some(due) = &self.due {
            let zone = view.workspace.zone;
            task += &format!("  due:: {}\n", zone.day_of(due.ahead(view.workspace.now, zone)?));
        }
        match self.priority {
            Some(priority @ ..=LOWEST_PRIORITY) => task += &format!("  priority:: {priority}\n"),
            Some(other) => {
                return Err(Error::new(
                    Code::Usage,
                    format!("a priority is 0 to {LOWEST_PRIORITY}, not {other}"),
                ));
            }
            None => {}
        }
        Ok(task)
    }

    /// Keeps what it needs from expiring, and gives their ids.
    fn keep_needed(&self, view: &Query) -> Result<Vec<String>> {
        if self.after.is_empty() {
            return Ok(Vec::new());
        }
        let (board, found) =
            Board::find_all(view, &self.after.iter().map(String::as_str).collect::<Vec<_>>())?;
        let mut needed: Vec<_> =
            found.into_iter().map(|found| (board.latest_repeat(found), ())).collect();
        needed.arrange();
        needed.dedup();
        mark_each(view, &board, &needed, self.agent.as_deref(), |marking, _| {
            marking.keep_through(None)
        })?;
        Ok(needed.iter().map(|(index, ())| board[*index].id.clone()).collect())
    }

    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Added> {
        let (host, view) = (inputs.host()?, Query::current(inputs)?);
        let (workspace, task) = (&view.workspace, self.task(&view)?);
        let time = workspace.zone.local(workspace.now).format("%Y-%m-%dT%H:%M:%S%.6f%:z");
        let author = host.environment().agent_or(self.agent.as_deref())?;
        let author =
            author.map(|name| to_json(&name)).transpose()?.map(|name| format!("author: {name}\n"));
        let mut content = format!(
            "---\nkind: {TASK_KIND}\ncreated: {time}\n{}---\n\n{task}",
            author.unwrap_or_default()
        );
        secret::refuse(&content)?;
        let (partition, prefix) = CreateRequest::default().place_now(workspace)?;
        let name: String = slug::slugify(&self.text).chars().take(NAME_LENGTH).collect();
        let path_of = |id: &str| {
            format!(
                "{prefix}{}-{id}.md",
                Some(name.trim_end_matches('-'))
                    .filter(|name| !name.is_empty())
                    .unwrap_or(TASK_KIND)
            )
        };
        let mut id = item_id(&partition, &content);
        check_stays_in(host, &workspace.journals[0].folder, path::parent(&path_of(&id)))?;

        // The marks come first, so that no task is ever without them.
        if let needed @ [_, ..] = &self.keep_needed(&view)?[..] {
            content += &format!("  needs:: {}\n", needed.join(", "));
        }
        let key = format!("{TASKS_KEY}{partition}");
        keep_entry(host, workspace, &key, (&partition, &path_of(&id)), &Horizon::UntilDone)?;
        while !host.create(&path_of(&id), content.as_bytes())? {
            id = item_id(&partition, &id);
        }
        let item = cache::retrying(host, || {
            let view = Query::current(inputs)?;
            let (board, index) = Board::find(&view, &id)?;
            board.report(&view, index, board[index].status().unwrap_or(Status::Open))
        });
        // With another code, a damaged cache would have the whole request run again.
        let item = item.map_err(|error| Error {
            code: if error.code == Code::DamagedCache { Code::Io } else { error.code },
            ..error.within(format!("{} was written, but cannot be read back", path_of(&id)))
        })?;
        Ok(Added { ignored: host.is_ignored(&item.path), id, item })
    }
}
