//! Scopes, and what a name in one stands for.

use std::collections::BTreeMap;

use fabricscope_source::{Diagnostic, Span, did_you_mean};

use super::Lowerer;
use super::objects::{Object, Storage};
use super::types::Type;
use crate::Result;
use crate::syntax::Name;
use crate::vocabulary::{FUNCTIONS, KEYWORDS, TYPE_KEYWORDS, foreign_name, has, library_names};

#[derive(Clone, Debug)]
pub enum Entity {
    Object(Object),
    /// For an enumeration, with the scope of its members.
    Type(Type, Option<usize>),
    Namespace(usize),
}

/// A scope as it was at some point. A function's body is lowered where it is called, and must
/// not see what has been declared since it was written.
#[derive(Clone, Copy, Debug)]
pub struct View {
    scope: usize,
    /// How many declarations, of all scopes, had been made.
    horizon: u32,
}

#[derive(Debug, Default)]
pub struct Scope<'a> {
    parent: Option<View>,
    names: BTreeMap<&'a str, Declared>,
    pub is_in_function: bool,
    /// It is that of a `[]` lambda.
    pub captures_nothing: bool,
}

impl Scope<'_> {
    pub fn entities(&self) -> impl Iterator<Item = (&str, &Entity)> {
        self.names.iter().map(|(name, declared)| (*name, &declared.entity))
    }
}

#[derive(Debug)]
struct Declared {
    entity: Entity,
    span: Span,
    order: u32,
}

impl<'a> Lowerer<'a> {
    pub(super) fn view(&self) -> View {
        View { scope: self.scope, horizon: self.declarations }
    }

    /// A scope in the current one, which it sees grow.
    pub(super) fn inner_scope(&mut self) -> usize {
        self.scope_under(View { scope: self.scope, horizon: u32::MAX })
    }

    pub(super) fn scope_under(&mut self, parent: View) -> usize {
        let is_in_function = self.scopes[parent.scope].is_in_function;
        self.scopes.push(Scope { parent: Some(parent), is_in_function, ..Scope::default() });
        self.scopes.len() - 1
    }

    pub(super) fn within<T>(
        &mut self,
        scope: usize,
        lower: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = std::mem::replace(&mut self.scope, scope);
        let lowered = lower(self);
        self.scope = outer;
        lowered
    }

    /// Lowers something in a scope of its own, whose slots are free again afterwards.
    pub(super) fn scoped(&mut self, lower: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let (scope, mark) = (self.inner_scope(), self.code.mark());
        self.within(scope, lower)?;
        self.code.release(mark);
        Ok(())
    }

    pub(super) fn declare(&mut self, name: &'a Name, entity: Entity) -> Result<()> {
        self.code.share();
        let declared = Declared { entity, span: name.span, order: self.declarations };
        self.declarations += 1;
        match self.scopes[self.scope].names.insert(&name.path, declared) {
            Some(first) if !name.path.is_empty() => {
                let message = format!("`{}` is declared twice", name.path);
                Err(Diagnostic::error("redefined", name.span, message)
                    .with_related(first.span, "it is first declared here"))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn declared_here(&self, name: &str) -> Option<Entity> {
        self.scopes[self.scope].names.get(name).map(|it| it.entity.clone())
    }

    /// The scopes from the current one outwards, each with its horizon.
    fn visible(&self) -> impl Iterator<Item = (&Scope<'a>, u32)> {
        let outwards = |inner: &View| {
            let parent = self.scopes[inner.scope].parent?;
            Some(View { horizon: parent.horizon.min(inner.horizon), ..parent })
        };
        std::iter::successors(Some(self.view()), outwards)
            .map(|it| (&self.scopes[it.scope], it.horizon))
    }

    /// Looks among the kernel's own declarations.
    pub(super) fn find(&self, name: &Name) -> Result<Option<Entity>> {
        let mut parts = name.path.split("::");
        let first = parts.next().unwrap_or_default();
        let mut may_capture = true;
        for (scope, horizon) in self.visible() {
            let Some(Declared { entity, .. }) =
                scope.names.get(first).filter(|it| it.order < horizon)
            else {
                may_capture &= !scope.captures_nothing;
                continue;
            };
            let is_variable = matches!(entity, Entity::Object(it) if !matches!(it.storage, Storage::Table { .. }));
            if is_variable && scope.is_in_function && !may_capture {
                let message = format!("the lambda does not capture `{first}`");
                return Err(Diagnostic::error("not-captured", name.span, message)
                    .with_hint("begin the lambda with `[&]`"));
            }
            let member = |outer: &Entity, part| match *outer {
                Entity::Namespace(scope) | Entity::Type(_, Some(scope)) => {
                    self.scopes[scope].names.get(part).map(|it| &it.entity)
                }
                _ => None,
            };
            return Ok(parts.try_fold(entity, member).cloned());
        }
        Ok(None)
    }

    pub(super) fn unknown(&self, name: &Name) -> Diagnostic {
        let path = name.path.as_str();
        if has(FUNCTIONS, path) {
            return Diagnostic::error(
                "type-mismatch",
                name.span,
                format!("`{path}` must be called"),
            );
        }
        let mut known: Vec<String> = library_names().map(str::to_owned).collect();
        known.extend(KEYWORDS.split(' ').chain(TYPE_KEYWORDS.split(' ')).map(str::to_owned));
        for (scope, horizon) in self.visible() {
            for (own, declared) in scope.names.iter().filter(|it| it.1.order < horizon) {
                known.push((*own).to_owned());
                if let Entity::Namespace(inner) | Entity::Type(_, Some(inner)) = declared.entity {
                    known.extend(self.scopes[inner].names.keys().map(|it| format!("{own}::{it}")));
                }
            }
        }
        let suffix = format!("::{path}");
        let qualified = known.iter().find(|it| it.ends_with(&suffix));
        let hint = qualified.map(|it| format!("did you mean `{it}`?"));
        let hint = hint.or_else(|| did_you_mean(path, known.iter().map(String::as_str)));
        // Many of tt-metal's names are near to each other, so only a very near one is a slip.
        let is_slip = known.iter().any(|it| is_near(it, path));
        foreign_name(path, name.span).filter(|_| !is_slip).unwrap_or_else(|| {
            let error =
                Diagnostic::error("unknown-name", name.span, format!("`{path}` is not declared"));
            hint.into_iter().fold(error, Diagnostic::with_hint)
        })
    }
}

/// Whether two names differ only within a stretch of two letters.
fn is_near(one: &str, other: &str) -> bool {
    let same = |(a, b): &(u8, u8)| a == b;
    let front = one.bytes().zip(other.bytes()).take_while(same).count();
    let back = one.bytes().rev().zip(other.bytes().rev()).take_while(same).count();
    front + back + 2 >= one.len().max(other.len())
}
