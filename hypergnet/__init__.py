"""The neural half of HyperGNet.

The names in `__all__` are the public interface. They load on first use, so that importing the package is quick.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import Encoding, Hint, Network, Progress, Sites, encode, hints, rebuild, sites

__all__ = ["Encoding", "Hint", "Network", "Progress", "Sites", "encode", "hints", "rebuild", "sites"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'hypergnet' has no attribute '{name}'")
    if name == "Progress":  # stepping needs no torch
        from .agent.progress import Progress

        return Progress
    from . import api

    return getattr(api, name)
