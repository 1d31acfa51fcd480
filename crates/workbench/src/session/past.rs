//! Looking back at the cycles that have been simulated. Of a vast fabric, only the part that a
//! request is about is run again.

use fabricscope_analysis::{History, Inquiry, Program, record};
use fabricscope_fabric::Fabric;
use fabricscope_model::{
    Answer, Area, Cycle, Detail, Field, FieldRequest, Inspection, Moment, Pe, Question, Subject,
    Values, Window, WindowRequest,
};

use super::{Session, state_hash};
use crate::atlas::Atlas;
use crate::{data, field};

/// How far from its PE a question about a vast fabric looks, and how far a wavelet is followed.
const NEARBY: u16 = 8;
const REACH: u16 = 40;
/// The most that is taken for a one-off look at much of a vast fabric.
const MAX_COPY_BYTES: usize = 512 << 20;

/// A question that [`Session::pursue`] answers in slices, and the area that it is about.
pub struct OpenQuestion(Inquiry<Fabric>, Area);

impl Session {
    /// A stretch of the cycles simulated so far. It is empty if there are none to go back to.
    pub fn window(&mut self, request: WindowRequest) -> Window {
        let (mut end, WindowRequest { from, area, detail, .. }) = (self.history.end(), request);
        if detail != Detail::Overview {
            self.view = area;
        }
        if let Some(atlas) = &self.atlas {
            let is_lost = (atlas.horizon()..end).contains(&from);
            let is_coarse = detail == Detail::Shades && (is_lost || !atlas.has_room_for(area));
            if detail == Detail::Overview || is_coarse {
                return atlas.overview(request, self.history.head());
            } else if is_lost {
                return Window::empty(WindowRequest { to: request.to.min(end), ..request });
            }
            end = if from < end { atlas.horizon() } else { end };
        }
        let to = if end < self.history.end() { request.to.min(end) } else { request.to };
        match at(&mut self.history, &mut self.atlas, area, from) {
            Some(fabric) => record(fabric, WindowRequest { to, ..request }, end, &self.sources),
            None => Window::empty(WindowRequest { to: from, ..request }),
        }
    }

    /// The cycle of a moment, among those simulated so far.
    pub fn find(&mut self, moment: &Moment) -> Option<Cycle> {
        if let Some(cycle) = moment.event.fixed_cycle(self.history.end()) {
            return Some(cycle);
        }
        let area = self.around(&[moment.pe.unwrap_or(self.plan.area.middle())], NEARBY);
        let history = history_of(&mut self.history, &mut self.atlas, area);
        Inquiry::find(moment, area, history, Program { plan: &self.plan, sources: &self.sources })
    }

    /// Takes up a question about the cycles simulated so far.
    pub fn ask(&self, question: Question) -> OpenQuestion {
        let area = self.scope(&question);
        let inquiry = self.refusal(&question);
        let inquiry =
            inquiry.unwrap_or_else(|| Inquiry::new(question, area, &self.history, &self.plan));
        OpenQuestion(inquiry, area)
    }

    /// The same for only those that playing a run raises, which need far less code.
    pub fn ask_for_playback(&self, question: Question) -> Result<OpenQuestion, Question> {
        let area = self.plan.area;
        match self.plan.is_vast {
            true => Err(question),
            false => Ok(OpenQuestion(Inquiry::for_playback(question, area, &self.history)?, area)),
        }
    }

    /// Does about `work` units, which may bring the answer.
    pub fn pursue(&mut self, question: &mut OpenQuestion, work: u64) -> Option<Answer> {
        let OpenQuestion(inquiry, area) = question;
        let history = history_of(&mut self.history, &mut self.atlas, *area);
        inquiry.advance(history, Program { plan: &self.plan, sources: &self.sources }, work)
    }

    /// Asks and answers in one go.
    pub fn answer(&mut self, question: Question) -> Answer {
        let mut question = self.ask(question);
        self.pursue(&mut question, u64::MAX).expect("endless work brings the answer")
    }

    /// The inside of a PE's core as a cycle began.
    pub fn inspect(&mut self, pe: Pe, cycle: Cycle) -> Option<Inspection> {
        at(&mut self.history, &mut self.atlas, Area::of(pe), cycle)?.inspect(pe, &self.sources)
    }

    /// A symbol over its PEs, as a cycle began or, for much of a vast fabric, an earlier one.
    pub fn field(&mut self, request: FieldRequest) -> Option<Field> {
        let symbol = &self.image.symbols[data::find_symbol(&self.image, &request.symbol).ok()?];
        let area = field::bounds(symbol, request.area);
        if let Some(atlas) = self.atlas.as_ref().filter(|_| request.cycle < self.history.end())
            && (!atlas.has_room_for(area) || request.cycle > atlas.horizon())
        {
            return atlas.snapshot(request);
        }
        let fabric = at(&mut self.history, &mut self.atlas, area, request.cycle)?;
        Some(field::gather(fabric, symbol, request))
    }

    /// A digest of the whole machine as it was when a cycle began.
    pub fn state_hash_at(&mut self, cycle: Cycle) -> Option<String> {
        self.much_at(self.plan.area, cycle).map(state_hash)
    }

    /// A symbol's values as a cycle began, or in the furthest cycle simulated if that is earlier.
    pub fn values(&mut self, name: &str, cycle: Cycle) -> Option<Values> {
        let image = self.image.clone();
        let symbol = &image.symbols[data::find_symbol(&image, name).ok()?];
        let fabric = match self.travels_in_time && cycle < self.history.end() {
            true => self.much_at(field::bounds(symbol, None), cycle)?,
            false => self.history.head(),
        };
        let (scalar, words) = (symbol.scalar, fabric.read(symbol));
        let bits = words.chunks_exact(scalar.words() as usize).map(|it| scalar.load(it)).collect();
        Some(Values { name: name.to_owned(), scalar, shape: symbol.dims(), bits })
    }

    fn much_at(&mut self, area: Area, cycle: Cycle) -> Option<&mut Fabric> {
        let bytes = self.atlas.as_ref().map_or(0, |atlas| atlas.bytes_for(area));
        let is_affordable = bytes <= MAX_COPY_BYTES || cycle >= self.history.end();
        is_affordable.then(|| at(&mut self.history, &mut self.atlas, area, cycle))?
    }

    /// The PEs that the answer takes into account.
    fn scope(&self, question: &Question) -> Area {
        let middle = self.view.middle();
        match question {
            Question::Why(Subject::Thread(pe, _) | Subject::Wavelet(pe, ..), _) => {
                self.around(&[*pe], REACH)
            }
            Question::Follow(wavelet) => self.around(&[wavelet.pe], REACH),
            Question::Narrate(_, pe) => self.around(&[pe.unwrap_or(middle)], NEARBY),
            Question::Search(search) => {
                let pes = search.breakpoints.iter().map(|it| it.pe.unwrap_or(middle));
                self.around(&pes.collect::<Vec<_>>(), NEARBY)
            }
            Question::Timeline(request) => self.around(&request.pes, 0),
            Question::Profile(request) => match (request.pe, request.area) {
                (None, Some(area)) => self.affordable(area, area.middle()),
                (pe, _) => self.around(&[pe.unwrap_or(middle)], NEARBY),
            },
            Question::Traffic(_) | Question::Chip(_) => self.around(&[middle], 0),
        }
    }

    /// Of PEs that lie far apart on a vast fabric, the first counts most.
    fn around(&self, pes: &[Pe], margin: u16) -> Area {
        match self.atlas {
            None => self.plan.area,
            Some(_) => {
                let first = pes.first().copied().unwrap_or_default();
                self.affordable(Area::around(pes.iter().copied()).grown(margin), first)
            }
        }
    }

    fn affordable(&self, area: Area, middle: Pe) -> Area {
        let area = area.intersection(self.plan.area);
        let Some(atlas) = self.atlas.as_ref().filter(|it| !it.has_room_for(area)) else {
            return area;
        };
        let within = |reach| area.intersection(Area::of(middle).grown(reach));
        let mut smaller = [128, 64, 32, 16].into_iter().map(within);
        smaller.find(|&it| atlas.has_room_for(it)).unwrap_or(within(NEARBY))
    }

    /// For a question about a cycle that cannot be run again.
    fn refusal(&self, question: &Question) -> Option<Inquiry<Fabric>> {
        let horizon = self.atlas.as_ref()?.horizon();
        let is_lost = |cycle: &Cycle| horizon < self.history.end() && *cycle >= horizon;
        Some(Inquiry::known(match question {
            Question::Why(_, cycle) if is_lost(cycle) => Answer::Why(Vec::new()),
            Question::Narrate(cycle, _) if is_lost(cycle) => {
                Answer::Narrate("This late in so large a run, only overviews are kept.".to_owned())
            }
            _ => return None,
        }))
    }
}

fn history_of<'a>(
    whole: &'a mut History<Fabric>,
    atlas: &'a mut Option<Box<dyn Atlas>>,
    area: Area,
) -> &'a mut History<Fabric> {
    match atlas {
        Some(atlas) => atlas.part(area, whole.head()),
        None => whole,
    }
}

/// A fabric that holds the area. In the run's furthest cycle it must not be stepped.
fn at<'a>(
    whole: &'a mut History<Fabric>,
    atlas: &'a mut Option<Box<dyn Atlas>>,
    area: Area,
    cycle: Cycle,
) -> Option<&'a mut Fabric> {
    match atlas.as_ref().map(|it| it.horizon()) {
        Some(_) if cycle >= whole.end() => Some(whole.head()),
        Some(horizon) if cycle > horizon => None,
        _ => history_of(whole, atlas, area).at(cycle),
    }
}
