use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_parser = crate::args::problem_parser())]
    problem: gridhop_core::judge::Problem,
}

pub fn run(_: &Args) -> anyhow::Result<ExitCode> {
    anyhow::bail!("this command is not built yet")
}
