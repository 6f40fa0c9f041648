//! What one run of a generator is told, and what it tells back.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};

use tempfile::{NamedTempFile, TempPath};

use super::Hooks;
use crate::draws::Draw;
use crate::draws::steering::{Course, Tail};

/// The hooks write this when a process starts to draw.
const NEW_PROCESS: Draw = Draw { bound: 1, value: 1, place: 0 };

/// The files that the hooks read and write, for as long as this lives.
pub(crate) struct SteeringFiles {
    /// The variables that the run needs. With none, it is a run by hand.
    pub environment: Vec<(&'static str, OsString)>,
    _plan: Option<TempPath>,
    record: Option<TempPath>,
}

impl SteeringFiles {
    /// With a `seed`, draws come from that and not from the generator's own.
    pub fn new(
        hooks: &Hooks,
        seed: Option<u32>,
        Course { plan, tail }: &Course,
        records: bool,
    ) -> io::Result<SteeringFiles> {
        let file_of = |numbers: &[u64]| {
            let mut file = NamedTempFile::new()?;
            file.write_all(&Vec::from_iter(
                numbers.iter().flat_map(|number| number.to_ne_bytes()),
            ))?;
            io::Result::Ok(file.into_temp_path())
        };
        let plan = (!plan.is_empty()).then(|| file_of(plan)).transpose()?;
        let record = records.then(|| file_of(&[])).transpose()?;
        let variables = [
            seed.map(|seed| ("TWINSOLVE_SEED", seed.to_string().into())),
            plan.as_ref().map(|path| ("TWINSOLVE_PLAN", path.into())),
            tail.map(|Tail { turns: [first, second], step, spread }| {
                ("TWINSOLVE_TAIL", format!("{first} {second} {} {spread}", step as u64).into())
            }),
            record.as_ref().map(|path| ("TWINSOLVE_RECORD", path.into())),
        ];
        let mut environment: Vec<_> = variables.into_iter().flatten().collect();
        if !environment.is_empty() {
            environment.push(("PYTHONPATH", hooks.python_path()));
        }
        Ok(SteeringFiles { environment, _plan: plan, record })
    }

    /// The draws that the run recorded. None if several processes drew, since each would follow the plan.
    pub fn draws(self) -> io::Result<Vec<Draw>> {
        let bytes = self.record.as_ref().map_or(Ok(Vec::new()), fs::read)?;
        let draw = |&[bound, value]: &[[u8; 8]; 2]| Draw {
            bound: u64::from_ne_bytes(bound),
            value: u64::from_ne_bytes(value),
            place: 0,
        };
        let draws: Vec<Draw> = bytes.as_chunks().0.as_chunks().0.iter().skip(1).map(draw).collect();
        Ok(if draws.contains(&NEW_PROCESS) { Vec::new() } else { draws })
    }
}
