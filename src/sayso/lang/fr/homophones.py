from sayso.lang.homophones import Homophones
from sayso.lang.phrases import word_set

TABLE = Homophones(
    numbers={"de": "deux", "troie": "trois", "troyes": "trois", "cette": "sept"}
    | {"cet": "sept", "set": "sept", "sete": "sept", "dis": "dix", "vin": "vingt"}
    | {"vain": "vingt", "sans": "cent", "sang": "cent"},
    letters={"be": "b", "cé": "c", "dé": "d", "elle": "l", "aime": "m", "haine": "n"}
    | {"eau": "o", "air": "r", "té": "t", "the": "t", "cas": "k"},
    common=word_set("de cette cet dis sans elle"),
    openers=word_set("est le oui"),
    sum_leads=word_set("payer virer retirer pour"),
    count_leads=word_set("pour"),
    after_count=word_set("personnes adultes enfants billets places merci s"),
    units=word_set("euros minutes"),
)
