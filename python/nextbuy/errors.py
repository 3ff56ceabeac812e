"""The one error that users are meant to read."""


class Refusal(Exception):
    """Input or settings that nextbuy cannot work with. The text names the cause and the way out."""


def resource_advice(error_text: str) -> str | None:
    """What to do, if an error's text says that the disk or the memory ran out."""
    text = error_text.lower()
    if any(sign in text for sign in ("no space left", "quota exceeded", "file too large", "max_temp_directory_size")):
        return "The disk is full. Free some space or choose another --out, then run again. The last results are whole."
    if any(sign in text for sign in ("out of memory", "memoryerror", "bad_alloc", "cannot allocate", "malloc of size")):
        return (
            "Memory ran out. Set --memory to what this machine has free, or try --preset quick. "
            "The last results are whole."
        )
    return None
