from sayso.lang.phrases import phrase_set
from sayso.lang.tense import TenseCues

TABLE = TenseCues(
    polite="""
        (?:was|were|been) (?:just |also |really )?(?:hoping|wondering|thinking|looking|planning|
            going|gonna|calling|told|asked|asking|meaning|better|fine)|
        (?:(?:i|we|you|they|was|were|been|had) )?(?:have |ve |had |just |also )?(?:booked|reserved|
            scheduled|rescheduled|planned|arranged|moved|postponed|wanted|needed|hoped|wondered|
            asked|wished|decided|reali[sz]ed|remembered|promised|agreed|mentioned|requested|
            preferred|figured|need|proceed)|
        (?:made|make) (?:an?|the|my|our) (?:booking|reservation|appointment)|changed my mind|
        (?:bought|got|have) (?:\\w+ ){0,2}(?:tickets?|seats?)(?= for | to )|
        (?:received|got|had) an? (?:letter|text|email|message|reminder)(?= about | saying )|
        (?:send|schedule|make|book|arrange)(?: me| out)? (?:an?|my|the)[ ]
            (?:statement|transaction|withdrawal|purchase)(?= on )|
        (?:i|we) changed my|if (?:it|that|i|we|you) (?:was|were|had|came)|d better|had better""",
    settled="""
        (?:was|were|been|got|you|they|you ve|they ve) (?:\\w+ )?(?:(?:over)?charged|billed|debited)|
        born|statements?|transactions?|disput(?:e|ing)|recogni[sz]e|
        (?:charges?|withdrawals?|purchases?)(?= on | from | dated | of )""",
    past="""
        (?:(?:i|we) )?(?:tried|forgot|had|failed|unable|went|came|called|meant) to \\w+|
        (?:did|didn t|could not|couldn t)(?: not| never)? (?:get|receive|make|log|come|arrive|work)|
        (?:was|were) (?:due|supposed to \\w+)|refund (?:for|on|of)|
        was|were|wasn|weren|been|did|didn|had|hadn|
        (?:i|we|you|they|he|she|someone|somebody)(?: have| has| ve| just| only| never| already|
            first| also| accidentally){0,2} (?:\\w{2,}ed|put|made|got(?! (?:an?|the|my|to) ))|
        lost|stole|stolen|bought|sent|paid|spent|took|left|came|went|saw|gave|broke|flew|drove|fell|
        wrote|withdrew|rang|spoke|began|found|arrived|happened|occurred|expired|started|stopped|
        it shipped|ended|failed|bounced|missed|received|crashed|died""",
    ahead="""
        (?:am|is|are) (?:i|we|you|they) \\w+|am|is|are|isn|aren|(?:i|we|you|they) (?:m|re|d)|
        (?:do|does) (?:i|we|you|they|it)|have you got|(?:how|what) about|anything(?= on | this )|
        (?:it|that|there|what) s|will|ll|won t|
        would|shall|should|can|could|must|want|wanna|needs|like|let s|please|works|suits|
        (?:i|we) have (?:an?|to)|(?:ve|have) got|book|reserve|schedule|reschedule|move|send|call|
        ring|remind|deliver|come|arrive|make it|due|leaving|coming|going|flying|arriving|
        travell?ing""",
    aims=phrase_set("for|to|until|till|by"),
    since=phrase_set("since"),
)
