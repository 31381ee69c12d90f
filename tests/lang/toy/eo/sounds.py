from sayso.lang.sounds import SoundRules

TABLE = SoundRules(rules="ph>f ll>l")
