from tests.serving import table

__all__ = ["table"]
