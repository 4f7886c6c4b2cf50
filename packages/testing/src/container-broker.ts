import { basename, dirname, join } from "node:path";
import { messageOf } from "@swarmboard/core";
import { accountsFile, type Broker, type BrokerRequest, brokerImage } from "@swarmboard/deploy";

const port = 4222;
const startMsMax = 120_000;
const pullMsMax = 60_000;

/** nats-server in a container of its own, with its data inside. It goes when it is stopped. */
export async function launchContainerBroker({ config, stateFolder, onLine }: BrokerRequest): Promise<Broker> {
  const { GenericContainer, Wait } = await import("testcontainers");
  const place = { listen: `0.0.0.0:${port}`, storeFolder: "/data", accountsFile: `accounts/${basename(accountsFile)}` };
  const container = await new GenericContainer(brokerImage)
    .withCopyContentToContainer([{ content: config(place), target: "/swarmboard.conf" }])
    // Mounted, so that `apply` reaches it. The folder holds public keys only.
    .withBindMounts([{ source: join(stateFolder, dirname(accountsFile)), target: "/accounts", mode: "z" }])
    .withCommand(["--config", "/swarmboard.conf"])
    .withExposedPorts(port)
    .withWaitStrategy(Wait.forLogMessage("Server is ready"))
    .withLogConsumer((stream) =>
      stream.on("data", (line: string) => line.includes("[INF]") || onLine("broker", line.trimEnd())),
    )
    .withStartupTimeout(startMsMax)
    .start();
  return {
    url: `nats://${container.getHost()}:${container.getMappedPort(port)}`,
    stop: async () => void (await container.stop()),
  };
}

/** Why no broker can run in a container here, or undefined if one can. It pulls the image if need be. */
export async function findContainerProblem(): Promise<string | undefined> {
  const library = await import("testcontainers").catch(() => undefined);
  if (!library) return "the testcontainers package is not installed";
  const client = await library.getContainerRuntimeClient().catch(() => undefined);
  if (!client) return "no container engine answers";
  try {
    const { getReaper, ImageName } = library;
    // The reaper is a container too, with an image of its own.
    const ready = client.image.pull(ImageName.fromString(brokerImage)).then(() => getReaper(client));
    const late = new Promise((_, reject) => {
      setTimeout(() => reject(new Error(`no answer in ${pullMsMax / 1000} s`)), pullMsMax).unref();
    });
    await Promise.race([ready, late]);
    return undefined;
  } catch (error) {
    return `the engine cannot provide ${brokerImage} and testcontainers' reaper (${messageOf(error).trim()})`;
  }
}
