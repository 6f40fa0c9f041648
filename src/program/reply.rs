use crate::engine::{Breakdown, Halt, Reply, Verdict};
use crate::process::{Allowance, Crash, End, Launch, Program};
use crate::text;

/// What a launch comes to, before its output is judged.
pub(crate) fn reply<A>(program: &Program, launch: Launch) -> Result<Reply<A>, Halt> {
    let Allowance { time, memory, output, counts_stderr } = program.allowance();
    let (verdict, detail) = match launch.end {
        End::SUCCESS => return Ok(Reply::Printed(launch.stdout)),
        End::Cancelled => return Err(Halt::Cancelled),
        End::Exited(_) | End::Signalled(_) => {
            let Crash { kind, detail } = Crash::of(&program.runnable, &launch);
            let printed = Some(launch.stdout).filter(|output| !output.trim_ascii().is_empty());
            return Ok(Reply::Broke(Breakdown {
                verdict: Verdict::Crash,
                crash_kind: kind,
                detail,
                printed,
            }));
        }
        End::OutOfTime => (Verdict::Timeout, format!("still running after {time:?}")),
        End::Flooded => {
            let both = if counts_stderr { ", with its standard error" } else { "" };
            (Verdict::OutputLimit, format!("printed more than {}{both}", text::megabytes(output)))
        }
        End::OutOfMemory => (
            Verdict::MemoryLimit,
            format!("used more than {}", text::megabytes(memory.unwrap_or_default())),
        ),
    };
    Ok(Reply::broke(verdict, detail))
}
