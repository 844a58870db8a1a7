import sys
from collections.abc import Sequence

from .cli.common import dispatch

_COMMANDS = {
    "solve": ("formalgeo.cli.solve", "solve problems by saturation, with no network"),
    "check": ("formalgeo.cli.check", "check a saved result record again"),
    "program": ("formalgeo.cli.program", "execute a GNS solution program exactly"),
    "verify": ("formalgeo.cli.verify", "judge someone else's steps or final answer"),
    "mark": ("formalgeo.cli.mark", "mark a whole written solution, or many"),
    "generate": ("formalgeo.cli.generate", "write random problems with coordinates and checked proofs"),
    "exercises": ("formalgeo.cli.exercises", "write problems that need an auxiliary line"),
    "download": ("formalgeo.cli.download", "fetch a FormalGeo dataset"),
}


def main(arguments: Sequence[str] | None = None) -> int:
    return dispatch("formalgeo", "Plane geometry with exact answers and checked proofs.", _COMMANDS, arguments)


if __name__ == "__main__":
    sys.exit(main())
