import pytest

from tests.helpers.parties import party_file


@pytest.fixture
def petrel(home):
    """The path of a hand-written party in the user's folder."""
    return party_file(home / "parties", "# Bought at Tern.")
