# Serves the bot whose folder is mounted at /bot. See docs/deployment.md.
FROM python:3.14-slim

ARG EXTRAS=postgres,twilio
RUN --mount=target=/source pip install --no-cache-dir "/source[${EXTRAS}]"

# New volumes take their owner from these folders.
RUN useradd --create-home --uid 10001 sayso \
    && install --directory --owner sayso --mode 700 /bot/.sayso /cache
USER sayso
ENV SAYSO_CACHE=/cache NUMBA_CACHE_DIR=/cache/numba

EXPOSE 5005
# The first start fetches an encoder and trains, before it listens.
HEALTHCHECK --start-period=10m \
    CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:5005/health')"]
ENTRYPOINT ["sayso"]
CMD ["serve", "/bot", "--host", "0.0.0.0"]
