//! Programs that are a trouble to run. Those that fork leave the id of each process in the
//! directory `SOLUTION_PIDS`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{self, Command};
use std::time::Duration;
use std::{env, fs, thread};

pub fn behave(habit: &str) {
    match habit {
        "hang" => hang(),
        "deaf" => println!("0"),
        "flood" => while io::stdout().write_all(&[b'7'; 4096]).is_ok() {},
        "flood-stderr" => {
            (0..100_000).for_each(|line| eprintln!("debug {line}"));
            process::exit(3);
        }
        "escape-codes" => {
            println!("\x1b[2J\x07");
            eprintln!("\x1b]0;title\x07");
        }
        "legacy-encoding" => io::stdout().write_all(b"\xc0\xdf!!\n").expect("stdout is open"),
        "fork-and-answer" => {
            fork();
            crate::jump::solve("right", &mut crate::numbers());
        }
        "fork-and-hang" => {
            fork();
            leave_id(process::id());
            hang();
        }
        "wrong-then-hang" => {
            let earlier_runs = fs::read_dir(id_directory()).expect("it exists").count();
            leave_id(process::id());
            if earlier_runs >= 2 {
                hang();
            }
        }
        "slow-on-7-jumps" => {
            let mut numbers = crate::numbers();
            let jumps = numbers();
            thread::sleep(Duration::from_secs((jumps == 7).into()));
            let mut first = Some(jumps);
            crate::jump::solve("right", &mut || first.take().unwrap_or_else(&mut numbers));
        }
        _ => panic!("no habit is called {habit}"),
    }
}

/// Long enough for any test, but a test that fails leaves nothing for ever.
fn hang() {
    thread::sleep(Duration::from_secs(600));
}

/// Starts two children that keep our pipes open. On Linux, one leaves our process group.
fn fork() {
    let sleeper = || {
        let mut command = Command::new(env::current_exe().expect("this program has a path"));
        command.args(["unruly", "hang"]);
        command
    };
    let mut sleepers = [sleeper(), sleeper()];
    #[cfg(target_os = "linux")]
    std::os::unix::process::CommandExt::process_group(&mut sleepers[0], 0);
    for sleeper in &mut sleepers {
        leave_id(sleeper.spawn().expect("the child starts").id());
    }
}

fn id_directory() -> PathBuf {
    env::var_os("SOLUTION_PIDS").expect("SOLUTION_PIDS is set").into()
}

fn leave_id(id: u32) {
    fs::write(id_directory().join(id.to_string()), "").expect("the directory takes a file");
}
