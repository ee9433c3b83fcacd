# docker compose up --build --scale api=3
services:
  api:
    build:
      context: .
      dockerfile: service/Dockerfile
    environment:
      MINBF_WORKERS: ${MINBF_WORKERS:-2}
      MINBF_HEAVY_LIMIT: ${MINBF_HEAVY_LIMIT:-}
      MINBF_API_KEYS: ${MINBF_API_KEYS:-}
      MINBF_CORS_ORIGINS: ${MINBF_CORS_ORIGINS:-}
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 35s
    restart: unless-stopped

  proxy:
    image: nginxinc/nginx-unprivileged:1.28-alpine
    volumes:
      - ./service/nginx.conf:/etc/nginx/nginx.conf:ro
    ports:
      - "${MINBF_PUBLISH:-127.0.0.1:8000}:8080"
    depends_on:
      api:
        condition: service_healthy
        restart: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
