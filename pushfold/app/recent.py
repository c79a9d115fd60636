"""What outlasts a restart: the latest spots, and the pool that was last learnt. Both are caches."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from pushfold.equity.cache import cache_folder
from pushfold.files import replacing

_MOST = 12


def pool_file() -> Path:
    return cache_folder() / "pushfold-app" / "pool.toml"


def _spots_file() -> Path:
    return pool_file().with_name("spots.json")


def spots() -> dict[str, Any]:
    """The newest first, each as its `title` and its `spot`, and whether there is a pool."""
    found: list[dict[str, Any]] = []
    with suppress(OSError, msgspec.MsgspecError):
        found = msgspec.json.decode(_spots_file().read_bytes(), type=list[dict[str, Any]])
    return {"spots": found, "hasPool": pool_file().is_file()}


def remember(title: str, spot: dict[str, Any]) -> None:
    """A table is listed once, where it was left."""

    def table(own: dict[str, Any]) -> dict[str, Any]:
        return {key: own[key] for key in own.keys() - {"after", "seat", "locks"}}

    others = [each for each in spots()["spots"] if table(each.get("spot", {})) != table(spot)]
    with suppress(OSError), replacing(_spots_file()) as file:
        file.write(msgspec.json.encode([{"title": title, "spot": spot}, *others][:_MOST]))
