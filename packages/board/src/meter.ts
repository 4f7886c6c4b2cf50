/** One Prometheus gauge, as of a scrape. */
export interface Gauge {
  name: string;
  help: string;
  samples: { labels?: Record<string, string>; value: number }[];
}

/** Where a service reports its metrics. A session has one only while a metrics port is served. */
export interface Meter {
  /** Starts timing a handler. Call the result when it ends. */
  timeHandler(topic: string): (outcome: "ok" | "failed") => void;
  /** `read` runs at each scrape. If it fails or is slow, its gauges are left out rather than shown stale. */
  addGauges(read: () => Promise<Gauge[]>): void;
  /** `read` runs at each request for /health, which lists what it returns. */
  addAlerts(read: () => Promise<{ code: string; message: string; lastError?: string | undefined }[]>): void;
}

/** Runs a handler, and records how long it took if there is a meter. */
export async function timed<Value>(
  meter: Meter | undefined,
  topic: string,
  handle: () => Value | Promise<Value>,
): Promise<Value> {
  const end = meter?.timeHandler(topic);
  try {
    const value = await handle();
    end?.("ok");
    return value;
  } catch (error) {
    end?.("failed");
    throw error;
  }
}
