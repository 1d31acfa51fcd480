//! `host.toml`, the host without Python.

use std::collections::BTreeMap;
use std::ops::Range;

use fabricscope_model::{VerdictKind, counted};
use fabricscope_source::{Diagnostic, FileId, Sources, Span};
use serde::Deserialize;
use toml::{Spanned, Value};

use super::check::{Comparison, Part};
use super::expression::{Scope, evaluate};
use super::{HOST_FILE, Script, Variables, suggest};
use crate::Files;
use crate::dram::{Contents, Dram};
use crate::host::HostCommand;
use crate::program::{Buffer, Description, Pair, Submission};

const TILE_ELEMENTS: u32 = 32 * 32;
const DEFAULT_KERNELS: &str = "kernels";
const DEFAULT_HANDLERS: &str = "kernels/handlers.h";

/// An integer, or a string with an expression.
type Number = Spanned<Value>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    verdict: Option<VerdictKind>,
    #[serde(default)]
    tensor: Vec<TensorTable>,
    program: Spanned<ProgramTable>,
    #[serde(default)]
    command: Vec<CommandTable>,
    #[serde(default)]
    check: Vec<CheckTable>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Dtype {
    Uint32,
    Int32,
    Float32,
    Uint16,
    Bfloat16,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TensorTable {
    name: Spanned<String>,
    dtype: Dtype,
    tiles: Number,
    fill: Option<Number>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ProgramTable {
    kernels: Option<String>,
    handlers: Option<String>,
    constants: BTreeMap<String, Number>,
    compile_args: BTreeMap<String, Vec<Number>>,
    buffers: Vec<BufferTable>,
    pairs: Vec<PairTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BufferTable {
    index: Number,
    dtype: Dtype,
    pages: Number,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PairTable {
    halves: [Number; 2],
    dtype: Dtype,
    pages: Number,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CommandTable {
    handler: Spanned<String>,
    name: Option<String>,
    when: Option<Number>,
    group: [Number; 2],
    #[serde(default)]
    args: Vec<Number>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CheckTable {
    when: Option<Number>,
    tensor: Spanned<String>,
    equals: Spanned<String>,
    first: Option<Number>,
    from: Option<Number>,
    tiles: Option<Number>,
    times: Option<Number>,
    plus: Option<Number>,
}

struct Reader {
    file: FileId,
    scope: Scope,
    /// Says where the tensors will lie.
    dram: Dram,
    tensors: Vec<String>,
}

pub fn read(
    files: &Files,
    sources: &Sources,
    variables: Variables,
    script: &mut Script,
) -> Result<(), Diagnostic> {
    let file = sources.open(HOST_FILE, None)?;
    let manifest: Manifest = toml::from_str(sources.text(file)).map_err(|error| {
        Diagnostic::error(
            "host-syntax",
            Span::new(file, error.span().unwrap_or(0..0)),
            error.message(),
        )
    })?;
    let scope = Scope { variables, properties: BTreeMap::new() };
    let mut reader = Reader { file, scope, dram: Dram::default(), tensors: Vec::new() };
    for table in &manifest.tensor {
        script.commands.push((reader.tensor(table)?, None));
    }
    let load = HostCommand::Load(reader.program(manifest.program.get_ref(), files)?);
    script.commands.push((load, Some(Span::new(file, manifest.program.span()))));
    for table in &manifest.command {
        if reader.optional(&table.when, 1)? != 0 {
            let wait = HostCommand::Wait { command: script.names.len() as u32, timeout: None };
            let submit = HostCommand::Submit(reader.submission(table)?);
            script
                .commands
                .extend([(submit, Some(Span::new(file, table.handler.span()))), (wait, None)]);
            script.name_interval(table.name.as_ref().unwrap_or(table.handler.get_ref()));
        }
    }
    for table in &manifest.check {
        if reader.optional(&table.when, 1)? != 0 {
            script.comparisons.push(reader.comparison(table)?);
        }
    }
    script.expected = manifest.verdict.or(Some(VerdictKind::Finished));
    Ok(())
}

impl Dtype {
    fn page_bytes(self) -> u32 {
        TILE_ELEMENTS * if matches!(self, Self::Uint16 | Self::Bfloat16) { 2 } else { 4 }
    }
}

impl Reader {
    fn tensor(&mut self, table: &TensorTable) -> Result<HostCommand, Diagnostic> {
        let (name, page_bytes, pages) =
            (table.name.get_ref(), table.dtype.page_bytes(), self.word(&table.tiles)?);
        if self.tensors.contains(name) {
            return Err(self
                .mistake(table.name.span(), format!("there is already a tensor named `{name}`")));
        }
        let contents = match &table.fill {
            Some(fill) if fill.get_ref().as_str() == Some("count") => {
                Contents::Ramp { first: 0, step: 1 }
            }
            fill => Contents::Ramp { first: self.optional(fill, 0)?, step: 0 },
        };
        let tensor = self.dram.allocate(page_bytes, pages, &contents).map_err(|mut error| {
            error.span = Some(Span::new(self.file, table.tiles.span()));
            error
        })?;
        for (property, value) in
            [("address", tensor.address), ("page_bytes", page_bytes), ("tiles", pages)]
        {
            self.scope.properties.insert(format!("{name}.{property}"), value);
        }
        self.tensors.push(name.clone());
        Ok(HostCommand::Tensor { page_bytes, pages, contents })
    }

    fn program(&self, table: &ProgramTable, files: &Files) -> Result<Description, Diagnostic> {
        let buffers = table.buffers.iter().map(|BufferTable { index, dtype, pages }| {
            Ok(Buffer {
                index: self.word(index)?,
                page_bytes: dtype.page_bytes(),
                pages: self.word(pages)?,
            })
        });
        let pairs = table.pairs.iter().map(|PairTable { halves: [a, b], dtype, pages }| {
            let halves = [self.word(a)?, self.word(b)?];
            Ok(Pair { halves, page_bytes: dtype.page_bytes(), pages: self.word(pages)? })
        });
        let compile_args =
            table.compile_args.iter().map(|(name, it)| Ok((name.clone(), self.words(it)?)));
        let constants =
            table.constants.iter().map(|(name, it)| Ok((name.clone(), self.integer(it)?)));
        let default_handlers =
            files.contains_key(DEFAULT_HANDLERS).then(|| DEFAULT_HANDLERS.to_owned());
        Ok(Description {
            name: String::new(),
            files: files.clone(),
            kernels: table.kernels.as_deref().unwrap_or(DEFAULT_KERNELS).to_owned(),
            handlers: table.handlers.clone().or(default_handlers),
            buffers: buffers.collect::<Result<_, Diagnostic>>()?,
            pairs: pairs.collect::<Result<_, Diagnostic>>()?,
            compile_args: compile_args.collect::<Result<_, Diagnostic>>()?,
            constants: constants.collect::<Result<_, Diagnostic>>()?,
        })
    }

    fn submission(&self, table: &CommandTable) -> Result<Submission, Diagnostic> {
        let (first, count) = (self.word(&table.group[0])?, self.word(&table.group[1])?);
        Ok(Submission {
            handler: table.handler.get_ref().clone(),
            first,
            count,
            args: self.words(&table.args)?,
        })
    }

    fn comparison(&self, table: &CheckTable) -> Result<Comparison, Diagnostic> {
        let (found, model) =
            (self.part(&table.tensor, &table.first)?, self.part(&table.equals, &table.from)?);
        let tensor = |part: &Part| &self.dram.tensors[part.tensor];
        let rest = |part: &Part| (tensor(part).pages.len() as u32).saturating_sub(part.first);
        let tiles = self.optional(&table.tiles, rest(&model))?;
        if tensor(&found).page_bytes != tensor(&model).page_bytes {
            return Err(
                self.mistake(table.equals.span(), "the two tensors' tiles differ in size".into())
            );
        }
        for (part, name) in [(&found, &table.tensor), (&model, &table.equals)] {
            if tiles.max(1) > rest(part) {
                let tiles = counted(tiles.max(1) as usize, "tile");
                let message =
                    format!("`{}` does not have {tiles} from tile {} on", part.name, part.first);
                return Err(self.mistake(name.span(), message));
            }
        }
        let (times, plus) = (self.optional(&table.times, 1)?, self.optional(&table.plus, 0)?);
        Ok(Comparison { found, model, tiles, times, plus })
    }

    fn part(&self, name: &Spanned<String>, first: &Option<Number>) -> Result<Part, Diagnostic> {
        let (span, name) = (name.span(), name.get_ref().clone());
        let tensor = self.tensors.iter().position(|known| *known == name).ok_or_else(|| {
            let hint = suggest(&name, self.tensors.iter().map(String::as_str));
            self.mistake(span, format!("there is no tensor `{name}`")).with_hint(hint)
        })?;
        Ok(Part { name, tensor, first: self.optional(first, 0)? })
    }

    fn integer(&self, number: &Number) -> Result<i64, Diagnostic> {
        match number.get_ref() {
            &Value::Integer(integer) => Ok(integer),
            Value::String(text) => evaluate(text, &self.scope).map_err(|(message, hint)| {
                let mut error = self.mistake(number.span(), message);
                error.hint = hint;
                error
            }),
            _ => Err(self.mistake(
                number.span(),
                "expected a whole number, or a string with an expression".into(),
            )),
        }
    }

    fn word(&self, number: &Number) -> Result<u32, Diagnostic> {
        let integer = self.integer(number)?;
        let message = || format!("this is {integer}, but must be from 0 to {}", u32::MAX);
        u32::try_from(integer).map_err(|_| self.mistake(number.span(), message()))
    }

    fn words(&self, numbers: &[Number]) -> Result<Vec<u32>, Diagnostic> {
        numbers.iter().map(|number| self.word(number)).collect()
    }

    fn optional(&self, number: &Option<Number>, default: u32) -> Result<u32, Diagnostic> {
        number.as_ref().map_or(Ok(default), |it| self.word(it))
    }

    fn mistake(&self, at: Range<usize>, message: String) -> Diagnostic {
        Diagnostic::error("host-value", Span::new(self.file, at), message)
    }
}
