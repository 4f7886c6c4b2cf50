import { timingSafeEqual } from "node:crypto";
import { BoardError, builtIn, sha256 } from "@swarmboard/core";
import type { ConsoleContext } from "../context.ts";
import { TokenChanges } from "../tables/token-changes.ts";

/**
 * Sign-in tokens. Each is the hash of review's own signature over a name and the note that last replaced its token, so
 * none is stored anywhere, every replica agrees, and holding one says nothing of another.
 */
export class Tokens {
  private readonly context: ConsoleContext;
  private readonly names: string[];
  private readonly bySignedText = new Map<string, string>();

  constructor(context: ConsoleContext) {
    const { reviewers, viewers } = context.swarm.review;
    this.context = context;
    this.names = [builtIn.operator, ...reviewers, ...viewers];
  }

  of(name: string): string {
    this.requireListed(name);
    const { signer, boardId } = this.context.connection.session;
    const change = this.context.projection.module(TokenChanges).latest(name);
    const text = `swarmboard console token${change ? ` ${change}` : ""}\n${boardId}\n${name}`;
    let token = this.bySignedText.get(text);
    if (!token) {
      token = sha256(signer.sign(Buffer.from(text))).slice(0, 40);
      this.bySignedText.set(text, token);
    }
    return token;
  }

  /** Once it resolves, this replica refuses the old token. The others do when they have read the note. */
  async replace(name: string): Promise<void> {
    this.requireListed(name);
    const { verdicts, projection } = this.context;
    const changes = projection.module(TokenChanges);
    const before = changes.latest(name);
    await verdicts.addNote({ reviewer: name, reason: "", action: "replace_token" });
    // On a cluster, the node that answers a read may be behind.
    while (changes.latest(name) === before) await projection.exclusively(() => projection.catchUp());
  }

  holder(token: unknown): string | undefined {
    if (typeof token !== "string" || !/^[0-9a-f]{40}$/.test(token)) return undefined;
    return this.names.find((name) => timingSafeEqual(Buffer.from(this.of(name)), Buffer.from(token)));
  }

  canRule(name: string): boolean {
    return canRule(this.context.swarm, name);
  }

  private requireListed(name: string): void {
    if (this.names.includes(name)) return;
    const advice =
      'List the name under "review.reviewers" or "review.viewers" in swarm.yaml, and run "swarmboard apply".';
    throw new BoardError("bad_argument", `${JSON.stringify(name)} is not a reviewer. ${advice}`);
  }
}

export function canRule({ review }: ConsoleContext["swarm"], name: string): boolean {
  return !review.viewers.includes(name);
}
