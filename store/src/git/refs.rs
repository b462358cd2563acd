//! Where `HEAD` is and has been, in either of the formats in which git keeps references.

use entry_core::Result;
use gix::{ObjectId, Repository};

use super::{
    git_error,
    reftable::{LogLine, Tables, Target},
};

const HEAD: &str = "HEAD";

/// The tables of all worktrees, under those of this one; `None` if references are kept as files.
fn tables(repository: &Repository) -> Result<Option<Tables>> {
    match repository.config_snapshot().string("extensions.refStorage") {
        Some(format) if format == "reftable" => {}
        Some(format) if format != "files" => {
            return Err(git_error(format!(
                "it keeps references as `{format}`, which entry cannot read"
            )));
        }
        _ => return Ok(None),
    }
    let read =
        |git_dir: &std::path::Path| Tables::read(&git_dir.join("reftable")).map_err(git_error);
    let mut tables = read(repository.common_dir())?;
    if repository.git_dir() != repository.common_dir() {
        let own = read(repository.git_dir())?;
        tables.logs.retain(|key, _| !key.starts_with(b"HEAD\0"));
        tables.logs.extend(own.logs);
        tables.targets.extend(own.targets);
    }
    Ok(Some(tables))
}

/// `None` before the first commit.
pub(super) fn head(repository: &Repository) -> Result<Option<ObjectId>> {
    let Some(tables) = tables(repository)? else {
        return Ok(repository
            .head()
            .map_err(git_error)?
            .try_peel_to_id()
            .map_err(git_error)?
            .map(gix::Id::detach));
    };
    let follow = |target: &&Target| match target {
        Target::Reference(name) => tables.targets.get(name),
        Target::Object(_) => None,
    };
    let mut chain = std::iter::successors(tables.targets.get(HEAD.as_bytes()), follow).take(5);
    Ok(chain.find_map(object))
}

/// The commit that a reference names directly.
pub(super) fn target(repository: &Repository, name: &str) -> Result<Option<ObjectId>> {
    Ok(match tables(repository)? {
        Some(tables) => tables.targets.get(name.as_bytes()).and_then(object),
        None => repository
            .try_find_reference(name)
            .map_err(git_error)?
            .and_then(|found| Some(found.try_id()?.detach())),
    })
}

fn object(target: &Target) -> Option<ObjectId> {
    if let Target::Object(id) = target { Some(*id) } else { None }
}

fn lines(mut log: gix::refs::file::log::iter::Platform) -> Result<Option<Vec<LogLine>>> {
    let line = |line: gix::refs::file::log::LineRef| {
        LogLine::new(line.previous_oid(), line.new_oid(), line.signature.seconds(), line.message)
    };
    // A line that is damaged leaves a gap, which shows.
    Ok(log.all().map_err(git_error)?.map(|lines| lines.flatten().map(line).collect()))
}

/// Oldest first; `None` if none is kept.
pub(super) fn head_log(repository: &Repository) -> Result<Option<Vec<LogLine>>> {
    let Some(tables) = tables(repository)? else {
        return lines(repository.head().map_err(git_error)?.log_iter());
    };
    let own = tables.logs.iter().filter(|(key, _)| key.starts_with(b"HEAD\0"));
    Ok(Some(own.rev().map(|(_, line)| *line).collect::<Vec<_>>()).filter(|lines| !lines.is_empty()))
}

/// The objects that a branch, a tag, the checkout or one of their reflogs names.
pub(super) fn tips(repository: &Repository) -> Result<Vec<ObjectId>> {
    if let Some(Tables { targets, logs }) = tables(repository)? {
        return Ok(targets
            .values()
            .filter_map(object)
            .chain(logs.values().map(|line| line.new))
            .collect());
    }
    let (references, mut tips) = (repository.references().map_err(git_error)?, Vec::new());
    for mut reference in
        references.all().map_err(git_error)?.flatten().chain(repository.find_reference(HEAD).ok())
    {
        tips.extend(lines(reference.log_iter())?.iter().flatten().map(|line| line.new));
        tips.extend(reference.peel_to_commit().map(|commit| commit.id));
    }
    Ok(tips)
}
