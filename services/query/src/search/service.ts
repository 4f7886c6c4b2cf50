import type { Msg } from "@nats-io/transport-node";
import { type Connection, pause } from "@swarmboard/board";
import {
  BoardError,
  type Charter,
  decodeName,
  isInbox,
  mayRead,
  querySchemas,
  type SearchAnswer,
} from "@swarmboard/core";
import { type Projection, type SearchFilter, SearchIndex } from "@swarmboard/projection";
import { parseRequest, respond, respondWithError } from "../replies.ts";
import { Embedder } from "./embedder.ts";
import type { EmbeddingModel } from "./embedding-model.ts";
import { rank } from "./ranking.ts";

/** With the wait for the model, this stays under the time after which the asker asks again. */
const catchUpMsMax = 2000;

/** Answers searches with positions. It stores and logs no question. */
export class SearchService {
  private readonly connection: Connection;
  private readonly projection: Projection;
  private readonly index: SearchIndex;
  private readonly embedder: Embedder | undefined;
  private catchingUp: Promise<void> | undefined;

  constructor(connection: Connection, projection: Projection, model: EmbeddingModel | undefined) {
    this.connection = connection;
    this.projection = projection;
    this.index = projection.module(SearchIndex);
    this.embedder = model && new Embedder(connection, this.index, model);
  }

  /** It listens while the index is still being built, so that an asker can tell that from an outage. */
  async run(signal: AbortSignal): Promise<void> {
    const { nc, subjects } = this.connection.session;
    const subscription = nc.subscribe(subjects.search(), {
      queue: "query",
      callback: (error, msg) => {
        if (error) return;
        this.answer(msg).then(
          (answer) => respond(msg, answer),
          // After a stop the asker gets no answer, and so asks the projection that takes this one's place.
          (failure: unknown) => signal.aborted || respondWithError(msg, failure),
        );
      },
    });
    try {
      await this.embedder?.run(signal);
      while (!signal.aborted) await pause(60_000, signal);
    } finally {
      subscription.unsubscribe();
    }
  }

  private async answer(msg: Msg): Promise<SearchAnswer> {
    const { projection, index, embedder } = this;
    const request = parseRequest(querySchemas.search, msg);
    await this.reach(request.through);
    if (projection.position < request.through)
      return { seqs: [], originals: [], position: projection.position, ranking: "words" };
    const vector = await embedder?.embedQuestion(request.query, request.through);
    // The broker lets each identity use only the subject that ends in its own name.
    const asker = decodeName(msg.subject.split(".").at(-1) ?? "") ?? "";
    const topics = searchableTopics(projection.state.rulings.charter, asker, request.topics);
    const ranked = rank(index, projection.state, request, { scope: index.scope({ ...request, topics }), vector });
    const { position } = projection;
    if (!vector) return { ...ranked, position, ranking: "words", shortfall: embedder && "model_down" };
    const shortfall = embedder?.isBehind(request.through) ? "vectors_behind" : undefined;
    return { ...ranked, position, ranking: "hybrid", shortfall };
  }

  private async reach(position: number): Promise<void> {
    const { projection } = this;
    const expiry = AbortSignal.timeout(catchUpMsMax);
    while (projection.position < position && !expiry.aborted) {
      this.catchingUp ??= projection
        .exclusively(() => projection.catchUp())
        // Review's own loop meets the same failure, and reports it.
        .catch(() => {})
        .finally(() => {
          this.catchingUp = undefined;
        });
      await pause(3);
    }
  }
}

/** Submissions are never searched: their text would outlast the hold or retraction of the coordinator's copy. */
function searchableTopics(
  charter: Charter | undefined,
  asker: string,
  named: string[] | undefined,
): SearchFilter["topics"] {
  const sequential = charter?.topics.find(({ submissions }) => submissions && named?.includes(submissions));
  if (sequential) {
    const problem = `"${sequential.submissions}" cannot be searched, because a submission may have been held or retracted`;
    throw new BoardError("bad_argument", `${problem}. Search "${sequential.name}" instead.`);
  }
  return (charter?.topics ?? [])
    .filter(({ name }) => (named?.includes(name) ?? true) && !isInbox(charter, name))
    .map(({ name: topic }) => (mayRead(charter, asker, { topic }) ? { topic } : { topic, writer: asker }))
    .filter((part) => mayRead(charter, asker, part));
}
