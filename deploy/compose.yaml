# COOKIE_SECRET=$(openssl rand -hex 32) docker compose -f deploy/compose.yaml up --build
# The app is then at http://localhost:8080/playground/.
services:
  app:
    build: ..
    restart: unless-stopped
    deploy:
      replicas: 3
    environment:
      STREAMLIT_SERVER_BASE_URL_PATH: playground
      STREAMLIT_SERVER_COOKIE_SECRET: ${COOKIE_SECRET:?set it to a long random string}

  proxy:
    image: nginx:stable-alpine
    restart: unless-stopped
    depends_on:
      app:
        condition: service_healthy
    ports:
      - "8080:8080"
    volumes:
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
