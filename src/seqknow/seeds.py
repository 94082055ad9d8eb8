"""Independent random streams from one seed."""

from hashlib import blake2b


def derive(seed: int, *names: object) -> int:
    """The seed of the stream with these names, such as `derive(seed, "stimuli", subject, block)`.

    A stream depends on its names alone, so adding a participant or reordering the work changes no other stream.
    """
    path = "\0".join(str(part) for part in (seed, *names))
    return int.from_bytes(blake2b(path.encode(), digest_size=16).digest())
