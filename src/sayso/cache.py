"""Where Sayso keeps what it can do without."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    return Path(os.environ.get("SAYSO_CACHE") or platformdirs.user_cache_dir("sayso"))
