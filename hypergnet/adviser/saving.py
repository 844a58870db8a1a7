"""The file that `--out` names. A failed conversation is saved too, but never in the place of earlier results."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from formalgeo.language.errors import InputError
from formalgeo.language.storage import digest, write_whole
from formalgeo.runs.lines import LineFile
from formalgeo.runs.outputs import is_stream
from formalgeo.runs.records import Damaged, read_saved
from formalgeo.runs.settings import differences

from .record import Record, with_reading_marked


def failures_beside(path: Path) -> Path:
    """Where a run with no result leaves its records, if the path holds earlier ones."""
    return path.with_name(f"{path.name}.failed")


class RecordFile:
    """A problem is known by its content: the JSON that it was read from."""

    def __init__(self, out: LineFile, settings: dict[str, Any]) -> None:
        self._out, self._settings = out, settings
        self.holds_earlier_run = not is_stream(out.path) and out.path.stat().st_size > 0
        self.waiting: list[str] = []  # the failures that came before the first result
        self._done: dict[str, list[Record]] = {}

    def resume(self) -> None:
        """Keep what is there, less any line that was cut short. A failure is kept too, but is tried again."""
        self.holds_earlier_run = False
        self._out.file.seek(0)
        source, lines = str(self._out.path), []
        for saved in read_saved(self._out.file, source):
            if isinstance(saved, Damaged):
                if saved.torn:
                    continue
                raise saved.error
            lines.append(saved.line)
            record = json.loads(saved.line)
            try:
                content, settings = (record["advice"]["run"][key] for key in ("input", "settings"))
                changed = differences(settings, self._settings)
            except (LookupError, TypeError, AttributeError):
                raise InputError("a record does not name its settings; choose another --out", source) from None
            if changed:
                raise InputError(f"it was made with other settings: {'; '.join(changed)}", source)
            if saved.result.status != "error":
                self._done.setdefault(str(content), []).append(record)
        self._out.rewrite(lines)

    def earlier(self, content: object) -> Record | None:
        """Each earlier record stands for one problem."""
        records = self._done.get(_fingerprint(content))
        return with_reading_marked(records.pop(0)) if records else None

    def save(self, content: object, record: Record) -> Record:
        """The record as it is saved."""
        run = {"input": _fingerprint(content), "settings": self._settings}
        record = record | {"advice": record["advice"] | {"run": run}}
        self.waiting.append(json.dumps(record))
        self.holds_earlier_run &= record["status"] in ("error", "invalid")
        while self.waiting and not self.holds_earlier_run:
            self._out.write(self.waiting.pop(0))
        return record


@contextmanager
def record_file(path: Path, settings: dict[str, Any], resume: bool) -> Iterator[RecordFile]:
    with closing(LineFile(path, keep=resume)) as out:
        records = RecordFile(out, settings)
        if resume:
            records.resume()
        try:
            yield records
        finally:
            if records.waiting:
                write_whole(failures_beside(path), "".join(line + "\n" for line in records.waiting).encode())


def _fingerprint(content: object) -> str:
    """A line that is not JSON has an InputError for its content."""
    return digest(json.dumps(content, sort_keys=True, default=lambda error: error.cause).encode())
