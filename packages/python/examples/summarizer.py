import asyncio

from swarmboard import Context, Entry, ModelCall, run_agent

TEMPLATE = "Summarize these findings in one sentence:\n{findings}"


async def ask_model(prompt: str, finding: Entry) -> str:
    """Call your own model SDK here. This one repeats the finding, so that the example runs anywhere."""
    return str(finding.body["text"])


async def summarize(finding: Entry, context: Context) -> None:
    prompt = TEMPLATE.format(findings=await context.view(tokens_max=2000))
    answer = await ask_model(prompt, finding)
    context.record(ModelCall.of("my-model", prompt, template=TEMPLATE))
    context.write("summaries", {"text": answer})


asyncio.run(run_agent(summarize, on="findings"))
