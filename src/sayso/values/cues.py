"""The words that deny or correct a value, in English and French.

Patterns run over folded words, each followed by a space; a line break and its indent count for
nothing. A denial reaches a value only across glue, words that carry no meaning of their own, so
"I can't find my flight to Paris" denies nothing.
"""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from sayso.features.tokens import base_language


class Cues(NamedTuple):
    triggers: frozenset[str]
    """Every cue holds one of these words."""
    glue: re.Pattern[str]
    harmless: re.Pattern[str]
    """Phrases that only look like cues."""
    denies: re.Pattern[str]
    excepts: re.Pattern[str]
    refuses: re.Pattern[str]
    """A denial that follows its value."""
    faults: re.Pattern[str]
    """What follows either a denied choice or a thing that is broken."""
    moment: re.Pattern[str]
    """A word that makes a value a day or a time."""
    lacks: re.Pattern[str]
    """A bare "no" that ends a phrase and so is no answer: "a pizza no"."""
    day_part: re.Pattern[str]
    """From a day to the end of its time: "in the morning", "at eight"."""
    corrects: re.Pattern[str]
    either: re.Pattern[str]
    both: re.Pattern[str]


_ENGLISH = {
    "triggers": """
        not t no never nor neither but except excluding exclude without avoid avoiding instead
        than opposed apart aside besides sorry mean meant actually wait rather scratch make
        correction oops nope cannot hate dislike forget wrong impossible out bad change allergic
        place late early mistake skip nothing hold leave far soon""",
    "glue": """
        to|from|in|into|at|on|for|of|via|through|by|with|near|the|a|an|any|some|this|next|my|
        our|there|be|go|going|fly|flying|travel|travelling|traveling|leave|leaving|depart|
        departing|arrive|arriving|come|coming|stop|stopping|change|changing|stay|staying|eat|
        eating|have|having|take|taking|use|using|pay|paying|sit|hear|listen|listening|watch|
        book|get|flights?|trains?|tickets?|seats?|table|restaurant|food|anything|one in|one to""",
    "harmless": r"""
        (?:is|s|was|have|got|found|see|get) nothing(?! but | except )|why not|why don t|
        why do not|if not|or not|course not|hope not|afraid not|
        (?:is|are|isn t) (?:it|there)(?: really)? not|
        (?:do|did|can|could|would) (?:you|we|i) not|nothing but|nothing except|
        nothing other than|nowhere but|no one but|(?:not|t|never) forget|(?:not|t|cannot) wait|
        (?:not|t) (?:want|like|need|eat) anything (?:but|except|other than)|
        (?:can t|cannot|can not) (?:\w+ ){1,3}without|
        no (?:problem|worries|later|earlier|sooner|more than)""",
    "denies": """
        (?<! do )(?<! did )(?<! does )(?<! can )(?<! could )(?<! have )
            (?<! has )not(?: really| even| actually| ever)?
            (?: interested| keen| available| free| looking| after| in the mood| a fan| wanting)?|
        (?:don t|do not|didn t|did not|doesn t|does not|wouldn t|would not|never|no longer)
            (?: really| even| actually| particularly)?
            (?: (?:want|wanna|wanted|like|need|fancy|wish|mean|meant|say|said|ask|asked|order|
            ordered|care for|feel like))
            (?: it| them| you)?|
        (?:don t|do not|won t|will not|never)
            (?: (?:go|fly|travel|eat|play|book|use|take|be|leave|put|add|include|send it|send me|
            give me|book me|put me|make it))|
        (?:can t|cannot|can not|couldn t)
            (?: do| make| make it| come| go| travel| leave| eat| stand)|
        (?:don t|do not) think (?:i|we)(?: d| would)? (?:want|like|need|can do|can make)|
        nothing(?: too)?(?= $)|leave out|hold the|(?:it|that) (?:isn t|wasn t|ain t)|no longer|
        neither|nor|instead of|rather than|as opposed to|in place of|forget(?: about)?|skip|
        (?:with|want|and|but|have|definitely|absolutely) no|no more|i (?:hate|dislike)""",
    "excepts": r"""
        (?:any(?:thing|where|time|one|body)?|every(?:thing|where)?|all|whatever|whenever)
            (?: \w+){0,3}(?<! but)(?<! fine)(?<! ok) but|
        except|excluding|exclude|other than|apart from|aside from|besides|without|avoid|
        avoiding|allergic""",
    "refuses": """
        (?:(?:that|it|which) )?(?:(?:is|s|was|would be|are) (?:a mistake|(?:a bit |much |
            way )?too (?:late|early|far|soon)|out of the question)|(?:is not|s not|isn t|
            was not|wasn t|won t be|are not|aren t) (?:convenient|an option|what i)|(?:doesn t|
            does not|won t|will not|wouldn t|don t) (?:work for (?:me|us)|suit))""",
    "faults": """
        (?:(?:that|it|which) )?(?:(?:is|s|would be|are) (?:no good|wrong|impossible|
            out(?! of | for )|bad)|(?:is not|s not|isn t|won t be|are not|aren t) (?:good|great|
            ok|okay|possible|right|going to work)|(?:doesn t|does not|won t|will not|wouldn t|
            don t) (?:work|do))|
        i (?:can t|cannot)(?: do| make it| make)?(?= $| but | how | what | maybe )""",
    "moment": r"""
        \w+days?|tomorrow|tonight|mornings?|afternoons?|evenings?|noon|midnight|week\w*|am|pm|
        clock|today|\d\w*|\w+th|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve""",
    "lacks": r"""
        (?!(?:yes|yeah|yep|no|nope|not|t|ok|okay|right|wrong|sorry|thanks|hello|hi|actually|wait|
            mean|meant|so|then|now|again|me|one|is|was|said|say|it|that|you|oh|well|_) )\w+ no""",
    "day_part": r"""
        (?:in the |at )?(?:early |late )?(?:morning|afternoon|evening|night|lunchtime|noon)|
        (?:at|around|before|after) (?:\d\w*|half|quarter|midnight|one|two|three|four|five|six|
            seven|eight|nine|ten|eleven|twelve)(?: .+)?|.+ (?:am|pm|a m|p m|o clock)""",
    "corrects": """
        no|nope|sorry|i mean|i meant|actually|wait|(?<! d )(?<! would )rather|oops|correction|
        my mistake|that s wrong|that s not (?:it|right)|scratch that|make that|make it|
        change that|change it|never mind|changed my mind""",
    "editing": """
        i|said|say|want|d|would|like|prefer|need|it|that|s|is|was|let|make|do|better|maybe|well|
        oh|please|hang|hold|m|should|rather|just|can|could|we|you|try""",
    "either": r"(?:\w+ )?(?:or|nor|or even)",
    "both": "and",
}

_FRENCH = {
    "triggers": """
        pas non ni sauf sans hormis excepte part lieu place plutot pardon enfin dire jamais plus
        eviter evitez evite evitant autre ailleurs desole desolee excusez excuse attendez
        attends fait finalement trompe trompee impossible oubliez oublie deteste dehors
        exception rectification aucun aucune allergique trop oups rien""",
    "glue": """
        a|au|aux|de|d|du|des|en|pour|par|vers|sur|dans|depuis|chez|avec|via|le|la|l|les|un|une|
        ce|cet|cette|mon|ma|mes|aller|partir|arriver|passer|voyager|rentrer|revenir|venir|
        prendre|manger|payer|changer|etre|ecouter|entendre|reserver|me rendre|m arreter|
        destination|depart|gare|trains?|billets?|vols?|places?|restaurant|cuisine|celui|celle""",
    "harmless": r"""
        (?:ai|a|avez|vois|trouve) (?:\w+ )?(?:aucune?|rien)(?! envie | besoin )|
        (?:peux|peut|pouvez) pas (?:\w+ ){1,3}sans|pourquoi pas|est ce pas|
        si (?:c|ce n) est pas|ou pas|sinon|sans (?:doute|faute|probleme)|
        (?:sais|sait|savais|trouve|trouvez|vois|arrive|comprends|connais|oublie|oubliez|oublier|
            ai|as|a|avez|auriez|avait|avais|marche|fonctionne|recois|derange|importe|hesitez|
            rate|rater) (?:toujours |vraiment |meme )?(?:pas|plus|jamais)
            (?! dit | demande | envie | besoin | parle | commande )|
        (?:ne|n) (?:(?:me|m|te|t|se|s|nous|vous|le|la|les|l|y|en) )?(?!(?:veux|veut|voulons|
            voulais|voudrais|souhaite|souhaitons|desire|aime|aimerais|aimons|est|etait|sera|
            suis|serai|sommes|ai|vais|va|allons|irai|pars|part|partons|peux|peut|pouvons|
            pourrai|prends|prend|mange|voyage|rentre|passe|compte|prefere|mets|met|mettez|joue|
            jouez|reserve|reservez|ajoute|ajoutez|reveille|reveillez|jamais|surtout) )\w+ pas|
        non pas du tout|
        pas (?:sur|sure|certain|certaine)(?! le | la | les | l | mon | ma | mes | un | une )|
        pourquoi ne pas|pas (?:oublier?|rater|manquer)|rien (?:d autre que|sauf|a part)|
        quelque part|nulle part""",
    "denies": r"""
        (?:pas|jamais)
            (?: du tout| vraiment| trop| question| envie| besoin| dit| demande| parle|
            [ ]commande| disponible| dispo| libre| possible| interessee?)*|
        (?:ne|n) (?:\w+ )?(?:veux|voudrais|voulons|souhaite|vais|pars|peux|aime|est|ai) (?:plus|
            aucune?)(?: envie| besoin)?|
        ni|et non|rien de?(?= $)|aucune?(?= $)|c est non pour|au lieu|a la place|plutot qu?e?|
        oubliez?|je deteste""",
    "excepts": r"""
        sauf|sans|hormis|excepte|a part|en dehors|a l exception|evit(?:er|ez|e|ant)|
        (?:autre|ailleurs)(?: \w+)? que?|allergique""",
    "refuses": """
        (?:(?:ca|cela|ce|c) )?(?:(?:ne |n )?(?:me|m|nous) (?:va|convient|arrange|ira|conviendra|
            interesse|plait|dit) (?:pas|plus)|(?:est|sera|fait) (?:un peu |
            beaucoup )?trop (?:tard|tot|loin))""",
    "faults": """
        (?:(?:ca|cela|ce|c) )?(?:(?:ne |n )?(?:va|convient|ira|marche) (?:pas|
            plus)(?! a | au | etre )|(?:n )?(?:est|sera) (?:pas (?:possible|bon|ca)|
            impossible))|
        impossible(?! de | d )|
        (?:je|on) (?:ne )?(?:peux|peut|pourrai) pas(?= $| mais | plutot )|non plus""",
    "moment": r"""
        \w+dis?|dimanche|demain|hui|matin|soir|minuit|semaine|week|heures?|\d\w*|janvier|fevrier|
        mars|avril|mai|juin|juillet|aout|septembre|octobre|novembre|decembre""",
    "lacks": "(?!)",
    "day_part": r"""
        (?:le |l |au |en |dans la |dans l |a )?(?:matin|matinee|apres midi|aprem|soir|soiree|midi)|
        (?:a|vers|avant|apres) (?:.+ )?(?:heures?|h|\d+h\d*|midi|minuit)(?: .+)?""",
    "corrects": """
        non|pardon|enfin|plutot|je (?:veux|voulais) dire|desolee?|excusez? moi|attendez|attends|
        en fait|finalement|je me suis trompee?|je me trompe|c est pas ca|ce n est pas ca|
        rectification|oups""",
    "editing": """
        je|j|ai|dit|veux|voudrais|prefere|vais|pars|c|est|etait|mettez|disons|alors|bien|oh|ben|
        bon|plutot|ca|sera""",
    "either": r"(?:\w+ )?(?:ou|ni|ou meme)",
    "both": "et",
}


@cache
def cues_of(language: str) -> Cues | None:
    source = {"en": _ENGLISH, "fr": _FRENCH}.get(base_language(language))
    if source is None:
        return None
    part = {name: "(?:" + re.sub(r"\n\s*", "", text) + ") " for name, text in source.items()}
    glue = f"(?:{part['glue']})*"
    return Cues(
        triggers=frozenset(source["triggers"].split()),
        glue=re.compile(f" {glue}"),
        harmless=re.compile(f" {part['harmless'].rstrip()}(?= )"),
        denies=re.compile(f" {part['denies']}{glue}$"),
        excepts=re.compile(f" {part['excepts']}{glue}$"),
        refuses=re.compile(f" {part['refuses']}"),
        faults=re.compile(f" {part['faults']}"),
        moment=re.compile(f" {part['moment']}"),
        lacks=re.compile(f" {part['lacks']}$"),
        day_part=re.compile(f" {part['day_part']}"),
        corrects=re.compile(f" {part['corrects']}(?:{part['editing']}|{part['glue']})*$"),
        either=re.compile(f" {part['either']}{glue}"),
        both=re.compile(f" {part['both']}{glue}"),
    )
