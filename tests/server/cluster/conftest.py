from tests.server.cluster.fixtures import postgres, postgres_url  # noqa: F401
from tests.server.cluster.members import members, relay  # noqa: F401
