//! Writing an entry.

use chrono::{DateTime, Datelike, FixedOffset};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    base::{Arrange, Code, Error, Result, limits, path, secret, slug, text, to_json},
    cache,
    followup::{Board, DATED_KEY, FollowUp, Scope, marking::keep_entry, marks::ENTRY_KEY},
    journal::{DEFAULT_FOLDER, View, Workspace, check_stays_in, config::DEFAULT_KIND, layout},
    markdown::{FrontMatter, front_matter},
    query::{Inputs, Query},
    time::{Counter, Edge, Horizon, Meaning, PartitionId, When},
};

const EMPTY_SECTIONS: &str = "## Overview\n\n## Details\n\n## Next Steps\n\n## Related\n";

/// Write a dated entry
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct CreateRequest {
    /// A title such as "My Finding", or a file name such as my-finding
    pub name: String,
    /// The title, if it is not to be made from the name
    pub title: Option<String>,
    /// The body in Markdown; list remaining work under `## Next`
    #[cfg_attr(
        feature = "arguments",
        arg(short, long, value_name = "TEXT", allow_hyphen_values = true)
    )]
    pub content: Option<String>,
    /// journal, research, analysis, spec or a kind from entry.toml; sets how long its follow-ups last
    #[cfg_attr(feature = "arguments", arg(long))]
    pub kind: Option<String>,
    /// Date the entry at this time, not now
    #[cfg_attr(feature = "arguments", arg(long, value_name = "TIME"))]
    pub at: Option<When>,
    /// The counter partition to write in, such as 42 or build-42
    #[cfg_attr(feature = "arguments", arg(long = "in", value_name = "NUMBER"))]
    pub partition: Option<String>,
    /// An earlier entry that this one replaces
    #[cfg_attr(feature = "arguments", arg(long, value_name = "PATH"))]
    #[serde(default)]
    pub supersedes: Vec<String>,
    /// Who is writing (default: $ENTRY_AGENT)
    #[cfg_attr(feature = "arguments", arg(long, value_name = "NAME"))]
    pub agent: Option<String>,
    /// Take the next free name if this one is taken
    #[cfg_attr(feature = "arguments", arg(long))]
    #[serde(default)]
    pub unique: bool,
    /// Store it even if it looks like a credential; answers still mask it
    #[cfg_attr(feature = "arguments", arg(long))]
    #[serde(default)]
    pub allow_secret: bool,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Created {
    pub path: String,
    pub title: String,
    pub partition: String,
    pub journal: String,
    /// Whether git ignores that path, so that it would never be committed.
    pub ignored: bool,
    /// Those that it leaves, with their ids and when they expire.
    pub follow_ups: Vec<FollowUp>,
    /// Earlier ones that it seems to finish, likeliest first, and that nothing has closed for certain.
    pub may_close: Vec<FollowUp>,
}

/// The follow-ups that a new entry leaves, and those that it seems to finish.
fn effects(inputs: &dyn Inputs, path: &str) -> Result<[Vec<FollowUp>; 2]> {
    let view = Query::current(inputs)?;
    let board = Board::read(
        &view,
        &Scope {
            paths: [path.to_owned()].into_iter().collect(),
            only_live: true,
            ..Scope::usual()
        },
    )?;
    let is_new = |slot: &usize| board.window.timeline.entry(*slot).path == path;
    let (mut left, mut finished) = (Vec::new(), Vec::new());
    for (index, item) in board.iter() {
        let Some(status) = item.status() else { continue };
        if is_new(&item.slot) {
            left.extend((!item.ticked).then(|| board.report(&view, index, status)).transpose()?);
        } else if let Some(inferred) =
            item.inferred().filter(|inferred| inferred.finishing.iter().any(is_new))
            && item.next.is_none()
            && item.span.live
        {
            finished.push((inferred.score, board.report(&view, index, status)?));
        }
    }
    finished.arrange_by_key(|(score, _)| std::cmp::Reverse(*score));
    Ok([left, finished.into_iter().map(|(_, item)| item).collect()])
}

/// When an entry is dated. A backdated day has no time.
struct Dated {
    time: DateTime<FixedOffset>,
    timed: bool,
    counter: Option<Counter>,
}

impl CreateRequest {
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Created> {
        let host = inputs.host()?;
        let workspace = Workspace::open(host)?;
        let given_title = self
            .title
            .as_deref()
            .map(|title| text::one_line(&title.replace(text::is_control, " ")));
        let title = given_title
            .filter(|title| !title.is_empty())
            .unwrap_or_else(|| slug::title_from(&self.name));
        if title.is_empty() {
            return Err(Error::new(Code::Usage, "an entry needs a name or a title")
                .hint("For example: entry create \"My Finding\""));
        }
        let dated = self.dated(&workspace)?;
        let content = self.compose(&workspace, &title, &dated)?;
        limits::ENTRY.check(content.len() as u64).map_err(|error| error.within("the body"))?;
        if !self.allow_secret {
            secret::refuse(&format!("{} {content}", self.name))?;
        }
        let (partition, prefix) = self.place(&workspace, &dated)?;

        let stem = slug::file_stem(if self.name.trim().is_empty() { &title } else { &self.name });
        let mut path = format!("{prefix}{stem}.md");
        check_stays_in(host, &workspace.journals[0].folder, path::parent(&path))?;
        for number in 2.. {
            if host.create(&path, content.as_bytes())? {
                break;
            }
            if !self.unique {
                return Err(Error::new(
                    Code::AlreadyExists,
                    format!("File already exists: {}", host.locate(&path)),
                )
                .hint("Choose another name, or pass --unique to take the next free one."));
            }
            path = format!("{prefix}{}.md", slug::numbered(&stem, number));
        }
        let kind = FrontMatter::of(&content).value("kind").map(str::to_lowercase);
        let kind = kind
            .as_deref()
            .or(workspace.config.kind_by_path(&path, workspace.journals[0].inner(&path)));
        if let Some(horizon) = kind
            .map(|kind| workspace.config.horizon(kind, &partition))
            .filter(|horizon| !horizon.is_finite())
        {
            let saved = |error: Error| {
                error.within(format!(
                    "{path} was written, but not the mark that keeps its follow-ups live"
                ))
            };
            cache::retrying(host, || {
                keep_entry(
                    host,
                    &workspace,
                    &[ENTRY_KEY, &path].concat(),
                    (&partition, &path),
                    &horizon,
                )
            })
            .map_err(saved)?;
        }
        let journal = workspace.journals[0].name.clone();
        // The entry is written, so damage elsewhere must not make this look like a failure.
        let has_body = self.content.as_ref().is_some_and(|content| !content.trim().is_empty());
        let effects = (has_body || title.contains(' '))
            .then(|| cache::retrying(host, || effects(inputs, &path)).ok());
        let [follow_ups, may_close] = effects.flatten().unwrap_or_default();
        let usual = workspace.config.horizon(kind.unwrap_or(DEFAULT_KIND), &partition);
        if usual.is_finite() && follow_ups.iter().any(|item| item.horizon != usual.to_string()) {
            // Without this mark the entry is still found, until thousands have come after it.
            let key = [DATED_KEY, &path].concat();
            let _ = keep_entry(host, &workspace, &key, (&partition, &path), &Horizon::UntilDone);
        }
        Ok(Created {
            follow_ups,
            may_close,
            ignored: host.is_ignored(&path),
            path,
            title,
            partition: partition.to_string(),
            journal,
        })
    }

    fn dated(&self, workspace: &Workspace) -> Result<Dated> {
        let (now, zone) = (workspace.now, workspace.zone);
        let (instant, timed, counter) =
            match self.at.as_ref().map(|at| Ok((at, at.meaning(now, zone)?))).transpose()? {
                None => (now, true, None),
                Some((_, Meaning::Instant(instant))) => (instant, true, None),
                Some((_, Meaning::Day(day))) if day == zone.day_of(now) => (now, true, None),
                Some((_, Meaning::Day(day))) => (zone.start_of(day), false, None),
                Some((at, Meaning::Partition(counter))) => {
                    (workspace.instant(at, Edge::End)?, true, Some(counter))
                }
            };
        let time = zone.local(instant);
        if !(1900..2100).contains(&time.year()) {
            return Err(Error::new(
                Code::InvalidTime,
                format!("an entry must be dated from 1900 to 2099, not in {}", time.year()),
            ));
        }
        Ok(Dated { time, timed, counter })
    }

    fn compose(&self, workspace: &Workspace, title: &str, dated: &Dated) -> Result<String> {
        let mut front_matter = String::new();
        if let Some(kind) = self.kind.as_deref().map(str::to_lowercase) {
            workspace.config.check_kind(&kind)?;
            front_matter += &format!("kind: {kind}\n");
        }
        if !self.supersedes.is_empty() {
            let view = View::current(workspace.clone());
            front_matter += "supersedes:\n";
            for name in &self.supersedes {
                front_matter += &format!("  - {}\n", to_json(&view.find(name)?.path)?);
            }
        }
        let body = text::normalize_lines(self.content.as_deref().unwrap_or_default());
        let body = if body.trim().is_empty() { EMPTY_SECTIONS } else { &body };
        // Front matter counts only at the top of a file, so the body's own moves there.
        let (own_front_matter, body) = front_matter::split(body).unwrap_or(("", body));
        front_matter += own_front_matter;

        let mut content = if front_matter.is_empty() {
            String::new()
        } else {
            format!("---\n{front_matter}---\n\n")
        };
        content += &format!("# {title}\n\n**Date:** {}\n", dated.time.date_naive());
        if dated.timed {
            content += &format!("**Time:** {}\n", dated.time.format("%H:%M:%S %:z"));
        }
        let author = workspace.host.environment().agent_or(self.agent.as_deref())?;
        content.extend(author.map(|author| format!("**Author:** {author}\n")));
        content.extend([
            "\n",
            body.trim_start_matches('\n'),
            if body.ends_with('\n') { "" } else { "\n" },
        ]);
        Ok(content)
    }

    pub(super) fn place_now(&self, workspace: &Workspace) -> Result<(PartitionId, String)> {
        self.place(workspace, &self.dated(workspace)?)
    }

    /// The entry's partition, and its path up to the slug.
    fn place(&self, workspace: &Workspace, dated: &Dated) -> Result<(PartitionId, String)> {
        let day = dated.time.date_naive();
        let folder = &workspace.journals[0].folder;
        // The usual case is settled by one folder, however large the journal.
        let is_usual = folder == DEFAULT_FOLDER
            && workspace.config.by.is_none()
            && self.partition.is_none()
            && dated.counter.is_none();
        if is_usual
            && workspace
                .host
                .list(folder)?
                .unwrap_or_default()
                .iter()
                .all(|child| Counter::parse(&child.name).is_none())
        {
            return Ok((PartitionId::Day(day), layout::standard_prefix(workspace, day)));
        }
        let view = View::current(workspace.clone());
        let counter = match (&self.partition, layout::current_counter(&view)) {
            (Some(name), current) => match name.trim().parse() {
                Ok(number) => Counter { number, ..current.ok_or_else(layout::not_counted)? },
                Err(_) => {
                    Counter::of_folder(name, workspace.config.by.as_deref()).ok_or_else(|| {
                        Error::new(
                            Code::Usage,
                            format!("`{name}` is not a partition such as 42 or build-42"),
                        )
                    })?
                }
            },
            (None, current) => match dated.counter.clone().or(current) {
                Some(counter) => counter,
                None => return Ok((PartitionId::Day(day), layout::day_prefix(&view, dated.time))),
            },
        };
        Ok((PartitionId::Counter(counter.clone()), layout::counter_folder(&view, &counter) + "/"))
    }
}
