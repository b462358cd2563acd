//! Text from files, pipes and the editor.

use std::{
    env,
    fs::File,
    io::{self, IsTerminal, Read, Write},
    path::Path,
    process,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use entry_core::{
    Code, Error, Result,
    limits::{self, Limit},
    ops::{self, RedactRequest},
};
use entry_store::io_error;

use crate::{
    args::Create,
    session::{self, Session},
};

pub fn create(session: &Session, Create { mut request, file, edit }: Create) -> Result<u8> {
    request.content = match (file, request.content) {
        (Some(file), _) => Some(read_text(session, &file, limits::ENTRY)?),
        (None, Some(dash)) if dash == "-" => {
            Some(read_text(session, Path::new("-"), limits::ENTRY)?)
        }
        (None, None) if !io::stdin().is_terminal() => Some(read_unannounced_pipe()?),
        (None, content) => content,
    };
    request.supersedes =
        request.supersedes.into_iter().map(|path| session.entry_path(path)).collect();
    let created = match ops::run(&session.store, &request) {
        // Scripts written for entry 0.1 look for this message at the start of the line.
        Err(taken) if taken.code == Code::AlreadyExists && !session.global.json => {
            session::print_message("", &taken);
            return Ok(1);
        }
        created => created?,
    };
    let status = session.show(&created)?;
    if edit {
        open_editor(&session.store.root().join(&created.path))?;
    }
    Ok(status)
}

pub fn redact(session: &Session, mut request: RedactRequest) -> Result<u8> {
    if !request.found {
        if io::stdin().is_terminal() {
            let _ =
                writeln!(io::stderr(), "Paste the text to remove, then press Enter and Ctrl-D.");
        }
        request.text = Some(read_text(session, Path::new("-"), limits::VALUE)?);
    }
    session.run(&request)
}

/// A file's text, or standard input's for `-`.
pub fn read_text(session: &Session, path: &Path, limit: Limit) -> Result<String> {
    if path == Path::new("-") {
        return decode(io::stdin().lock(), "standard input", limit);
    }
    let name = path.display().to_string();
    let file = File::open(session.store.root().join(session.path(path)))
        .map_err(|cause| io_error("read", &name, &cause))?;
    limit
        .check(file.metadata().map_or(0, |metadata| metadata.len()))
        .map_err(|error| error.within(&name))?;
    decode(file, &name, limit)
}

fn decode(reader: impl Read, name: &str, limit: Limit) -> Result<String> {
    let mut bytes = Vec::new();
    reader
        .take(limit.bytes as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| io_error("read", name, &cause))?;
    limit.check(bytes.len() as u64).map_err(|error| error.within(name))?;
    entry_core::text::decode(bytes).map_err(|error| error.within(name))
}

/// Agents often leave stdin open by accident, and would otherwise wait without knowing why.
fn read_unannounced_pipe() -> Result<String> {
    let (finished, waiting) = mpsc::channel::<()>();
    thread::spawn(move || {
        if waiting.recv_timeout(Duration::from_secs(2)) == Err(RecvTimeoutError::Timeout) {
            let _ = writeln!(
                io::stderr(),
                "note: waiting for the body on standard input; close it, or pass -c \"\" for no body"
            );
        }
    });
    let text = decode(io::stdin().lock(), "standard input", limits::ENTRY);
    drop(finished);
    text
}

fn open_editor(path: &Path) -> Result<()> {
    let failed = |cause: String| {
        Error::new(Code::Io, cause)
            .hint(format!("The entry is saved at {}. Check $EDITOR.", path.display()))
    };
    let configured = ["EDITOR", "VISUAL"]
        .iter()
        .find_map(|name| env::var(name).ok().filter(|editor| !editor.trim().is_empty()));
    let editor =
        configured.unwrap_or_else(|| if cfg!(windows) { "notepad" } else { "vi" }.to_owned());
    let words = if Path::new(&editor).is_file() {
        Ok(vec![editor.clone()])
    } else {
        shell_words::split(&editor)
    };
    let words = words
        .map_err(|cause| failed(format!("cannot read the editor command `{editor}`: {cause}")))?;
    let (program, arguments) =
        words.split_first().ok_or_else(|| failed(format!("`{editor}` names no editor")))?;
    match process::Command::new(program).args(arguments).arg(path).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(failed(format!("the editor `{editor}` ended with {status}"))),
        Err(cause) => Err(failed(io_error("start the editor", &editor, &cause).message)),
    }
}
