import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** `deaf` passes requests on and loses the answers, `silent` loses both, and `refusing` hangs up at once. */
export type ProxyMode = "open" | "deaf" | "silent" | "refusing";

export interface Proxy {
  port: number;
  /** Leaving a mode that lost bytes drops the connections too, as TCP never goes on after a gap. */
  set(mode: ProxyMode): void;
  close(): Promise<void>;
}

/** A TCP proxy from one loopback port to another. */
export async function startProxy(target: () => number): Promise<Proxy> {
  const sockets = new Set<Socket>();
  let mode: ProxyMode = "open";
  const drop = () => {
    for (const socket of sockets) socket.destroy();
  };
  const relay = (from: Socket, to: Socket, passes: () => boolean) => {
    sockets.add(from.setNoDelay());
    from.on("data", (bytes) => passes() && to.write(bytes));
    from.on("error", () => {});
    from.on("close", () => {
      sockets.delete(from);
      to.destroySoon();
    });
  };
  const server = createServer((client) => {
    if (mode === "refusing") return void client.destroy();
    const upstream = connect(target(), "127.0.0.1");
    relay(client, upstream, () => mode !== "silent");
    relay(upstream, client, () => mode === "open");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    port: (server.address() as AddressInfo).port,
    set(next) {
      if (mode !== "open" || next === "refusing") drop();
      mode = next;
    },
    async close() {
      server.close();
      drop();
      await once(server, "close");
    },
  };
}
