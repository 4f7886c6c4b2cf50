/** The wire format's limits. Writers refuse what exceeds one, and readers skip it. */
export const limits = {
  bodyBytesMax: 4 * 1024 * 1024,
  provenanceBytesMax: 2 * 1024 * 1024,
  /** Arrays and objects inside one another, in a body or a provenance. */
  nestingMax: 64,
  /** Board, topic and agent names, in UTF-8. */
  nameBytesMax: 128,
  /** Task names and keys, in UTF-8. */
  keyBytesMax: 256,
  reliesOnMax: 1024,
  /** What a handler's output may rely on. The header lists those past `reliesOnMax` under `alsoReliesOn`. */
  runInputsMax: 100_000,
  sawMax: 8192,
  sourcesMax: 64,
  /** One handler run. The broker's atomic batch holds 1,000 messages, and a receipt may need one. */
  outputsMax: 999,
  /** The broker's `max_payload`: the largest body and provenance, with room for the header. */
  messageBytesMax: 8 * 1024 * 1024,
} as const;
