//! One run of the command: its store, and where its answer goes.

use std::{
    cell::OnceCell,
    io::{self, ErrorKind, Seek, Write},
    path::{Path, PathBuf},
};

use entry_core::{
    Error, Result, Timestamp, Zone,
    host::Output,
    ops::{Caller, Operation},
    path, to_json,
};
use entry_store::{Store, io_error};

use crate::{
    args::Global,
    render::{Page, Render, style},
};

/// How many rows a person is shown unless they ask for more.
const SCREENFUL: usize = 25;

pub struct Session {
    pub store: Store,
    pub global: Global,
    /// The folder from which typed paths count.
    start: PathBuf,
    zone: OnceCell<Zone>,
    pub started: Timestamp,
}

impl Global {
    pub fn store(&self) -> Result<Store> {
        match (&self.directory, &self.journal) {
            (Some(start), Some(folder)) => Store::bare(&start.join(folder)),
            (None, Some(folder)) => Store::bare(folder),
            (start, None) => Store::discover(start.as_deref().unwrap_or(Path::new("."))),
        }
    }
}

impl Session {
    pub fn open(global: Global) -> Result<Self> {
        let start = global.directory.clone().unwrap_or_else(|| ".".into());
        let store = global.store()?;
        let store =
            if global.quiet { store } else { store.with_progress(crate::progress::listener()) };
        Ok(Self { store, global, start, started: entry_store::now(), zone: OnceCell::new() })
    }

    /// With no journal to mark the project, it is taken to be the whole repository.
    pub fn or_whole_repository(self) -> Result<Self> {
        if self.global.journal.is_some() || entry_core::is_root(&self.store) {
            return Ok(self);
        }
        let depth = Path::new(&self.store.place()).components().count();
        match self.store.root().ancestors().nth(depth).filter(|_| depth > 0) {
            Some(top) => Ok(Self { store: Store::discover(top)?, ..self }),
            None => Ok(self),
        }
    }

    /// Runs an operation, prints its answer, and gives the exit status.
    pub fn run<O: Operation<Answer: Render>>(&self, request: &O) -> Result<u8> {
        self.show(&self.answer(request)?)
    }

    pub fn answer<O: Operation>(&self, request: &O) -> Result<O::Answer> {
        let mut request = request.clone();
        if let Some(receipt) = request.clocks_mut().and_then(|clocks| clocks.receipt.as_mut()) {
            *receipt = self.path(&receipt);
        }
        request.run(&self.store, Caller::Program)
    }

    pub fn show(&self, answer: &(impl Render + serde::Serialize)) -> Result<u8> {
        let mut page = Page::new(self);
        if self.global.json {
            print((to_json(answer)? + "\n").as_bytes())?;
        } else {
            answer.render(&mut page);
            let is_data = page.is_data;
            let (text, warnings) = page.finish();
            if !self.global.quiet {
                let _ = anstream::stderr().write_all(warnings.as_bytes());
            }
            if is_data {
                print(text.as_bytes())
            } else if anstream::AutoStream::choice(&io::stdout()) == anstream::ColorChoice::Never {
                // At once, since the stream would write each stretch between two colours by itself.
                print(anstream::adapter::strip_str(&text).to_string().as_bytes())
            } else {
                written(anstream::stdout().lock().write_all(text.as_bytes()))
            }?;
        }
        Ok(u8::from(answer.is_negative()))
    }

    pub fn warn(&self, text: &str) {
        if !self.global.quiet {
            let _ = writeln!(anstream::stderr(), "{} {text}", style::notice("warning:"));
        }
    }

    pub fn zone(&self) -> Zone {
        *self.zone.get_or_init(|| entry_core::zone_of(&self.store).unwrap_or(Zone::UTC))
    }

    /// JSON is complete unless a limit is given; text for a person is bounded.
    pub fn limit(&self, given: Option<usize>) -> Option<usize> {
        given.or((!self.global.json).then_some(SCREENFUL))
    }

    /// A typed path as the core takes it: from the root if it lies inside, else absolute.
    pub fn path(&self, typed: impl AsRef<Path>) -> String {
        let start = self.start.canonicalize().unwrap_or_else(|_| self.start.clone());
        let root = self.store.root().canonicalize().unwrap_or_default();
        let full = start.join(typed.as_ref());
        let full = full.canonicalize().unwrap_or(full);
        let shown = full
            .strip_prefix(root)
            .map(Path::to_owned)
            .or_else(|_| std::path::absolute(self.start.join(typed)))
            .unwrap_or(full);
        shown.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }

    /// The same, but a link to a file beside it keeps its own name.
    pub fn link_path(&self, typed: &str) -> String {
        let (real, typed) = (self.path(typed), Path::new(typed));
        let own =
            typed.parent().zip(typed.file_name()).filter(|_| !self.start.join(typed).is_dir());
        let own = own.map(|(folder, name)| {
            path::join(&self.path(folder.join(".")), &name.to_string_lossy())
        });
        own.filter(|own| path::parent(own) == path::parent(&real)).unwrap_or(real)
    }

    /// A name or reference, made relative to the root if it is a file as seen from the current folder.
    pub fn entry_path(&self, typed: String) -> String {
        let from_root = self.path(&typed);
        if self.start.join(&typed).is_file() && Path::new(&from_root).is_relative() {
            from_root
        } else {
            typed
        }
    }

    /// The options that make a suggested command read the same journal.
    pub fn program(&self) -> String {
        let option = |flag: &str, folder: &Option<PathBuf>| {
            folder
                .as_ref()
                .map(|folder| format!(" {flag} {}", shell_words::quote(&folder.to_string_lossy())))
                .unwrap_or_default()
        };
        format!(
            "entry{}{}",
            option("-C", &self.global.directory),
            option("--journal", &self.global.journal)
        )
    }
}

pub fn print(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    written(stdout.write_all(bytes).and_then(|()| stdout.flush()))
}

pub fn print_in_parts<T>(write: impl FnOnce(&mut Output) -> Result<T>) -> Result<T> {
    let mut stdout = io::BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let done = write(&mut |part| written(stdout.write_all(part.as_bytes())))?;
    written(stdout.flush()).map(|()| done)
}

/// The same for a text that can fail halfway, of which nothing is then printed.
pub fn print_when_whole<T>(write: impl FnOnce(&mut Output) -> Result<T>) -> Result<T> {
    let failed = |cause| io_error("write", "a temporary file", &cause);
    let mut spool = tempfile::spooled_tempfile(16 << 20);
    let done = write(&mut |part| spool.write_all(part.as_bytes()).map_err(failed))?;
    spool.rewind().map_err(failed)?;
    let mut stdout = io::stdout().lock();
    written(io::copy(&mut spool, &mut stdout).and_then(|_| stdout.flush())).map(|()| done)
}

fn written(result: io::Result<()>) -> Result<()> {
    // A reader such as `head` that has seen enough is no failure.
    result.or_else(|cause| {
        if cause.kind() == ErrorKind::BrokenPipe {
            Ok(())
        } else {
            Err(io_error("write", "the output", &cause))
        }
    })
}

pub fn print_error(error: &Error, as_json: bool) {
    if as_json {
        let _ = print((error.to_json_answer() + "\n").as_bytes());
    } else {
        print_message(&format!("{} ", style::bad("error:")), error);
    }
}

pub fn print_message(label: &str, error: &Error) {
    let mut text = format!("{label}{}\n", style::plain(&error.message));
    if let Some(hint) = &error.hint {
        text += &format!("{} {}\n", style::dim("hint:"), style::plain(hint));
    }
    let _ = anstream::stderr().write_all(text.as_bytes());
}
