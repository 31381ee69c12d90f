from sayso.lang.polarity import PolarityCues

TABLE = PolarityCues(
    triggers="""
        not t no never nor neither but except excluding exclude without avoid avoiding instead
        than opposed apart aside besides sorry mean meant actually wait rather scratch make
        correction oops nope cannot hate dislike detest forget wrong impossible out bad change
        allergic place late early mistake skip nothing hold far soon free remove removing minus
        lose drop ditch omit scrap nix rid replace swap off away sans changed
        hang thought thoughts lay w pardon excuse strike apologies none pass removed left""",
    glue="""
        to|from|in|into|at|on|for|of|via|through|by|with|near|the|a|an|any|some|this|next|my|
        our|there|be|go|going|fly|flying|travel|travelling|traveling|leave|leaving|depart|
        departing|arrive|arriving|come|coming|stop|stopping|change|changing|stay|staying|eat|
        eating|have|having|take|taking|use|using|pay|paying|sit|hear|listen|listening|watch|
        book|get|flights?|trains?|tickets?|seats?|table|restaurant|food|anything|one in|one to""",
    harmless=r"""
        (?:is|s|was|have|got|found|see|get) nothing(?! but | except )|or not|course not|hope not|
        afraid not|(?:i|we) (?:hold|lose|drop)|(?:to|t|not) lose|drop (?:me|us|it|off)|
        (?:is|are|isn t) (?:it|there)(?: really)? not|
        (?:do|did|can|could|would) (?:you|we|i) not(?! put | add | include | use )|
        nothing but|nothing except|
        nothing other than|nowhere but|no one but|(?:not|t|never) forget|(?:not|t|cannot) wait|
        (?:not|t) (?:want|like|need|eat) anything (?:but|except|other than)|
        (?:can t|cannot|can not) (?:\w+ ){1,3}without|
        no (?:problem|worries|later|earlier|sooner|more than)""",
    rules_out=r"""
        (?:(?:is|s|am|m|are|re|was|were) not|isn t|aren t|wasn t|ain t|no longer|never)|
        (?:can t|cannot|can not|couldn t)(?: do| make| make it| come| go| travel| leave| eat|
            [ ]stand| have)|
        (?:\w+ t|\w+ not|never)(?: really| even| actually| particularly)?
            [ ](?:like|say|said|order|ordered|go|eat|contain|include|come with)|
        (?<= that |which )(?:don t|do not|doesn t|does not) have|
        (?:doesn t|does not) have(?= (?:any )?$)""",
    willing="""
        really|even|actually|ever|interested|keen|available|free|looking|after|in the mood|a fan|
        wanting|too|so|very|it|them|you|me|us""",
    denies="""
        nothing(?: too)?(?= $)|neither|nor|instead of|as opposed to|in place of|forget(?: about)?|
        (?:with|want|and|but|have|has|definitely|absolutely|please) no|no more|free (?:of|from)|
        none of(?: that| those| your)?|
        (?:i|we) (?:hate|dislike|detest)""",
    removes="""
        remove|removing|minus|lose|drop|ditch|omit|skip|scrap|nix|hold(?! on )|get rid of|replace|
        swap(?: out)?|
        (?:take|leave|keep|cut) (?:out|off|away)|lay off|pass on|
        no thanks to""",
    takes="take|taking|leave|leaving|keep|pull|get",
    away="off|out|away",
    excepts=r"""
        (?:any(?:thing|where|time|one|body)?|every(?:thing|where)?|all|whatever|whenever)
            (?: \w+){0,3}(?<! but)(?<! fine)(?<! ok) but|
        except|excluding|exclude|other than|apart from|aside from|besides|without|w o|sans|
        avoid|avoiding|allergic""",
    refuses="""
        (?:(?:that|it|which) )?(?:(?:is|s|was|would be|are) (?:a mistake|(?:a bit |much |
            way )?too (?:late|early|far|soon)|out of the question)|(?:is not|s not|isn t|
            was not|wasn t|won t be|are not|aren t) (?:convenient|an option|what i)|(?:doesn t|
            does not|won t|will not|wouldn t|don t) (?:work for (?:me|us)|suit))""",
    lacking="""
        free|removed|(?:left|taken) (?:off|out)|
        i (?:don t|do not) (?:like|want|eat)(?= $| but )""",
    faults="""
        (?:(?:that|it|which) )?(?:(?:is|s|would be|are) (?:no good|wrong|impossible|
            out(?! of | for )|bad)|(?:is not|s not|isn t|won t be|are not|aren t) (?:good|great|
            ok|okay|possible|right|going to work)|(?:doesn t|does not|won t|will not|wouldn t|
            don t) (?:work|do))|
        i (?:can t|cannot)(?: do| make it| make)?(?= $| but | how | what | maybe )""",
    moment=r"""
        \w+days?|tomorrow|tonight|mornings?|afternoons?|evenings?|noon|midnight|week\w*|am|pm|
        clock|today|\d\w*|\w+th|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|
        \w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand""",
    lacks=r"""
        (?!(?:yes|yeah|yep|no|nope|not|t|ok|okay|right|wrong|sorry|thanks|hello|hi|actually|wait|
            mean|meant|so|then|now|again|me|one|is|was|said|say|it|that|you|oh|well|_) )\w+ no""",
    day_part=r"""
        (?:in the |at )?(?:early |late )?(?:morning|afternoon|evening|night|lunchtime|noon)|
        (?:at|around|before|after) (?:\d\w*|half|quarter|midnight|one|two|three|four|five|six|
            seven|eight|nine|ten|eleven|twelve)(?: .+)?|.+ (?:am|pm|a m|p m|o clock)""",
    corrects="""
        no|nope|sorry|i mean|i meant|actually|wait|(?<! d )(?<! would )rather|oops|correction|
        my mistake|that s wrong|that s not (?:it|right)|scratch that|make that|make it|
        change that|change it|never mind|changed my mind|(?:hang|hold) on|on second thoughts?|
        (?:i beg your )?pardon(?: me)?|excuse me|strike that|my bad|apologies""",
    editing="""
        i|said|say|want|d|would|like|prefer|need|it|that|s|is|was|let|make|do|better|maybe|well|
        oh|please|hang|hold|m|should|rather|just|can|could|we|you|try|there|will|ll""",
    either=r"(?:\w+ )?(?:or|nor|or even)",
    both="and",
    supposes="if",
)
