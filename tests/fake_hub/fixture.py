"""The `hub` fixture."""

import threading

import pytest

from tests.fake_hub.server import MAINTAINER_TOKEN, FakeHub


@pytest.fixture
def hub(monkeypatch, tmp_path_factory):
    """An empty stand-in that this process and its children use, as a maintainer."""
    from huggingface_hub import constants, hf_api
    from tenacity import wait_none

    server, home = FakeHub(), tmp_path_factory.mktemp("hf_home")
    environment = {
        "HF_ENDPOINT": server.url,
        "HF_HOME": str(home),
        "HF_HUB_CACHE": str(home / "hub"),
        "HF_TOKEN": MAINTAINER_TOKEN,
        "HF_TOKEN_PATH": str(home / "token"),
        "HF_HUB_OFFLINE": "0",
        "HF_HUB_DISABLE_XET": "1",
        "HF_HUB_DISABLE_TELEMETRY": "1",
        "HF_HUB_DISABLE_PROGRESS_BARS": "1",
        "HF_UPDATE_DOWNLOAD_COUNTS": "0",
    }
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
        # The client read these when it was imported.
        if hasattr(constants, name):
            monkeypatch.setattr(constants, name, {"0": False, "1": True}.get(value, value))
    template = server.url + "/{repo_id}/resolve/{revision}/{filename}"
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "ENDPOINT", server.url)
    monkeypatch.setattr(hf_api.api, "endpoint", server.url)
    monkeypatch.setattr("spatialboard.publishing.hub.PAUSE", wait_none())
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    with server:
        yield server
        server.shutdown()
