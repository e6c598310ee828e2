"""The specs that a save stores once for all its steps, and decoding a state with them."""

import json
import zlib
from hashlib import blake2b
from pathlib import Path
from typing import Any

from cattrs import BaseValidationError, ForbiddenExtraKeysError

from bridge.content.scene_kinds import KINDS
from bridge.game.history import Moment
from bridge.game.progress import Progress

from . import codec, database
from .database import pack, unpack

# What decoding raises when the data is damaged.
UNREADABLE = (
    zlib.error,
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    BaseValidationError,
    ForbiddenExtraKeysError,
)


class SharedSpecs:
    """A save's ship classes, crews and other `codec.SHARED` records, each stored once by digest."""

    def __init__(self) -> None:
        self.blobs: dict[str, bytes] = {}
        self._objects: dict[str, Any] = {}
        # By identity, with the object kept alive so that its id is not used again.
        self._digests: dict[int, tuple[Any, str]] = {}
        self.converter = codec.converter()
        for cls in codec.SHARED:
            self.converter.register_unstructure_hook(cls, self._digest)
            self.converter.register_structure_hook(cls, self._spec)

    def _digest(self, spec: Any) -> str:
        """Return a spec's digest, storing the spec if it is new."""
        if id(spec) not in self._digests:
            data = codec.plain_converter().unstructure(spec)
            digest = blake2b(json.dumps(data).encode(), digest_size=8).hexdigest()
            self.blobs[digest] = pack(data)
            self._digests[id(spec)] = spec, digest
            self._objects.setdefault(digest, spec)
        return self._digests[id(spec)][1]

    def _spec(self, digest: str, cls: type) -> Any:
        """Return the spec with this digest, decoding it at its first use."""
        if digest not in self._objects:
            self._objects[digest] = codec.plain_converter().structure(
                unpack(self.blobs[digest]), cls
            )
        return self._objects[digest]


def decode_state(specs: SharedSpecs, path: Path, blob: bytes) -> Moment:
    """Decode a step's stored scene and progress. Raises SaveError if they are damaged."""
    try:
        data = unpack(blob)
        kind, progress = data.pop("kind"), data.pop("progress", None)
        convert = specs.converter.structure
        return convert(data, KINDS[kind].rules.state), progress and convert(progress, Progress)
    except UNREADABLE:
        raise database.damaged_error(path, "a state cannot be read") from None
