import { Document, isScalar, Scalar, visit, YAMLMap } from "yaml";
import type { Project } from "./project.ts";

/** How a file that may be overwritten is recognised. */
export const generatedMark = '# Written by "swarmboard compose".';

const header = `${generatedMark} Change swarm.yaml and run that again, or put changes in an override file.
#
#   docker compose up -d --wait          start it; the review service logs the console's address
#   docker compose up -d --build         build the image again, and apply what has changed
#   docker compose run --rm cli report   run any command as the operator
#   docker compose down                  stop it; with --volumes, delete the board and its keys too
`;

export function composeText({ name, shared, services, volumes }: Project): string {
  // Compose's parser still reads some words, such as `no`, as YAML 1.1 does.
  const document = new Document({ name }, { compat: "yaml-1.1", merge: true, aliasDuplicateObjects: false });
  const confined = document.createNode(shared.confined) as YAMLMap;
  const healthcheck = document.createNode(shared.healthcheck) as YAMLMap;
  const all = new YAMLMap();
  for (const [service, settings] of Object.entries(services)) {
    const node = document.createNode(settings) as YAMLMap;
    node.items.unshift(document.createPair("<<", document.createAlias(confined, "confined")));
    if ("healthcheck" in settings && settings.healthcheck === shared.healthcheck) {
      node.set("healthcheck", document.createAlias(healthcheck, "healthcheck"));
    }
    all.set(Object.assign(new Scalar(service), { spaceBefore: all.items.length > 0 }), node);
  }
  const volumeMap = document.createNode(Object.fromEntries(volumes.map((volume) => [volume, null])));
  const sections = { "x-confined": confined, "x-healthcheck": healthcheck, services: all, volumes: volumeMap };
  for (const [key, node] of Object.entries(sections)) {
    document.set(Object.assign(new Scalar(key), { spaceBefore: true }), node);
  }
  visit(document, {
    Seq(_, node) {
      const words = node.items.map((item) => (isScalar(item) ? String(item.value) : "\n")).join(" ");
      node.flow = words.length < 60 && !/[\n:]/.test(words);
    },
    Scalar(_, node) {
      if (typeof node.value === "string" && /[^\n -~]/.test(node.value)) node.type = Scalar.QUOTE_DOUBLE;
    },
  });
  const text = document.toString({ lineWidth: 0, nullStr: "", doubleQuotedAsJSON: true, flowCollectionPadding: false });
  // To that parser these are line ends, or not allowed at all. They occur only inside double quotes.
  const escaped = text.replace(
    /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return `${header}\n${escaped}`;
}
