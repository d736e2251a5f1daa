"""The ordinary answer to a move that is not allowed."""


class Refusal(Exception):
    """A stable `code` for programs, and a sentence that says what was wrong and what would work."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
