import type { JSX } from "preact";
import { useStatus } from "../api.ts";

/** Which judge the verifier runs, and what that judge cannot do. */
export function JudgeNote(): JSX.Element | null {
  const running = useStatus().data?.judge;
  if (!running) return null;
  return (
    <p class="judge">
      <b>
        Judge: {running.judge}
        {running.model && <bdi> ({running.model})</bdi>}.
      </b>{" "}
      {running.limits}
    </p>
  );
}
