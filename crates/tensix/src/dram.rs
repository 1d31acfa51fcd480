//! The tensors in DRAM. Page `p` of each lies in bank `p % 8`.

use std::rc::Rc;

use fabricscope_cpp::Accessor;
use fabricscope_model::tensix::BANKS;
use fabricscope_model::{counted, with_commas};
use fabricscope_source::Diagnostic;

use crate::limits;
use crate::page::Page;

/// The runtime keeps the start of each bank, so that no small number is a tensor's address.
const FIRST_ADDRESS: u32 = 1 << 20;
const ALIGNMENT: u32 = 64;

/// What a new tensor holds.
#[derive(Clone, Debug)]
pub enum Contents {
    /// 32-bit words, each `step` more than the last.
    Ramp { first: u32, step: u32 },
    /// Page after page.
    Bytes(Rc<[u8]>),
}

impl Default for Contents {
    fn default() -> Self {
        Self::Ramp { first: 0, step: 0 }
    }
}

pub struct Tensor {
    /// The same in each bank.
    pub address: u32,
    pub page_bytes: u32,
    pub pages: Vec<Page>,
}

#[derive(Default)]
pub struct Dram {
    /// In the order of their addresses.
    pub tensors: Vec<Tensor>,
}

impl Dram {
    pub fn allocate(
        &mut self,
        page_bytes: u32,
        pages: u32,
        contents: &Contents,
    ) -> Result<&Tensor, Diagnostic> {
        check_page_bytes(page_bytes)?;
        self.check_room(page_bytes, pages)?;
        let whole = match contents {
            &Contents::Ramp { first, step } => Page::ramp(first, step, pages * page_bytes),
            Contents::Bytes(bytes) if bytes.len() == (pages * page_bytes) as usize => {
                Page::stored(bytes.clone())
            }
            Contents::Bytes(bytes) => {
                let (given, pages) =
                    (counted(bytes.len(), "byte"), counted(pages as usize, "page"));
                let message = format!("{given} do not fill {pages} of {page_bytes} bytes");
                return Err(Diagnostic::error("bad-tensor", None, message));
            }
        };
        let address = self.tensors.last().map_or(FIRST_ADDRESS, |last| {
            let in_each_bank = (last.pages.len() as u32).div_ceil(BANKS) * last.page_bytes;
            (last.address + in_each_bank).next_multiple_of(ALIGNMENT)
        });
        let pages = (0..pages).map(|page| whole.part(page * page_bytes, page_bytes)).collect();
        self.tensors.push(Tensor { address, page_bytes, pages });
        Ok(&self.tensors[self.tensors.len() - 1])
    }

    /// The number of the tensor that a kernel means.
    pub fn find(&self, accessor: Accessor) -> Result<usize, Diagnostic> {
        let Accessor { address, page_bytes } = accessor;
        let number = self.tensors.binary_search_by_key(&address, |it| it.address).map_err(|_| {
            Diagnostic::error("no-tensor", None, format!("uses address {address} of DRAM, where no tensor begins"))
                .with_hint("give the `TensorAccessor` a tensor's `address`; are the command's arguments in the order in which the kernel reads them?")
        })?;
        match self.tensors[number].page_bytes {
            own if own == page_bytes => Ok(number),
            own => {
                let message = format!(
                    "takes a tensor's pages to have {page_bytes} bytes, but they have {own}"
                );
                Err(Diagnostic::error("wrong-accessor", None, message).with_hint(
                    "give the kernel this tensor's `accessor_args()` as compile arguments",
                ))
            }
        }
    }

    fn check_room(&self, page_bytes: u32, pages: u32) -> Result<(), Diagnostic> {
        let each = self.tensors.iter().map(|it| (it.pages.len() as u64, it.page_bytes));
        let each = each.chain([(pages.into(), page_bytes)]);
        let bytes: u64 = each.clone().map(|(pages, bytes)| pages * u64::from(bytes)).sum();
        let message = if pages == 0 {
            "a tensor needs at least one page".to_owned()
        } else if self.tensors.len() == limits::TENSORS {
            format!("there may be at most {}", counted(limits::TENSORS, "tensor"))
        } else if bytes > limits::TENSOR_BYTES {
            let [bytes, most] = [bytes, limits::TENSOR_BYTES].map(with_commas);
            format!("the tensors would take {bytes} bytes in all, and the limit is {most}")
        } else if each.map(|(pages, _)| pages).sum::<u64>() > limits::TENSOR_PAGES {
            format!("the tensors may have {} pages in all", with_commas(limits::TENSOR_PAGES))
        } else {
            return Ok(());
        };
        Err(Diagnostic::error("bad-tensor", None, message))
    }
}

pub fn check_page_bytes(bytes: u32) -> Result<(), Diagnostic> {
    if bytes.is_multiple_of(4) && (4..=limits::PAGE_BYTES).contains(&bytes) {
        return Ok(());
    }
    let most = with_commas(limits::PAGE_BYTES.into());
    let message =
        format!("a page cannot have {bytes} bytes: it takes a multiple of 4, up to {most}");
    Err(Diagnostic::error("bad-page-size", None, message))
}
