import pytest
from hypothesis import HealthCheck, settings

# Property tests are seeded, so a run in CI is the run on a laptop.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _own_data_folder(tmp_path_factory):
    """A cluster keeps its backups in the user's data folder, where no test may write."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("user")))
        yield
