"""Figures beside their targets. A benchmark that misses one exits with status 1."""

import sys


class Report:
    def __init__(self, title: str, simulated: bool = True) -> None:
        self._missed = False
        method = " (simulated: a loopback server, 2.5 characters to a token, list prices)" if simulated else ""
        print(title + method, flush=True)

    def note(self, name: str, text: str) -> None:
        print(f"  {name:<58}{text}", flush=True)

    def at_most(self, name: str, value: float, target: float, style: str = "{:,.2f}") -> None:
        self._judged(name, style.format(value), f"at most {style.format(target)}", value <= target)

    def at_least(self, name: str, value: float, target: float, style: str = "{:,.2f}") -> None:
        self._judged(name, style.format(value), f"at least {style.format(target)}", value >= target)

    def close(self) -> None:
        sys.exit(int(self._missed))

    def _judged(self, name: str, value: str, target: str, met: bool) -> None:
        self._missed |= not met
        self.note(name, f"{value:<10} {'met' if met else 'MISSED'}: {target}")
