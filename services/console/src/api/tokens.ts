import { timingSafeEqual } from "node:crypto";
import type { Session } from "@swarmboard/board";
import { BoardError, builtIn, sha256 } from "@swarmboard/core";

/**
 * Reviewers' sign-in tokens. Each is the hash of review's own signature over the reviewer's name, so none is stored
 * anywhere, all survive a restart, and holding one says nothing of another.
 */
export class Tokens {
  private readonly session: Session;
  private readonly reviewers: string[];
  private readonly known = new Map<string, string>();

  constructor(session: Session, reviewers: readonly string[]) {
    this.session = session;
    this.reviewers = [builtIn.operator, ...reviewers];
  }

  of(reviewer: string): string {
    if (!this.reviewers.includes(reviewer)) {
      const advice = 'List the name under "review.reviewers" in swarm.yaml, and run "swarmboard apply".';
      throw new BoardError("bad_argument", `${JSON.stringify(reviewer)} is not a reviewer. ${advice}`);
    }
    let token = this.known.get(reviewer);
    if (!token) {
      const { signer, boardId } = this.session;
      token = sha256(signer.sign(Buffer.from(`swarmboard console token\n${boardId}\n${reviewer}`))).slice(0, 40);
      this.known.set(reviewer, token);
    }
    return token;
  }

  holder(token: unknown): string | undefined {
    if (typeof token !== "string" || !/^[0-9a-f]{40}$/.test(token)) return undefined;
    return this.reviewers.find((name) => timingSafeEqual(Buffer.from(this.of(name)), Buffer.from(token)));
  }
}
