"""Accepting an olympiad proof. Nothing here is shared with the closure that finds one."""
