from tests.fake_hub.fixture import hub  # noqa: F401
