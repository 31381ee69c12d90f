from sayso.lang.masking import MaskingWords

TABLE = MaskingWords(
    homographs="k",
    secrets="contrasena|clave|mi codigo(?! postal)|dni|curp|(?:digitos|numeros|codigo) de atras|"
    "numero (?:secreto|de (?:mi |la )?(?:tarjeta|cuenta|telefono|seguridad social))|"
    "codigo (?:secreto|de (?:seguridad|verificacion|acceso|(?:mi |la )?tarjeta))",
    labels="codigo|numero|digitos|postal",
    holders="tarjeta|cuenta|pedido|referencia|contrato|poliza|telefono",
    copulas="que|termina|terminada|acaba|acabada|en|es|era|el|la|ahora|seria",
    possessives="mi|el|la|nuestro|nuestra|nuevo|nueva",
    links="y|luego|despues|seguido|guion|espacio|barra|coma|si|no|perdon|pues|bueno|espere|"
    "momento|es|a ver",
    prepositions="a|al|el|las|los|de|del|en|para|por|con|sobre|hasta|desde",
    range_openers="entre",
    range_joiners="y|a",
    before_year="en|desde|de|del|hasta|entre|ano|primavera|verano|otono|invierno|navidad",
    before_time="las|entre",
    before_amount="pagar|pague|transferir|retirar|ingresar|depositar|cuesta|"
    "(?:mas|menos|importe|monto|saldo|limite|precio|total|prestamo|factura) de",
    after_time="horas|en punto|de la (?:manana|tarde|noche)",
    hour_marks="h",
    days="hoy|manana|lunes|martes|miercoles|jueves|viernes|sabado|domingo|tarde|noche",
    currencies="(?:euro|peso|libra)s?|dolar(?:es)?",
    units="(?:minuto|dia|semana|ano|kilometro|punto|persona)s|meses",
    decimal_points="coma",
    ordinals="primero",
    ordinal_endings="º",
    date_fillers="de|del",
    year_names="ano",
    time_names="hora|horario",
    date_names="fecha|dia",
    amount_names="importe|monto|precio",
    asking="pide|pedir|pregunta|preguntar",
    births="nacimiento|fechanacimiento|naci|nacio|nacid[oa]|mi cumpleanos",
    anniversaries="cumpleanos",
    at_signs="arroba",
    dots="punto",
    address_marks="guion|bajo",
    before_address="es|a|al|mi|correo|electronico|direccion|y|si|no|pues|bueno|para|con",
    domains="cat|eus|gal",
    providers="telefonica|movistar",
    date_formats=("{day} de {month} de {year}", "{day} de {month}"),
)
