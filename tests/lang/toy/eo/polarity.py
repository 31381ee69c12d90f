from sayso.lang.polarity import PolarityCues

TABLE = PolarityCues(triggers="ne pardonu", glue="al|la", denies="ne", corrects="pardonu")
