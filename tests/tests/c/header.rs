//! The committed header.

use std::{env, fs};

use gridhop_tests::cli::{Folder, workspace};

use crate::{STRICT, command, library, output};

#[test]
fn it_is_what_cbindgen_writes() {
    let package = workspace().join("core/c");
    let config = cbindgen::Config::from_file(package.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(package.join("src/lib.rs"));
    let (mut fresh, path) = (Vec::new(), package.join("include/gridhop.h"));
    builder.generate().unwrap().write(&mut fresh);
    if env::var_os("GRIDHOP_WRITE_HEADER").is_some() {
        fs::write(&path, &fresh).unwrap();
    }
    assert!(fs::read(path).unwrap() == fresh, "it is stale: run this with GRIDHOP_WRITE_HEADER=1");
}

#[test]
#[ignore = "needs the cross compiler: run tests/run"]
fn it_serves_c_and_cpp_with_no_warning() {
    const PROGRAM: &str = r#"
        #include "gridhop.h"
        #include "gridhop.h"
        static gridhop_word memory[GRIDHOP_CHEAPEST_WORDS(9, 9, 5 * GRIDHOP_DIAGONAL, 8)];
        static gridhop_rules rules;
        int main(void) {
            gridhop_cheapest *solver;
            rules.moves = GRIDHOP_EIGHT;
            gridhop_status status = gridhop_cheapest_init(&solver, &rules, 8, memory, sizeof memory);
            return status == GRIDHOP_OK || *gridhop_status_name(status) != 'G';
        }
    "#;
    let (folder, library) = (Folder::with(&[("main", PROGRAM)]), library("thumbv6m-none-eabi"));
    for language in ["c -std=c99", "c -std=c2x", "c++ -std=c++11", "c++ -std=c++20"] {
        let mut gcc = command(&format!(
            "arm-none-eabi-gcc {STRICT} -Wconversion -mcpu=cortex-m0 -fno-exceptions -nostartfiles \
             -Wl,-e,main,--fatal-warnings -x {language}"
        ));
        gcc.arg(folder.file("main")).args(["-x", "none"]).arg(&library);
        output(gcc.arg("-o").arg(folder.file("program")));
    }
}
