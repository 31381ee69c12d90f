from sayso.lang.encoder import DefaultEncoder

TABLE = DefaultEncoder(
    "sentence-transformers/all-MiniLM-L6-v2",
    "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "f86f5ccec659fc325a9c09847d12b8e79f853d0cf7352688b94573b66acd76f5",
)
