"""The parts of a charter that a client acts on."""

from dataclasses import dataclass

from ._errors import Malformed, quoted
from ._fields import Fields
from ._json import Json

SUPPORTED_FEATURES: tuple[str, ...] = ("consensus-2", "erasable", "conflicts")
"""What a charter may list under `requires` for this client to use its board."""
_OVERSEERS = ("admin", "operator", "review", "verifier")


@dataclass(frozen=True, slots=True)
class TopicCharter:
    name: str
    writers: list[str]
    claims: list[str]
    held: bool
    contention: str
    submissions: str | None
    """On a sequential topic, the topic that takes what others write to it."""
    readers: list[str] | None = None
    """Set on a private topic: who may read its content, beside those who oversee the swarm."""


@dataclass(frozen=True, slots=True)
class ViewCharter:
    topics: list[str] | None = None
    writers: list[str] | None = None
    where: tuple[tuple[str, list[Json]], ...] = ()
    """Each body field, by its path, must have one of the values."""
    reduce: str = "latest"
    tokens_max: int = 4000


@dataclass(frozen=True, slots=True)
class AgentCharter:
    name: str
    version: str | None
    reads: list[str]
    own_entries: bool
    ordered: bool
    rerun_on_release: bool
    concurrency: int
    attempts_max: int
    retry_delay_s: float
    ack_wait_s: float
    focus: str | None
    view: ViewCharter


@dataclass(frozen=True, slots=True)
class Charter:
    replicas: int
    topics: dict[str, TopicCharter]
    agents: dict[str, AgentCharter]
    depth_max: int
    task_entries_max: int
    task_tokens_max: int | None
    sealers: dict[str, list[str]]
    """The public keys of the members whose signatures count on a decision. Empty if decisions carry none."""
    is_erasable: bool = False

    def may_read(self, identity: str, topic: str, writer: str | None = None) -> bool:
        """Whether the broker gives an identity the key of an entry. A topic's writer may read its own entries."""
        if not self.is_erasable or identity in _OVERSEERS:
            return True
        declared = self.topics.get(topic)
        if not declared or declared.readers is None:
            return declared is not None
        return identity in declared.readers or (writer == identity and identity in declared.writers)


def decode_charter(charter: Fields) -> Charter:
    requires = charter.items("requires") if "requires" in charter else []
    if missing := [quoted(name) for name in requires if name not in SUPPORTED_FEATURES]:
        raise Malformed(f"it requires {', '.join(missing)}, which this release lacks", "unknown_version")
    limits = Fields(charter.value("limits"))
    return Charter(
        replicas=charter.count("replicas", 1),
        topics={topic.text("name"): _decode_topic(topic) for topic in charter.objects("topics")},
        agents={agent.text("name"): _decode_agent(agent) for agent in charter.objects("agents")},
        depth_max=limits.count("depthMax", 1),
        task_entries_max=limits.count("taskEntriesMax", 1),
        task_tokens_max=limits.optional_count("taskTokensMax"),
        sealers=_decode_sealers(charter),
        is_erasable="erasable" in requires,
    )


def decode_view(view: Fields) -> ViewCharter:
    where = view.objects("where") if "where" in view else []
    return ViewCharter(
        topics=view.items("topics") if "topics" in view else None,
        writers=view.items("writers") if "writers" in view else None,
        where=tuple((test.text("path"), test.items("values")) for test in where),
        reduce=view.choice("reduce", "latest", "append"),
        tokens_max=view.count("tokensMax", 1),
    )


def _decode_sealers(charter: Fields) -> dict[str, list[str]]:
    if "consensus" not in charter:
        return {}
    consensus = Fields(charter.value("consensus"))
    rules = Fields(consensus.value("rules"))
    if "version" not in rules or rules.value("version") != 2:
        return {}
    keys = {identity.text("name"): identity.items("publicKeys") for identity in charter.objects("identities")}
    return {member: keys.get(member, []) for member in consensus.items("members")}


def _decode_topic(topic: Fields) -> TopicCharter:
    return TopicCharter(
        name=topic.text("name"),
        writers=topic.items("writers"),
        claims=topic.items("claims"),
        held=topic.choice("held", True, False),
        contention=topic.text("contention"),
        submissions=topic.optional_text("submissions"),
        readers=topic.items("readers") if "readers" in topic else None,
    )


def _decode_agent(agent: Fields) -> AgentCharter:
    return AgentCharter(
        name=agent.text("name"),
        version=agent.optional_text("version"),
        reads=agent.items("reads"),
        own_entries=agent.choice("ownEntries", True, False),
        ordered=agent.choice("ordered", True, False),
        rerun_on_release="rerunOnRelease" in agent and agent.choice("rerunOnRelease", True, False),
        concurrency=agent.count("concurrency", 1),
        attempts_max=agent.count("attemptsMax", 1),
        retry_delay_s=agent.count("retryDelayMs", 1) / 1000,
        ack_wait_s=agent.count("ackWaitMs", 1) / 1000,
        focus=agent.optional_text("focus"),
        view=decode_view(Fields(agent.value("view"))),
    )
