"""Messages, buttons and forms."""
