from sayso.lang.negation import NegationCues
from sayso.lang.phrases import word_set

_FORMS = """
    lose lost, steal stole stolen, break broke broken, forget forgot forgotten, pay paid, send sent,
    make made, take took taken, buy bought, find found, leave left, get got gotten, give gave given,
    see saw seen, come came, go went gone, fall fell fallen, freeze froze frozen, sell sold,
    withdraw withdrew withdrawn, spend spent, run ran, keep kept, eat ate eaten, bite bit bitten,
    stick stuck, tear tore torn, write wrote written"""
_IRREGULAR = {form: base for base, *forms in map(str.split, _FORMS.split(",")) for form in forms}
_PAST = rf"(?:\w+[^e ]ed|{'|'.join(_IRREGULAR)}) "
_DO_NOT = "(?:don t|do not)"
_NOT = f"""(?:{_DO_NOT}|doesn t|does not|didn t|did not|won t|will not|wouldn t|would not|never|
    no longer)"""
_TRULY = "(?: really| actually| even| ever| just| particularly| necessarily| currently| exactly)?"
_TO = "(?:(?: for)?(?: you| us| them| anyone| anybody| someone)? to)?"
_SUBJECTS = "i", "we", "you", "they", "that", "which", "who", "these"
_NO_SUBJECT = "".join(f"(?<! {word} )" for word in _SUBJECTS)
_STATE = """(?:work|match|show|seem|appear|have|hav|see|get|gett|receiv|load|fit|add up|exist|feel|
    look|arriv|recogni[sz]|own|like|think|believ|agree|hear|go through|us|liv|function|accept|
    allow|respond|sleep|breath|be|find|know|understand|remember|recall)(?:e|ing)? """

TABLE = NegationCues(
    triggers=word_set(
        "not t no never instead rather stop quit forget skip needn mustn mind against"
    ),
    harmless=rf"""
        (?:if|when|whenever|unless|why|case|so that|whether)(?: \w+){{0,3}}? (?:\w+ t|not|never|no)|
        (?:\w+ t|not|never){_TRULY}(?: (?:want|wanna|like|let me))?(?: to)? (?:forget|miss)|
        (?:\w+ t|not|never){_TRULY} (?:hesitate|know|understand|remember|recall|only)|
        {_DO_NOT} mind|(?:or|while) not|\w+ t (?:you|we|i|it|there)|not sure(?! i (?:want|need))|
        no (?:problem|worries|idea|clue|later|earlier|sooner|more than|matter|one|thanks|thank)|
        (?:t|not) (?:want|need) anything (?:but|except|other than)""",
    disowns="""
        (?:(?:is|s|are) (?:not|no longer)|isn t|aren t|won t be|will not be)
            [ ](?:needed|necessary|wanted|what i (?:want|need|asked for|meant|m after)|
            why i(?: m| am)? call(?:ing|ed))""",
    refuses=rf"""
        (?:{_DO_NOT} think|not sure) (?:i|we)(?: d| would| ll| will)? (?:want|need|like){_TO}|
        {_NOT}{_TRULY} (?:want|wanna|wanted|wish|need|require|intend|plan on|plan|mean|meant|
            care to|care for|feel like|fancy|be needing){_TO}|
        (?:didn t|did not|never|haven t|have not) (?:ask|asked|call|called|say|said)
            (?: you)?(?: i want(?:ed)?)? (?:to|for|about)|
        (?:wouldn t|would not){_TRULY} like{_TO}|{_DO_NOT} like to|you {_DO_NOT} have to|
        (?:rather|prefer|decided|chose|choose|better|best|like|want|asked|asking|told|tell|let s)
            (?: you)? (?:not to|to not|not|didn t)|
        (?:(?:i m|i am|we re|we are|i was|is|s) )?(?:not|isn t|aren t|wasn t|no longer){_TRULY}
            [ ](?:(?:calling|ringing|phoning|here|looking|trying|asking|going|planning|wanting|
            interested|ready|keen|hoping)(?: you)? (?:to|about|for|in|on|because)(?! be able )|
            gonna(?! be able )|about(?: to)?|after)|
        no (?:need|wish|desire|intention|plans?|reason|interest|point)
            (?: for you)? (?:to|of|in|for)|
        (?:can|could|would|will) you(?: please)? not|
        (?:you|it) (?:shouldn t|should not|mustn t|must not|needn t|need not)|
        (?:make sure|be sure|sure that) (?:you {_DO_NOT}|not to)|
        (?:i|we) (?:won t|will not)(?! be able )(?: be)?(?! {_STATE})|
        (?:i m|i am|we re|we are) (?:not|no longer)(?= \w+ing )(?! {_STATE})|
        {_DO_NOT} (?:worry|bother)(?: about| with| to)?(?= \w)|
        (?:never mind|(?<! i )(?<! to )(?<! always )(?:forget about|forget|skip))
            (?= (?:the|my|\w+ing) )|
        (?:under no circumstances?|on no account|by no means|no way)(?: (?:do|should|am) \w+)?
            (?: (?:want|going) to)?(?! to )(?= \w)|changed my mind about|decided against|
        (?:instead of|stop|quit)(?= \w+ing )|rather than|
        {_NO_SUBJECT}{_DO_NOT}{_TRULY}(?! {_STATE})|(?<= please ){_DO_NOT}|
        (?:(?<=^ )|(?<= please )|(?<= and )|(?<= but ))never(?: ever)?(?! {_PAST}| mind )""",
    negates=r"""
        \w+n t|can t|cannot|never|no longer|
        (?:do|does|did|have|ve|has|had|is|s|am|m|are|re|was|were|will|can|could) (?:still )?not|
        (?:have|ve|has|got|s|is|are) no(?! (?:need|wish|desire|intention|plans?|reason|point) )""",
    contrasts="not",
    states=rf"""
        (?:i|we) (?:have|ve|had|ve got|got|am|m|was|were|re|are)(?! to | like )|
        (?:is|s|was|are|were|has|have|been|got)(?! to | there | it | \w+ing )|
        (?:i|we|someone|somebody|just|it|they|you)(?= {_PAST})|(?<=^ )(?={_PAST})""",
    asks="""
        if|whether|when|once|until|how|what|where|which|
        (?<=^ )(?:is|are|was|has|have|did|do|does)""",
    ends=f"""
        but|because|so(?= (?:i|please|can|could|just) )|instead(?! of )|
        (?:and )?(?<! if )(?<! that )(?<! when )(?<! why )(?<! what )(?<! think )(?<! sure )
            (?<! say )(?<! said )(?<! how )(?<! do )(?<! can )(?<! where )(?<! which )(?<! much )
            (?:i|we)(?: just| only| really| actually| simply)?
            [ ](?:want|wanna|need|d like|would like|d rather|would rather|d prefer|m calling|
            am calling|meant|{_DO_NOT} (?:want|need))|
        (?<! t )(?<! not )(?<! to )(?<! i )just(?! yet | now | $)|
        (?:can|could) (?:you|i|we)(?<! how can i)|(?<! t )(?<! not )(?<! you )please(?= \\w+ \\w)|
        (?:it s|it is|it was)(?= (?:just |only )?(?:{_PAST}|about |my |the ))""",
    negators=word_set("not never anymore"),
    determiners=word_set("a an the my our your this that these those any some another it"),
    definite=word_set("the my our this that"),
    light=word_set(
        "to be been being have had got yet really actually even ever still just very so at all me"
    ),
    undoing=word_set(
        """cancel cancellation close closure delete remove terminate termination stop end quit
        unsubscribe rid deactivate disable off drop erase clear abort mute block freeze return leave
        revert reverse undo discontinue disconnect suspend pause scrap"""
    ),
    undo="cancel",
    endings="(?:(?<=l)l)?(?:ed|ing|es|e|s)",
    irregular=_IRREGULAR,
)
