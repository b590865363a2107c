"""The one exception that stands for bad input."""


class InputError(ValueError):
    """Something a user gave us is wrong. The message is written for that user."""

    def __init__(self, cause: str, *, source: str = "", line: int = 0) -> None:
        self.cause, self.source, self.line = cause, source, line
        place = ", ".join(part for part in (source, f"line {line}" if line else "") if part)
        super().__init__(f"{place}: {cause}" if place else cause)

    @property
    def sentence(self) -> str:
        """The message as a sentence, for pages and the API."""
        text = str(self).rstrip(".") + "."
        return text if self.source else text[0].upper() + text[1:]
