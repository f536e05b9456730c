# From the root of a clone: docker build -f infra/deploy/Dockerfile -t proctor .
FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
# Temporal's client reads the system's certificates. The font is for Chinese labels in PNG charts.
RUN apt-get update \
  && apt-get install --yes --no-install-recommends ca-certificates fonts-wqy-microhei \
  && rm -rf /var/lib/apt/lists/*
COPY --from=build /app/package.json /app/
COPY --from=build /app/node_modules /app/node_modules
COPY --from=build /app/dist /app/dist
COPY --from=build /app/examples /app/examples
USER node
WORKDIR /home/node
ENTRYPOINT ["node", "/app/dist/cli/main.js"]
CMD ["worker", "--metrics-port", "9464", "--metrics-host", "0.0.0.0"]
