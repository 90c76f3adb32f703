//! `gridhop completions` and `gridhop man`, both made from the command line's own definition.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::system::stdout;

pub fn completions(mut cli: Command, shell: Shell) -> Result<ExitCode> {
    // The generator panics on a failed write, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut cli, "gridhop", &mut script);
    stdout::print(|out| out.write_all(&script))?;
    Ok(ExitCode::SUCCESS)
}

/// One page, with a section for each command.
pub fn man_page(cli: Command) -> Result<ExitCode> {
    let mut cli = cli.disable_help_subcommand(true);
    cli.build();
    stdout::print(|out| {
        let page = Man::new(cli.clone());
        page.render_title(out)?;
        page.render_name_section(out)?;
        write_body(out, &cli)?;
        for command in cli.get_subcommands().filter(|command| !command.is_hide_set()) {
            let mut body = Vec::new();
            write_body(&mut body, command)?;
            writeln!(out, ".SH \"GRIDHOP {}\"", command.get_name().to_uppercase())?;
            out.write_all(String::from_utf8_lossy(&body).replace("\n.SH ", "\n.SS ").as_bytes())?;
        }
        Ok(())
    })?;
    Ok(ExitCode::SUCCESS)
}

fn write_body(out: &mut dyn Write, command: &Command) -> io::Result<()> {
    let page = Man::new(command.clone());
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    page.render_options_section(out)?;
    let Some(examples) = command.get_after_help() else { return Ok(()) };
    // Left to itself, roff would run the examples together.
    let text = examples.to_string().replace('\\', r"\e").replace('-', r"\-");
    writeln!(out, ".SH EXAMPLES\n.nf")?;
    for line in text.trim_start_matches("Examples:\n").lines() {
        writeln!(out, r"\&{line}")?;
    }
    writeln!(out, ".fi")
}
