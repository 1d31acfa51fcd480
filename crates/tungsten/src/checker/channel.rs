//! FIFOs and filters, which are declared with a list of settings.

use fabricscope_number::Filter;
use fabricscope_source::{Diagnostic, Span, did_you_mean};

use super::Checker;
use super::scope::Symbol;
use super::types::Type;
use crate::checked::{Fifo, Socket, SocketId, Storage};
use crate::limits::MAX_FIFOS;
use crate::log::{Fallible, Reported};
use crate::syntax::{self, Declarator, Initialiser, Name};

const FIFO_FORM: &str = "write `sp fifo f = {.mem=array};`";
const FILTER_FORM: &str = "write `filter f[counter] = {.limit=7, .maxpass=1, .socket=rx};`";
/// As a filter's `.state`, this stands for the first count that lets nothing pass.
const JUST_CLOSED: u16 = 64;

impl Checker<'_> {
    #[inline(never)]
    pub(super) fn fifo(&mut self, ty: Option<Type>, declarator: &Declarator) -> Fallible<Symbol> {
        let Name { text: name, span } = declarator.name.clone();
        self.refuse_on_host("FIFOs", span)?;
        let [Some(memory)] = self.settings(declarator, ["mem"], FIFO_FORM)? else {
            return Err(self.bad_declaration(span, "a FIFO needs memory", FIFO_FORM));
        };
        let scalar = self.single_value(&ty.ok_or(Reported)?, span)?;
        self.check_wavelet_holds(scalar, span)?;
        let array = self.locate(memory)?;
        let capacity = self.words(&array.ty) / u64::from(scalar.words());
        let storage = self.program.variables[array.place.variable.0].storage;
        let address = match storage {
            Storage::Data(start) | Storage::Fixed(start)
                if capacity > 0 && !array.ty.axes.is_empty() && array.place.indices.is_empty() =>
            {
                start.checked_add_signed(array.place.offset)
            }
            _ => None,
        };
        let Some(address) = address else {
            let message = "this is not a fixed place in memory with room for a value";
            return Err(self.bad_declaration(memory.span, message, "name a global array"));
        };
        if self.program.sockets.iter().filter(|it| it.fifo.is_some()).count() == MAX_FIFOS {
            let message = format!("a kernel may have {MAX_FIFOS} FIFOs");
            return Err(self.log.error("too-many-fifos", span, &message, "let some share one"));
        }
        let (memory, capacity) = (array.place.variable, capacity as u32);
        let fifo = Some(Fifo { memory, address, scalar, capacity });
        let socket = Socket { name, span, input_queue: None, direction: None, filter: None, fifo };
        self.program.sockets.push(socket);
        Ok(Symbol::Socket(SocketId(self.program.sockets.len() - 1), Some(scalar)))
    }

    #[inline(never)]
    pub(super) fn filter(&mut self, declarator: &Declarator) -> Fallible<Symbol> {
        let span = declarator.name.span;
        let is_word = |written: Option<&syntax::Expr>, word: &str| {
            written.and_then(syntax::Expr::as_name).is_some_and(|it| it.text == word)
        };
        let keys = ["socket", "limit", "maxpass", "state", "tick"];
        let [Some(socket), Some(limit), Some(max_pass), state, tick] =
            self.settings(declarator, keys, FILTER_FORM)?
        else {
            let message = "a filter needs `.socket`, `.limit` and `.maxpass`";
            return Err(self.bad_declaration(span, message, FILTER_FORM));
        };
        let is_counter =
            matches!(&declarator.dims[..], [it] if is_word(it.extent.as_ref(), "counter"));
        if !is_counter || tick.is_some() && !is_word(tick, "wavelet") {
            let message = match is_counter {
                true => "a filter can count only with `.tick=wavelet`",
                false => "a filter needs `[counter]` after its name",
            };
            return Err(self.bad_declaration(span, message, FILTER_FORM));
        }
        let (limit, max_pass) = (self.count(limit)?, self.count(max_pass)?);
        let mut filter = Filter { count: max_pass, limit, max_pass };
        match state.map_or(Ok(0), |state| self.count(state))? {
            JUST_CLOSED => filter.tick(),
            count => filter.count = count,
        }
        if let Some(state) = state.filter(|_| filter.count > limit) {
            let message =
                format!("the count starts at {}, past the limit of {limit}", filter.count);
            let hint = "it then returns to 0 after one wavelet; take the remainder with `%`";
            self.log.push(Diagnostic::note("past-the-limit", state.span, message).with_hint(hint));
        }
        let (id, _) = self.socket_of(socket)?;
        self.check_routed(id, socket.span)?;
        if self.program.sockets[id.0].filter.replace(filter).is_some() {
            let message = "this socket already has a filter";
            return Err(self.bad_declaration(socket.span, message, "keep one of the two"));
        }
        Ok(Symbol::Filter)
    }

    fn count(&mut self, written: &syntax::Expr) -> Fallible<u16> {
        let count = self.constant_integer(written)?;
        u16::try_from(count).map_err(|_| {
            let message = format!("a filter's counter cannot hold {count}");
            self.bad_declaration(written.span, &message, "it counts from 0 to 65535")
        })
    }

    /// The value that `{.key=value, …}` gives to each of `keys`.
    fn settings<'s, const N: usize>(
        &mut self,
        declarator: &'s Declarator,
        keys: [&str; N],
        form: &str,
    ) -> Fallible<[Option<&'s syntax::Expr>; N]> {
        let mut values = [None; N];
        let Some(Initialiser::List(items, _)) = &declarator.initialiser else { return Ok(values) };
        for item in items {
            let (Some(key), Initialiser::Value(value)) = (&item.field, &item.value) else {
                return Err(self.bad_declaration(
                    item.value.span(),
                    "expected `.name=value`",
                    form,
                ));
            };
            let Some(place) = keys.iter().position(|it| *it == key.text) else {
                let hint = did_you_mean(&key.text, keys).unwrap_or(form.to_owned());
                let message = format!("there is no setting `.{}`", key.text);
                return Err(self.bad_declaration(key.span, &message, &hint));
            };
            values[place] = Some(value);
        }
        Ok(values)
    }

    /// For what only a socket with a color can do.
    pub(super) fn check_routed(&mut self, id: SocketId, span: Span) -> Fallible<()> {
        let socket = &self.program.sockets[id.0];
        let Some(Fifo { scalar, .. }) = socket.fifo else { return Ok(()) };
        let message =
            format!("`{}` is a FIFO, which holds `{scalar}` values and no wavelets", socket.name);
        Err(self.log.error("not-a-socket", span, &message, "use a socket here"))
    }

    fn bad_declaration(&mut self, span: Span, message: &str, hint: &str) -> Reported {
        self.log.error("bad-declaration", span, message, hint)
    }
}
