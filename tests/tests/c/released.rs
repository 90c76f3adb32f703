//! Programs for version 0.2.0, in `released/`, with today's header and library. Never edit them.

use gridhop_tests::cli::Folder;

use crate::{HOST, STRICT, command, library, output, user};

/// What the program prints, which must be the same in each language.
fn run(name: &str) -> String {
    let folder = Folder::with(&[]);
    let printed = ["cc -std=c99 -x c", "cc -std=c++11 -x c++"].map(|compiler| {
        let source = format!("tests/tests/c/released/{name}.c");
        let mut cc = command(&format!("{compiler} {STRICT} {source} -x none"));
        output(cc.arg(library(HOST)).arg("-o").arg(folder.file("program")));
        output(&mut std::process::Command::new(folder.file("program")))
    });
    assert_eq!(printed[0], printed[1]);
    printed[0].clone()
}

#[test]
#[ignore = "builds the libraries: run tests/run"]
fn they_compile_with_no_warning_and_give_their_answers() {
    user::assert_is_the_route(&run("route"));
    let arrival = run("robot");
    let goals = ["7,7", "7,8", "8,7", "8,8"];
    assert!(goals.iter().any(|goal| arrival.starts_with(&format!("reached {goal} "))), "{arrival}");
    // The last is a diagonal at a cost of 2, and a diagonal and three steps at 1.
    let eight_way = 2 * 99 + 99 + 3 * 70;
    assert_eq!(run("habits"), format!("found 7\nfound 10\nfound {eight_way}\n"));
}
