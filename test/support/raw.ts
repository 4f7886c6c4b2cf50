import { once } from "node:events";
import { readdir, readFile } from "node:fs/promises";
import { connect } from "node:net";
import { join } from "node:path";
import { brokerKeyOf, dial, signerOf } from "@swarmboard/board";
import { addressOf, encodeEntry } from "@swarmboard/core";
import type { LocalSwarm } from "@swarmboard/deploy";
import { onTestFinished } from "vitest";

/** An identity's real credentials on a plain NATS connection, with none of the library's checks. */
export async function raw(swarm, identity) {
  const session = await dial(swarm.local.broker.url, swarm.local.keyring.credentials.get(identity));
  onTestFinished(() => session.close());
  return session;
}

/** Signs and stores whatever entry the fields describe. Returns its number. */
export async function forge(session, fields) {
  const draft = {
    kind: "entry",
    task: "t",
    key: null,
    reliesOn: [],
    saw: [],
    position: 0,
    depth: 0,
    body: "forged",
    provenance: {},
    ...fields,
  };
  const subject = session.subjects.entry(addressOf(draft, session.identity));
  return (await session.nc.request(subject, encodeEntry(draft, session.signing()), { timeout: 30_000 })).json().seq;
}

/** Speaks the protocol itself, to store header lines that the NATS client refuses to send. */
export async function publishWithHeaders(swarm, identity, subject, headerLines, data = Buffer.alloc(0)) {
  const { seed } = swarm.local.keyring.credentials.get(identity);
  const { hostname, port } = new URL(swarm.local.broker.url);
  const socket = connect(Number(port), hostname);
  try {
    const { nonce } = JSON.parse(String((await once(socket, "data"))[0]).slice("INFO ".length));
    const sig = Buffer.from(signerOf(seed).sign(Buffer.from(nonce))).toString("base64");
    const headers = `NATS/1.0\r\n${headerLines.join("\r\n")}\r\n\r\n`;
    socket.write(
      `CONNECT ${JSON.stringify({ nkey: brokerKeyOf(seed), sig, headers: true, verbose: false })}\r\nSUB ack 1\r\n`,
    );
    socket.write(
      Buffer.concat([
        Buffer.from(`HPUB ${subject} ack ${headers.length} ${headers.length + data.length}\r\n${headers}`),
        data,
        Buffer.from("\r\n"),
      ]),
    );
    let answer = "";
    for await (const chunk of socket) {
      answer += chunk;
      const seq = /"seq": ?(\d+)/.exec(answer)?.[1];
      if (seq) return Number(seq);
    }
    throw new Error(`the broker did not store it: ${answer}`);
  } finally {
    socket.destroy();
  }
}

export async function isInBrokerFiles({ broker }: LocalSwarm, text: string): Promise<boolean> {
  const files = await readdir(broker.dataFolder as string, { recursive: true, withFileTypes: true });
  const contents = files
    .filter((file) => file.isFile())
    .map((file) => readFile(join(file.parentPath, file.name)).catch(() => ""));
  return (await Promise.all(contents)).some((bytes) => bytes.includes(text));
}
