from sayso.lang.masking import MaskingWords

TABLE = MaskingWords(
    homographs="cents?|seize|k",
    secrets="pin(?:code|number)?|p i n|puk|otp|c ?v ?[vc]|cv 2|csc|ssn|iban|pass ?(?:code|word)|"
    "(?:security|secret|verification|confirmation|access|sort|time|digit|card|sms) ?code|"
    "(?:card|account|security|routing|phone) ?number|(?:digits|numbers?|code) on the back|my code",
    labels="code|number|digits|zip",
    holders="card|account|order|reference|id|phone|policy",
    copulas="ends|ending|in|with|is|s|was|it|that|number|code|now|be|should|would|will|as|to|like|just",
    possessives="my|the|our|his|her|new",
    links="and|then|next|followed|by|dash|hyphen|space|slash|stroke|dot|point|comma|er|ok|okay|yes|"
    "yeah|sorry|wait|no|mean|double|triple|hundred|thousand|(?:hold|hang) on|(?:just )?a moment|"
    "(?:just )?a sec(?:ond)?|sec|second|moment|it is|let me (?:see|check|look)|after that",
    prepositions="at|on|in|to|for|from|of|or|the|with|before|after|until|till|around|about|than",
    range_openers="between",
    range_joiners="and|or|to|until|till|through|&",
    before_year="in|since|of|from|for|until|till|before|after|during|between|year|years|circa|"
    "early|late|mid|spring|summer|autumn|fall|winter|christmas",
    before_time="at|by|for|from|before|after|until|till|around|about|between|make it|"
    "later than|earlier than",
    before_amount="pay|paid|paying|transfer|transferred|withdraw|withdrew|deposit|deposited|"
    "borrow|owe|spend|spent|costs?|charged(?: me)?|worth|under|over|(?:more|less) than|up to|"
    "(?:amount|balance|limit|price|budget|total|payment|loan|refund|bill|salary) (?:of|is|was)",
    after_time=r"[ap]\.? ?m|o'? ?clock",
    hour_marks="h",
    days="today|tonight|tomorrow|(?:mon|tues|wednes|thurs|fri|satur|sun)day|hours|"
    "(?:in the |this )?(?:morning|afternoon|evening)|at night",
    # A lone "pound" is the key that ends a number.
    currencies="(?:dollar|buck|euro|franc|rupee)s?|pounds|quid|yen|usd|eur|gbp|cad|chf",
    units="(?:minute|hour|day|week|month|year|mile|point)s|people|percent",
    decimal_points="point",
    ordinals="first|second|third|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf)th|"
    "(?:thir|four|fif|six|seven|eigh|nine)teenth|twentieth|thirtieth",
    ordinal_endings="st|nd|rd|th",
    date_fillers="of|the|in|and|slash|dash",
    year_names="year",
    time_names="time|hour",
    date_names="date|day|when",
    amount_names="amount|price|cost|sum|budget|money",
    asking="ask|asking|request|get|collect|enter",
    births="born|birth|birthdate|dateofbirth|dob|d o b|my birthday|(?:ask|request|get) birthday",
    anniversaries="birthday",
    at_signs="at",
    dots="dot|point",
    address_marks="underscore|dash|hyphen|plus|sign|symbol",
    before_address="is|s|was|it|to|at|on|me|i|we|you|use|email|mail|address|as|and|or|yes|no|yeah|"
    "ok|okay|sure|so|be|from|for|with|my|the|that|please|try",
    domains="com|org|net|edu|gov|mil|info|biz|name|mail|email|app|dev|online|tech|example",
    providers="gmail|googlemail|hotmail|yahoo|outlook|icloud|aol|protonmail",
    date_formats=("{month} {day} {year}", "{day}th of {month} {year}", "{month} {day}th"),
)
