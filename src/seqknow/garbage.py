"""How often Python looks for garbage in seqknow's own processes. A program that imports seqknow keeps its setting."""

import gc


def collect_garbage_seldom() -> None:
    """Look for unreachable cycles after every 50,000 new objects, and not after every few hundred.

    Imports, compilation, figures and parsed pages make many objects that last, and going through them again and again
    takes a fifth of the time. An array or a table that is in no cycle is freed at once either way.
    """
    gc.set_threshold(50_000)
