# A retriever reads a page, a summarizer shortens the finding, and an analyst recommends.
board: research

# They follow simple rules, or use a model if one is named here or in the environment (see docs/how-to/models.md):
# model: { url: "http://127.0.0.1:8080/v1", name: smollm2 }

topics:
  requests: # {url}: a page to read
  findings:
    claims: [text]
  summaries:
    claims: [text]
  recommendations:
    claims: [because]
    output: true

agents:
  retriever:
    reads: [requests]
    writes: [findings]
    run: [node, ../../dist/retriever.js]
  summarizer:
    reads: [findings]
    writes: [summaries]
    run: [node, ../../dist/summarizer.js]
  analyst:
    reads: [summaries]
    writes: [recommendations]
    run: [node, ../../dist/analyst.js]

verifier:
  judge: auto # the configured model reads each claim; with no model, rules check figures, dates and quotations
  sources:
    hosts: [public]
    folders: [sources]
