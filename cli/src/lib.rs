//! The `entry` command.

mod args;
mod hook;
mod input;
mod judge;
mod mcp;
mod progress;
mod render;
mod session;
mod view;

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use clap::{CommandFactory, FromArgMatches, Parser};
use entry_core::{Code, Error, Result, limits};

use crate::{
    args::{AuditCommand, AuditFormat, Cli, Command, Diff, Export, FactCommand, Search},
    render::audit::Annotations,
    render::facts::{OneFact, Timeline},
    session::Session,
};

// Quicker than the system's for many small values on several threads. The Python and Node
// packages link this crate, and get it too.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Every command and flag, for programs that build command lines.
pub fn command() -> clap::Command {
    let mut command = Cli::command();
    command.build();
    command
}

/// Claude Code sets this for its hooks and MCP servers.
const PROJECT_VARIABLE: &str = "CLAUDE_PROJECT_DIR";
/// How many hits a person is shown unless they ask for more.
const HITS: usize = 10;

/// Runs the command line, whose first item is the program's name, and gives the exit status.
pub fn run(arguments: Vec<OsString>) -> u8 {
    let wants_json = arguments.iter().any(|argument| argument == "--json");
    // Only the chosen command's flags are built, unless there is help to print.
    let in_full = |_| {
        command()
            .try_get_matches_from(&arguments)
            .and_then(|matches| Cli::from_arg_matches(&matches))
    };
    let result = match Cli::try_parse_from(&arguments).or_else(in_full) {
        Ok(cli) => dispatch(cli),
        Err(usage) if wants_json && usage.use_stderr() => {
            let rendered = usage.render().to_string();
            let cause =
                rendered.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
            Err(Error::new(Code::Usage, entry_core::text::one_line(cause))
                .hint("See `entry --help`."))
        }
        Err(usage) => {
            let _ = usage.print();
            Ok(usage.exit_code() as u8)
        }
    };
    result.unwrap_or_else(|error| {
        session::print_error(&error, wants_json);
        if error.code.is_usage() { 2 } else { 1 }
    })
}

fn dispatch(Cli { command, global }: Cli) -> Result<u8> {
    if let Command::Hook(hook) = command {
        return Ok(hook::run(global, hook));
    }
    let session = Session::open(global)?;
    match command {
        Command::Hook(_) => unreachable!("a hook needs no session"),
        Command::Init(mut request) => {
            request.folder = request.folder.map(|folder| session.path(folder));
            session.run(&request)
        }
        Command::Create(create) => input::create(&session, create),
        Command::Add(request) => session.run(&request),
        Command::Advance(request) => session.run(&request),
        Command::Next(mut request) => {
            request.limit = session.limit(request.limit);
            request.path = request.path.map(|path| session.entry_path(path));
            session.run(&request)
        }
        Command::Why(request) => session.run(&request),
        Command::Done(request) => session.run(&request),
        Command::Drop(request) => session.run(&request),
        Command::Reopen(request) => session.run(&request),
        Command::Review(command) => judge::review(&session, command),
        Command::StillOpen(request) => session.run(&request),
        Command::RecordVerdicts(request) => session.run(&request),
        Command::Keep(mut request) => {
            let watched =
                request.horizon.as_deref().and_then(|horizon| horizon.strip_prefix("until:"));
            request.horizon = watched
                .map(|file| format!("until:{}", session.entry_path(file.to_owned())))
                .or(request.horizon);
            session.run(&request)
        }
        Command::Claim(request) => session.run(&request),
        Command::Release(request) => session.run(&request),
        Command::Block(request) => session.run(&request),
        Command::Unblock(request) => session.run(&request),
        Command::Defer(request) => session.run(&request),
        Command::Sync(request) => session.run(&request),
        Command::Fact(command) => dispatch_fact(&session, command),
        Command::List(mut request) => {
            request.limit = session.limit(request.limit);
            session.run(&request)
        }
        Command::Show(mut request) => {
            request.path = request.path.map(|path| session.entry_path(path));
            session.run(&request)
        }
        Command::Search(Search { mut request, words }) => {
            request.query = [request.query].into_iter().chain(words).collect::<Vec<_>>().join(" ");
            request.limit = request.limit.or(session.limit(None).map(|_| HITS));
            session.run(&request)
        }
        Command::Changes(mut request) => {
            request.limit = session.limit(request.limit);
            session.run(&request)
        }
        Command::Audit(AuditCommand { mut request, format, judging }) => {
            let session = session.or_whole_repository()?;
            request.files = request.files.iter().map(|file| session.link_path(file)).collect();
            match format {
                AuditFormat::Text => {
                    request.limit = session.limit(request.limit);
                    session.show(&judge::audit(&session, request, &judging)?)
                }
                AuditFormat::Github => {
                    let audit = judge::audit(&session, request, &judging)?;
                    session.show(&Annotations { audit, project: session.store.place() })
                }
            }
        }
        Command::Overview(request) => session.run(&request),
        Command::Replay(mut request) => {
            request.file = session.path(request.file);
            request.to_file = request.to_file.map(|file| session.path(file));
            session.run(&request)
        }
        Command::Export(Export { mut request, output }) => {
            request.file =
                request.file.or(output).filter(|file| file != "-").map(|file| session.path(file));
            let exported = match request.file {
                Some(_) => session.answer(&request)?,
                None => session::print_when_whole(|output| request.stream(&session.store, output))?,
            };
            if exported.ignored > 0 {
                let files = entry_core::text::plural(exported.ignored, "file");
                session.warn(&format!("left out {files} that git ignores; a bundle that is saved where git would not commit it has all"));
            }
            if exported.path.is_some() { session.show(&exported) } else { Ok(0) }
        }
        Command::Brief(mut request) => {
            request.hook |= std::env::var_os(PROJECT_VARIABLE).is_some();
            session.run(&request)
        }
        Command::Setup(request) => {
            let session = session.or_whole_repository()?;
            let status = session.run(&request)?;
            let has_entry = |folder: PathBuf| {
                ["entry", "entry.exe", "entry.cmd"].iter().any(|name| folder.join(name).is_file())
            };
            let is_on_path = std::env::var_os("PATH")
                .is_some_and(|path| std::env::split_paths(&path).any(has_entry));
            if !is_on_path && !request.remove && request.program.is_none() {
                session.warn("`entry` is not on the PATH, so the agent cannot start it yet; install it, or use --program");
            }
            Ok(status)
        }
        Command::View(view) => view::serve(session.or_whole_repository()?, view),
        Command::Mcp => mcp::serve(session.global),
        Command::ListTools(request) => session.run(&request),
        Command::CallTool(request) => session.run(&request),
        Command::Redact(request) => input::redact(&session, request),
        Command::Trust(request) => session.run(&request),
        Command::Check(request) => session.run(&request),
        Command::InstallSkill(mut request) => {
            request.skill_dir = request.skill_dir.map(|folder| session.path(&folder));
            session.run(&request)
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut self::command(), "entry", &mut script);
            session::print(&script).map(|()| 0)
        }
    }
}

fn dispatch_fact(session: &Session, command: FactCommand) -> Result<u8> {
    match command {
        FactCommand::Set(mut request) => {
            request.source = request.source.map(|source| session.entry_path(source));
            session.run(&request)
        }
        FactCommand::Retract(mut request) => {
            request.source = request.source.map(|source| session.entry_path(source));
            session.run(&request)
        }
        FactCommand::Get(request) => {
            session.show(&OneFact(session.answer(&request)?, &request.key))
        }
        FactCommand::List(mut request) => {
            request.limit = session.limit(request.limit);
            session.run(&request)
        }
        FactCommand::History(mut request) => {
            request.limit = session.limit(request.limit);
            session.show(&Timeline(session.answer(&request)?, &request.key))
        }
        FactCommand::Diff(Diff { mut request, earlier, later }) => {
            (request.since, request.until) = (request.since.or(earlier), request.until.or(later));
            request.limit = session.limit(request.limit);
            session.run(&request)
        }
        FactCommand::Import(mut request) => {
            // The core reads regular files only, and not a pipe such as `<(make-rows)`.
            let is_stream = |file: &mut String| {
                file == "-"
                    || session
                        .store
                        .root()
                        .join(session.path(&file))
                        .metadata()
                        .is_ok_and(|found| !found.is_file())
            };
            if let Some(stream) = request.file.take_if(is_stream) {
                request.content =
                    Some(input::read_text(session, Path::new(&stream), limits::BULK)?);
            }
            request.file = request.file.map(|file| session.path(file));
            session.run(&request)
        }
        FactCommand::Export(request) if session.global.json || request.clocks.receipt.is_some() => {
            session.run(&request)
        }
        FactCommand::Export(request) => {
            session::print_in_parts(|output| request.stream(&session.store, output)).map(|()| 0)
        }
    }
}
