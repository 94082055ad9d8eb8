"""The user's cache folder. What is kept there goes by a digest of all that it was made from, so is never stale."""

import json
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from platformdirs import user_cache_dir

from seqknow.errors import InputError
from seqknow.files import writing

CACHE = Path(user_cache_dir("seqknow"))


def remembered(kind: str, made_from: bytes, compute: Callable[[], Any]) -> Any:
    """What `compute` returns, which JSON must be able to hold. `made_from` has all that it depends on, its code too.

    It is computed again if its file cannot be read, and every time if the folder cannot be written.
    """
    kept = CACHE / kind / f"{sha256(made_from).hexdigest()}.json"
    with suppress(OSError, ValueError):
        return json.loads(kept.read_bytes())
    result = compute()
    with suppress(OSError, InputError), writing(kept) as partial:
        partial.write_text(json.dumps(result), "utf-8")
    return result
