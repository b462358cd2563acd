use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(entry_cli::run(std::env::args_os().collect()))
}
