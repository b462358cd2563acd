//! A temporary project with its own clock, zone, home and cache, in which to run `entry` and git.

// Not every platform compiles the tests that use each helper.
#![allow(dead_code)]

use std::{
    env, fmt, fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Output, Stdio},
    sync::Arc,
};

use serde_json::Value;
use tempfile::TempDir;

/// Where a new sandbox's clock stands: a Monday, at noon.
pub const NOW: &str = "2026-07-20T12:00:00Z";

/// A follow-up, an entry that leaves it, and one that plainly finishes it.
pub const TASK: &str = "Migrate the billing database to Postgres 16";
pub const PLAN: &str = "## Next\n- Migrate the billing database to Postgres 16\n";
pub const FINISHED: &str = "## Done\n- Migrated the billing database to Postgres 16\n";

/// Methods that return a sandbox give another view of the same files.
#[derive(Clone)]
pub struct Sandbox {
    base: Arc<TempDir>,
    /// The folder in which commands run, and from which paths count.
    pub root: PathBuf,
    variables: Vec<(String, String)>,
}

impl Sandbox {
    pub fn new() -> Self {
        let base = Arc::new(TempDir::new().unwrap());
        let root = dunce::canonicalize(base.path()).unwrap().join("project");
        fs::create_dir(&root).unwrap();
        Self { base, root, variables: Vec::new() }.at(NOW).env("TZ", "UTC")
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let sandbox = Self::new();
        for (path, content) in files {
            sandbox.write(path, content);
        }
        sandbox
    }

    /// A git repository on the branch `main`, with no commit.
    pub fn repository() -> Self {
        let sandbox = Self::new();
        sandbox.git(&["init", "--initial-branch=main"]);
        sandbox
    }

    pub fn env(&self, name: &str, value: &str) -> Self {
        let mut sandbox = self.clone();
        sandbox.variables.push((name.to_owned(), value.to_owned()));
        sandbox
    }

    /// Stops the clocks of `entry` and git at an RFC 3339 time.
    pub fn at(&self, time: &str) -> Self {
        self.env("ENTRY_TEST_CLOCK", time)
            .env("GIT_AUTHOR_DATE", time)
            .env("GIT_COMMITTER_DATE", time)
    }

    /// Stops the clocks at noon of a day in July 2026.
    pub fn on(&self, day: u32) -> Self {
        self.at(&format!("2026-07-{day:02}T12:00:00Z"))
    }

    pub fn real_clock(&self) -> Self {
        let mut sandbox = self.clone();
        sandbox.variables.retain(|(name, _)| !name.ends_with("_CLOCK") && !name.ends_with("_DATE"));
        sandbox
    }

    /// Moves to another folder, such as `src/deep` or `../clone`, and creates it.
    pub fn cd(&self, folder: &str) -> Self {
        fs::create_dir_all(self.path(folder)).unwrap();
        Self { root: dunce::canonicalize(self.path(folder)).unwrap(), ..self.clone() }
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root.join(path)
    }

    pub fn cache(&self) -> PathBuf {
        self.base.path().join("cache")
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
        self
    }

    /// Copies in everything from another folder.
    pub fn copy_from(&self, folder: impl Into<PathBuf>) -> &Self {
        let source = Self { root: folder.into(), ..self.clone() };
        for path in source.files() {
            self.write(&path, fs::read(source.path(&path)).unwrap());
        }
        self
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|cause| panic!("{path}: {cause}"))
    }

    pub fn set_mtime(&self, path: &str, time: &str) {
        let time = chrono::DateTime::parse_from_rfc3339(time).unwrap();
        let file = fs::File::open(self.path(path)).unwrap();
        file.set_modified(time.into()).unwrap();
    }

    /// Every file outside `.git`, sorted.
    pub fn files(&self) -> Vec<String> {
        fn gather(folder: &Path, prefix: &str, found: &mut Vec<String>) {
            for child in fs::read_dir(folder).unwrap().map(Result::unwrap) {
                match child.file_name().to_string_lossy() {
                    name if name == ".git" => {}
                    name if child.file_type().unwrap().is_dir() => {
                        gather(&child.path(), &format!("{prefix}{name}/"), found)
                    }
                    name => found.push(format!("{prefix}{name}")),
                }
            }
        }
        let mut found = Vec::new();
        gather(&self.root, "", &mut found);
        found.sort();
        found
    }

    /// Any program, with nothing of the caller's environment but its PATH.
    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.root)
            .env_clear()
            .envs(env::vars_os().filter(|(name, _)| {
                ["PATH", "SYSTEMROOT"].iter().any(|kept| name.eq_ignore_ascii_case(kept))
            }))
            .env("HOME", self.base.path().join("home"))
            .env("ENTRY_CACHE_DIR", self.cache())
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .envs(self.variables.iter().cloned())
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_entry"));
        command.args(arguments);
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.finished(self.command(arguments).output().unwrap())
    }

    pub fn pipe(&self, input: impl AsRef<[u8]>, arguments: &[&str]) -> Run {
        let mut child = self.command(arguments).stdin(Stdio::piped()).spawn().unwrap();
        // A command is free to stop reading.
        let _ = child.stdin.take().unwrap().write_all(input.as_ref());
        self.finished(child.wait_with_output().unwrap())
    }

    pub fn finished(&self, output: Output) -> Run {
        Run {
            status: output.status.code().unwrap_or(-1),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
            base: dunce::canonicalize(self.base.path()).unwrap(),
        }
    }

    /// The output of a command that must succeed.
    #[track_caller]
    pub fn ok(&self, arguments: &[&str]) -> String {
        self.run(arguments).exits(0).stdout
    }

    /// The JSON answer of a command that must succeed.
    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> Value {
        self.run(&[&["--json"], arguments].concat()).exits(0).json()
    }

    /// The JSON error of a command that must fail with this status and code.
    #[track_caller]
    pub fn error(&self, arguments: &[&str], status: i32, code: &str) -> Value {
        let run = self.run(&[&["--json"], arguments].concat()).exits(status);
        let error = run.json()["error"].take();
        assert_eq!(error["code"], code, "{run}");
        error
    }

    /// The paths that `entry list` gives with these options, oldest first.
    #[track_caller]
    pub fn listed(&self, options: &[&str]) -> Vec<String> {
        let listing = self.json(&[&["list"], options].concat());
        column(&listing["entries"], "path").into_iter().rev().collect()
    }

    /// The items that `entry next` gives with these options.
    #[track_caller]
    pub fn items(&self, options: &[&str]) -> Value {
        self.json(&[&["next"], options].concat())["items"].take()
    }

    /// The newest follow-up with this text, whatever its age and status.
    #[track_caller]
    pub fn item(&self, text: &str, options: &[&str]) -> Value {
        let items = self.items(&[&["--all", "--since", "1990-01-01"], options].concat());
        let found = items.as_array().unwrap().iter().find(|item| item["text"] == text);
        found.unwrap_or_else(|| panic!("no follow-up `{text}` in {items:#}")).clone()
    }

    #[track_caller]
    pub fn id_of(&self, text: &str) -> String {
        self.item(text, &[])["id"].as_str().unwrap().to_owned()
    }

    /// The value that `entry fact get` gives with these options.
    #[track_caller]
    pub fn fact(&self, key: &str, options: &[&str]) -> Option<String> {
        let run = self.run(&[&["--json", "fact", "get", key], options].concat());
        assert!(run.json()["facts"].is_array(), "{run}");
        let value = column(&run.json()["facts"], "value").pop();
        run.exits(i32::from(value.is_none()));
        value
    }

    /// Sets a fact, and gives its stamp.
    #[track_caller]
    pub fn set(&self, key: &str, value: &str, options: &[&str]) -> String {
        let recorded = self.json(&[&["fact", "set", key, value], options].concat());
        recorded["recorded_at"].as_str().unwrap().to_owned()
    }

    /// The current facts, as `key=value`.
    #[track_caller]
    pub fn facts(&self) -> Vec<String> {
        let facts = &self.json(&["fact", "list"])["facts"];
        let pairs = column(facts, "key").into_iter().zip(column(facts, "value"));
        pairs.map(|(key, value)| format!("{key}={value}")).collect()
    }

    /// The ledger's files, oldest first.
    pub fn ledger(&self) -> Vec<String> {
        self.files()
            .into_iter()
            .filter(|path| path.contains("ledger/") && path.ends_with(".jsonl"))
            .collect()
    }

    #[cfg(unix)]
    pub fn is_root(&self) -> bool {
        std::os::unix::fs::MetadataExt::uid(&self.base.path().metadata().unwrap()) == 0
    }

    /// Runs commands as a user who may read the project and its cache, and write to neither.
    #[cfg(unix)]
    pub fn run_read_only<const N: usize>(&self, commands: &[&[&str]; N]) -> [Run; N] {
        use std::os::unix::process::CommandExt;

        let shell = |script: &str| {
            let mut shell = self.program("sh");
            shell.args(["-c", script, env!("CARGO_BIN_EXE_entry")]);
            assert!(shell.status().unwrap().success());
        };
        shell("cp \"$0\" ../entry && chmod -R a+rX,a-w ..");
        let runs = commands.map(|arguments| {
            let mut entry = self.program(self.path("../entry"));
            // Permissions do not bind root.
            if self.is_root() {
                entry.uid(65534).gid(65534);
            }
            self.finished(entry.args(arguments).output().unwrap())
        });
        shell("chmod -R u+w ..");
        runs
    }

    /// Starts all the commands before waiting for any.
    pub fn race(&self, commands: impl Iterator<Item = Command>) -> Vec<Run> {
        let children: Vec<_> = commands.map(|mut command| command.spawn().unwrap()).collect();
        children.into_iter().map(|child| self.finished(child.wait_with_output().unwrap())).collect()
    }

    fn git_command(&self, arguments: &[&str]) -> Command {
        let mut git = self.program("git");
        git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com"]);
        git.args(["-c", "gc.auto=0", "-c", "maintenance.auto=false", "-c", "core.editor=true"]);
        git.args(arguments);
        git
    }

    #[track_caller]
    pub fn git(&self, arguments: &[&str]) -> String {
        self.finished(self.git_command(arguments).output().unwrap())
            .exits(0)
            .stdout
            .trim_end()
            .to_owned()
    }

    /// Whether a git command succeeds that may meet a conflict.
    pub fn tries_git(&self, arguments: &[&str]) -> bool {
        self.git_command(arguments).output().unwrap().status.success()
    }

    /// Commits everything, at the sandbox's time.
    #[track_caller]
    pub fn commit(&self) {
        self.git(&["add", "--all"]);
        self.git(&["commit", "--allow-empty", "--message", "Work"]);
    }

    /// A clone in a folder beside this one.
    #[track_caller]
    pub fn git_clone(&self, name: &str) -> Self {
        let folder = format!("../{name}");
        self.git(&["clone", ".", &folder]);
        self.cd(&folder)
    }
}

/// How a command ended. It displays as status, stdout and stderr, for snapshots.
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
    base: PathBuf,
}

impl Run {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{self}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|cause| panic!("{cause}\n{self}"))
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = format!("exit {}\n", self.status);
        for (name, stream) in [("stdout", &self.stdout), ("stderr", &self.stderr)] {
            if !stream.is_empty() {
                text += &format!("--- {name}\n{stream}");
            }
        }
        let text = text.replace(&*self.base.to_string_lossy(), "[TMP]");
        f.write_str(&text.replace(std::path::MAIN_SEPARATOR, "/"))
    }
}

/// One field of every object in a JSON list, as text.
#[track_caller]
pub fn column(list: &Value, field: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let rows = list.as_array().unwrap_or_else(|| panic!("not a list: {list}"));
    rows.iter().map(|row| text(row.get(field).expect(field))).collect()
}

#[track_caller]
pub fn assert_has(text: impl fmt::Display, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}
