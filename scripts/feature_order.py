"""An import-linter contract that takes its layers from `FEATURES`, so that they stand once."""

from typing import Any

from importlinter.contracts.layers import LayersContract

from bot.features import FEATURES


class FeatureOrder(LayersContract):
    def __init__(
        self, name: str, session_options: dict[str, Any], contract_options: dict[str, Any]
    ) -> None:
        super().__init__(name, session_options, contract_options | {"layers": [*FEATURES][::-1]})
