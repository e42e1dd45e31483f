"""The `ginlens` command."""

from ginlens.cli.arguments import main

__all__ = ["main"]
