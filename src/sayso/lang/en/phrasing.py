from sayso.lang.phrases import word_set
from sayso.lang.phrasing import PhrasingCues

TABLE = PhrasingCues(
    joins=word_set("and then oh but"),
    adds=word_set("also plus additionally afterwards secondly lastly finally"),
    opens=word_set(
        """i can could would will please what when where why how who which is are do does did tell
        give show let help my"""
    ),
    dangles=word_set(
        """the a an my your our their his this these those to of for from with at in by about into
        i we is are was were am be been s m ve d ll t do does did can could would will should have
        has had if that what when where why how which who whether or because so as than not me you
        know tell need want like see check wondering understand any some between"""
    ),
    subordinates=word_set(
        "if whenever while since because as using in at on for with from after before once whether"
    ),
    speaker=word_set("i my"),
    refers=word_set("it them that this they there"),
    padding="""
        and|then|oh|but|also|plus|additionally|afterwards|secondly|lastly|finally|so|well|ok|okay|
        yes|yeah|hi|hello|hey|(?:hi|hello|hey) there|good (?:morning|afternoon|evening)|thanks|
        thank you(?: very much| so much)?|by the way|after that|as well(?: as)?|first(?: of all)?|
        (?:one more|one other|another) (?:thing|question)|
        while (?:i|you|we) \\w+ (?:at it|here|you)|
        on top of that|in addition|(?:i have|i ve got) a question|(?:can|could) you help(?: me)?|
        please help(?: me)?|please|go ahead""",
    triggers=word_set(
        """no nope sorry mean meant actually wait rather scratch strike correction oops whoops
        mind nevermind forget ignore disregard second thought thoughts wrong mistake bad instead
        hang hold better"""
    ),
    harmless=r"""
        sorry (?:to|for|about|if)|(?:t|to|i|must|long|the|a|should|will|ll) wait|wait (?:for|time)|
        (?:have|has|ve|is|s|are|was|got|with|get|had|be|see|still|and|or|say|said) no|
        no (?:longer|more|one|idea|problem|later|earlier|need|matter)|
        (?:what|that|how|do|did|if) i mean|(?:t|not|never|to|i) forget|hold on to|
        (?:i|you|we|it|is|s|m|am|was|are|t|not|to|never|can|have|ve|they) actually""",
    retracts="""
        never ?mind(?: that| about that)?|(?:scratch|strike|ignore|disregard) (?:that|this)|
        forget (?:that|it|about (?:that|it)|what i said|i (?:said|asked)(?: that)?)|
        (?:i ve |i have |i )changed my mind|no cancel that""",
    repairs="""
        (?:what )?i (?:mean|meant)(?! to (?!say ))(?: to say)?(?: is| was)?|or rather|or better yet|
        correction|on second thoughts?|(?:that s|that is) (?:wrong|not (?:it|right))(?= \\w)|
        my (?:mistake|bad)(?= $| i | no | sorry | can | please )|
        or instead|or actually""",
    hesitates="""
        no|nope|(?:i m )?sorry|actually|wait(?: a (?:second|minute|sec|moment))?|oops|whoops|
        (?:hang|hold) on|(?<! d )(?<! would )rather(?! than )|instead(?! of )(?= \\w)""",
)
