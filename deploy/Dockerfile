# From the root of a checkout: docker build -f deploy/Dockerfile -t parapet .
FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm ci --ignore-scripts --no-audit && npm run build
# The program is bundled, and needs only its native packages, at the lockfile's versions.
RUN npm ci --omit=dev --workspaces=false --ignore-scripts --no-audit \
 && mkdir /program && cp -r package.json LICENSE bin dist node_modules /program

FROM node:22-bookworm-slim
COPY --from=build /program /opt/parapet
RUN ln -s /opt/parapet/bin/parapet.js /usr/local/bin/parapet \
 && install -d -o node -g node -m 700 /data /backups
ENV PARAPET_DATA=/data PARAPET_BACKUP_DIR=/backups
# The image's "node" user, by number, so that an orchestrator can tell that it is not root.
USER 1000:1000
VOLUME ["/data", "/backups"]
EXPOSE 7420
# A start that upgrades the database backs it up first.
HEALTHCHECK --start-period=10m \
  CMD ["node", "-e", "fetch('http://127.0.0.1:7420/healthz').then((r) => process.exit(r.ok ? 0 : 1), () => process.exit(1))"]
ENTRYPOINT ["parapet"]
CMD ["serve", "--host", "0.0.0.0"]
