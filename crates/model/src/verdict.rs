//! How a run has ended, and why.

use serde::{Deserialize, Serialize};

use crate::{Cycle, Pe, WaveletAt, with_commas};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub kind: VerdictKind,
    pub cycle: Cycle,
    /// One or two plain sentences.
    pub message: String,
    /// For a deadlock, its cycle in order; otherwise, the way from a thread to its cause.
    pub waits: Vec<Wait>,
    /// For a deadlock, how many other circles wait at the same lines as that one.
    pub equal_circles: u32,
    /// What to change.
    pub fix: Option<String>,
    /// The other threads that are stuck, up to the PE that has the [`Verdict::MAX_BYSTANDERS`]th.
    pub bystanders: Vec<Bystander>,
    pub unlisted: Unlisted,
    /// For a livelock, a wavelet that keeps moving.
    pub circling: Option<WaveletAt>,
}

/// How many PEs are stuck beyond those of a verdict's bystanders.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Unlisted {
    /// Each PE counts for the first [`Role`] that a thread of it has.
    pub by_role: [u32; 3],
    /// A file, a line, and the PEs with a thread at it.
    pub by_line: Vec<(String, u32, u32)>,
}

impl Unlisted {
    /// Adds one PE, by its stuck threads.
    pub fn count(&mut self, threads: &[Bystander]) {
        let Some(role) = threads.iter().map(|it| it.role as usize).min() else { return };
        self.by_role[role] += 1;
        for (index, Bystander { file, line, .. }) in threads.iter().enumerate() {
            if threads[..index].iter().any(|it| it.line == *line && it.file == *file) {
                continue;
            }
            match self.by_line.iter_mut().find(|it| it.1 == *line && it.0 == *file) {
                Some((.., pes)) => *pes += 1,
                None => self.by_line.push((file.clone(), *line, 1)),
            }
        }
    }
}

impl Verdict {
    pub const MAX_BYSTANDERS: usize = 4096;

    /// One in which nobody waits.
    pub fn new(kind: VerdictKind, cycle: Cycle, message: String) -> Self {
        let (waits, bystanders) = (Vec::new(), Vec::new());
        Self {
            kind,
            cycle,
            message,
            waits,
            equal_circles: 0,
            fix: None,
            bystanders,
            unlisted: Unlisted::default(),
            circling: None,
        }
    }

    /// A sentence on the bystanders of one role, if there are any.
    pub fn tell_of(&self, role: Role) -> Option<String> {
        const NAMED: usize = 4;
        let mut pes: Vec<_> =
            self.bystanders.iter().filter(|it| it.role == role).map(Bystander::pe).collect();
        pes.dedup();
        // A PE with several threads is named once.
        let is_told = |pe| {
            self.waits.iter().any(|wait| wait.pe() == pe)
                || self.bystanders.iter().any(|it| it.pe() == pe && (it.role as u8) < role as u8)
        };
        pes.retain(|&pe| !is_told(pe));
        let count = pes.len() + self.unlisted.by_role[role as usize] as usize;
        let named = if count > NAMED { NAMED - 1 } else { NAMED };
        let mut names: Vec<_> = pes.iter().take(named).map(Pe::to_string).collect();
        if count > names.len() {
            names.push(format!("{} more", with_commas((count - names.len()) as u64)));
        }
        let last = names.pop()?;
        let [one, many] = match role {
            Role::Behind => ["only waits on these", "only wait on these"],
            Role::InAnotherCircle => ["is in a circle of its own", "are in other circles"],
            Role::Elsewhere => ["is stuck too", "are stuck too"],
        };
        Some(match &names[..] {
            [] => format!("{last} {}.", if count == 1 { one } else { many }),
            _ => format!("{} and {last} {many}.", names.join(", ")),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum VerdictKind {
    Rejected,
    Finished,
    Deadlock,
    Starved,
    Livelock,
    Fault,
    CycleCap,
}

impl VerdictKind {
    pub const ALL: [VerdictKind; 7] = [
        Self::Rejected,
        Self::Finished,
        Self::Deadlock,
        Self::Starved,
        Self::Livelock,
        Self::Fault,
        Self::CycleCap,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Rejected => "rejected",
            Self::Finished => "finished",
            Self::Deadlock => "deadlock",
            Self::Starved => "starved",
            Self::Livelock => "livelock",
            Self::Fault => "fault",
            Self::CycleCap => "cycle-cap",
        }
    }
}

/// A thread that cannot go on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wait {
    pub x: u16,
    pub y: u16,
    pub file: String,
    pub line: u32,
    pub reason: String,
}

impl Wait {
    pub fn pe(&self) -> Pe {
        Pe::new(self.x, self.y)
    }
}

/// A stuck thread that is not among a verdict's waits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bystander {
    pub x: u16,
    pub y: u16,
    pub file: String,
    pub line: u32,
    pub role: Role,
}

impl Bystander {
    pub fn pe(&self) -> Pe {
        Pe::new(self.x, self.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// It waits for one of the verdict's waits, directly or through others.
    Behind,
    InAnotherCircle,
    Elsewhere,
}

impl Role {
    pub const ALL: [Role; 3] = [Self::Behind, Self::InAnotherCircle, Self::Elsewhere];
}
