from sayso.lang.phrases import word_set
from sayso.lang.replies import ReplyPhrases

_IT_IS = "(that s|that is|it s|its|it is|this is|that (was|would be|seems))"
_IT_IS_NOT = f"({_IT_IS} (really |still |just )?not|(that|it|this) isn t)"
_TRULY = "very|actually|definitely|certainly|indeed"
_VERY = f"((absolutely|exactly|quite|totally|completely|all|just|perfectly|{_TRULY}) )?"
_MY_REQUEST = "what i( m| am| was)? (said|meant|mean|want(ed)?|need(ed)?|ask(ed|ing)( for)?|after)"
_MY_ANSWER = "((the|my) answer is|that s a|i( d| would| have to| must)? say)"
_DO_NOT = "(don t|do not|didn t|did not)"

TABLE = ReplyPhrases(
    lookalike="""
        no (one|body|longer|matter|signal|service|internet|connection|network|sound|dial tone)
        right (now|away|after|before|click|hand|side)|correct (my|the|a|an|this|it)
        wrong (number|amount|address|name|bill|charge|item|order|password|pin)
        yes or no|you re not (helping|listening)""",
    doubt=f"""
        (i )?({_DO_NOT} (really )?(know|understand|remember|hear|catch|get)|dunno)( that| it| you)?
        (i m |i am )?not (so |too |quite |really )?(sure|certain)|(i have |i ve )?no (idea|clue)
        maybe( not)?|perhaps( not)?|possibly|(kind|sort) of|kinda|more or less|(it )?depends
        yes and no|no (that s|it s) (fine|ok|okay|all right|alright|good)
        (ok|okay|alright|all right) (thanks |thank you )?(good ?bye|bye)""",
    yes=f"""
        {_MY_ANSWER} yes|(i )?agreed?(?! to )
        ye+s+|yeah?p?|yeh|ye|yah|ya|yep|yup|aye|affirmative|bingo|spot on
        {_VERY}(right|correct)|exactly|precisely|absolutely|definitely|certainly|indeed|of course
        {_IT_IS} {_VERY}(it|right|correct|true|accurate|the one|perfect|{_MY_REQUEST})
        you( re| are) {_VERY}(right|correct)|you( ve| have)? got (it|that)( right)?
        (sounds|seems) (about )?(right|good|great|fine|perfect)|sure thing|for sure
        go ahead|i confirm|confirmed|no doubt( about it)?|{_IT_IS_NOT} wrong""",
    no=f"""
        {_MY_ANSWER} (no|negative)|i disagree|{_IT_IS_NOT} the case
        no+|nope|nah|naw|nay|negative|no way|{_VERY}(wrong|incorrect)|wrong one
        (absolutely|definitely|certainly|of course|probably|i guess|(i m )?afraid|i think) not
        not (at all|really|quite|exactly|even close)|not {_VERY}(right|correct|{_MY_REQUEST})
        {_IT_IS_NOT} {_VERY}(it|right|correct|true|the one|that|{_MY_REQUEST})( at all)?
        {_IT_IS} {_VERY}(wrong|incorrect|false|untrue|inaccurate)
        you( re| are|( ve)? got (it|that)) {_VERY}wrong
        you( ve| have)? (misunderstood|misheard|{_DO_NOT} understand)( me)?
        i {_DO_NOT} (think so|(say|mean|ask for|want) that)|i never said that|not that one
        {_IT_IS_NOT} (why i( m| am)? call(ed|ing)|what i( m| am) calling (about|for))
        i meant|(actually|instead) i mean""",
    bare_yes=f"""
        ok|okay|o k|alright|all right|sure|fine|good|great|perfect|true|very (good|well)|y
        {_IT_IS} (fine|ok|okay|good|great)|that (works|ll do|will do|would be (great|good|fine))
        no (problem|problems|worries)|not a problem|why not|i (think|guess|believe|suppose) so
        i (do|did|am|would)|it is|please do|do (it|that)|go (on|for it)|confirm|got it""",
    bare_no=f"""
        i {_DO_NOT}|(i m|i am) not|{_IT_IS_NOT}|not( that| this| now)?|false|never|n
        i( d| would) rather not|(please )?(don t|do not)( do that)?|(it s |its )?something else
        neither|none of (that|those|these)""",
    but="but|except|however|although",
    padding="""
        oh|ooh|er|mm|well|so|and|then|actually|wait|hang on|hold on|sorry|(i m|i am) sorry|oops
        please|thanks|thank you( very much)?|good ?bye|bye|sir|madam|ma am|hello|hi|look|listen
        i (just |already )?said|i mean|i think|i told you|again|god|hell|oh my god
        (i m|i am) (good|fine|ok|okay)""",
    second_thought="(no (no|wait|sorry|actually|i mean|i meant)|(wait|sorry|actually|i mean) no"
    "|but no(?= $))(?! longer | one )",
    last_word="(?<! (or|said|says|say|saying|is|was) )"
    f"(yes|yeah|yep|no|nope|{_IT_IS} (right|correct))",
    courtesy="please|thanks|thank you",
    hum="uh huh|mm+ ?hm+|mhm+|um hum",
    carriers=word_set(
        "i d m s a an the my to of for it is want would like need said say just please can could "
        "you me do no yes oh well so er again told"
    ),
    plural_ending="s",
)
