"""Recording a result on request: /submit, the Record Wordle menu, and Post result."""

from bot.core.feature import Feature

FEATURE = Feature()
