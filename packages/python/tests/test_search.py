import asyncio
from typing import TypedDict

import pytest
from langgraph.config import get_store
from langgraph.graph import START, StateGraph
from langgraph.store.memory import InMemoryStore

from swarmboard import BoardError
from swarmboard.langgraph import BoardStore


def seqs(found):
    return [entry.seq for entry in found.entries]


async def test_search_ranks_what_stands_and_shows_copies_once(swarm, operator, scribe):
    async def note(text, topic="notes"):
        return (await operator.append(topic, {"text": text}, task="search")).seq

    await note("The zeppelin was moored in Lisbon.")
    best = await note("A zeppelin was moored in Lisbon")
    other, chinese, wrong = await note("Lisbon has trams."), await note("飞艇停在里斯本"), await note("zeppelin Porto")
    await note("zeppelin Lisbon, held", "gated")
    await swarm.cli("retract", wrong)
    found = await scribe.search("Where in LISBON were zeppelins moored? " + "😀" * 3000, task="search")
    assert (seqs(found), found.ranking, found.warning) == ([best, other], "words", None)
    assert seqs(await scribe.search("里斯本", topics="notes")) == [chinese]
    assert seqs(await scribe.search("zeppelin", task=None)) == seqs(await scribe.search("trams", writer="scribe")) == []
    view = await scribe.view(query="zeppelin Lisbon", task="search", tokens_max=75)
    assert (seqs(view), view.cut, view.held) == ([best], [other], 1)
    for text, options in [(" ", {}), ("a", {"limit": 0}), ("a", {"limits": 1}), ("a", {"task": ""})]:
        with pytest.raises(BoardError):
            await scribe.search(text, **options)


async def test_what_a_handler_finds_becomes_a_parent(operator, replica, standing):
    seen = (await operator.append("notes", "Quokkas live on Rottnest.", task="earlier")).seq
    cited = (await operator.append("notes", "Numbats eat termites.", task="earlier")).seq

    async def handle(trigger, context):
        await context.search(trigger.body)
        await context.search("numbat", cite=True)
        context.write("searching-out", "done")

    replica("searching", handle)
    trigger = (await operator.append("searching-in", "Where do quokkas live?", task="later")).seq
    (output,) = await standing("searching-out", 1)
    assert (set(output.relies_on), set(output.saw)) == ({trigger, cited}, {seen})


class State(TypedDict):
    user: str


def advise(state):
    store = get_store()
    (best,) = store.search(("tastes", state["user"]), query="What does she like to drink?", limit=1)
    store.put(("advice",), state["user"], {"text": f"Offer this. {best.value['text']}"})
    return {}


def graph_with(store):
    return StateGraph(State).add_node(advise).add_edge(START, "advise").compile(store=store)


async def test_a_graph_remembers_on_the_board_and_a_retraction_reaches_what_it_made(swarm, operator):
    store = BoardStore(operator, topic="memories")
    await store.aput(("tastes", "ada"), "1", {"text": "Walks to work."})
    await store.aput(("tastes", "ada"), "2", {"text": "Drinks green tea."})
    await store.aput(("tastes", "bob"), "1", {"text": "Likes to drink and drink."})
    await graph_with(store.for_run(cite=True)).ainvoke({"user": "ada"})
    assert (await store.aget(("advice",), "ada")).value == {"text": "Offer this. Drinks green tea."}
    await swarm.cli("retract", (await operator.head("memories", "tastes.ada:2")).version)
    assert await store.aget(("advice",), "ada") is None
    with pytest.raises(BoardError, match="would block"):
        store.get(("advice",), "ada")

    def without_a_loop():
        with BoardStore.open(swarm.url, swarm.key("operator"), topic="memories") as own:
            graph_with(own).invoke({"user": "bob"})
            return own.get(("advice",), "bob").value

    assert await asyncio.to_thread(without_a_loop) == {"text": "Offer this. Likes to drink and drink."}


async def test_the_store_answers_as_the_in_memory_one_does(operator):
    async def use(store):
        for namespace, key, number in [("a", "1", 1), ("a:b", "c", 2), ("a", "b:c", 3), ("a", "键" * 200, 4)]:
            await store.aput(("same", namespace), key, {"n": number})
        await store.aput(("same", "a"), "1", {"n": 5})
        await store.adelete(("same", "a"), "b:c")
        await store.adelete(("same", "a"), "absent")
        pages = [
            await store.asearch(("same",)),
            await store.asearch(("same",), filter={"n": {"$gt": 2}}, offset=1),
            await store.asearch(("same", "a:b")),
        ]
        items = [[(item.namespace, item.key, item.value) for item in page] for page in pages]
        return items, await store.alist_namespaces(prefix=("same",)), await store.aget(("same", "a"), "b:c")

    assert await use(BoardStore(operator, topic="memories")) == await use(InMemoryStore())
