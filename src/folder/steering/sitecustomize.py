"""Loaded before a generator's first line, so that its random draws can be recorded and steered.

The variables are those of draws.h.
"""

import atexit
import os
import random
import sys
from array import array
from importlib.machinery import PathFinder
from importlib.util import module_from_spec

# Annotations are text, since importing their names would slow every launch.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# In a plan, this stands for the bound less one.
LARGEST = 2**64 - 1
MOST_RECORDED = 2**18
FRACTIONS = 2**53


class Draws:
    def __init__(self) -> None:
        self.begin()

    def begin(self) -> None:
        seed = os.environ.get("TWINSOLVE_SEED")
        self.bits = random.Random(int(seed)).getrandbits if seed else None
        plan = array("Q")
        if "TWINSOLVE_PLAN" in os.environ:
            with open(os.environ["TWINSOLVE_PLAN"], "rb") as file:
                plan.frombytes(file.read())
        self.plan = iter(plan)
        self.tail = [int(word) for word in os.environ.get("TWINSOLVE_TAIL", "").split()]
        self.past_the_plan = 0
        self.record = array("Q")
        # While a draw is made of others, those are left alone.
        self.is_inside = False

    def draw(self, bound: int, own: int) -> int:
        """What the generator gets in place of `own`, which it drew below `bound`."""
        if bound > 2**63:
            shift = bound.bit_length() // 2
            high = self.draw(((bound - 1) >> shift) + 1, own >> shift)
            low = self.draw(1 << shift, own & ((1 << shift) - 1))
            return min(high << shift | low, bound - 1)
        if self.bits:
            own = self.bits(96)
        planned = next(self.plan, None)
        if planned is not None:
            own = bound - 1 if planned == LARGEST else planned
        elif self.tail:
            planned, (step, spread) = self.tail[self.past_the_plan % 2], self.tail[2:]
            own = (bound - 1 if planned == LARGEST else planned) + own % spread
            own = (own + self.past_the_plan * step) % 2**64
            self.past_the_plan += 1
        if len(self.record) < 2 * MOST_RECORDED:
            self.record.extend((bound, own % bound))
        return own % bound

    def hooked(self, method: "Callable[..., Any]", steer: "Callable[..., Any]") -> "Any":
        def hook(source: random.Random, *arguments: int) -> "Any":
            if self.is_inside:
                return method(source, *arguments)
            self.is_inside = True
            try:
                return steer(method(source, *arguments), *arguments)
            finally:
                self.is_inside = False

        return hook

    def install(self) -> None:
        steering: dict[str, Callable[..., Any]] = {
            "_randbelow": lambda own, bound, *_: self.draw(bound, own) if bound > 0 else own,
            "getrandbits": lambda own, bits: self.draw(1 << bits, own),
            "random": lambda own: self.draw(FRACTIONS, int(own * FRACTIONS)) / FRACTIONS,
        }
        for name, steer in steering.items():
            for kind in (random.SystemRandom, random.Random):
                setattr(kind, name, self.hooked(getattr(kind, name), steer))
        # These two were bound to the unhooked methods.
        for name in ("random", "getrandbits"):
            setattr(random, name, getattr(vars(random)["_inst"], name))

    def save(self) -> None:
        if self.record and "TWINSOLVE_RECORD" in os.environ:
            with open(os.environ["TWINSOLVE_RECORD"], "ab") as file:
                (array("Q", (1, 1)) + self.record).tofile(file)


def load_the_hidden_namesake() -> None:
    others = [folder for folder in sys.path if folder != os.path.dirname(__file__)]
    spec = PathFinder.find_spec("sitecustomize", others)
    if spec and spec.loader:
        spec.loader.exec_module(module_from_spec(spec))


load_the_hidden_namesake()
draws = Draws()
draws.install()
atexit.register(draws.save)
# A warm run is a fork, with variables of its own.
os.register_at_fork(after_in_child=draws.begin)
