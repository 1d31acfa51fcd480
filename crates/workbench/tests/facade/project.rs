//! Projects for tests, and short ways to ask about their runs.

use fabricscope_model::{Options, Outcome, Progress, VerdictKind};
use fabricscope_workbench::{Files, Number, Report, Session};

#[derive(Clone, Default)]
pub struct Project {
    pub files: Files,
    pub options: Options,
}

/// The files of a lesson, by its folder under `tutorial`.
macro_rules! lesson {
    ($folder:literal: $($name:literal),+) => {
        crate::project::Project::new(&[$((
            $name,
            include_str!(concat!("../../../../tutorial/", $folder, "/", $name)),
        )),+])
    };
}
pub(crate) use lesson;

/// A session's answer to a kind of question.
macro_rules! ask {
    ($session:expr, $kind:ident($($argument:expr),+)) => {
        match $session.answer(fabricscope_model::Question::$kind($($argument),+)) {
            fabricscope_model::Answer::$kind(answer) => answer,
            other => panic!("{other:?}"),
        }
    };
}
pub(crate) use ask;

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let files = files.iter().map(|&(name, text)| (name.to_owned(), text.to_owned())).collect();
        Self { files, options: Options::default() }
    }

    /// One PE named `pe`. Its sockets `a` and `b`, if it has them, lead back to itself.
    pub fn single(kernel: &str) -> Self {
        let bindings = if kernel.contains("socket a, b") { "a:a b:b" } else { "" };
        let layout = format!(
            "let a = color() let b = color()
             let pe = paint(paint(tile() a [C>C]) b [C>C])
             name(code(pe 'kernel [{bindings}]) 'pe)"
        );
        Self::new(&[("bench.paint", &layout), ("kernel.w", kernel)])
    }

    /// A row of PEs named `p0`, `p1` and so on, each given by its rules and its kernel, if any.
    /// The colors `a` and `b` are 0 and 2, and are bound to the sockets of those names.
    pub fn row(pes: &[(&[&str], &str)]) -> Self {
        let mut project = Self::default();
        let mut layout = "let a = color(0) let b = color(2)\n".to_owned();
        for (x, (rules, kernel)) in pes.iter().enumerate() {
            layout += &format!("let p{x} = tile()\n");
            layout.extend(rules.iter().map(|rule| format!("p{x} : paint({rule})\n")));
            if !kernel.is_empty() {
                layout += &format!("p{x} : code('p{x} [a:a b:b])\np{x} : name('p{x})\n");
                project.files.insert(format!("p{x}.w"), format!("socket a, b;\n{kernel}"));
            }
        }
        let names: Vec<_> = (0..pes.len()).map(|x| format!("p{x}")).collect();
        project
            .files
            .insert("bench.paint".to_owned(), format!("{layout}hstack({})", names.join(" ")));
        project
    }

    /// A row of two: `a` leads to the right and `b` back.
    pub fn pair(left: &str, right: &str) -> Self {
        Self::row(&[(&["a [C>R]", "b [R>C]"], left), (&["a [L>C]", "b [C>L]"], right)])
    }

    pub fn edit(mut self, file: &str, old: &str, new: &str) -> Self {
        let text = self.files.get_mut(file).unwrap();
        assert!(text.contains(old), "{file} has no {old:?}");
        *text = text.replacen(old, new, 1);
        self
    }

    /// Overrides variables, written as in `test.rc`.
    pub fn set(mut self, pairs: &str) -> Self {
        let pairs = pairs.split(' ').map(|pair| pair.split_once('=').unwrap());
        self.options.set.extend(pairs.map(|(name, value)| (name.to_owned(), value.to_owned())));
        self
    }

    pub fn on_row(mut self, row: &str) -> Self {
        self.options.row = Some(row.to_owned());
        self
    }

    pub fn run(&self, get: &[&str]) -> Run {
        let get: Vec<_> = get.iter().map(|&name| name.to_owned()).collect();
        Run(fabricscope_workbench::run(&self.files, &self.options, &get))
    }

    /// A run that has been taken to its end in slices of `work`.
    pub fn session(&self, work: u64) -> Session {
        let mut session = Session::build(&self.files, &self.options).unwrap();
        while session.advance(work) != Progress::Done {}
        session
    }

    pub fn listing(&self) -> String {
        let (listing, diagnostics) = fabricscope_workbench::listing(&self.files, &self.options);
        listing.unwrap_or_else(|| panic!("{diagnostics:#?}"))
    }

    /// The listing's mnemonics, in order.
    pub fn mnemonics(&self) -> Vec<String> {
        let listing = self.listing();
        let instructions = listing.lines().filter(|line| line.contains("//@"));
        let words = instructions.filter_map(|line| {
            line.split([' ', ';']).find(|word| !word.is_empty() && !word.ends_with('?'))
        });
        words.map(str::to_owned).collect()
    }
}

pub struct Run(pub Report);

impl std::ops::Deref for Run {
    type Target = Outcome;

    fn deref(&self) -> &Outcome {
        &self.0.outcome
    }
}

impl Run {
    #[track_caller]
    pub fn ends(self, kind: VerdictKind) -> Self {
        assert_eq!(self.verdict.kind, kind, "{:#?} {:#?}", self.verdict, self.diagnostics);
        self
    }

    /// Finishes, with no warning and no failed check.
    #[track_caller]
    pub fn finishes(self) -> Self {
        let run = self.ends(VerdictKind::Finished);
        assert_eq!(run.warnings(), [""; 0]);
        assert!(run.passes(), "{:#?}", run.checks);
        run
    }

    /// Each error and warning as `code file:line`, or as its code alone where it has no place.
    pub fn warnings(&self) -> Vec<String> {
        let serious =
            self.diagnostics.iter().filter(|it| it.severity != fabricscope_source::Severity::Note);
        let each = serious.map(|it| match (&it.file, it.line) {
            (Some(file), Some(line)) => format!("{} {file}:{line}", it.code),
            _ => it.code.clone(),
        });
        each.collect()
    }

    /// Whether it has the note that it finishes only thanks to the buffers.
    pub fn relies_on_buffering(&self) -> bool {
        self.diagnostics.iter().any(|it| it.code == "relies-on-buffering")
    }

    /// Whether an error or a warning has this code.
    pub fn warns(&self, code: &str) -> bool {
        self.warnings().iter().any(|warning| warning.split(' ').next() == Some(code))
    }

    pub fn values(&self, symbol: &str) -> Vec<f64> {
        let each = self.0.symbols[symbol].values.iter().map(|number| match number {
            Number::Integer(integer) => *integer as f64,
            Number::Float(float) => *float,
            Number::Text(text) => text.parse().unwrap(),
        });
        each.collect()
    }

    /// The least and the most cycles that any PE measured for an interval.
    pub fn interval(&self, name: &str) -> (u32, u32) {
        let interval = self.intervals.iter().find(|interval| interval.name == name).unwrap();
        let cycles = || interval.samples.iter().map(|sample| sample.cycles);
        (cycles().min().unwrap(), cycles().max().unwrap())
    }

    pub fn failures(&self) -> Vec<&str> {
        self.checks
            .iter()
            .filter(|check| !check.passed)
            .map(|check| check.message.as_str())
            .collect()
    }
}
