from tests.cluster.fixtures import postgres, postgres_url  # noqa: F401
from tests.cluster.members import members, relay  # noqa: F401
