// For `node --import`: an OpenTelemetry SDK that appends each span to the file that SPAN_FILE names.
import { appendFileSync } from "node:fs";
import { NodeTracerProvider, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-node";

const exporter = {
  export(spans, done) {
    for (const span of spans) {
      const { traceId, spanId } = span.spanContext();
      const { name, attributes, status } = span;
      const line = {
        name,
        traceId,
        spanId,
        parent: span.parentSpanContext?.spanId,
        attributes,
        status,
        pid: process.pid,
      };
      appendFileSync(process.env.SPAN_FILE, `${JSON.stringify(line)}\n`);
    }
    done({ code: 0 });
  },
  async shutdown() {},
};

new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).register();
