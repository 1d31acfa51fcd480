//! Runs a Paint program: names, functions and the order of evaluation. It stops at its first error.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use fabricscope_source::{Diagnostic, FileId, Sources, Span, composed, did_you_mean, inserted};

use crate::array::{self, Pending};
use crate::builtin::{BUILTINS, Call};
use crate::layout::Layout;
use crate::limits::{MAX_DEPTH, MAX_STEPS};
use crate::palette::Palette;
use crate::syntax::{self, Expr, ExprKind, Function, Name, Stmt};
use crate::value::{Argument, Entry, Value};
use crate::{Fallible, error, module};

/// The names that every layout starts with, and their degrees.
pub const ANGLES: [(&str, i64); 4] = [("R0", 0), ("R90", 90), ("R180", 180), ("R270", 270)];

/// Where a terminal lies in its PEs: at the core.
pub const CENTER: &str = "CENTER";

/// A value from a row of `test.rc`, or from the command line.
#[derive(Clone, Debug, PartialEq)]
pub enum Variable {
    Integer(i64),
    Float(f64),
    Text(String),
}

/// The layout is absent when there is an error.
pub fn evaluate(
    sources: &Sources,
    file: FileId,
    variables: &BTreeMap<String, Variable>,
) -> (Option<Layout>, Vec<Diagnostic>) {
    let statements = match module::load(sources, file) {
        Ok(statements) => statements,
        Err(errors) => return (None, errors),
    };
    let mut evaluator = Evaluator::new(variables);
    let result = evaluator.block(&statements, Span::new(file, 0..0));
    let layout = result.and_then(|result| evaluator.finish(&result));
    let mut diagnostics = evaluator.remarks;
    (layout.map_err(|error| diagnostics.push(*error)).ok(), diagnostics)
}

/// What each name has meant, in order, with the time from which it has meant that.
type History<T> = BTreeMap<String, Vec<(usize, T)>>;

#[derive(Default)]
pub struct Evaluator<'a> {
    pub palette: Palette<'a>,
    globals: History<Value<'a>>,
    functions: History<&'a Function<'a>>,
    /// Counts the definitions at the top level.
    now: usize,
    /// Absent at the top level.
    frame: Option<Frame<'a>>,
    remarks: Vec<Diagnostic>,
    remarked: BTreeSet<Option<Span>>,
    depth: u32,
    steps: u64,
}

struct Frame<'a> {
    function: &'a str,
    /// A function sees what was defined before it, so it cannot recurse.
    defined_at: usize,
    locals: BTreeMap<String, Value<'a>>,
}

impl<'a> Evaluator<'a> {
    fn new(variables: &'a BTreeMap<String, Variable>) -> Self {
        let mut evaluator = Self::default();
        for (name, degrees) in ANGLES {
            evaluator.bind(name, Value::Integer(degrees));
        }
        evaluator.bind(CENTER, Value::Text(CENTER));
        for (name, variable) in variables {
            let value = match variable {
                Variable::Integer(value) => Value::Integer(*value),
                Variable::Float(value) => Value::Float(*value),
                Variable::Text(text) => Value::Text(text),
            };
            evaluator.bind(name, value);
        }
        evaluator
    }

    /// Adds a note or a warning, once for each place.
    pub fn remark(&mut self, remark: Diagnostic) {
        if self.remarked.insert(remark.span) {
            self.remarks.push(remark);
        }
    }

    pub fn spend(&mut self, steps: usize, span: Span) -> Fallible<()> {
        self.steps += steps as u64;
        if self.steps <= MAX_STEPS {
            return Ok(());
        }
        let message = format!("the layout takes over {MAX_STEPS} steps to build");
        Err(error("too-many-steps", span, &message, "repeat with `hstackrep` and `vstackrep`"))
    }

    fn bind(&mut self, name: &'a str, value: Value<'a>) {
        if let Value::Color(color) = value {
            self.palette.offer_name(color, name);
        }
        if let Some(frame) = &mut self.frame {
            frame.locals.insert(composed(name), value);
        } else {
            self.globals.entry(composed(name)).or_default().push((self.now, value));
            self.now += 1;
        }
    }

    fn visible<'h, T>(&self, history: &'h History<T>, name: &str) -> Option<&'h (usize, T)> {
        let before = self.frame.as_ref().map_or(self.now, |frame| frame.defined_at);
        let meanings = history.get(&composed(name))?;
        meanings[..meanings.partition_point(|(since, _)| *since < before)].last()
    }

    /// Gives the last expression. `owner` is what to blame if there is none.
    fn block(&mut self, statements: &'a [Stmt<'a>], owner: Span) -> Fallible<Argument<'a>> {
        let mut last = None;
        for statement in statements {
            match statement {
                Stmt::Expr(expression) => last = Some(self.argument(expression)?),
                Stmt::Let(name, value) => {
                    let value = self.argument(value)?.value;
                    self.bind(name.text, value);
                }
                Stmt::Define(function) => {
                    self.functions
                        .entry(composed(function.name.text))
                        .or_default()
                        .push((self.now, function));
                    self.now += 1;
                }
                Stmt::Include(_) => {}
            }
        }
        last.ok_or_else(|| {
            let hint = "end it with an expression, such as the name of its region";
            error("no-value", owner, "this gives no value", hint)
        })
    }

    fn argument(&mut self, expression: &'a Expr<'a>) -> Fallible<Argument<'a>> {
        let span = expression.span;
        self.spend(1, span)?;
        if self.depth == MAX_DEPTH {
            let message =
                format!("with the calls on the way, this is over {MAX_DEPTH} levels deep");
            return Err(error("too-deep", span, &message, "nest fewer calls"));
        }
        self.depth += 1;
        let value = self.value(expression)?;
        self.depth -= 1;
        Ok(Argument { value, span })
    }

    fn value(&mut self, expression: &'a Expr<'a>) -> Fallible<Value<'a>> {
        let span = expression.span;
        match &expression.kind {
            ExprKind::Integer(value) => Ok(Value::Integer(*value)),
            ExprKind::Float(value) => Ok(Value::Float(*value)),
            ExprKind::Text(text) => Ok(Value::Text(text)),
            ExprKind::Rule(rule) => Ok(Value::Rule(rule)),
            ExprKind::Name(name) => self.variable(name, span),
            ExprKind::Placeholder(name) => Ok(Value::Pending(Rc::new(Pending::Index(name)))),
            ExprKind::List(entries) => self.list(entries),
            ExprKind::Call(name, arguments) => self.call(*name, arguments, span),
            ExprKind::Update(name, call) => {
                let value = self.value(call)?;
                self.bind(name.text, value.clone());
                Ok(value)
            }
            ExprKind::Binary(operator, left, right) => {
                array::apply(*operator, [self.argument(left)?, self.argument(right)?], span)
            }
        }
    }

    fn variable(&self, name: &str, span: Span) -> Fallible<Value<'a>> {
        let locals = self.frame.iter().map(|frame| &frame.locals);
        let local = locals.clone().find_map(|locals| locals.get(&composed(name)));
        if let Some(value) = local.or_else(|| self.visible(&self.globals, name).map(|it| &it.1)) {
            return Ok(value.clone());
        }
        let known = locals.flat_map(BTreeMap::keys).chain(self.globals.keys()).map(String::as_str);
        let hint = if self.globals.contains_key(name) {
            "a function sees only the names that are defined before it".to_owned()
        } else if self.function_names().any(|function| function == name) {
            format!("call it as `{name}(…)`, with no space before the parenthesis")
        } else if name.strip_prefix('R').is_some_and(|degrees| degrees.parse::<u32>().is_ok()) {
            "a region turns only by right angles: `R90`, `R180` or `R270`".to_owned()
        } else {
            let to_define = format!("define it with `let`, or give `{name}=…` in the row");
            // A name of one letter is near every other, and is most often a row's variable.
            did_you_mean(name, known).filter(|_| name.len() > 1).unwrap_or(to_define)
        };
        Err(error("unknown-name", span, &format!("`{name}` is not defined"), &hint))
    }

    fn function_names(&self) -> impl Iterator<Item = &str> {
        self.functions.keys().map(String::as_str).chain(BUILTINS.iter().map(|builtin| builtin.name))
    }

    fn list(&mut self, written: &'a [syntax::Entry<'a>]) -> Fallible<Value<'a>> {
        let mut entries = Vec::new();
        for entry in written {
            let value = self.argument(&entry.value)?;
            let is_flat = |list: &[Entry]| list.iter().all(|it| it.key.is_none());
            if matches!(&value.value, Value::List(list) if entry.key.is_none() || !is_flat(list)) {
                return Err(value.is_not("a single value", "a list cannot hold a list"));
            }
            entries.push(Entry { key: entry.key, value });
        }
        Ok(Value::List(entries.into()))
    }

    fn call(&mut self, name: Name<'a>, written: &'a [Expr<'a>], span: Span) -> Fallible<Value<'a>> {
        let defined = self.visible(&self.functions, name.text).copied();
        let mut arguments = Vec::new();
        for argument in written {
            arguments.push(self.argument(argument)?);
        }
        match defined {
            Some((defined_at, function)) => self.enter(function, defined_at, arguments, span),
            None => self.builtin(name, &arguments, span),
        }
    }

    fn enter(
        &mut self,
        function: &'a Function<'a>,
        defined_at: usize,
        arguments: Vec<Argument<'a>>,
        span: Span,
    ) -> Fallible<Value<'a>> {
        let names = function.parameters.iter().map(|parameter| parameter.text);
        if arguments.len() != names.len() {
            let usage = names.collect::<Vec<_>>().join(" ");
            return Err(wrong_count(function.name.text, &usage, arguments.len(), span));
        }
        let locals =
            inserted(names.map(composed).zip(arguments.into_iter().map(|argument| argument.value)));
        let caller = self.frame.replace(Frame { function: function.name.text, defined_at, locals });
        let result = self.block(&function.body, function.name.span)?;
        self.frame = caller;
        Ok(result.value)
    }

    #[inline(never)] // Its frame would otherwise be paid for at each level of the tree.
    fn builtin(
        &mut self,
        name: Name,
        arguments: &[Argument<'a>],
        span: Span,
    ) -> Fallible<Value<'a>> {
        let Some(builtin) = BUILTINS.iter().find(|builtin| builtin.name == name.text) else {
            return Err(self.unknown_function(name));
        };
        if !builtin.arity.contains(&arguments.len()) {
            return Err(wrong_count(name.text, builtin.usage, arguments.len(), span));
        }
        (builtin.run)(Call { evaluator: self, arguments, span })
    }

    fn unknown_function(&self, Name { text, span }: Name) -> Box<Diagnostic> {
        if self.frame.as_ref().is_some_and(|frame| frame.function == text) {
            let hint =
                "`setif` builds both of its branches, so nothing could end this; use a repeat";
            return error("recursion", span, &format!("`{text}` calls itself"), hint);
        }
        let hint = match did_you_mean(text, self.function_names()) {
            Some(hint) if !self.functions.contains_key(text) => hint,
            _ => "a function must be defined before what calls it".to_owned(),
        };
        error("unknown-function", span, &format!("there is no function `{text}` here"), &hint)
    }
}

fn wrong_count(function: &str, usage: &str, given: usize, span: Span) -> Box<Diagnostic> {
    let plural = if given == 1 { "" } else { "s" };
    let message = format!("`{function}` does not take {given} argument{plural}");
    let hint = format!("write `{function}({usage})`; `a -1` is two arguments, and `a-1` is one");
    error("argument-count", span, &message, &hint)
}
