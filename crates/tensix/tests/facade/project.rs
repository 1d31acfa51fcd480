//! Projects to run: the examples, and small ones around a few statements.

#![allow(clippy::disallowed_methods, reason = "the examples are files")]

use std::path::Path;

use fabricscope_model::{Options, Outcome};
use fabricscope_tensix::{Files, Session};

const EXAMPLE_FILES: [&str; 5] =
    ["host.toml", "test.rc", "kernels/handlers.h", "kernels/movement.cpp", "kernels/compute.cpp"];

const HOST: &str = r#"
[[tensor]]
name = "source"
dtype = "uint32"
tiles = 16
fill = "count"

[[tensor]]
name = "destination"
dtype = "uint32"
tiles = 16

[program]
compile_args = { reader = [2, 4096], writer = [2, 4096] }
buffers = [{ index = 2, dtype = "uint32", pages = 2 }, { index = 3, dtype = "uint32", pages = 2 }]
pairs = [{ halves = [0, 1], dtype = "uint32", pages = 4 }]

[[command]]
handler = "go"
group = ["FIRST", "CORES"]
args = ["source.address", "destination.address"]
"#;

#[derive(Clone)]
pub struct Project {
    pub files: Files,
    pub options: Options,
}

impl Project {
    pub fn example(name: &str) -> Self {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/tensix").join(name);
        let read = |name: &str| (name.into(), std::fs::read_to_string(folder.join(name)).unwrap());
        Self { files: EXAMPLE_FILES.map(read).into(), options: Options::default() }
    }

    /// The statements of each CPU's handler, which begin at line 10 of its file.
    pub fn of(reader: &str, writer: &str, compute: &str) -> Self {
        let kernel = |worker: &str, body: &str| {
            let tensors = match worker {
                "Compute" => "\n".to_owned(),
                _ => [("source", 0), ("destination", 1)]
                    .map(|(name, at)| format!("const auto {name} = TensorAccessor(TensorAccessorArgs<0>(), command.a{at});"))
                    .join("\n"),
            };
            format!(
                "#include \"komorebi/device/km_worker.hpp\"\n#include \"handlers.h\"\n\nvoid kernel_main() {{\n\
                 km::{worker} worker;\nworker.run([&](const km_command_t& command) {{\n{tensors}\n\n{body}\nreturn true;\n}});\n}}"
            )
        };
        let files = [
            ("host.toml", HOST.to_owned()),
            ("test.rc", "only FIRST=7 CORES=1".to_owned()),
            ("kernels/handlers.h", "constexpr uint32_t kHandlerGo = 1;".to_owned()),
            ("kernels/reader.cpp", kernel("Reader", reader)),
            ("kernels/writer.cpp", kernel("Writer", writer)),
            ("kernels/compute.cpp", kernel("Compute", compute)),
        ];
        Self {
            files: files.map(|(name, text)| (name.into(), text)).into(),
            options: Options::default(),
        }
    }

    /// Takes variables as a row writes them.
    pub fn set(mut self, variables: &str) -> Self {
        let pairs = variables.split_whitespace().map(|it| it.split_once('=').unwrap());
        self.options.set.extend(pairs.map(|(name, value)| (name.into(), value.into())));
        self
    }

    pub fn edit(mut self, file: &str, old: &str, new: &str) -> Self {
        let text = self.files.get_mut(file).unwrap();
        assert!(text.contains(old), "{file} has no `{old}`");
        *text = text.replace(old, new);
        self
    }

    /// Adds keys to a check of the destination against the source.
    pub fn checked(mut self, keys: &str) -> Self {
        *self.files.get_mut("host.toml").unwrap() +=
            &format!("[[check]]\ntensor = 'destination'\nequals = 'source'\n{keys}");
        self
    }

    pub fn run(&self) -> Outcome {
        match Session::build_for_outcome(&self.files, &self.options) {
            Ok(mut session) => session.finish().clone(),
            Err(rejection) => *rejection,
        }
    }

    /// One that has ended.
    pub fn session(&self) -> Session {
        let mut session = Session::build(&self.files, &self.options).unwrap();
        session.finish();
        session
    }
}

/// The code, the file and the line of each diagnostic.
pub fn found(outcome: &Outcome) -> Vec<(&str, &str, u32)> {
    let each = outcome.diagnostics.iter();
    each.map(|it| (&it.code[..], it.file.as_deref().unwrap_or(""), it.line.unwrap_or(0))).collect()
}
