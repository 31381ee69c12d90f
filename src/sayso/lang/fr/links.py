from sayso.lang.links import LinkWords
from sayso.lang.phrases import phrase_set, word_set

TABLE = LinkWords(
    range_leads=phrase_set("de|d|du|entre|depuis|a partir de|a partir du"),
    ranges=phrase_set("au|jusqu a|jusqu au|jusqu en|jusque"),
    led_ranges=phrase_set("a|et"),
    choices=phrase_set("ou|ou bien|ou alors|pas|et pas|et non|plutot que|au lieu de|au lieu du"),
    lists=phrase_set("et|mais"),
    fillers=phrase_set("le|les|a|pour|vers|en|dans|environ|disons"),
    count_leads=phrase_set("pour|table de|groupe de|famille de|reservation de"),
    changes=word_set(
        "deplacer deplacez deplace decaler decalez decale changer changez reporter reportez "
        "avancer avancez repousser repoussez modifier modifiez"
    ),
)
