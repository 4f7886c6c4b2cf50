// What a swarm outside the checkout needs to build its image. Swarmboard is copied, not fetched, so the
// containers run exactly the version that wrote the compose file, however that was installed.
import { appendFile, cp, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { imageFolderName } from "./layout.ts";
import { generatedMark } from "./text.ts";

const dockerfile = `${generatedMark} An agent that needs more than Node names its own "image" in swarm.yaml.
FROM node:24-slim AS swarmboard
WORKDIR /app
COPY ${imageFolderName}/package.json ./
RUN npm install --ignore-scripts --no-audit --no-fund && npm cache clean --force

FROM node:24-slim AS packages
WORKDIR /packages
COPY .dockerignore package*.json ./
# The optional model runtime would otherwise download GPU libraries, which Swarmboard does not use.
ARG ONNXRUNTIME_NODE_INSTALL=skip
RUN if [ -f package.json ]; then \\
      npm pkg delete dependencies.swarmboard devDependencies.swarmboard scripts && npm install --no-audit --no-fund; \\
    fi \\
 && mkdir -p node_modules && rm -rf node_modules/swarmboard && ln -s /app node_modules/swarmboard \\
 && { [ -e node_modules/zod ] || ln -s /app/node_modules/zod node_modules/zod; }

FROM swarmboard
COPY --from=packages /packages/node_modules /node_modules
COPY ${imageFolderName}/code dist
RUN chmod -R a+rX package.json dist && chmod a+x dist/cli.js && ln -s /app/dist/cli.js /usr/local/bin/swarmboard
ENV PATH=$PATH:/node_modules/.bin
ENTRYPOINT []
# Some builds of Node look for this file where only root may, and end if they cannot.
ENV OPENSSL_CONF=/dev/null
COPY --chown=node:node . /srv/swarm
WORKDIR /srv/swarm
USER node
# A new volume takes its owner from the folder that it is first mounted on.
ARG MOUNTS
RUN if find . -name .swarmboard -o -path '*/keys/admin.json' | grep .; then \\
      echo "Keys would be in the image: list that folder in .dockerignore."; exit 1; \\
    fi \\
 && mkdir -p $MOUNTS
`;

/** Secrets, what is installed afresh, and what would only cause needless rebuilds. */
const ignored = ["**/.swarmboard", "**/.env", "**/.env.*", "**/node_modules", ".git", "docker-compose*.yml"];

export async function writeImageFiles(swarmFolder: string, packageFolder: string): Promise<void> {
  const folder = join(swarmFolder, imageFolderName);
  const manifest = JSON.parse(await readFile(join(packageFolder, "package.json"), "utf8")) as Record<string, unknown>;
  const { name, version, type, exports, dependencies } = manifest;
  await rm(join(folder, "code"), { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  await cp(join(packageFolder, "dist"), join(folder, "code"), {
    recursive: true,
    filter: (path) => !path.endsWith(".built"),
  });
  const kept = JSON.stringify({ name, version, type, exports, dependencies }, null, 2);
  await writeFile(join(folder, "package.json"), `${kept}\n`);
  await writeFile(join(folder, "Dockerfile"), dockerfile);

  const ignorePath = join(swarmFolder, ".dockerignore");
  const existing = await readFile(ignorePath, "utf8").catch(() => "");
  const lines = existing.split("\n").map((line) => line.trim());
  const missing = ignored.filter((pattern) => !lines.includes(pattern));
  if (missing.length > 0) await appendFile(ignorePath, `${/[^\n]$/.test(existing) ? "\n" : ""}${missing.join("\n")}\n`);
}
