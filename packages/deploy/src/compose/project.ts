// A swarm as a compose project. Provisioning holds every key, and hands each to a volume that only the
// containers of that identity mount.
import { basename, dirname, posix } from "node:path";
import { drainMsMax } from "@swarmboard/board";
import { gatewayIdentity, hasGateway, type Swarm } from "@swarmboard/config";
import { builtIn } from "@swarmboard/core";
import { keyMountOf, mountedKeyName } from "../apply.ts";
import { accountsFile } from "../broker-config.ts";
import { locksFolder } from "../locks.ts";
import { type Service, servicesOf } from "../programs.ts";
import { brokerNodes, brokerService } from "./brokers.ts";
import { type ImagePlan, literal, pathFrom, projectName, serviceName, sourceMounts } from "./layout.ts";

export interface ProjectOptions {
  /** Where the compose file will be. */
  path: string;
  image: ImagePlan;
  tag: string;
  nodes: number;
  /** An entry to post at the first start. Its body is JSON text. */
  post?: { topic: string; body: string } | undefined;
}

export interface Project {
  name: string;
  /** What every container has, and what those that serve `/health` are checked by. */
  shared: { confined: object; healthcheck: object };
  services: Record<string, object>;
  volumes: string[];
}

const keyFolder = "/run/swarmboard";
const metricsPort = 9464;
const consolePort = 7700;
const projectionVolume = "projection";
const maintenanceService = "broker-maintenance";
const proxyVariables = ["HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"].flatMap((name) => [name, name.toLowerCase()]);

/** The image has no curl, and starting Node for each check would cost more than an idle agent does. */
const askHealth = [
  `exec 3<>/dev/tcp/127.0.0.1/${metricsPort}`,
  String.raw`printf 'GET /health HTTP/1.0\r\n\r\n' >&3`,
  "head -n 1 <&3 | grep ' 200 '",
].join(" && ");

const shared = {
  confined: { user: "1000:1000", init: true, cap_drop: ["ALL"], security_opt: ["no-new-privileges:true"] },
  healthcheck: {
    test: ["CMD", "bash", "-c", askHealth],
    interval: "5s",
    timeout: "10s",
    start_period: "2m",
  },
};

export function projectOf(swarm: Swarm, options: ProjectOptions): Project {
  const { image, post } = options;
  const swarmImage = `\${COMPOSE_PROJECT_NAME}-swarm:${options.tag}`;
  const nodes = brokerNodes(options.nodes);
  const workers = servicesOf(swarm);
  const holders = [builtIn.operator, builtIn.admin, ...workers.map(({ identity }) => identity)];
  const location = {
    SWARMBOARD_URL: nodes.map(({ name }) => `nats://${name}:4222`).join(","),
    SWARMBOARD_SWARM: literal(posix.join(image.folder, basename(swarm.path))),
  };
  const sources = sourceMounts(swarm, image).map(({ source, target, isAbsolute }) => ({
    type: "bind",
    source: literal(isAbsolute ? source : pathFrom(dirname(options.path), source)),
    target: literal(target),
    read_only: true,
  }));
  const as = (identity: string, environment: object = {}, volumes: string[] = []): object => ({
    image: swarmImage,
    pull_policy: "never",
    environment: { ...environment, ...location, SWARMBOARD_CREDENTIALS: `${keyFolder}/${mountedKeyName}` },
    volumes: [`${keyVolume(identity)}:${keyFolder}:ro`, ...sources, ...volumes],
  });

  const state = `${image.folder}/.swarmboard`;
  // The image is not writable, and a model should be downloaded only once.
  const modelCache = swarm.verifier.judge === "nli" ? `${state}/models` : undefined;
  const mounts: [volume: string, target: string][] = [
    ["state", state],
    ["accounts", `${state}/${posix.dirname(accountsFile)}`],
    ["locks", `${state}/${locksFolder}`],
    ...holders.map((identity): [string, string] => [keyVolume(identity), `${state}/${keyMountOf(identity)}`]),
    [projectionVolume, `${state}/${projectionVolume}`],
    // Only so that they are made with the right owner: the broker's image has no folder to take one from.
    ...nodes.map(({ dataVolume }): [string, string] => [dataVolume, `${state}/${dataVolume}`]),
  ];
  if (modelCache) mounts.push(["models", modelCache]);
  const provision = {
    build: {
      context: literal(pathFrom(dirname(options.path), image.context)),
      dockerfile: image.dockerfile,
      network: `\${BUILD_NETWORK:-default}`,
      args: { ...image.args, MOUNTS: mounts.map(([, target]) => posix.relative(image.folder, target)).join(" ") },
    },
    image: swarmImage,
    pull_policy: "never",
    entrypoint: ["swarmboard"],
    command: ["apply", "--wait"],
    environment: { ...location, SWARMBOARD_REPLICAS: String(nodes.length) },
    volumes: mounts.map(([volume, target]) => `${volume}:${literal(target)}${volume.startsWith("data") ? ":ro" : ""}`),
    depends_on: nodes.map(({ name }) => name),
  };

  const services: Project["services"] = {};
  for (const node of nodes) services[node.name] = brokerService(swarm, nodes, node);
  services.provision = provision;
  const dataFolders = nodes.map(({ dataVolume }) => `/disks/${dataVolume}`);
  services[maintenanceService] = {
    ...as(builtIn.admin, {
      SWARMBOARD_LOG_LEVEL: null,
      SWARMBOARD_METRICS_PORT: String(metricsPort),
      SWARMBOARD_DATA_FOLDERS: dataFolders.join(":"),
    }),
    volumes: [
      `${keyVolume(builtIn.admin)}:${keyFolder}:ro`,
      `locks:${literal(state)}/${locksFolder}`,
      ...nodes.map(({ dataVolume }, index) => `${dataVolume}:${dataFolders[index]}:ro`),
    ],
    command: commandOf(undefined),
    healthcheck: shared.healthcheck,
    restart: "unless-stopped",
    depends_on: after("provision"),
  };
  if (post) {
    services["first-post"] = { ...as(builtIn.operator), command: postOnce(post), depends_on: after("provision") };
  }
  for (const service of workers) {
    if (service.identity === builtIn.review) {
      // Each replica serves a console on a port of its own, so each is a service. No agent's service has a dot.
      const folder = literal(`${state}/${projectionVolume}`);
      for (let number = 1; number <= service.replicas; number++) {
        const hostPort = `\${SWARMBOARD_CONSOLE_PORT${number === 1 ? "" : `_${number}`}:-${consolePort + number - 1}}`;
        const cache = swarm.search.localModel && { SWARMBOARD_MODEL_CACHE: `${folder}/models` };
        const environment = { ...environmentOf(swarm, service), ...reviewEnvironment(hostPort, folder), ...cache };
        services[number === 1 ? builtIn.review : `${builtIn.review}.${number}`] = {
          ...as(builtIn.review, environment, [`${projectionVolume}:${folder}`]),
          ...programOf(swarm, { ...service, replicas: 1 }),
          ports: [`127.0.0.1:${hostPort}:${consolePort}`],
          depends_on: after("provision"),
        };
      }
      continue;
    }
    if (service.identity === gatewayIdentity && hasGateway(swarm)) {
      const { port } = swarm.gateway;
      services[gatewayIdentity] = {
        ...as(gatewayIdentity, gatewayEnvironment(swarm)),
        ...programOf(swarm, service),
        ports: [`127.0.0.1:\${SWARMBOARD_GATEWAY_PORT:-${port}}:${port}`],
        depends_on: after("provision"),
      };
      continue;
    }
    // `up --wait` takes the end of a one-shot for a failure unless something waits for it.
    const waitsFor = post && service.identity === builtIn.verifier ? "first-post" : "provision";
    const cache = service.identity === builtIn.verifier && modelCache ? literal(modelCache) : undefined;
    const environment = { ...environmentOf(swarm, service), ...(cache && { SWARMBOARD_MODEL_CACHE: cache }) };
    services[serviceName(service.identity)] = {
      ...as(service.identity, environment, cache ? [`models:${cache}`] : []),
      ...programOf(swarm, service),
      depends_on: after(waitsFor),
    };
  }
  services.cli = { ...as(builtIn.operator), profiles: ["cli"], entrypoint: ["swarmboard"], command: ["--help"] };
  return { name: projectName(swarm, nodes.length), shared, services, volumes: mounts.map(([volume]) => volume) };
}

function programOf(swarm: Swarm, { identity, run, image, replicas }: Service): object {
  // A program that is given no triggers may finish its work, and need not serve `/health`.
  const isScript = Boolean(run ?? image) && swarm.agents[identity]?.reads.length === 0;
  const program = image
    ? { image: literal(image), pull_policy: undefined }
    : { command: commandOf(run).map(literal), ...(!isScript && { healthcheck: shared.healthcheck }) };
  return {
    ...program,
    restart: isScript ? "on-failure" : "unless-stopped",
    stop_grace_period: `${drainMsMax / 1000 + 5}s`,
    extra_hosts: ["host.docker.internal:host-gateway"],
    ...(replicas !== 1 && { deploy: { replicas } }),
  };
}

function reviewEnvironment(hostPort: string, projectionFolder: string): Record<string, string | null> {
  return {
    SWARMBOARD_CONSOLE_HOST: "0.0.0.0",
    SWARMBOARD_CONSOLE_PORT: String(consolePort),
    SWARMBOARD_CONSOLE_URL: `http://127.0.0.1:${hostPort}`,
    SWARMBOARD_PROJECTION_FOLDER: projectionFolder,
    SWARMBOARD_WEBHOOK_URL: null,
  };
}

function gatewayEnvironment({ gateway }: Swarm): Record<string, string | null> {
  return {
    ...Object.fromEntries(Object.values(gateway.callers).map(({ tokenEnv }) => [tokenEnv, null])),
    SWARMBOARD_LOG_LEVEL: null,
    SWARMBOARD_METRICS_HOST: null,
    SWARMBOARD_METRICS_PORT: String(metricsPort),
    SWARMBOARD_GATEWAY_HOST: "0.0.0.0",
  };
}

function commandOf(run: Service["run"]): readonly string[] {
  if (run === undefined) return ["swarmboard", "serve"];
  // The shell must outlast SIGTERM, or the container would end while the agent drains.
  return typeof run === "string" ? ["sh", "-c", `trap : TERM; ${run}`] : run;
}

/** Null passes a variable on from the shell that runs compose, or from `.env`. A secret goes only where it is used. */
function environmentOf(swarm: Swarm, { identity, env, run }: Service): Record<string, string | null> {
  const passed = ["SWARMBOARD_LOG_LEVEL", "SWARMBOARD_METRICS_HOST", ...proxyVariables];
  if (identity !== builtIn.review && identity !== builtIn.coordinator) {
    passed.push("SWARMBOARD_MODEL_URL", "SWARMBOARD_MODEL", env.SWARMBOARD_MODEL_KEY_ENV ?? "SWARMBOARD_MODEL_KEY");
  }
  if (identity === builtIn.review && swarm.search.model?.keyEnv) passed.push(swarm.search.model.keyEnv);
  if (identity === builtIn.verifier) {
    passed.push(...Object.values(swarm.verifier.sources.credentials).flatMap((headers) => Object.values(headers)));
  }
  return {
    ...Object.fromEntries(passed.map((name) => [name, null])),
    SWARMBOARD_METRICS_PORT: String(metricsPort),
    SWARMBOARD_CRASH_FILE: "/tmp/swarmboard-crash",
    // Makes the container's init signal the shell's children too, as `up` does.
    ...(typeof run === "string" && { TINI_KILL_PROCESS_GROUP: "1" }),
    ...Object.fromEntries(Object.entries(env).map(([name, value]) => [name, literal(value)])),
  };
}

/** Posts under a key with `--expect 0`, which fails with `conflict` at every later start. */
function postOnce({ topic, body }: { topic: string; body: string }): string[] {
  const script = [
    'said=$(swarmboard post --task first --key first --expect 0 "$@" 2>&1) && echo "$said" && exit',
    'case $said in "swarmboard: conflict:"*) echo "Posted at an earlier start." ;; *) echo "$said"; exit 1 ;; esac',
  ];
  return ["sh", "-c", `${script.join("\n")}\n`, "sh", `--topic=${topic}`, `--body=${body}`].map(literal);
}

function after(service: string): object {
  return { [service]: { condition: "service_completed_successfully" } };
}

function keyVolume(identity: string): string {
  return `key-${serviceName(identity)}`;
}
