from sayso.lang.phrases import word_set
from sayso.lang.sounds import SoundRules

TABLE = SoundRules(
    rules=r"""^st$>saint ^mt$>mount ^ft$>fort ^kn>n ^wr>r ^ps>s wh>w ph>f mb$>m ^th(?=ai|om|ames)>t
        sch>sk t?ch>C sh>S th>T c(?=[eiy])>s ck|c|q>k x>ks z>s eigh>A igh>I ough$>O dge>j
        ^tai$>tI (?<![aeiou])a([^aeiouyr\n])e(?=s?$)>A\1 (?<![aeiou])[iy]([^aeiouy\n])e(?=s?$)>I\1
        (?<![aeiou])o([^aeiouy\n])e(?=s?$)>O\1 ^([^aeiouAIO\n]+)(?:ie|ye|y|uy)$>\1I
        e[ea]|ie|ey$|[iy]$>E a[iy]|e[iy]>A oa|oe$|ow$|o$>O oo|ew|ue$>U a[uw]>o ow>ou y>i
        [eiu]r(?![aeiouEr])>R (?<=..)[aeo]n$>N (?<=...)e$> ([a-z])\1>\1""",
    shorthands=word_set("st saint ste sainte mt mount ft fort"),
)
