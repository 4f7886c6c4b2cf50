import { QueryClientProvider } from "@tanstack/preact-query";
import { options, render } from "preact";
import { followBoard, queries } from "./api.ts";
import { withHiddenMarked } from "./hidden-characters.ts";
import { Shell } from "./shell.tsx";
import "./styles/shell.css";
import "./styles/parts.css";
import "./styles/inbox.css";
import "./styles/case.css";
import "./styles/pages.css";
import "./styles/reading.css";
import "./styles/ruling.css";

// Every text that is drawn passes through here, as a node with no type, so no page can forget to mark it.
options.vnode = (node: { type: unknown; props: unknown }): void => {
  if (node.type === null && typeof node.props === "string") node.props = withHiddenMarked(node.props);
};

render(
  <QueryClientProvider client={queries}>
    <Shell />
  </QueryClientProvider>,
  document.getElementById("app") as HTMLElement,
);
void followBoard();
