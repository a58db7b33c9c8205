from tests.e2e.conftest import club
from tests.services.conftest import group

__all__ = ["club", "group"]
