# Put DISCORD_TOKEN=... in a file called .env beside this one, then: docker compose up --detach --build
name: trollbones

services:
  bot:
    build: .
    restart: unless-stopped
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?put it in a file called .env, as docs/hosting.md describes}
      TROLLBONES_RATE_LIMIT: ${TROLLBONES_RATE_LIMIT:-}
      TROLLBONES_CONTACT: ${TROLLBONES_CONTACT:-}
    volumes:
      - data:/data
    init: true
    # Commands under way get 20 seconds to finish.
    stop_grace_period: 30s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  data:
