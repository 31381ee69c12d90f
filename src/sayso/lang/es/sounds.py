from sayso.lang.phrases import word_set
from sayso.lang.sounds import SoundRules

# As most speakers have it: s and z are one sound, and so are y and ll.
TABLE = SoundRules(
    rules=r"""^sta$>santa ^sto$>santo ch>C h> ll>Y y(?=[aeiou])>Y y>i c(?=[ei])|z>s g(?=[ei])>j
        gu(?=[ei])>g qu|c>k [vw]>b ^x>j x>ks rr>R ([a-z])\1>\1""",
    shorthands=word_set("san sta santa sto santo"),
    plural_endings=("s", "es"),
)
