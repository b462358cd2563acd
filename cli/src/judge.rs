//! Running the command that judges a review.

use std::{
    env,
    io::{Read, Write},
    process::{Child, Command, Stdio},
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use entry_core::{
    Code, Error, Result, limits,
    ops::{RecordVerdictsRequest, ReviewRequest},
    text::{one_line, shorten},
};

use crate::{args::ReviewCommand, session::Session};

const VARIABLE: &str = "ENTRY_JUDGE";

pub fn review(
    session: &Session,
    ReviewCommand { request, judge, timeout }: ReviewCommand,
) -> Result<u8> {
    let only_looks =
        request.prompt || request.clocks.at.is_some() || request.clocks.known_at.is_some();
    let judge = judge.or_else(|| env::var(VARIABLE).ok().filter(|_| !only_looks));
    let Some(judge) = judge.filter(|judge| !judge.trim().is_empty()) else {
        return session.run(&request);
    };
    let Some(question) =
        session.answer(&ReviewRequest { prompt: true, ..request.clone() })?.question
    else {
        return session.run(&request);
    };
    let reply = run(&judge, question.prompt, Duration::from_secs(timeout)).map_err(|cause| {
        Error::new(Code::JudgeFailed, format!("the judge {cause}, so nothing was recorded"))
    })?;
    session.run(&RecordVerdictsRequest { reply, asked: question.asked, name: name_of(&judge) })
}

/// The command as marks name it, which git will share: up to anything that could lead to a credential.
fn name_of(command: &str) -> String {
    let is_public = |word: &&str| {
        let word = word.to_lowercase();
        !word.contains(['=', '@', '"', '\''])
            && word.len() < 200
            && !["key", "token", "secret", "pass", "auth", "bearer", "sk-"]
                .iter()
                .any(|hint| word.rsplit('/').next().is_some_and(|name| name.contains(hint)))
    };
    let words =
        command.split_whitespace().skip_while(|word| word.contains('=')).take_while(is_public);
    // The folders of a path are this machine's.
    let names: Vec<&str> = words
        .map(
            |word| {
                if word.starts_with('/') { word.rsplit('/').next().unwrap_or(word) } else { word }
            },
        )
        .collect();
    if names.is_empty() { "command".to_owned() } else { names.join(" ") }
}

fn start(command: &str) -> std::io::Result<Child> {
    let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
    let mut shell = Command::new(shell);
    // An agent that is the judge may run `entry review` itself.
    shell.args([flag, command]).env_remove(VARIABLE);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut shell, 0);
    shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
}

/// Ends the judge with all that it has started.
fn stop(child: &mut Child) {
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(
        rustix::process::Pid::from_child(child),
        rustix::process::Signal::KILL,
    );
    let _ = child.kill();
    let _ = child.wait();
}

fn read_apart(pipe: Option<impl Read + Send + 'static>) -> mpsc::Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        pipe.map(|pipe| pipe.take(limits::ENTRY.bytes as u64 + 1).read_to_end(&mut bytes));
        sender.send(String::from_utf8_lossy(&bytes).into_owned())
    });
    receiver
}

/// Its reply, or what went wrong.
fn run(command: &str, prompt: String, timeout: Duration) -> Result<String, String> {
    let started = Instant::now();
    let mut child = start(command).map_err(|cause| format!("could not be started: {cause}"))?;
    let input = child.stdin.take();
    // A judge that does not read its prompt shows that in its reply.
    thread::spawn(move || input.map(|mut input| input.write_all(prompt.as_bytes())));
    let (reply, errors) = (read_apart(child.stdout.take()), read_apart(child.stderr.take()));
    let status = loop {
        match child.try_wait().map_err(|cause| format!("was lost: {cause}"))? {
            Some(status) => break status,
            None if started.elapsed() >= timeout => {
                stop(&mut child);
                return Err(format!("took more than {} seconds (--timeout)", timeout.as_secs()));
            }
            None => thread::sleep(Duration::from_millis(10)),
        }
    };
    if !status.success() {
        let said = errors.recv_timeout(Duration::from_secs(1)).unwrap_or_default();
        return Err(format!("failed ({status}): {}", shorten(&one_line(&said), 300)));
    }
    let left = timeout.saturating_sub(started.elapsed()).max(Duration::from_secs(1));
    reply.recv_timeout(left).map_err(|_| "left a process running that holds its output".to_owned())
}
