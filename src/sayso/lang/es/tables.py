from sayso.lang.tables import TableWords

TABLE = TableWords(
    text=("texto", "enunciado", "frase", "consulta", "ejemplo", "pregunta mensaje"),
    intent=("intencion", "etiqueta", "categoria", "clase motivo"),
    transcript="transcripcion",
    description="descripcion",
    other_keys={"state": "estado", "turn": "turno"},
    call_log="agente asesor operador operadora fecha dia mes hora duracion espera canal idioma "
    "pais ciudad telefono",
    reject="rechazo fueradetema",
    total="total totales totalgeneral",
    value="valor",
    name="nombre",
    synonyms=r"sinonim alias variant otros?nombre",
    errors="#¡VALOR! #¿NOMBRE? #¡NUM! #¡NULO! #¡REF! #¡DIV/0! #N/D",
)
