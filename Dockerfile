FROM node:24-slim AS build
WORKDIR /build
COPY package.json package-lock.json ./
# This Node has SQLite built in, so better-sqlite3 is neither compiled nor kept.
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --omit=optional --ignore-scripts

FROM node:24-slim
WORKDIR /app
COPY --from=build /build/node_modules node_modules
COPY --from=build /build/dist dist
COPY --from=build /build/package.json /build/LICENSE ./
RUN chmod +x dist/server/cli.js \
  && ln -s /app/dist/server/cli.js /usr/local/bin/parlour \
  && mkdir -m 700 /data \
  && chown node:node /data

ENV NODE_ENV=production HOST=0.0.0.0 PORT=8080 DATABASE_URL=/data/parlour.db
USER node
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/health`).then(({ ok }) => process.exit(ok ? 0 : 1), () => process.exit(1))"]
# With no shell and no npm in between, SIGTERM reaches the server.
ENTRYPOINT ["parlour"]
