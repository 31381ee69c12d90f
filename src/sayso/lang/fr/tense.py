from sayso.lang.phrases import phrase_set
from sayso.lang.tense import TenseCues

_HAS = (
    "(?:ai|as|a|avons|avez|ont|avais|avait|avions|aviez|avaient)(?: pas| jamais| rien| déjà| bien)*"
)

TABLE = TenseCues(
    polite=rf"""
        {_HAS}(?: été)? (?:r[ée]serv[ée]e?s?|prévue?s?|programm[ée]e?s?|report[ée]e?s?|
            d[ée]plac[ée]e?s?|d[ée]cal[ée]e?s?|demand[ée]|d[ée]cid[ée]|pens[ée]|chang[ée] d avis|
            (?:pris|fait) (?:un |une )?(?:rendez vous|rdv|r[ée]servation))|
        {_HAS} (?:acheté|pris) (?:\w+ )?(?:billets?|places?)(?= pour )|
        {_HAS} re[çc]u une? (?:lettre|courrier|sms|message|mail|rappel)(?= pour | concernant )|
        (?:faire|programmer|envoye[rz]) (?:une?|mon|le) (?:transaction|relevé)(?! d)|
        si (?:c [ée]tait|vous aviez)|me suis tromp[ée]e?""",
    settled=rf"""
        (?:{_HAS}|[ée]t[ée]) (?:d[ée]bit|pr[ée]lev|factur)[ée]e?s?|née?s?(?= le | en | un )|
        naissance|relevés?|transactions?|contester|reconnais""",
    past=rf"""
        {_HAS} (?:essayé|oublié|tenté) (?:de|d) \w+|{_HAS} (?:pu|dû|voulu) \w+|
        {_HAS} (?:\w+ée?s?|ete|eu|vu|re[çc]u|perdue?|vendu|rendu|attendu|fait|pris|mis|écrit|
            ouvert|fini|subi|disparu|paye|commande|achete|appele|envoye|vole|oublie)|
        (?:suis|est|sommes|sont)(?: pas| jamais| bien)? (?:(?:arriv|pass|tomb|all|rentr|rest|
            décéd)ée?s?|(?:venu|parti|sorti|revenu|survenu)e?s?)|
        (?:me suis|s est) (?:fait|\w+ée?)|[ée]tai[st]|[ée]taient|[ée]tions|y avait""",
    ahead=r"""
        \w{2,}(?:rai|rais|rait|rons|rez|ront|rions|riez)|(?:se|au|i|fe|arrive|viend|pour)ra|veux|
        voulais|souhaite|peux|peut|pouvez|puis je|vais|va|allons|dois|faut|besoin|suis|est|sont|
        (?:vous avez|avez vous)(?= (?:quelque|une?|de|des|encore) )|
        ai (?:un|une|rendez)|r[ée]serve[rz]|rappele[rz]|envoye[rz]|livre[rz]|venir|viens|pars|
        partir|passer|prendre|d[ée]placer|reporter""",
    aims=phrase_set("pour|jusqu au|jusqu a|d ici"),
    since=phrase_set("depuis"),
)
