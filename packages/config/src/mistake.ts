/** A problem in swarm.yaml, and the path of the setting that has it. */
export interface Mistake {
  path: readonly PropertyKey[];
  message: string;
}
