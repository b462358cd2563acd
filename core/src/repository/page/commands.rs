//! The commands in a line of shell, and the scripts that they run.

/// What keeps a list of named scripts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Runner {
    Node,
    Make,
    Just,
    Task,
    Composer,
    Python,
    CargoTarget,
    /// An optional part of a Python package.
    Extra,
}

#[rustfmt::skip]
const PROGRAMS: &[&str] = &[
    "npm", "pnpm", "yarn", "bun", "npx", "bunx", "deno", "node", "tsx", "make", "just", "task", "composer", "uv", "poetry", "pdm", "pip",
    "python", "python3", "pytest", "cargo", "go", "mvn", "gradle", "dotnet", "bundle", "ruby", "php", "flutter", "dart", "swift",
    "docker", "cd", "bash", "sh", "source", "git", "gh",
];
/// Their arguments are made by them, or are not files of the project.
#[rustfmt::skip]
const MAKERS: &[&str] = &["git", "gh", "mkdir", "touch", "rm", "mv", "echo", "curl", "wget", "ssh", "scp", "ln", "tail", "open", "export", "tar"];
const BUILT_IN: &[&str] = &[
    "add", "audit", "create", "exec", "init", "install", "link", "pack", "publish", "remove",
    "update", "upgrade", "version",
];
/// Are followed by a value.
const VALUE_FLAGS: &[&str] =
    &["--filter", "-F", "--workspace", "-C", "--dir", "--cwd", "--prefix", "-f", "-j"];

pub(crate) struct Command<'d> {
    /// From the program on, without quotes.
    pub words: Vec<&'d str>,
}

/// A script that a command names.
pub(crate) struct Call<'d> {
    pub runner: Runner,
    pub name: &'d str,
    /// Whether it can be nothing but a script: `pnpm build` may also be built in, or a program.
    pub is_explicit: bool,
}

impl<'d> Command<'d> {
    pub fn all_in(text: &'d str) -> impl Iterator<Item = Self> {
        let text = text.trim_start().trim_start_matches("$ ");
        let code = if text.starts_with('#') { "" } else { text.split(" #").next().unwrap_or(text) };
        code.split(['&', ';', '|', '(', ')']).filter_map(|part| {
            let words = part.split_whitespace().map(|word| word.trim_matches(['"', '\'']));
            let words: Vec<&str> =
                words.skip_while(|word| word.contains('=') || *word == "sudo").collect();
            (!words.is_empty()).then_some(Self { words })
        })
    }

    pub fn is_one(text: &str) -> bool {
        Command::all_in(text).next().is_some_and(|Command { words }| {
            words[0].starts_with("./") || words.len() > 1 && PROGRAMS.contains(&words[0])
        })
    }

    /// The words that may be files which it needs.
    pub fn inputs(&self) -> impl Iterator<Item = &'d str> {
        let count = match self.words[0] {
            "cp" => 2,
            program if MAKERS.contains(&program) => 0,
            _ => self.words.len(),
        };
        let is_output =
            |word: &str| word.starts_with('>') || word == "-o" || word.starts_with("--out");
        self.words.iter().copied().take(count).take_while(move |word| !is_output(word))
    }

    pub fn call(&self) -> Option<Call<'d>> {
        let after =
            |flag: &str| self.words.iter().skip_while(|word| **word != flag).nth(1).copied();
        let is_plain = |(at, word): &(usize, &&str)| {
            !word.starts_with('-')
                && !word.contains('=')
                && (*at == 0 || !VALUE_FLAGS.contains(&self.words[at - 1]))
        };
        let plain: Vec<&str> =
            self.words.iter().enumerate().filter(is_plain).map(|(_, word)| *word).collect();
        let (runner, name, is_explicit) = match plain[..] {
            ["pnpm" | "yarn" | "bun", name, ..] if BUILT_IN.contains(&name) => return None,
            ["npm" | "pnpm", "run" | "run-script", name, ..] | ["deno", "task", name, ..] => {
                (Runner::Node, name, true)
            }
            ["yarn" | "bun", "run", name, ..]
            | ["yarn", "workspace", _, name, ..]
            | ["pnpm" | "yarn" | "bun", name, ..] => (Runner::Node, name, name.contains(':')),
            ["npm", name @ "test", ..] => (Runner::Node, name, false),
            ["make", name, ..] => (Runner::Make, name, true),
            ["just", name, ..] => (Runner::Just, name, true),
            ["task", name, ..] => (Runner::Task, name, true),
            ["composer", "run" | "run-script", name, ..] => (Runner::Composer, name, true),
            ["composer", name, ..] => (Runner::Composer, name, false),
            ["pip" | "uv", .., wanted] if wanted.starts_with(".[") => {
                (Runner::Extra, wanted[2..].split([',', ']']).next()?, true)
            }
            ["uv", "sync", ..] => (Runner::Extra, after("--extra")?, true),
            ["uv" | "poetry" | "pdm", "run", name, ..] => (Runner::Python, name, false),
            ["cargo", ..] => {
                (Runner::CargoTarget, after("-p").or(after("--package")).or(after("--bin"))?, false)
            }
            _ => return None,
        };
        let is_name = name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_:".contains(c));
        is_name.then_some(Call { runner, name, is_explicit })
    }
}
