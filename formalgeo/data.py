"""Datasets, as in formalgeo 0.0.6. See docs/compatibility.md."""

from .compat.files import DatasetLoader, download_dataset

__all__ = ["DatasetLoader", "download_dataset"]
