# A bot on PostgreSQL. See docs/deployment.md.
services:
  sayso:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 20s
    ports:
      - 127.0.0.1:5005:5005
    environment:
      SAYSO_TOKEN: ${SAYSO_TOKEN:?set it in .env}
      SAYSO_ADMIN_TOKEN: ${SAYSO_ADMIN_TOKEN:?set it in .env}
      SAYSO_POST_SECRET:
      TWILIO_AUTH_TOKEN:
      TWILIO_SHARED_KEY:
      SAYSO_DATABASE_URL: postgresql://sayso@database/sayso
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - ${BOT:?set it to the folder of a bot, such as ./line}:/bot
      - private:/bot/.sayso
      - cache:/cache
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:18
    restart: unless-stopped
    environment:
      POSTGRES_USER: sayso
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql
    healthcheck:
      # Over TCP, since the server that first sets the database up listens only on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=sayso]
      interval: 2s
      retries: 30

volumes:
  cache:
  database:
  private:
