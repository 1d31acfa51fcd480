//! What a declaration does not say: a param's value, an array's extents, and inferred types.
//!
//! Only this file runs the layout and the checker, both of which bound their own work.

use std::collections::BTreeMap;

use fabricscope_paint::{Bound, Variable, evaluate};
use fabricscope_source::{Sources, Span, inserted, parse_float};
use fabricscope_tungsten::checked::Program;
use fabricscope_tungsten::{Param, check};

use super::outline::Outline;
use crate::comments::followed_by;
use crate::scope::{Declared, Role};
use crate::{File, Hover, LAYOUT_FILE, Project, REFERENCE_FILE};

/// A kernel that is placed with more sets of params than this is explained from its text alone.
const MOST_BUILDS: usize = 4;

type Params = BTreeMap<String, Param>;

pub fn enrich(
    hover: &mut Hover,
    name: &Declared,
    outline: &Outline,
    project: &Project,
    file: File,
) {
    let builds = || Builds::new(project, file);
    let is_host = file.name == REFERENCE_FILE;
    let value = |value: String| format!("In this run it is {value}.");
    let fact = match name.role {
        Role::Param if is_host => project.variable(name.name).map(|it| value(it.to_owned())),
        Role::Range | Role::Index if is_host => Some("Its type is `wide`.".to_owned()),
        _ if is_host => None,
        Role::Param => builds().and_then(|it| it.param(name.name)).map(value),
        Role::Range | Role::Index => builds()
            .and_then(|it| it.index_type(name, outline))
            .map(|ty| format!("Its type is {ty}.")),
        Role::Iterator => builds()
            .and_then(|it| it.element_type(name))
            .map(|ty| format!("Its elements are {ty}.")),
        Role::Variable | Role::Const if name.signature.contains('[') => {
            builds().and_then(|it| it.extents(name)).map(|it| format!("In this run it has {it}."))
        }
        Role::Function if !name.signature.contains("->") => {
            builds().and_then(|it| it.result_type(name)).map(|ty| format!("Its result is {ty}."))
        }
        _ => None,
    };
    hover.text = followed_by(&hover.text, &fact.unwrap_or_default());
}

/// A kernel with each set of params that the layout gives it.
struct Builds<'a> {
    sources: Sources,
    file: File<'a>,
    params: Vec<Params>,
}

impl<'a> Builds<'a> {
    fn new(project: &Project, file: File<'a>) -> Option<Self> {
        let sources = Sources::from_iter(project.files.iter().copied());
        let variables =
            inserted(project.variables.iter().map(|(name, text)| (name.clone(), variable(text))));
        let layout = sources.open(LAYOUT_FILE, None).ok();
        let layout = layout.and_then(|layout| evaluate(&sources, layout, &variables).0);
        let mut params = Vec::new();
        for placed in layout.iter().flat_map(|layout| &layout.kernels) {
            if file.name.strip_suffix(".w") != Some(&placed.kernel) {
                continue;
            }
            let given =
                inserted(placed.bindings.iter().filter_map(|binding| match binding.value {
                    Bound::Integer(value) => Some((binding.name.clone(), Param::Integer(value))),
                    Bound::Float(value) => Some((binding.name.clone(), Param::Float(value))),
                    Bound::Color(_) => None,
                }));
            if !params.contains(&given) {
                params.push(given);
            }
            if params.len() > MOST_BUILDS {
                return None;
            }
        }
        if params.is_empty() {
            // A file that no layout places may still need no params.
            params.push(Params::new());
        }
        Some(Self { sources, file, params })
    }

    fn param(&self, name: &str) -> Option<String> {
        let values = self.params.iter().map(|params| {
            Some(match params.get(name)? {
                Param::Integer(value) => value.to_string(),
                Param::Float(value) => value.to_string(),
            })
        });
        alternatives(values.collect::<Option<_>>()?)
    }

    /// A range has the type of the loops over it.
    fn index_type(&self, name: &Declared, outline: &Outline) -> Option<String> {
        let as_loop = name.signature.replacen("let ", "∀", 1);
        let is_use = |index: &&Declared| match name.role {
            Role::Range => {
                index.signature == as_loop && index.at.is_some_and(|at| name.scope.contains(&at))
            }
            _ => index.at == name.at,
        };
        let indices: Vec<_> = outline.names.iter().filter(is_use).collect();
        self.ask(&|program| {
            let is_index = |span| indices.iter().any(|index| self.declares(span, index));
            let found = program.variables.iter().filter(|variable| is_index(variable.span));
            found.filter_map(|variable| Some(format!("`{}`", variable.scalar?))).collect()
        })
    }

    fn element_type(&self, name: &Declared) -> Option<String> {
        self.ask(&|program| {
            let found = program.iterators.iter().filter(|it| self.declares(it.span, name));
            found.map(|iterator| format!("`{}`", iterator.scalar)).collect()
        })
    }

    fn result_type(&self, name: &Declared) -> Option<String> {
        self.ask(&|program| {
            let found = program.functions.iter().filter(|it| it.name == name.name);
            found.filter_map(|function| Some(format!("`{}`", function.result?))).collect()
        })
    }

    fn extents(&self, name: &Declared) -> Option<String> {
        self.ask(&|program| {
            let found = program.variables.iter().filter(|it| self.declares(it.span, name));
            let shapes = found.filter(|variable| !variable.dims.is_empty()).map(|array| {
                let extents: Vec<_> = array.dims.iter().map(|dim| dim.extent.to_string()).collect();
                let noun = if extents == ["1"] { "element" } else { "elements" };
                format!("{} {noun}", extents.join(" × "))
            });
            shapes.collect()
        })
    }

    /// The answers of all builds, unless one has an error.
    fn ask(&self, question: &dyn Fn(&Program) -> Vec<String>) -> Option<String> {
        let file = self.sources.find(self.file.name)?;
        let mut answers = Vec::new();
        for params in &self.params {
            answers.extend(question(&check(&self.sources, file, params).program?));
        }
        alternatives(answers)
    }

    fn declares(&self, span: Span, name: &Declared) -> bool {
        // `Sources` drops a byte-order mark, which the editor's offsets count.
        let dropped = || self.file.text.len() - self.sources.text(span.file).len();
        self.sources.name(span.file) == self.file.name
            && name.at == Some(span.start as usize + dropped())
    }
}

fn alternatives(answers: Vec<String>) -> Option<String> {
    let mut distinct = Vec::new();
    for answer in answers {
        if !distinct.contains(&answer) {
            distinct.push(answer);
        }
    }
    (!distinct.is_empty()).then(|| distinct.join(" or "))
}

fn variable(text: &str) -> Variable {
    let hexadecimal = || i64::from_str_radix(text.strip_prefix("0x")?, 16).ok();
    let integer = text.parse().ok().or_else(hexadecimal).map(Variable::Integer);
    let float = || parse_float(text).filter(|float| float.is_finite()).map(Variable::Float);
    integer.or_else(float).unwrap_or_else(|| Variable::Text(text.to_owned()))
}
