from tests.server.cluster.fixtures import postgres, postgres_url  # noqa: F401
