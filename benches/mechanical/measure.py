"""How many cases of a default `check` it takes to catch bugs that nobody chose. See docs/mutants.md."""

import argparse
import hashlib
import os
import random
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from mutate import mutants

HERE = Path(__file__).resolve().parent
REPOSITORY = HERE.parent.parent
WORK = REPOSITORY / "target" / "mechanical"
CELLS = {"puyo": 72, "puzzle": 9}
SEEDS = range(1, 6)
CASES = 1000
# The long search takes this many cases of each kind, for at most this many milliseconds of processor time.
LONG_CASES, LONG_TIME = 100_000, 5000
# The default limit of `check`. A sample needs far less, and many mutants never end on one.
CASE_TIME, SAMPLE_TIME = 2000, 250
# So that a mutant does the same each time: a bad index is a crash, and locals start at zero.
FLAGS = "-O2 -w -fwrapv -fsanitize=bounds -fsanitize-undefined-trap-on-error -ftrivial-auto-var-init=zero"


@dataclass(frozen=True)
class Mutant:
    name: str
    source: str

    def path(self) -> Path:
        return WORK / hashlib.sha256(self.source.encode()).hexdigest()[:16]

    def is_held_out(self) -> bool:
        return int(self.path().name, 16) % 2 == 1

    def first_failure(self, cases: Path, case_time: int = CASE_TIME, time: int = 10**9) -> int:
        """From 1, or 0 for none."""
        with cases.open() as lines:
            return int(subprocess.check_output([self.path(), str(case_time), str(time)], stdin=lines))

    def passes(self, samples: Path) -> bool:
        """Builds it, unless an earlier run did."""
        source = self.path().with_suffix(".hpp")
        if not source.exists():
            source.write_text(self.source)
            build = ["c++", *FLAGS.split(), f'-DSOLUTION="{source}"', str(HERE / "driver.cpp"), "-o", str(self.path())]
            if subprocess.run(build, capture_output=True, check=False).returncode != 0:
                return False
            if self.first_failure(samples, SAMPLE_TIME):
                self.path().unlink()
        return self.path().exists()

    def is_wrong(self, cases: Path) -> bool:
        """A failure is remembered, so the mutants that count are those that any search has caught."""
        mark = self.path().with_suffix(".wrong")
        if not mark.exists() and self.first_failure(cases, time=LONG_TIME):
            mark.touch()
        return mark.exists()


def with_answers(twinsolve: str, problem: str, name: str, cases: list[str]) -> Path:
    solve = [twinsolve, "solve", problem, "--batch", "--solver", "table" if problem == "puzzle" else "reference"]
    answers = subprocess.check_output(solve, input="\n".join(cases), text=True).split()
    path = WORK / f"{problem}-{name}.txt"
    path.write_text("".join(f"{case} {answer}\n" for case, answer in zip(cases, answers, strict=True)))
    return path


def uniform(problem: str, dice: random.Random) -> str:
    if problem == "puzzle":
        return "".join(dice.sample("012345678", 9))
    colours = dice.sample("RGBPY", dice.randint(2, 5))
    columns = ["".join(dice.choices(colours, k=dice.randint(0, 12))).rjust(12, ".") for _ in range(6)]
    return "".join(column[row] for row in range(12) for column in columns)


def long_search(twinsolve: str, problem: str) -> list[str]:
    """Generated and uniform cases in turn, after the corpus."""
    generate = [twinsolve, "gen", problem, "--batch", "--seed", "0", "--cases", str(LONG_CASES)]
    generated, dice = subprocess.check_output(generate, text=True).split(), random.Random(0)
    return stored(problem, "*") + [case for own in generated for case in (own, uniform(problem, dice))]


def stored(problem: str, pattern: str) -> list[str]:
    paths = sorted((REPOSITORY / "corpus" / problem).glob(f"{pattern}.in"))
    return ["".join(path.read_text().split()) for path in paths if "floating" not in path.name]


def given_to_a_program(twinsolve: str, problem: str, seed: int) -> list[str]:
    """What a default `check` gives a right program that writes down its inputs."""
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "log"
        program = ["sh", "-c", 'tee -a "$0" | "$1" solve "$2"', str(log), twinsolve, problem]
        check = [twinsolve, "check", problem, "--seed", str(seed), "--jobs", "1", "--cases", str(CASES), "--"]
        subprocess.run(check + program, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        cells, size = "".join(log.read_text().split()), CELLS[problem]
    assert len(cells) == CASES * size, "each case is given once"
    return [cells[at : at + size] for at in range(0, len(cells), size)]


def wrong_mutants(twinsolve: str, problem: str, pool: ThreadPoolExecutor, searches: bool) -> list[Mutant]:
    samples = with_answers(twinsolve, problem, "samples", stored(problem, "sample*"))
    search = with_answers(twinsolve, problem, "search", long_search(twinsolve, problem) if searches else [])
    wrong = []
    for path in sorted((HERE / problem).glob("*.hpp")):
        plain = Mutant(path.stem, path.read_text())
        assert plain.passes(samples) and not plain.is_wrong(search), f"{path.name} is wrong as it stands"
        made = list({source: Mutant(f"{path.stem}:{name}", source) for name, source in mutants(plain.source)}.values())
        passing = [it for it, passes in zip(made, pool.map(lambda it: it.passes(samples), made)) if passes]
        kept = [it for it, is_wrong in zip(passing, pool.map(lambda it: it.is_wrong(search), passing)) if is_wrong]
        print(f"{problem}/{path.name}: {len(made)} mutants, {len(passing)} pass the samples, {len(kept)} of them wrong")
        wrong += kept
    return wrong


def report(kept: list[Mutant], runs: list[Path], pool: ThreadPoolExecutor, names_them: bool) -> None:
    table = list(pool.map(lambda mutant: [mutant.first_failure(run) or CASES + 1 for run in runs], kept))
    for seed, column in zip(SEEDS, zip(*table)):
        early, caught = (sum(cases <= most for cases in column) for most in (50, CASES))
        print(f"  seed {seed}: of {len(kept)}, {early} ({early / len(kept):.1%}) within 50, {caught} within {CASES}")
    for mutant, row in zip(kept, table):
        if names_them and max(row) > 50:
            print(f"  {row} {mutant.name}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("twinsolve", help="the binary to measure")
    parser.add_argument("--problem", choices=list(CELLS), help="only this one")
    parser.add_argument("--held-out", action="store_true", help="the half that is never tuned on, without names")
    parser.add_argument("--no-search", action="store_true", help="keep to the mutants that earlier runs showed wrong")
    arguments = parser.parse_args()
    twinsolve = str(Path(arguments.twinsolve).resolve())
    WORK.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for problem in [arguments.problem] if arguments.problem else CELLS:
            wrong = wrong_mutants(twinsolve, problem, pool, not arguments.no_search)
            given = [given_to_a_program(twinsolve, problem, seed) for seed in SEEDS]
            runs = [with_answers(twinsolve, problem, str(seed), cases) for seed, cases in zip(SEEDS, given)]
            half = [mutant for mutant in wrong if mutant.is_held_out() == arguments.held_out]
            report(half, runs, pool, names_them=not arguments.held_out)


if __name__ == "__main__":
    main()
