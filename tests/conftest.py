import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpora():
    if "FIRSTLANG_CORPORA" not in os.environ:
        pytest.skip("FIRSTLANG_CORPORA is not set")
    return Path(os.environ["FIRSTLANG_CORPORA"]).resolve()
