import { dial } from "@swarmboard/board";
import { builtIn } from "@swarmboard/core";
import { brokerConfig } from "./broker-config.ts";
import { type Broker, type BrokerLauncher, launchEmbeddedBroker } from "./embedded-broker.ts";
import { ensureKeyring, type Keyring, keyPath } from "./keyring.ts";
import { cliCommand, type Service, servicesOf } from "./programs.ts";
import { provision } from "./provision.ts";
import { lockState, readUrl, stateFolderOf, writeUrl } from "./run-file.ts";
import type { Swarm } from "./schema.ts";
import { type OnLine, type Supervised, Supervisor } from "./supervisor.ts";

export interface LocalOptions {
  stateFolder?: string | undefined;
  launchBroker?: BrokerLauncher | undefined;
  /** Which services to start. The default is all. */
  include?: ((identity: string) => boolean) | undefined;
  /** The first service, which is review, serves health and metrics here, and each later replica one port higher. */
  metricsPort?: number | undefined;
  onLine: OnLine;
}

/** A swarm whose broker and services are children of this process. */
export interface LocalSwarm {
  swarm: Swarm;
  stateFolder: string;
  broker: Broker;
  keyring: Keyring;
  /** What `connect` needs to act as an identity. */
  access(identity: string): { url: string; credentials: string };
  /** One more replica of a service, or of any command under that identity. */
  start(identity: string, command?: Service["run"], env?: Record<string, string>): Supervised;
  /** The processes that run under an identity now. */
  replicas(identity: string): Supervised[];
  /** Lets the services drain, then stops the broker. */
  stop(): Promise<void>;
}

export async function startLocalSwarm(swarm: Swarm, options: LocalOptions): Promise<LocalSwarm> {
  const { stateFolder = stateFolderOf(swarm.folder), launchBroker = launchEmbeddedBroker, onLine } = options;
  const unlock = await lockState(stateFolder);
  const supervisor = new Supervisor(onLine);
  let started: Broker | undefined;
  let stopped: Promise<void> | undefined;
  const stop = (): Promise<void> => {
    stopped ??= supervisor
      .stop()
      .finally(() => started?.stop())
      .finally(unlock);
    return stopped;
  };
  try {
    const keyring = await ensureKeyring(swarm, (identity) => keyPath(stateFolder, identity));
    const lastPort = Number(URL.parse((await readUrl(stateFolder)) ?? "")?.port) || undefined;
    const config = brokerConfig.bind(undefined, swarm, keyring);
    const broker = await launchBroker({ config, stateFolder, port: swarm.broker.port, lastPort, onLine });
    started = broker;
    await provisionAt(broker.url, swarm, keyring);
    await writeUrl(stateFolder, broker.url);

    const services = servicesOf(swarm);
    const access: LocalSwarm["access"] = (identity) => ({
      url: broker.url,
      credentials: keyPath(stateFolder, identity),
    });
    let { metricsPort } = options;
    const start: LocalSwarm["start"] = (identity, command, extraEnv) => {
      const service = services.find((item) => item.identity === identity);
      const { url, credentials } = access(identity);
      const identityEnv = { SWARMBOARD_URL: url, SWARMBOARD_CREDENTIALS: credentials, SWARMBOARD_SWARM: swarm.path };
      // Always set, or every replica would inherit one port.
      const metricsEnv = { SWARMBOARD_METRICS_PORT: metricsPort === undefined ? "" : String(metricsPort++) };
      const env = { ...metricsEnv, ...service?.env, ...extraEnv, ...identityEnv };
      return supervisor.start({
        label: identity,
        command: command ?? service?.run ?? cliCommand("serve"),
        cwd: swarm.folder,
        env,
      });
    };
    for (const { identity, replicas, run, image } of services) {
      if (options.include?.(identity) === false) continue;
      if (image && !run) onLine(identity, "not started: it has an image and no command, so it runs under compose only");
      else for (let replica = 0; replica < replicas; replica++) start(identity);
    }
    const replicas = (identity: string): Supervised[] =>
      [...supervisor.running].filter(({ program }) => program.label === identity);
    return { swarm, stateFolder, broker, keyring, access, start, replicas, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

export async function provisionAt(url: string, swarm: Swarm, keyring: Keyring): Promise<void> {
  const credentials = keyring.credentials.get(builtIn.admin);
  if (!credentials) throw new Error("a keyring always has the admin's key");
  const admin = await dial(url, credentials);
  try {
    await provision(admin, swarm, keyring);
  } finally {
    await admin.close();
  }
}
