//! A compiler that turns a file into an executable in one command. A language that has such a one
//! needs only to describe it.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::Command;

use firenet_program::execution::{Cancel, Ending};
use firenet_program::hazard::NotChecked;
use firenet_program::place::Place;
use firenet_sandbox::execute::STACK_IS_LINKED;
use firenet_text::expression::compiled;
use regex_lite::Captures;

use crate::build::{Builder, Built, COMPILE_TIME, CommandLine, CompiledIn, NotBuilt};
use crate::checking::CheckingBuilds;
use crate::remarks::{Hint, Warning};
use crate::source::{SourceFile, Sources};

pub struct Compiler {
    pub language: &'static str,
    pub tool: &'static str,
    /// The arguments that make it print its version.
    pub version: &'static [&'static str],
    /// Flags of which each is tried in turn, until the entry compiles.
    pub dialects: fn(&SourceFile) -> &'static [&'static str],
    /// For every build, parted by spaces. `{folder}` and `{program}` say where the executable goes, and a flag with
    /// `{searched}` is repeated for each folder in which to look for other source.
    pub flags: &'static str,
    /// Asks for a large stack, on systems where that is decided as a program is linked.
    pub linked_stack: &'static str,
    /// For the judged build.
    pub optimised: &'static [&'static str],
    /// For the checking build that fills unset variables with zeros.
    pub zeroed: &'static [&'static str],
    /// For the checking build that fills them with a pattern.
    pub patterned: &'static [&'static str],
    /// Regular expressions for what it prints.
    pub messages: Messages,
}

pub struct Messages {
    /// A whole warning. Those are left out of a compile error.
    pub warning: &'static str,
    /// A warning that is nearly always a bug, with the groups `file`, `line` and `message`, and with
    /// `no_result` if it is that a function may give none.
    pub bug: &'static str,
    /// Finds the `name` of that function in the warning's line of source.
    pub function: &'static str,
    /// An error for want of another file.
    pub missing_source: &'static str,
}

impl Compiler {
    pub fn build(&self, builder: &mut Builder, cancel: Cancel<'_>) -> Result<Built, NotBuilt> {
        let tool = builder.tool(self.language, &[self.tool])?;
        builder.ask(&tool, self.version, cancel)?;
        let folder = builder.path("optimised");
        builder.make_folder(&folder)?;

        let dialects = (self.dialects)(builder.sources.entry());
        let command = |builder: &Builder, dialect: &str| {
            self.command(builder, dialect.as_ref(), self.optimised, &folder)
        };
        let CompiledIn { dialect, compiled } = builder.compile_in_any(dialects, command, cancel)?;
        if !compiled.has_succeeded() {
            return Err(self.messages.refusal(&compiled.output));
        }
        Ok(Built {
            warnings: self.messages.bugs(&compiled.output, &builder.sources),
            dialect_flags: vec![dialect.into()],
            ..Built::of(CommandLine::of(folder.join(PROGRAM)))
        })
    }

    pub fn build_checking(
        &self,
        builder: &Builder,
        built: &Built,
        cancel: Cancel<'_>,
    ) -> Result<CheckingBuilds, NotChecked> {
        let build = |name: &str, flags: &[&str]| {
            let folder = builder.path(name);
            std::fs::create_dir(&folder).map_err(|_| NotChecked::NotInstalled)?;
            let mut command = self.command(builder, &built.dialect_flags[0], flags, &folder);
            match builder.execute(&mut command, COMPILE_TIME, cancel)?.ending {
                Ending::Exited(0) => Ok(CommandLine::of(folder.join(PROGRAM))),
                _ => Err(NotChecked::NotInstalled),
            }
        };
        let zeroed = build("zeroed", self.zeroed)?;
        let patterned = Some(build("patterned", self.patterned)?);
        Ok(CheckingBuilds { zeroed, patterned, locate: |_, _, _| None })
    }

    fn command(
        &self,
        builder: &Builder,
        dialect: &OsStr,
        of_build: &[&str],
        folder: &Path,
    ) -> Command {
        let own = builder.sources.files.iter().filter(|file| file.is_source());
        let own = own.filter_map(|file| file.copy.parent());
        let searched: Vec<_> = own.chain(builder.include.iter().map(AsRef::as_ref)).collect();
        let joined =
            |flag: &str, path: &Path| OsString::from_iter([flag.as_ref(), path.as_os_str()]);

        let mut command = Command::new(&builder.tool);
        command.arg(dialect).args(of_build);
        for flag in self.flags.split_whitespace() {
            match flag.split_once('{') {
                Some((start, "searched}")) => {
                    command.args(searched.iter().map(|it| joined(start, it)))
                }
                Some((start, "folder}")) => command.arg(joined(start, folder)),
                Some((start, "program}")) => command.arg(joined(start, &folder.join(PROGRAM))),
                _ => command.arg(flag),
            };
        }
        command.args(STACK_IS_LINKED.then_some(self.linked_stack));
        command.args(&builder.flags).arg(&builder.sources.entry().copy);
        command
    }
}

const PROGRAM: &str = if cfg!(windows) { "program.exe" } else { "program" };

impl Messages {
    fn refusal(&self, output: &str) -> NotBuilt {
        let errors = compiled(self.warning).replace_all(output, "");
        let hint = compiled(self.missing_source).is_match(&errors).then_some(Hint::MissingSource);
        NotBuilt::refused(errors.as_bytes(), hint)
    }

    fn bugs(&self, output: &str, sources: &Sources) -> Vec<Warning> {
        let warning = |found: Captures<'_>| {
            let Place { file, line, text } = sources.place(&found["file"], &found["line"])?;
            let function = found.name("no_result").and(compiled(self.function).captures(&text));
            let function_missing_return = function.map(|function| function["name"].to_owned());
            Some(Warning {
                file,
                line,
                message: found["message"].to_owned(),
                function_missing_return,
            })
        };
        compiled(self.bug).captures_iter(output).filter_map(warning).collect()
    }
}
