import { QueryClientProvider } from "@tanstack/preact-query";
import { render } from "preact";
import { followBoard, queries } from "./api.ts";
import { Shell } from "./shell.tsx";
import "./styles/shell.css";
import "./styles/parts.css";
import "./styles/inbox.css";
import "./styles/case.css";
import "./styles/pages.css";
import "./styles/reading.css";
import "./styles/ruling.css";

render(
  <QueryClientProvider client={queries}>
    <Shell />
  </QueryClientProvider>,
  document.getElementById("app") as HTMLElement,
);
void followBoard();
