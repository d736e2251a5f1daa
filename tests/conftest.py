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
