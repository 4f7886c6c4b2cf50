import { basename } from "node:path";
import type { SwarmSettings } from "@swarmboard/config";
import { routeSecretFile } from "../apply.ts";
import { accountsFile, configIncluding, serverSettings } from "../broker-config.ts";
import { literal } from "./layout.ts";

export const brokerImage = "nats:2.15-alpine";

const roomKiB = 8192;

export interface BrokerNode {
  name: string;
  dataVolume: string;
}

export function brokerNodes(count: number): BrokerNode[] {
  const suffixes = count === 1 ? [""] : Array.from({ length: count }, (_, index) => `-${index + 1}`);
  return suffixes.map((suffix) => ({ name: `broker${suffix}`, dataVolume: `data${suffix}` }));
}

/** Nothing here depends on agents, topics or keys, so compose has no reason to restart a broker when they change. */
export function brokerService(swarm: SwarmSettings, nodes: BrokerNode[], node: BrokerNode): object {
  const index = nodes.indexOf(node);
  const accounts = `/accounts/${basename(accountsFile)}`;
  // Without a password, any container on the network could join as a server and bypass the accounts.
  const cluster = {
    name: "swarmboard",
    listen: "0.0.0.0:6222",
    authorization: { user: "route", password: "ROUTE_SECRET" },
    routes: nodes.filter((other) => other !== node).map(({ name }) => `nats://route:ROUTE_SECRET@${name}:6222`),
  };
  const settings = {
    server_name: node.name,
    http: "127.0.0.1:8222",
    ...serverSettings(swarm, { listen: "0.0.0.0:4222", storeFolder: "/data" }),
    ...(nodes.length > 1 && { cluster }),
  };
  const withSecret = nodes.length > 1 ? ` | sed "s/ROUTE_SECRET/$(cat /accounts/${basename(routeSecretFile)})/g"` : "";
  const script = [
    `until [ -f ${accounts} ]; do sleep 0.2; done`,
    `echo "$CONFIG"${withSecret} > /tmp/nats.conf`,
    // After one failed write the server refuses all writes until it is restarted, which must wait for room.
    `has_room() { set -- $(df -Pk /data | tail -n 1); [ "$4" -gt ${roomKiB} ]; }`,
    "restart() { until has_room; do sleep 1; done; kill $$; }",
    "rm -f /tmp/log; mkfifo /tmp/log",
    "while read -r line; do",
    `  printf '%s\\n' "$line"`,
    `  case \${line#*] *] } in [A-Z]*"no space left on device"*) [ "$full" ] || restart & full=1 ;; esac`,
    "done < /tmp/log &",
    "exec nats-server --config /tmp/nats.conf 2> /tmp/log",
  ];
  const variable = index === 0 ? "SWARMBOARD_BROKER_PORT" : `SWARMBOARD_BROKER_PORT_${index + 1}`;
  return {
    image: brokerImage,
    restart: "unless-stopped",
    command: ["sh", "-c", literal(`${script.join("\n")}\n`)],
    environment: { CONFIG: literal(configIncluding(settings, `..${accounts}`)) },
    volumes: [`${node.dataVolume}:/data`, "accounts:/accounts:ro"],
    ports: [`127.0.0.1:\${${variable}:-${(swarm.broker.port ?? 4222) + index}}:4222`],
    healthcheck: {
      test: ["CMD", "wget", "-q", "-O", "/dev/null", "http://127.0.0.1:8222/healthz"],
      interval: "5s",
      start_period: "2m",
    },
  };
}
