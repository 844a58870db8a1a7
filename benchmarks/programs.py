"""Random solution programs with awkward operands: their verdicts, and how long the slowest takes."""

import argparse
import random
import statistics
import time
from collections import Counter

from formalgeo import run_program
from formalgeo.programs.operators import FORMS

KNOWN = [*map(str, range(1, 13)), "30", "37", "60", "2.5", r"\pi", r"\sqrt{2}+\sqrt{3}+\sqrt{5}", "9" * 29, "7^{12}"]
OPEN = ["{0}", "{0}", "{0}", "2{0}+1", "{0}^2", r"\sqrt{{{0}}}", "({0}+1)^{{12}}", r"\frac{{1}}{{{0}}}"]


def random_program(chance: random.Random) -> str:
    """Each step has an unknown of its own, and may use those before it and the next."""
    tokens, count = [], chance.randint(1, 5)
    for index in range(count):
        name = chance.choice(sorted(FORMS))
        others = [f"V{other}" for other in range(min(index + 2, count))]
        operands = [
            chance.choice(OPEN).format(chance.choice(others)) if chance.random() < 0.3 else chance.choice(KNOWN)
            for _ in chance.choice(FORMS[name]).roles
        ]
        operands[chance.choice([-1, chance.randrange(len(operands))])] = chance.choice(OPEN).format(f"V{index}")
        tokens += [name, *operands]
    return " ".join([*tokens, "Get", f"V{count - 1}"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=300)
    chance, statuses, times = random.Random(0), Counter[str](), []
    for _ in range(parser.parse_args().n):
        program, started = random_program(chance), time.process_time()
        statuses[run_program(program).status] += 1
        times.append((time.process_time() - started, program))
    print(dict(statuses), f"median {1000 * statistics.median(t for t, _ in times):.1f} ms of CPU")
    print("slowest {:.2f} s: {}".format(*max(times)))


if __name__ == "__main__":
    main()
