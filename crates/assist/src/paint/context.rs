//! What a token is, going by its neighbours.

use fabricscope_paint::lexer::Kind;

use super::Tokens;

impl<'a> Tokens<'a> {
    /// A call has no space before its parenthesis, unless a colon has announced it.
    pub(super) fn is_call(&self, index: usize) -> bool {
        let touches = self.range(index).end == self.start(index + 1);
        self.is(index, Kind::Name)
            && self.is(index + 1, Kind::LeftParen)
            && (touches || self.follows(index, Kind::Colon) && !self.is_in_list(index))
    }

    pub(super) fn is_in_list(&self, index: usize) -> bool {
        self.opener(index).is_some_and(|opener| self.is(opener, Kind::LeftBracket))
    }

    pub(super) fn is_argument_of_code(&self, index: usize) -> bool {
        self.opener(index).is_some_and(|opener| self.spelling(opener.wrapping_sub(1)) == "code")
    }

    /// The kernel whose list of bindings holds the token at `index`.
    pub(super) fn bound_kernel(&self, index: usize) -> Option<&'a str> {
        let list = self.opener(index).filter(|&opener| self.is(opener, Kind::LeftBracket))?;
        self.quoted(list.checked_sub(1)?).filter(|_| self.is_argument_of_code(list))
    }

    /// What stands in `'name` or `"name"`.
    pub(super) fn quoted(&self, index: usize) -> Option<&'a str> {
        let is_quoted = matches!(self.kind(index)?, Kind::Quoted | Kind::Text);
        is_quoted.then(|| self.spelling(index).trim_matches(['\'', '"']))
    }
}
