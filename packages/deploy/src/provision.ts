import { isDeepStrictEqual } from "node:util";
import { diskLevel, fullDiskMessage, publish, readDisk, type Session, StreamLog, signerOf } from "@swarmboard/board";
import { charterOf, consumersOf, type SwarmSettings, streamsOf } from "@swarmboard/config";
import {
  BoardError,
  builtIn,
  type Charter,
  decodeRecord,
  hasCode,
  openRecord,
  pack,
  publicKeysOf,
  signCharter,
} from "@swarmboard/core";
import { requireStillErasable, warnOfPlainEntries } from "./erasable.ts";
import { type Keyring, keysOf } from "./keyring.ts";
import { ensureQueues, removeOtherQueues } from "./queues.ts";
import { requireWholeBoard } from "./recover.ts";
import { requireVersion } from "./server-version.ts";
import { ensureStream, openReserve } from "./streams.ts";

/** More than a charter's signature, headers and subject take. */
const charterOverheadBytes = 2048;

/** Makes a broker that has the swarm's accounts match the swarm. Safe to repeat; it deletes no record. Returns warnings. */
export async function provision(admin: Session, swarm: SwarmSettings, keyring: Keyring): Promise<string[]> {
  await provisionStreams(admin, swarm, keyring);
  await admitKeys(admin, keyring);
  // Last, because services take a charter as the sign that the rest is ready.
  return provisionCharter(admin, swarm, keyring);
}

/** First refuses what could be applied only in part. */
export async function provisionStreams(admin: Session, swarm: SwarmSettings, keyring: Keyring): Promise<void> {
  requireVersion(admin.nc.info?.version ?? "0.0.0", "The broker");
  const charterBytes = pack(charterFor(swarm, keyring)).length + charterOverheadBytes;
  const payloadMax = admin.nc.info?.max_payload ?? Number.POSITIVE_INFINITY;
  if (charterBytes > payloadMax) {
    const problem = `The swarm's charter takes ${charterBytes} bytes, and the broker's max_payload is ${payloadMax}.`;
    throw new BoardError("bad_config", `${problem} Nothing was changed. Set "max_payload: 8MB" on its servers.`);
  }
  const disk = await readDisk(admin);
  if (disk && diskLevel(disk) === "full") throw new BoardError("board_full", `${fullDiskMessage} Nothing was changed.`);
  await requireWholeBoard(admin);
  await requireStillErasable(admin, swarm);
  await Promise.all(streamsOf(swarm).map((plan) => ensureStream(admin, plan)));
  await ensureQueues(admin, consumersOf(swarm));
}

/** Also removes the queues that the new charter no longer names. Returns warnings for the operator. */
export async function provisionCharter(admin: Session, swarm: SwarmSettings, keyring: Keyring): Promise<string[]> {
  const before = await new StreamLog(admin, admin.subjects.boardStream).last(admin.subjects.charter);
  await amendCharter(admin, keyring, () => charterFor(swarm, keyring));
  await removeOtherQueues(admin, consumersOf(swarm));
  return swarm.erasable && before ? warnOfPlainEntries(admin, before.seq) : [];
}

function charterFor(swarm: SwarmSettings, keyring: Keyring): Charter {
  return charterOf(swarm, (identity) => publicKeyOf(keyring, identity));
}

/** Lists new keys in the charter in force, beside those that they replace. */
export function admitKeys(admin: Session, keyring: Keyring): Promise<void> {
  return amendCharter(admin, keyring, (charter) => {
    const identities = charter?.identities.map(({ name, publicKeys }) => ({
      name,
      publicKeys: [...new Set([...publicKeys, ...publicKeyOf(keyring, name)])],
    }));
    return charter && identities && { ...charter, identities };
  });
}

function publicKeyOf(keyring: Keyring, identity: string): string[] {
  const seed = keyring.credentials.get(identity)?.seed;
  return seed ? [signerOf(seed).publicKey] : [];
}

/** Appends what `amend` makes of the charter in force, unless that is the same. */
async function amendCharter(
  admin: Session,
  keyring: Keyring,
  amend: (inForce: Charter | undefined) => Charter | undefined,
): Promise<void> {
  const { charter: subject, boardStream } = admin.subjects;
  const log = new StreamLog(admin, boardStream);
  while (true) {
    const last = await log.last(subject);
    const opened = last && openRecord(last.data, undefined);
    if (opened?.ok && opened.header.board !== admin.boardId) {
      const advice = `Restore its keys, or set "boardId" to that id in every key file.`;
      throw new BoardError(
        "bad_credentials",
        `The stored board has id ${opened.header.board}, and these keys another. ${advice}`,
      );
    }
    const record = last && decodeRecord(last, admin.subjects, admin.boardId);
    const inForce = record?.type === "charter" ? record.charter : undefined;
    const charter = amend(inForce);
    if (!charter || (inForce && isSame(charter, inForce))) return;
    // Each charter is signed by a key that the one before lists, so a rotation of the admin's leaves no gap.
    const listed = publicKeysOf(inForce, builtIn.admin);
    const signers = keysOf(keyring, builtIn.admin).map(({ seed }) => signerOf(seed));
    const signer = signers.find(({ publicKey }) => listed.includes(publicKey)) ?? admin.signer;
    const data = signCharter({ ...admin.signing(), signer }, charter);
    const store = (): ReturnType<typeof publish> =>
      publish(admin, log, [{ subject, data, expect: { filter: subject, last: last?.seq ?? 0 } }]);
    const stored = await store().catch(async (error: unknown) => {
      if (!hasCode(error, "board_full")) throw error;
      await openReserve(admin, boardStream, data.length + charterOverheadBytes, "charter");
      return store();
    });
    if (stored.ok) return;
  }
}

/** Whatever the order of their fields, and whether one is missing or undefined. */
function isSame(a: Charter, b: Charter): boolean {
  return isDeepStrictEqual(JSON.parse(JSON.stringify(a)), JSON.parse(JSON.stringify(b)));
}
