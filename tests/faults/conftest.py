from tests.e2e.conftest import club
from tests.features.conftest import group

__all__ = ["club", "group"]
