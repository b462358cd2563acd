//! The command line. Each command's flags are the fields of its request in the core.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use entry_core::{When, ops::*};

const TIMES: &str = "\
Examples:
  entry create \"Fixed the login race\" -c \"$(cat notes.md)\"
  entry next                    what is still to do
  entry why 3f9a1c2             how a follow-up got its status
  entry next --at 2026-07-13    what was open at the end of that day

A TIME is 2026-07-13, \"2026-07-13 09:30\", RFC 3339, today, yesterday, 3d or 2h (ago), or a \
partition such as iteration-7.";

/// Memory with a sense of time for AI agents: dated entries, follow-ups that stay closed, and facts on two clocks
#[derive(Debug, Parser)]
#[command(name = "entry", bin_name = "entry", version, after_help = TIMES, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub global: Global,
}

#[derive(Debug, Clone, Args)]
#[command(next_help_heading = "Global options")]
pub struct Global {
    /// Start from this folder
    #[arg(short = 'C', global = true, value_name = "DIR")]
    pub directory: Option<PathBuf>,
    /// Read this folder as the journal, with no configuration
    #[arg(long, global = true, value_name = "DIR")]
    pub journal: Option<PathBuf>,
    /// Print the whole answer, or the error, as JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// Print no confirmations or warnings
    #[arg(short, long, global = true)]
    pub quiet: bool,
}

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum Command {
    #[command(
        after_help = "Examples:\n  entry init\n  entry init docs/sessions\n  entry init --by iteration"
    )]
    Init(InitRequest),
    #[command(after_help = "Examples:
  entry create \"My Finding\"
  entry create my-finding \"A Title\" -f notes.md
  git log -3 | entry create \"Today's commits\" --unique")]
    Create(Create),
    #[command(after_help = "Examples:
  entry add \"Renew the certificate\" --due friday --priority 0
  entry add \"Deploy it\" --after 3f9a1c2")]
    Add(AddRequest),
    Advance(AdvanceRequest),
    #[command(
        after_help = "Examples:\n  entry brief\n  entry brief --budget 2000 --known-at yesterday"
    )]
    Brief(BriefRequest),
    #[command(after_help = "Examples:
  entry next
  entry next --claim --agent builder
  entry next --at yesterday
  entry next --all --since 2026-07-01 --json")]
    Next(NextRequest),
    #[command(after_help = "Example:\n  entry why 3f9a1c2")]
    Why(WhyRequest),
    #[command(after_help = "Example:\n  entry done 3f9a1c2 --note \"shipped in 1.4\"")]
    Done(DoneRequest),
    Drop(DropRequest),
    Reopen(ReopenRequest),
    #[command(after_help = "Examples:
  entry review                       read the excerpts, then:
  entry done 3f9a1c2 77b01de
  entry still-open 0c4e9aa
  entry review --judge 'claude -p'   or let a model do all that")]
    Review(ReviewCommand),
    StillOpen(StillOpenRequest),
    RecordVerdicts(RecordVerdictsRequest),
    #[command(
        after_help = "Examples:\n  entry keep 3f9a1c2 14d\n  entry keep 3f9a1c2 until:src/auth.rs"
    )]
    Keep(KeepRequest),
    #[command(after_help = "Example:\n  entry claim 3f9a1c2 --agent builder --for 30m")]
    Claim(ClaimRequest),
    #[command(after_help = "Example:\n  entry release 3f9a1c2 --note \"needs the staging key\"")]
    Release(ReleaseRequest),
    #[command(
        after_help = "Examples:\n  entry block 3f9a1c2 --on 77b01de\n  entry block 3f9a1c2 --note \"needs the staging key\""
    )]
    Block(BlockRequest),
    Unblock(UnblockRequest),
    #[command(after_help = "Example:\n  entry defer 3f9a1c2 monday")]
    Defer(DeferRequest),
    Sync(SyncRequest),
    /// Record and ask about facts, on two clocks
    #[command(subcommand, after_help = FACT_EXAMPLES)]
    Fact(FactCommand),
    #[command(
        after_help = "Examples:\n  entry list --since 7d\n  entry list --kind analysis --limit 0"
    )]
    List(ListRequest),
    #[command(after_help = "Examples:\n  entry show\n  entry show my-finding")]
    Show(ShowRequest),
    #[command(
        after_help = "Examples:\n  entry search timeout\n  entry search 'retry \"connection pool\"' --since 30d\n  entry search pricing --known-at 2026-07-05"
    )]
    Search(Search),
    #[command(after_help = "Example:\n  entry changes --since yesterday")]
    Changes(ChangesRequest),
    #[command(after_help = "Examples:
  entry audit
  entry audit docs/runbook.md --since 2026-07-01
  entry audit --strict --format github")]
    Audit(AuditCommand),
    Overview(OverviewRequest),
    #[command(
        after_help = "Example:\n  entry next --receipt decision.json\n  entry replay decision.json"
    )]
    Replay(ReplayRequest),
    #[command(
        after_help = "Examples:\n  entry export journal.json\n  entry export | gzip > journal.json.gz"
    )]
    Export(Export),
    Check(CheckRequest),
    #[command(
        after_help = "The text is read from standard input, so that it stays out of the shell's history.

Examples:
  entry redact --found
  pbpaste | entry redact"
    )]
    Redact(RedactRequest),
    ListTools(ListToolsRequest),
    CallTool(CallToolRequest),
    Trust(TrustRequest),
    #[command(
        after_help = "Examples:\n  entry setup claude\n  entry setup codex --dry-run\n  entry setup claude --remove"
    )]
    Setup(SetupRequest),
    /// Watch the journal in your browser, and mark follow-ups there
    View(View),
    /// Answer a coding agent's hook, whose JSON is on standard input
    Hook(Hook),
    /// Serve the journal to an MCP client over standard input and output
    Mcp,
    InstallSkill(InstallSkillRequest),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(entry completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

const FACT_EXAMPLES: &str = "\
Examples:
  entry fact set db.port 6432 --from 2026-07-01 --source docs/db.md
  entry fact get db.port                         the value now
  entry fact get db.port --at 2026-07-05         what we believe today about that day
  entry fact get db.port --known-at 2026-07-05   what we believed on that day";

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum FactCommand {
    #[command(after_help = FACT_EXAMPLES)]
    Set(SetFactRequest),
    Retract(RetractFactRequest),
    #[command(after_help = FACT_EXAMPLES)]
    Get(GetFactRequest),
    List(ListFactsRequest),
    History(FactHistoryRequest),
    #[command(
        after_help = "Examples:\n  entry fact diff yesterday\n  entry fact diff 2026-07-01 2026-07-08 --prefix db."
    )]
    Diff(Diff),
    #[command(
        after_help = "Examples:\n  entry fact import prices.csv\n  make-rows | entry fact import -"
    )]
    Import(ImportFactsRequest),
    #[command(after_help = "Example:\n  entry fact export --format csv > facts.csv")]
    Export(ExportFactsRequest),
}

/// Write a dated entry, with the body from -f, -c or a pipe
#[derive(Debug, Args)]
pub struct Create {
    #[command(flatten)]
    pub request: CreateRequest,
    /// Read the body from this file
    #[arg(short = 'f', long, visible_alias = "content-file", value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// Open the new entry in $EDITOR
    #[arg(short, long)]
    pub edit: bool,
}

/// List the follow-ups that later text may have finished, each with the lines that bear on it
#[derive(Debug, Args)]
pub struct ReviewCommand {
    #[command(flatten)]
    pub request: ReviewRequest,
    #[command(flatten)]
    pub judging: Judging,
}

#[derive(Debug, Args)]
#[command(about = None, long_about = None)]
pub struct Judging {
    /// Let this shell command judge them: it reads a prompt and prints verdicts (default: $ENTRY_JUDGE)
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["prompt", "at", "known_at"])]
    pub judge: Option<String>,
    /// How long the judge may take
    #[arg(long, value_name = "SECONDS", default_value_t = 120)]
    pub timeout: u64,
}

/// Search entries for any of some words, best first, and facts for all of them
#[derive(Debug, Args)]
pub struct Search {
    #[command(flatten)]
    pub request: SearchRequest,
    /// More words, so that a query needs no quotes
    pub words: Vec<String>,
}

/// Find the lines of CLAUDE.md and other standing documents that are no longer true
#[derive(Debug, Args)]
pub struct AuditCommand {
    #[command(flatten)]
    pub request: AuditRequest,
    /// How to print the findings
    #[arg(long, value_enum, default_value = "text")]
    pub format: AuditFormat,
    #[command(flatten)]
    pub judging: Judging,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
pub enum AuditFormat {
    Text,
    /// Annotations for a pull request
    Github,
}

/// Bundle the entries and the ledger into one file that opens without git
#[derive(Debug, Args)]
pub struct Export {
    #[command(flatten)]
    pub request: ExportRequest,
    /// The same as FILE
    #[arg(short, long, value_name = "FILE", conflicts_with = "file")]
    pub output: Option<String>,
}

/// Compare what was known at two times
#[derive(Debug, Args)]
pub struct Diff {
    #[command(flatten)]
    pub request: DiffFactsRequest,
    /// The same as SINCE
    #[arg(long = "since", alias = "from", value_name = "TIME", conflicts_with = "since")]
    pub earlier: Option<When>,
    /// The same as UNTIL
    #[arg(long = "until", alias = "to", value_name = "TIME", conflicts_with = "until")]
    pub later: Option<When>,
}

#[derive(Debug, Args)]
pub struct View {
    /// The port on 127.0.0.1 (default: a free one)
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// Only print the address
    #[arg(long)]
    pub no_open: bool,
}

#[derive(Debug, Args)]
pub struct Hook {
    pub client: Client,
    pub event: HookEvent,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum HookEvent {
    Start,
    Subagent,
    Tool,
    Stop,
}
