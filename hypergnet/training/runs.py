"""A training run under Lightning: seeded, logged, and resumed from its output folder after an interruption."""

import json
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import lightning
import torch
from lightning.pytorch.callbacks import Callback, RichProgressBar
from lightning.pytorch.loggers import CSVLogger
from lightning.pytorch.plugins.io import CheckpointIO
from rich.console import Console

from formalgeo.language.errors import InputError
from formalgeo.theory.library import Theory

from ..hypertree.vocabulary import POINTS, Vocabulary
from ..model.checkpoint import read_tensors, write_tensors
from ..model.config import ABSENT, Config
from .folders import RESUME, require_same_run
from .hardware import Hardware
from .status import Ticker, say

FORMAT = 1
SOURCES = ("examples", "walks", "rules", "vocabulary")  # the settings that say what a run learns from
_FIRST_POINT = 3  # the vocabulary lists the points after its three marks
_WARM_UP = 0.05


class Learner(lightning.LightningModule):
    """A short warm-up and a linear decay. A model wider than 128 learns at a lower rate."""

    def __init__(self, model: torch.nn.Module, rate: float, decay: float, seed: int) -> None:
        super().__init__()
        self.model, self.rate, self.decay, self.seed = model, rate * min(1.0, 128 / model.config.width), decay, seed

    def optimizer(self) -> torch.optim.Optimizer:
        return torch.optim.AdamW(self.parameters(), self.rate, (0.9, 0.98), weight_decay=self.decay)

    def configure_optimizers(self) -> Any:
        steps = max(float(self.trainer.estimated_stepping_batches), 2.0)
        optimizer = self.optimizer()
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimizer, lambda step: max(0.0, min((step + 1) / (_WARM_UP * steps), 1 - step / steps))
        )
        return {"optimizer": optimizer, "lr_scheduler": {"scheduler": schedule, "interval": "step"}}

    def on_train_batch_start(self, batch: Any, batch_idx: int) -> None:
        # Seeding each step makes a resumed run draw what an unbroken one would.
        torch.manual_seed(hash((self.seed, self.global_step, self.global_rank)) % 2**63)


def relettered(ids: torch.Tensor, kept: int = 0) -> torch.Tensor:
    """The same sentences with the points shuffled, apart from the first `kept`."""
    start, end = _FIRST_POINT + kept, _FIRST_POINT + len(POINTS)
    is_point = (ids >= start) & (ids < end)
    used = max(int((ids * is_point).max()) + 1 - start, 1) if kept else end - start
    shuffled = torch.randperm(used).to(ids.device) + start
    return torch.where(is_point, shuffled[(ids - start).clamp(0, used - 1)], ids)


def vocabulary_for(out: Path, theory: Theory) -> Vocabulary:
    """A run that is resumed keeps its own, since a later release may have more rules."""
    if not (out / RESUME).exists():
        return Vocabulary.of(theory)
    header = read_tensors(out / RESUME, "resume", FORMAT)[1]
    if "tokens" not in header:  # version 0.1.0 stored none
        header = json.loads(Path(__file__).with_name("vocabulary-0.1.0.json").read_bytes())
    return Vocabulary(header["tokens"], header["theorems"])


def settings_so_far(out: Path) -> dict[str, Any]:
    """Those of the run that this folder holds, if any."""
    return dict(read_tensors(out / RESUME, "resume", FORMAT)[1]["settings"]) if (out / RESUME).exists() else {}


def config_for(out: Path, config: Config) -> Config:
    """A run that is resumed goes without the parts that were added to the network after it began."""
    earlier = settings_so_far(out).get("config", ABSENT)
    return replace(config, **{name: value for name, value in ABSENT.items() if name not in earlier})


def fit(learner: Learner, out: Path, epochs: int, hardware: Hardware, settings: dict[str, Any]) -> lightning.Trainer:
    """`settings` is what must not differ between a run and its resumption."""
    resume, settings = out / RESUME, json.loads(json.dumps(settings | {"epochs": epochs}))
    if resume.exists():
        _check_resumable(learner, resume, settings)
    interactive = Console().is_terminal
    trainer = hardware.trainer(
        max_epochs=epochs,
        gradient_clip_val=1.0,
        logger=CSVLogger(out, name="logs"),
        callbacks=[_EndOfEpoch(resume), RichProgressBar() if interactive else _Steps()],
        plugins=[_SafeCheckpoints(settings, getattr(learner.model, "vocabulary", None))],
        enable_progress_bar=interactive,
        enable_checkpointing=False,
        enable_model_summary=False,
        use_distributed_sampler=False,
        reload_dataloaders_every_n_epochs=1,
        num_sanity_val_steps=0,
        log_every_n_steps=20,
    )
    with warnings.catch_warnings(), _without_denormals():
        warnings.filterwarnings(
            "ignore", ".*(many workers|logging interval|LeafSpec|no `val_dataloader`|across ranks is zero).*"
        )
        try:
            trainer.fit(learner, ckpt_path=resume if resume.exists() else None)
        except SystemExit as stop:  # Lightning ends the process without a word on a signal, and on SIGTERM with 0
            cause = stop.__context__
            raise cause if isinstance(cause, KeyboardInterrupt) else KeyboardInterrupt from None
    return trainer


def _check_resumable(learner: Learner, resume: Path, settings: dict[str, Any]) -> None:
    state = _SafeCheckpoints({}, None).load_checkpoint(resume)
    earlier = state["settings"]
    if "config" in earlier:
        earlier["config"] = ABSENT | earlier["config"]
    # Version 0.1.0 knew its problems only by a digest that also covered its code, which cannot be made again.
    trusted = "data" in earlier and "examples" in settings
    if trusted and state["epoch"] + 1 == earlier["epochs"]:
        raise InputError(
            "it holds a finished run of an earlier version; choose another --out", source=str(resume.parent)
        )
    require_same_run(resume.parent, {name: settings[name] for name in SOURCES if trusted} | earlier, settings)
    then, now = ({name: w.shape for name, w in each.items()} for each in (state["state_dict"], learner.state_dict()))
    if then != now:
        raise InputError("it holds a network for other rules; choose another --out, or delete it", source=str(resume))
    assumed = ". An earlier version began it, and its problems are taken to be these" if trusted else ""
    say(f"Resuming {resume.parent} after epoch {state['epoch'] + 1}{assumed}")


@contextmanager
def _without_denormals() -> Iterator[None]:
    """They slow a CPU down greatly. The setting holds for all arithmetic of the process, so it is put back."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


class _Steps(Callback):
    """In a log, in place of the progress bar."""

    def __init__(self) -> None:
        self.tick = Ticker()

    def on_train_batch_end(self, trainer: lightning.Trainer, module: Any, loss: Any, batch: Any, index: int) -> None:
        if trainer.is_global_zero:
            epoch = f"{trainer.current_epoch + 1} of {trainer.max_epochs}"
            self.tick(f"Training, epoch {epoch}: {index + 1}/{trainer.num_training_batches}")


class _EndOfEpoch(Callback):
    def __init__(self, file: Path) -> None:
        self.file = file

    def on_train_epoch_end(self, trainer: lightning.Trainer, module: lightning.LightningModule) -> None:
        trainer.save_checkpoint(self.file)
        metrics = "  ".join(f"{name} {float(value):.4g}" for name, value in trainer.callback_metrics.items())
        module.print(f"epoch {trainer.current_epoch + 1}/{trainer.max_epochs}  {metrics}", flush=True)


class _SafeCheckpoints(CheckpointIO):
    """Lightning's own checkpoints are pickles. This keeps the tensors in safetensors and the rest in JSON."""

    def __init__(self, settings: dict[str, Any], vocabulary: Vocabulary | None) -> None:
        self.settings, self.vocabulary = settings, vocabulary

    def save_checkpoint(self, checkpoint: dict[str, Any], path: Any, storage_options: Any = None) -> None:
        tensors: dict[str, torch.Tensor] = {}

        def pack(value: Any) -> Any:
            if isinstance(value, torch.Tensor):
                tensors[name := str(len(tensors))] = value
                return {"tensor": name}
            if isinstance(value, dict):
                return {"items": [[key, pack(item)] for key, item in value.items()]}
            return [pack(item) for item in value] if isinstance(value, list | tuple) else value

        header = {"kind": "resume", "format": FORMAT, "settings": self.settings, "state": pack(checkpoint)}
        if self.vocabulary:
            header |= {"tokens": self.vocabulary.tokens, "theorems": self.vocabulary.theorems}
        write_tensors(Path(path), tensors, header)

    def load_checkpoint(self, path: Any, map_location: Any = None, weights_only: bool | None = None) -> dict[str, Any]:
        tensors, header = read_tensors(Path(path), "resume", FORMAT)

        def unpack(value: Any) -> Any:
            if isinstance(value, dict):
                return tensors[value["tensor"]] if "tensor" in value else {k: unpack(v) for k, v in value["items"]}
            return [unpack(item) for item in value] if isinstance(value, list) else value

        return dict(unpack(header["state"]), settings=header["settings"])

    def remove_checkpoint(self, path: Any) -> None:
        Path(path).unlink(missing_ok=True)
