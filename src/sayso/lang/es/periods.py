from sayso.lang.clocks import DayPart
from sayso.lang.durations import MONTH, WEEK, YEAR
from sayso.lang.periods import Bound, PeriodWords, Portion
from sayso.lang.phrases import PhraseTable, phrase_set

TABLE = PeriodWords(
    hours_of_parts={
        **PeriodWords().hours_of_parts,
        DayPart.MIDDAY: (12, 15),
        DayPart.PM: (12, 20),
        DayPart.NIGHT: (20, 24),
    },
    other_parts=PhraseTable(
        {
            "despues de comer|despues del almuerzo": (15, 20),
            "antes de comer|antes del almuerzo": (6, 14),
            "despues del trabajo": (18, 21),
            "a primera hora": (7, 10),
            "a media manana": (10, 12),
            "a media tarde": (16, 18),
        }
    ),
    weekend=phrase_set("fin de semana|finde|weekend"),
    quarter=phrase_set("trimestre|trimestres"),
    numbered_quarters=PhraseTable({f"t {number}": number for number in range(1, 5)}),
    seasons={
        3: phrase_set("primavera"),
        6: phrase_set("verano"),
        9: phrase_set("otono"),
        12: phrase_set("invierno"),
    },
    present=PhraseTable({"la semana": WEEK, "mes|el mes": MONTH, "ano|el ano": YEAR}),
    this=phrase_set("este|esta"),
    portions=PhraseTable(
        {
            "principios|principio|a principios|al principio|a primeros|a comienzos": Portion.EARLY,
            "a inicios|a primera hora|temprano": Portion.EARLY,
            "mediados|a mediados|a mitad": Portion.MIDDLE,
            "finales|fines|final|fin|a finales|a fines|al final|a ultima hora": Portion.LATE,
            "primera quincena|primera mitad": Portion.FIRST_HALF,
            "segunda quincena|segunda mitad": Portion.SECOND_HALF,
            "todo|toda|mes de": Portion.WHOLE,
            "resto|lo que queda": Portion.REST,
        }
    ),
    closing_portions=PhraseTable({"temprano|a primera hora": Portion.EARLY}),
    calendar_leads=phrase_set("en|para|de|durante|en el|del"),
    from_now=PhraseTable({"en un plazo de|en menos de": 1, "desde hace": -1}),
    before_count=PhraseTable(
        {"proximos|proximas|siguientes": 1, "ultimos|ultimas|ultimo|ultima|pasados|pasadas": -1}
    ),
    after_count=PhraseTable(
        {"proximos|proximas|siguientes|que vienen": 1, "ultimos|ultimas|pasados|pasadas": -1}
    ),
    bounds=PhraseTable(
        {
            "a partir de|a partir del|desde|no antes de|no antes del|como pronto": Bound.FROM,
            "despues de|despues del|luego de|luego del|mas tarde de": Bound.AFTER,
            "hasta": Bound.UNTIL,
            "antes de|antes del": Bound.BEFORE,
            "a mas tardar|como tarde|como muy tarde|no mas tarde de|de aqui a|de aqui al": Bound.BY,
        }
    ),
    closing_bounds=PhraseTable(
        {
            "en adelante|o despues|o mas tarde|como pronto": Bound.FROM,
            "a mas tardar|como tarde|como muy tarde|o antes": Bound.BY,
        }
    ),
    both=phrase_set("y|pero"),
    lasting=phrase_set("durante|por|para"),
)
