"""The languages that rows may be detected as, besides those that have a folder."""

from typing import Final

# Among all that the detector knows, a few English words pass for Pidgin, and French for Haitian.
WIDELY_SPOKEN: Final = (
    *("en", "fr", "de", "es", "it", "nl", "pt", "pl", "ru", "uk", "tr", "sv", "cs"),
    *("ro", "el", "ar", "he", "fa", "hi", "zh", "ja", "ko", "th", "vi", "id"),
)
