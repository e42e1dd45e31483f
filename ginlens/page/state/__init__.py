"""Everything that the page remembers, in typed parts that the browser stores one by one."""

from ginlens.page.state.parts import State

__all__ = ["State"]
