from sayso.lang.replies import ReplyPhrases

TABLE = ReplyPhrases(yes="jes|guste", no="ne", doubt="mi ne scias", padding="dankon")
