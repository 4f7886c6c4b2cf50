import type { Calibration, Score } from "@swarmboard/verifier";
import type { Command } from "commander";
import { between, dataCommand } from "../options.ts";
import { counted, plain, print, printJson, printTable } from "../terminal.ts";

interface Options {
  swarm?: string;
  json?: boolean;
  topic?: string;
  entries: number;
}

export function registerCalibrate(program: Command): void {
  dataCommand(program, "calibrate", "Score the judge on errors planted in copies of this board's entries")
    .option("--entries <count>", "how many entries to sample; each is judged up to four times", between(1, 10_000), 25)
    .option("--topic <name>", "only this topic")
    .action(run);
}

async function run(options: Options): Promise<void> {
  const [{ asOperator }, { loadSwarm }, { calibrate }] = await Promise.all([
    import("../access.ts"),
    import("@swarmboard/config"),
    import("@swarmboard/verifier"),
  ]);
  const { topic, entries: entriesMax } = options;
  const swarm = await loadSwarm(options.swarm);
  const calibration = await asOperator(options, async (connection) => {
    if (topic !== undefined) await connection.declared(topic);
    return calibrate(connection, swarm, { entriesMax, topic });
  });
  if (options.json) printJson(calibration);
  else printCalibration(calibration);
}

function printCalibration({ judge, unchanged, planted, reviewed, tokens }: Calibration): void {
  const share = (part: number, whole: number): string =>
    whole > 0 ? `${part} (${Math.round((100 * part) / whole)}%)` : "-";
  const row = (name: string, { judged, flagged, supported }: Score): string[] => [
    name,
    String(judged),
    share(flagged, judged),
    share(supported, judged),
  ];
  if (unchanged.judged === 0) {
    print("Nothing to plant errors in: no entry that stands has been checked against evidence that can be read now.");
  } else {
    print(plain(`Judge ${judge}${tokens > 0 ? `, ${tokens} tokens` : ""}. Nothing was written to the board.`));
    printTable([
      ["", "judged", "flagged", "supported"],
      row("entries as they are", unchanged),
      row("a changed figure", planted.figure),
      row("a reversed statement", planted.reversal),
      row("an invented sentence", planted.invention),
      row("all planted errors", planted.all),
    ]);
  }
  if (reviewed.length === 0) print("No judge has flagged an entry yet, so reviewers have dismissed none.");
  for (const { judge: name, flags, dismissed, retracted } of reviewed) {
    const rulings = `reviewers dismissed ${share(dismissed, flags)} and retracted ${share(retracted, flags)}`;
    print(plain(`Of ${counted(flags, "flag")} by ${name} on this board, ${rulings}.`));
  }
}
