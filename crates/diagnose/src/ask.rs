//! `--ask`: shows puzzles on standard error, and reads the solver's answers from standard input.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use rtg_cli::Session;
use rtg_mistakes::{Catalogue, Interview, Reply, Report};

const INTRODUCTION: &str = "\
Run your solver on each puzzle, and type the number that it gives. Type `none`
if it finds no plan or crashes, `skip` if it takes too long, and `quit` to end.
";
/// While a line is waited for, Ctrl-C is looked for this often.
const POLL: Duration = Duration::from_millis(50);
const LONGEST_LINE: u64 = 1000;

pub fn interview(catalogue: &Catalogue, session: &Session) -> Report {
    session.heed_interrupts();
    let mut interview = Interview::new(catalogue);
    let typed = typed_lines();
    say(INTRODUCTION);
    for number in 1.. {
        let Some(question) = interview.next_question() else { break };
        for line in question.lines(number) {
            say(&format!("{line}\n"));
        }
        let Some(reply) = read_reply(&typed, session) else { break };
        interview.record(question, reply);
    }
    say("\n");
    interview.report()
}

fn say(text: &str) {
    // If standard error is gone, there is nowhere left to say so.
    _ = io::stderr().write_all(text.as_bytes());
}

/// The lines of standard input. A thread reads them, so that waiting for one can heed Ctrl-C.
fn typed_lines() -> Receiver<String> {
    let (sender, receiver) = mpsc::sync_channel(0);
    std::thread::spawn(move || {
        let mut line = Vec::new();
        while let Ok(1..) = io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line) {
            if sender.send(String::from_utf8_lossy(&line).trim().to_lowercase()).is_err() {
                break;
            }
            line.clear();
        }
    });
    receiver
}

/// Asks until the line makes sense. `None` ends the interview.
fn read_reply(typed: &Receiver<String>, session: &Session) -> Option<Reply> {
    say("Its answer: ");
    while !session.is_interrupted() {
        let line = match typed.recv_timeout(POLL) {
            Ok(line) => line,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => break,
        };
        match (Reply::typed(&line), line.as_str()) {
            (Some(reply), _) => return Some(reply),
            (None, "quit" | "q") => break,
            (None, _) => say("Type a number, `none`, `skip` or `quit`: "),
        }
    }
    None
}
