from sayso.lang.acts import ActPhrases, ActWordings
from sayso.lang.phrases import word_set

_A = "((a|an|the|your|some|any|another|one of (the|your)) )?"
_REAL = "((real|live|actual|proper|living|breathing|human|real life|flesh and blood) )"
_DESK = "(customer (services?|support|care)|(front|help|service) desk|reception|switchboard)"
_STAFF = (
    f"({_DESK} |customer )?(agent|representative|rep|operator|advis[eo]r|associate|receptionist"
    "|supervisor|manager|employee|staff( member)?|member of (the |your )?(staff|team)|team member"
    "|colleague|human( being)?)s?"
)
_SOMEONE = "(some ?one|some ?body|any ?one|any ?body)(?! (in|at|from|on) (my|home))"
_PERSON = (
    f"({_A}{_REAL}*({_STAFF}|person|people|{_DESK})|{_SOMEONE}( real| else| in charge)?"
    "|whoever (is|s) in charge)"
)
_MACHINE = f"{_A}((stupid|damn|bloody) )?(robot|bot|machine|computer|recording|ai|automated \\w+)s?"
_I_WANT = "(i (just |really )?(want|need|prefer|demand)|i (d|would) (really )?(like|prefer))"
_MOMENT = "(moment|mo|sec|second|minute|min|tick|jiffy|bit)"
_A_MOMENT = (
    f"((a|one|1|half a) (quick |more |little )?{_MOMENT}|(two|2|a few|a couple of) {_MOMENT}s)"
)
_NO_REQUEST = "(?! (i (want|d like|would like|need a|meant?|said)|can (i|you)|make|actually|no) )"
_FETCH = "(check|see|think|look|find|get|grab|fetch|ask|dig|pull|write|note|put|double check)"
_SAID = (
    "(that|it|this|yourself|what you (just )?(said|told me|asked)|"
    "(the|that|your) (first|second|third|last) one|"
    "(the|that|your|those|my) (last |first )?(question|options?|choices|part|bit|thing( you said)?|"
    "sentence|phrase|number|address|date|times?|answer|response|menu))"
)
_BYE = "((good ?|buh ?|bye ?)?bye( for now| now)?|cheerio|farewell|good ?night|adios|ciao)"
_SEE_YOU = "(see|talk to|speak to|catch) (you|ya)"
_TALKING = "(talking|speaking|chatting|to (talk|speak|chat))( (to|with) you)?"
_TOP = "(the )?(very )?(beginning|start|top|scratch|main menu)"

TABLE = ActPhrases(
    agent=ActWordings(
        word_set(
            "agent agents representative representatives rep reps operator operators adviser "
            "advisers advisor advisors associate associates receptionist receptionists supervisor "
            "supervisors manager managers employee employees staff member colleague colleagues "
            "human humans person people someone somebody anyone anybody some any customer desk "
            "reception switchboard robot robots bot bots machine machines computer computers "
            "recording ai automated through whoever connect transfer transferred escalate"
        ),
        firm=f"""
            (speak|talk|chat|deal|(?<=(prefer|mind|of|about|be) )(speaking|talking))
                (directly )?(to|with) {_PERSON}
            (have a word|get through|get in touch|be (connected|transferred|put through)) (to|with)
                {_PERSON}
            (transfer|connect|put|patch|pass|send|switch|hand|forward|direct)
                (me|my call|this call|us)( through| over| on| in touch)? (to|with|onto) {_PERSON}
            ((get|give|find) me|{_I_WANT}|(can|could|may) i (please )?(have|get|reach))
                {_A}({_REAL}+person|{_REAL}*{_STAFF}|{_DESK})(?!
                (s|account|code|id|login|hours|number|resources) )
            {_A}{_REAL}*({_STAFF}|person) (i (can|could)|to) (speak|talk) (to|with)
            {_SOMEONE}( there| real| else)? (i (can|could)|to) (speak|talk) (to|with)
            (get|put) {_PERSON} on( the (phone|line)|(?= $))|(get|give|find) me {_PERSON}(?= $)
            (call|chat|word) with {_A}{_REAL}+(person|{_STAFF})
            (don t|do not) (want|like|wish) (to (talk|speak|deal)|talking) (to|with) {_MACHINE}
            (tired|sick) of (talking to )?(this )?{_MACHINE}""",
        bare=f"""
            {_A}{_REAL}*({_STAFF}|person|{_DESK})|{_SOMEONE} real|{_REAL}people
            (is there|do you have) {_PERSON}( there| available| around)?
            (put|patch) me through|connect me|{_SOMEONE} (to|who can) help( me)?
            transfer (me|my call|the call)|be transferred|escalate( this)?
            (no( more)?|not|(don t|do not) want) {_MACHINE}""",
    ),
    start_over=ActWordings(
        word_set(
            "never nevermind forget cancel scrap start restart begin beginning reset top scratch "
            "menu everything all square redo"
        ),
        firm=f"""
            (?<=(^|(let s|let me|we|i|to|just|please|and|that) ))(start|begin)
                (all )?(over( again)?|again|afresh|anew|fresh|(again |over )?from {_TOP})(?= $|
                (please|i|because|and) )
            ((go|get|take me) back|return) to (the )?(very )?(beginning|start|main menu|square
                one)(?! of )
            (restart|reset) (the|this|our) (call|conversation)""",
        bare=f"""
            (start|begin) (it |this |everything |the whole thing )?(all
                )?(over( again)?|again|afresh|anew|fresh)
            ((start|begin|take it|try|go|do it|do this|do that) )?(again |over )?from {_TOP}
            restart|reset
            (reset|redo|scrap|scratch|forget|clear) (everything|it all|all (of )?(that|this)|the
                whole thing)
            never ?mind( that)?|(forget|cancel|scrap|scratch) (about )?that|forget (about )?it
            (back to )?(the )?main menu|back to ({_TOP}|square one)
            do (it|this|that) all (over )?again""",
    ),
    repeat=ActWordings(
        word_set(
            "there restate replay rephrase question options told repeat repeating repeated again "
            "say said saying catch hear heard get understand missed pardon sorry excuse what huh "
            "more slower slowly slow louder up out follow back"
        ),
        firm=f"""
            repeat(ing)? {_SAID}(?= $| (again|please|for me|one|once|more|i|slowly|a bit|to me) )
            ^repeat(?= (please|i) )
            (say|saying|read|go (over|through)|run (by|through)) {_SAID}( back| out| to me)*
                (again|one more time|once more|more slowly|slower|louder)
            run (that|it) (by|past) me again|what (did|were) you (just )?(say|saying)( again)?(?= $)
            (didn t|did not|couldn t|could not) (quite |really )?(catch|hear)
                ({_SAID}|you)(?= $| (can|could|say|please|what|very|properly) )
            ^(i (m|am) )?(sorry|pardon( me)?|excuse me|what|again|sorry what)(?= $)""",
        bare=f"""
            repeat(ing)?( {_SAID})?( again| one more time| once more)?|(have )?(that|it) repeated
            (say|come|(tell|ask)( me)?( {_SAID})?) (again|once more)
            (restate|replay|rephrase) {_SAID}
            tell me what you (just )?said|say what|huh|one more time|once (more|again)
            (beg your )?pardon
            what (was|is|s|were|are) (that|{_SAID}) again|what (was|were) {_SAID}|you said what
            (didn t|did not|can t|cannot|couldn t|don t|do not)
                (quite |really )?(catch|hear|get|understand|follow)( {_SAID}| you)?
            (are you|(is )?any(one|body)) (still |actually )?there|can you hear me
            missed {_SAID}|(hear|have) {_SAID} (again|one more time|once more)|read (that|it) back
            (speak|talk) (up|louder|slower|more slowly)|slow down|(re|were) breaking up|cut out""",
    ),
    wait=ActWordings(
        word_set(
            "wait hold hang moment moments mo sec secs second seconds minute minutes min mins tick "
            "ticks jiffy bit bear let lemme back looking checking thinking getting trying find "
            "grab fetch stand stay ready yet"
        ),
        firm=f"""
            ^((can|could|would) you (just |please )?)?((hold|hang) on(?! to )|bear with
                me|(just|give me|gimme|wait|hold) {_A_MOMENT}|one
                (moment|sec|second)(?= (i|let|while|please|my|there) )){_NO_REQUEST}
            ((hold|hang) on|bear with me|(just|give me) (a|one) (moment|sec|second))(
                {_A_MOMENT})?(?= $)
            ^((wait|hold) )?(let me|lemme) (just |go |go and |quickly )*(find|grab|fetch|look
                for|get (my|a pen|something)|have a (look|think)|ask my|check my (diary|calendar))
            ^(wait|hold) (while i|i (m|am) (just |still )?(looking|checking|getting)|i (need|have)
                to {_FETCH})""",
        bare=f"""
            (wait|hold( on| the line)?|hang (on|tight)|stand by|stay on the line|bear with( me)?)(
                (for )?{_A_MOMENT})?
            {_A_MOMENT}|moment|(be )?right back|not ready( yet)?|not yet
            (let me|lemme) (just |go |go and )*{_FETCH}( that| it| this| here)?( up| down| out|
                about (it|that))?
            (still |just )?(looking( for it| it up)?|checking|thinking|getting it|trying to find it)
            (need|have) to (go (and )?)?(find|grab|fetch) (it|that|a pen)""",
    ),
    goodbye=ActWordings(
        word_set(
            "adios buhbye easy until off leaving questions going dash talk speak chat catch bye "
            "goodbye byebye cheerio farewell night goodnight all it everything else done finished "
            "go run see later soon day one evening weekend afternoon care hang hanging end cheers "
            "back talking speaking chatting ciao"
        ),
        firm=f"""
            (?<! (say|said|saying|to|for|is|word|a) ){_BYE}(?= $)|^good ?bye
            {_SEE_YOU} (later|soon|around|next time)(?= $)
            (?<! (to|i|ll|we|can) )have a (good|nice|great|lovely|wonderful)
                (day|one|evening|night|weekend|afternoon)(?= $)
            (that s|that is|that ll be|that will be|that was) (all|everything|it)
                (for (now|today)|i (need|needed|wanted))(?= $)""",
        bare=f"""
            {_BYE}|take (care|it easy)|until next time|i (m|am) (off|leaving)|no more questions
            {_SEE_YOU}( again)?( later| soon| next time| around)?
            (talk|speak) (later|soon)
            (that s|that is|that ll be|that will be|that would be|that was) (all|everything)
            that (ll|will) be it
            (?<=(no|thanks|thank you) )that s it|nothing (else|more)( for (now|today)| today)?
            (don t|do not) need anything else
            (i m|i am|we re|we are) (all )?(done|finished|set)( here| now| for (now|today))?
            all done
            (have|got|need|ve got) to (go|run|get going)|must (go|dash)|gotta (go|run)
            (going to |gonna )?hang(ing)? up
            end (the |this )?call|(ll|will) (call|ring) (you )?back( later| tomorrow)?
            (it was |it s been )?(really )?(nice|good|great|lovely|a pleasure)
                {_TALKING}( today| again)?""",
    ),
    courtesies=word_set(
        "oh ok okay alright well so er please thanks thank cheers then now sir madam"
    ),
    carriers=word_set(
        "i d m ll s am we you me us it that this a an the to for and but can could would will may "
        "want wanna like need prefer rather just get give let do mind possible is if yes yeah yep "
        "no nope right all great good fine perfect very much lot your help sorry hello hi hey "
        "actually maybe really said again instead already damn god look listen too"
    ),
    not_asked="""
        without( having to)?
        no(?= (agent|human|operator|rep\\w*|advis\\w+|person|people)s? )
        (do|did|will|would) i (have|need) to|(had|tried|used) to|did (i|you)|am i
        (i am|i m)(?= an? )
        i (can t|cannot|couldn t)""",
    reply_cues=word_set(
        "agree disagree accurate inaccurate false untrue negative case yes yeah yea yeh yah yep "
        "yup no nope nah not t right correct incorrect wrong exactly absolutely definitely "
        "certainly sure course ok okay alright sounds ahead fine good great perfect true got meant "
        "misunderstood misheard never else none neither said so that"
    ),
    clause_openers=word_set(
        "i it that this my the a an we you can could just not please actually sorry thanks what "
        "how do don"
    ),
    common_cues=word_set(
        "what it get up out there find go going any some off one transfer top through yet back "
        "cancel never run see getting trying checking ai transferred done t that got"
    ),
)
