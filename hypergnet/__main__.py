import sys
from collections.abc import Sequence

from formalgeo.cli.common import dispatch

_COMMANDS = {
    "solve": ("hypergnet.solve", "solve problems with the network"),
    "hint": ("hypergnet.hint", "suggest the next theorems, without the answer"),
    "advise": ("hypergnet.advise", "solve a problem in words, with a language model as adviser"),
    "pretrain": ("hypergnet.pretrain", "pretrain the hypertree encoder"),
    "train": ("hypergnet.train", "fine-tune the theorem predictor"),
    "improve": ("hypergnet.improve", "search unlabelled problems, and learn from the proofs found"),
    "train-constructor": ("hypergnet.train_constructor", "train the network that ranks auxiliary lines"),
    "evaluate": ("hypergnet.evaluate", "step accuracy of a checkpoint"),
    "report": ("hypergnet.report", "compare result files in tables and plots"),
    "ablate": ("hypergnet.ablate", "train and compare the network without each of its parts"),
}


def main(arguments: Sequence[str] | None = None) -> int:
    return dispatch("hypergnet", "Plane geometry solved by a hypertree Transformer.", _COMMANDS, arguments)


if __name__ == "__main__":
    sys.exit(main())
