import json

import pytest


@pytest.fixture
def save(tmp_path):
    """Writes text, or anything else as JSON, under the test's folder."""

    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str) else json.dumps(content, indent=1)
        path.write_bytes(text.encode())
        return path

    return save
