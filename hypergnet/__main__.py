import sys
from collections.abc import Sequence

from formalgeo.cli.common import dispatch

_COMMANDS = {
    "solve": ("hypergnet.cli.solve", "solve problems with the network"),
    "hint": ("hypergnet.cli.hint", "suggest the next theorems, without the answer"),
    "serve": ("hypergnet.cli.serve", "start the web app on this computer"),
    "mcp": ("hypergnet.cli.mcp", "serve an assistant, by the Model Context Protocol"),
    "advise": ("hypergnet.cli.advise", "solve a problem in words, with a language model as adviser"),
    "pretrain": ("hypergnet.cli.pretrain", "pretrain the hypertree encoder"),
    "train": ("hypergnet.cli.train", "fine-tune the theorem predictor"),
    "improve": ("hypergnet.cli.improve", "search unlabelled problems, and learn from the proofs found"),
    "train-constructor": ("hypergnet.cli.train_constructor", "train the network that ranks auxiliary lines"),
    "train-diagrams": ("hypergnet.cli.train_diagrams", "train the networks that read pictures"),
    "evaluate": ("hypergnet.cli.evaluate", "step accuracy of a checkpoint"),
    "report": ("hypergnet.cli.report", "compare result files in tables and plots"),
    "ablate": ("hypergnet.cli.ablate", "train and compare the network without each of its parts"),
}


def main(arguments: Sequence[str] | None = None) -> int:
    return dispatch("hypergnet", "Plane geometry solved by a hypertree Transformer.", _COMMANDS, arguments)


if __name__ == "__main__":
    sys.exit(main())
