from sayso.lang.phrases import word_set
from sayso.lang.sounds import SoundRules

TABLE = SoundRules(
    rules=r"""^st$>saint ^ste$>sainte ^caen$>kan ^reims$>rins ph>f s?ch|sh>S h> y>i gn>N
        (?<=[aeiou])s(?=[aeiou])>z c(?=[ei])>s ge(?=[ao])|g(?=[ei])>j gu(?=[ei])>g c?qu?|ck?>k w>v
        e?au>o ou>U oi>Wa (?<=..)e[rzt]s?$>E (?<=..)[sx]$> (?<=..)[dtp]$>
        (?:[ae]?i|u)[nm](?![aeiouEUWnm])>I [ae][nm](?![aeiouEUWnm])>A o[nm](?![aeiouEUWnm])>O
        [ae]i>E (?<=.)ee$>E (?<=..)e$> e(?!u)>E x>ks ([a-z])\1>\1""",
    shorthands=word_set("st saint ste sainte fort"),
)
