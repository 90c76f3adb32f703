//! Running the real `gridhop` binary.

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use escargot::CargoBuild;
use tempfile::TempDir;

/// The root of the workspace.
pub fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the tests are a workspace member")
}

/// With the whole workspace and an example chosen, dependencies have the settings that `cargo test`
/// gave them, and are not built again.
fn build() -> CargoBuild {
    let build = CargoBuild::new().manifest_path(workspace().join("Cargo.toml"));
    build.arg("--workspace").current_release()
}

/// An example of any package, built in the profile of the caller.
pub fn example(name: &str) -> PathBuf {
    build().example(name).run().expect("the example builds").path().to_owned()
}

/// The binary, built on first use in the profile of the caller.
pub fn binary() -> &'static Path {
    static PATH: LazyLock<PathBuf> = LazyLock::new(|| {
        let build = build().bin("gridhop").arg("--example=solution");
        build.run().expect("gridhop builds").path().to_owned()
    });
    &PATH
}

/// `gridhop ARGS`, with no colour and the default width.
pub fn command(args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
    let mut command = Command::new(binary());
    command.args(args).env("NO_COLOR", "1").env_remove("COLUMNS");
    command
}

/// A finished run.
#[derive(Debug, PartialEq, Eq)]
pub struct Run {
    /// `None` after a signal.
    pub code: Option<i32>,
    /// Standard output.
    pub stdout: String,
    /// Standard error.
    pub stderr: String,
}

impl Run {
    /// Runs `command` to its end, feeding it `stdin`.
    pub fn of(command: &mut Command, stdin: impl AsRef<[u8]>) -> Self {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().expect("the command starts");
        let (mut pipe, stdin) = (child.stdin.take().expect("stdin is piped"), stdin.as_ref());
        let output = std::thread::scope(|scope| {
            // A command that refuses its input stops reading it.
            scope.spawn(move || pipe.write_all(stdin).ok());
            child.wait_with_output().expect("the command ends")
        });
        let text = |bytes| String::from_utf8(bytes).expect("the output is UTF-8");
        Self {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Asserts success, and returns standard output.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.code, Some(0), "{self:?}");
        self.stdout
    }

    /// Asserts exit code 2, with each of `words` on standard error.
    #[track_caller]
    pub fn assert_refused(&self, words: &[&str]) {
        assert_eq!(self.code, Some(2), "{self:?}");
        for word in words {
            assert!(self.stderr.contains(word), "no {word:?} in:\n{}", self.stderr);
        }
    }
}

/// Runs `gridhop ARGS` on `stdin`.
pub fn gridhop(args: impl IntoIterator<Item = impl AsRef<OsStr>>, stdin: impl AsRef<[u8]>) -> Run {
    Run::of(&mut command(args), stdin)
}

/// Runs `gridhop` with the words of `line` on `stdin`.
pub fn run(line: &str, stdin: impl AsRef<[u8]>) -> Run {
    gridhop(line.split(' '), stdin)
}

/// Pipes the shell command `source`, which gets `stdin`, into `gridhop ARGS` with 1 GB of address
/// space.
#[cfg(target_os = "linux")]
pub fn confined(source: &str, args: &str, stdin: impl AsRef<[u8]>) -> Run {
    let script = format!("ulimit -v 1000000; {source} | \"$0\" {args}");
    Run::of(Command::new("sh").args(["-c", &script]).arg(binary()).env("NO_COLOR", "1"), stdin)
}

/// A temporary folder that commands run in.
pub struct Folder(TempDir);

impl Folder {
    /// Holding these names and texts.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// The path of a file in it.
    pub fn file(&self, name: &str) -> PathBuf {
        self.path().join(name)
    }

    /// Writes a file, and the folders above it.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.file(name).parent().unwrap()).unwrap();
        std::fs::write(self.file(name), bytes).unwrap();
    }

    /// The text of a file.
    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.file(name)).unwrap()
    }

    /// All that it holds, in order.
    pub fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Runs `gridhop` with the words of `line`.
    pub fn run(&self, line: &str) -> Run {
        Run::of(command(line.split(' ')).current_dir(self.path()), "")
    }
}
