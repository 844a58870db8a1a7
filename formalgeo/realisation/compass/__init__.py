"""Generic figures for olympiad problems, constructed clause by clause as with ruler and compass."""

from .drawing import Drawing, draw, extend, nearby

__all__ = ["Drawing", "draw", "extend", "nearby"]
