# Swarmboard, built from this checkout, and one of its examples. The compose files pass SWARM and MOUNTS.
# Layers go from what changes least to what changes most: new code needs no install.
FROM node:24-slim AS dependencies
WORKDIR /app
ARG CI=true
COPY package.json pnpm-lock.yaml pnpm-workspace.yaml ./
RUN npx -y pnpm@12.30.1 install --frozen-lockfile --ignore-scripts --prod

FROM dependencies AS build
ARG CI=true
RUN npx -y pnpm@12.30.1 install --frozen-lockfile --ignore-scripts
COPY tsconfig*.json ./
COPY infra/*.mjs infra/
COPY packages packages
COPY services services
RUN node --input-type=module -e 'await (await import("./infra/build.mjs")).build()' && chmod +x dist/cli.js

FROM dependencies
ENTRYPOINT []
# Some builds of Node look for this file where only root may, and end if they cannot.
ENV OPENSSL_CONF=/dev/null
RUN ln -s /app/dist/cli.js /usr/local/bin/swarmboard && chmod a+r package.json
COPY --from=build /app/dist dist
ARG SWARM=examples/research
COPY --chown=node:node $SWARM $SWARM
WORKDIR /app/$SWARM
USER node
# A new volume takes its owner from the folder that it is first mounted on.
ARG MOUNTS=.swarmboard
RUN if find . -name .swarmboard -o -path '*/keys/admin.json' | grep .; then \
      echo "Keys would be in the image: list that folder in .dockerignore."; exit 1; \
    fi \
 && mkdir -p $MOUNTS
