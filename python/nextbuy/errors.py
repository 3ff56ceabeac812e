"""The one error that users are meant to read."""


class Refusal(Exception):
    """Input or settings that nextbuy cannot work with. The text names the cause and the way out."""
