/api/status:
  get:
    operationId: getStatus
    parameters: []
    responses:
      - board string
      - reviewer string
      - revision string
      - position integer
      - brokerIsUp boolean
      - openCases integer
      - lists.inbox integer
      - lists.unsettled integer
      - judge.judge string
      - judge.model? string
      - judge.limits string
      - judge null
      - alerts[].code
        disk_full|disk_low|quota|state_blocked|node_down|no_review|no_verifier|verdicts_deferred|consensus_down|crashing|no_replicas|loop_stopped|parked|corrections_rising|flag_storm|junk|webhook
      - alerts[].message string
      - alerts[].lastError? string
      - topics[] string
      - writers[] string
/api/inbox:
  get:
    operationId: listCases
    parameters:
      - name: list
        in: query
        required: false
        schema:
          default: all
          type: string
          enum:
            - all
            - inbox
            - unsettled
      - name: topic
        in: query
        required: false
        schema:
          type: string
          minLength: 1
          maxLength: 1024
      - name: writer
        in: query
        required: false
        schema:
          type: string
          minLength: 1
          maxLength: 1024
      - name: verdict
        in: query
        required: false
        schema:
          type: string
          enum:
            - supported
            - contradicted
            - unsupported
            - unverifiable
            - unchecked
            - no_claim
      - name: offset
        in: query
        required: false
        schema:
          default: 0
          type: integer
          minimum: 0
      - name: limit
        in: query
        required: false
        schema:
          default: 50
          type: integer
          minimum: 1
          maximum: 200
    responses:
      - position integer
      - total integer
      - cases[].seq integer
      - cases[].kind entry|tombstone
      - cases[].topic string
      - cases[].writer string
      - cases[].task string,null
      - cases[].key string,null
      - cases[].standing retracted|tainted|held|superseded|flagged|live
      - cases[].verdict
        supported|contradicted|unsupported|unverifiable|unchecked|no_claim
      - cases[].risk? number
      - cases[].supersedes?.seq integer
      - cases[].supersedes?.reason update|correction|repair
      - cases[].text string
      - cases[].storedAt string
      - cases[].reason
        flagged|suspect|replaced_correction|no_claim|held|queued|unsettled
      - cases[].reach integer
      - cases[].reachIsCut boolean
      - cases[].repeats[].seq integer
      - cases[].repeats[].kind entry|tombstone
      - cases[].repeats[].topic string
      - cases[].repeats[].writer string
      - cases[].repeats[].task string,null
      - cases[].repeats[].key string,null
      - cases[].repeats[].standing retracted|tainted|held|superseded|flagged|live
      - cases[].repeats[].verdict
        supported|contradicted|unsupported|unverifiable|unchecked|no_claim
      - cases[].repeats[].risk? number
      - cases[].repeats[].supersedes?.seq integer
      - cases[].repeats[].supersedes?.reason update|correction|repair
      - cases[].repeatCount integer
/api/entries:
  get:
    operationId: searchEntries
    parameters:
      - name: query
        in: query
        required: false
        schema:
          type: string
          minLength: 1
          maxLength: 1024
      - name: topic
        in: query
        required: false
        schema:
          type: string
          minLength: 1
          maxLength: 1024
      - name: task
        in: query
        required: false
        schema:
          type: string
          minLength: 1
          maxLength: 1024
      - name: writer
        in: query
        required: false
        schema:
          type: string
          minLength: 1
          maxLength: 1024
      - name: key
        in: query
        required: false
        schema:
          type: string
          minLength: 1
          maxLength: 1024
      - name: standing
        in: query
        required: false
        schema:
          type: string
          enum:
            - retracted
            - tainted
            - held
            - superseded
            - flagged
            - live
      - name: verdict
        in: query
        required: false
        schema:
          type: string
          enum:
            - supported
            - contradicted
            - unsupported
            - unverifiable
            - unchecked
            - no_claim
      - name: before
        in: query
        required: false
        schema:
          type: integer
          exclusiveMinimum: 0
      - name: limit
        in: query
        required: false
        schema:
          default: 50
          type: integer
          minimum: 1
          maximum: 200
    responses:
      - entries[].seq integer
      - entries[].kind entry|tombstone
      - entries[].topic string
      - entries[].writer string
      - entries[].task string,null
      - entries[].key string,null
      - entries[].standing retracted|tainted|held|superseded|flagged|live
      - entries[].verdict
        supported|contradicted|unsupported|unverifiable|unchecked|no_claim
      - entries[].risk? number
      - entries[].supersedes?.seq integer
      - entries[].supersedes?.reason update|correction|repair
      - entries[].text string
      - entries[].storedAt string
      - next integer
      - next null
/api/entries/{seq}:
  get:
    operationId: getEntry
    parameters:
      - name: seq
        in: path
        required: true
        schema:
          type: integer
          exclusiveMinimum: 0
    responses:
      - position integer
      - entry.seq integer
      - entry.kind entry|tombstone
      - entry.topic string
      - entry.writer string
      - entry.task string,null
      - entry.key string,null
      - entry.standing retracted|tainted|held|superseded|flagged|live
      - entry.verdict
        supported|contradicted|unsupported|unverifiable|unchecked|no_claim
      - entry.risk? number
      - entry.supersedes?.seq integer
      - entry.supersedes?.reason update|correction|repair
      - entry.text string
      - entry.storedAt string
      - entry.body any
      - entry.claim string
      - entry.reliesOn[] integer
      - entry.saw[] integer
      - entry.retractions[] integer
      - entry.flags[] integer
      - entry.exposedTo[] integer
      - entry.supersededBy? integer
      - entry.provenance.agentVersion? string
      - entry.provenance.submitter? string
      - entry.provenance.sources[].uri string
      - entry.provenance.sources[].hash? string
      - entry.provenance.sources[].quote? string
      - entry.provenance.modelCalls[].model string
      - entry.provenance.modelCalls[].templateHash? string
      - entry.provenance.modelCalls[].promptHash? string
      - entry.provenance.modelCalls[].inputTokens? integer
      - entry.provenance.modelCalls[].outputTokens? integer
      - entry.provenance.toolCalls[].name string
      - entry.provenance.toolCalls[].arguments any
      - entry.provenance.toolCalls[].result any
      - verdict.verdict supported|contradicted|unsupported|unverifiable
      - verdict.reason string
      - verdict.basis sources|writer's word|entries|none
      - verdict.parts[].text string
      - verdict.parts[].verdict supported|contradicted|unsupported|unverifiable
      - verdict.parts[].reason string
      - verdict.parts[].risk? number
      - verdict.parts[].evidenceId? string
      - verdict.parts[].passage? string
      - verdict.parts[].remark? boolean
      - verdict.parts[].quotations?[].evidenceId string
      - verdict.parts[].quotations?[].text string
      - verdict.parts[].claimSpan?.start integer
      - verdict.parts[].claimSpan?.end integer
      - verdict.parts[].passageSpan?.start integer
      - verdict.parts[].passageSpan?.end integer
      - verdict.sources[].uri string
      - verdict.sources[].citedBy integer
      - verdict.sources[].hash? string
      - verdict.sources[].changed? boolean
      - verdict.sources[].problem? string
      - verdict.judge string
      - verdict.risk? number
      - verdict.unchecked? no_claim|over_cap
      - verdict.storedAt string
      - verdict null
      - reason flagged|suspect|replaced_correction|no_claim|held|queued|unsettled
      - reason null
      - replacedCorrection? integer
      - actions[] flag|dismiss|release|retract|restore|undo|correct|reverify
      - rulings[].seq integer
      - rulings[].storedAt string
      - rulings[].action flag|dismiss|release|retract|restore|undo|correct
      - rulings[].reviewer string,null
      - rulings[].reason string
      - rulings[].targets[] integer
      - rulings[].targetCount integer
      - versions[].seq integer
      - versions[].kind entry|tombstone
      - versions[].topic string
      - versions[].writer string
      - versions[].task string,null
      - versions[].key string,null
      - versions[].standing retracted|tainted|held|superseded|flagged|live
      - versions[].verdict
        supported|contradicted|unsupported|unverifiable|unchecked|no_claim
      - versions[].risk? number
      - versions[].supersedes?.seq integer
      - versions[].supersedes?.reason update|correction|repair
      - versions[].text string
      - versions[].storedAt string
/api/entries/{seq}/lineage:
  get:
    operationId: getLineage
    parameters:
      - name: seq
        in: path
        required: true
        schema:
          type: integer
          exclusiveMinimum: 0
    responses:
      - nodes[].seq integer
      - nodes[].kind entry|tombstone
      - nodes[].topic string
      - nodes[].writer string
      - nodes[].task string,null
      - nodes[].key string,null
      - nodes[].standing retracted|tainted|held|superseded|flagged|live
      - nodes[].verdict
        supported|contradicted|unsupported|unverifiable|unchecked|no_claim
      - nodes[].risk? number
      - nodes[].supersedes?.seq integer
      - nodes[].supersedes?.reason update|correction|repair
      - nodes[].reliesOn[] integer
      - nodes[].saw[] integer
      - nodes[].text? string
      - isCut boolean
/api/rulings:
  get:
    operationId: listRulings
    parameters: []
    responses:
      - rulings[].seq integer
      - rulings[].storedAt string
      - rulings[].action flag|dismiss|release|retract|restore|undo|correct
      - rulings[].reviewer string,null
      - rulings[].reason string
      - rulings[].targets[] integer
      - rulings[].targetCount integer
  post:
    operationId: rule
    requestBody:
      required: true
      content:
        application/json:
          schema:
            type: object
            properties:
              action:
                type: string
                enum:
                  - flag
                  - dismiss
                  - release
                  - retract
                  - restore
                  - undo
              selector:
                type: object
                properties:
                  seqs:
                    minItems: 1
                    type: array
                    items:
                      type: integer
                      exclusiveMinimum: 0
                  topic:
                    type: string
                  task:
                    type: string
                  writer:
                    type: string
                  source:
                    type: string
                  host:
                    type: string
                  template:
                    type: string
                    minLength: 8
                  model:
                    type: string
                  from:
                    type: integer
                    exclusiveMinimum: 0
                  to:
                    type: integer
                    exclusiveMinimum: 0
                additionalProperties: false
              includeExposed:
                default: false
                type: boolean
              reason:
                default: ""
                type: string
                maxLength: 10000
              dryRun:
                default: false
                type: boolean
              seenAt:
                type: integer
                minimum: 0
            required:
              - action
              - selector
            additionalProperties: false
    responses:
      - targets[] integer
      - affected[] integer
      - exposed[] integer
      - reruns integer
      - flagged?[] integer
      - cleared?[] integer
      - counts.targets integer
      - counts.affected integer
      - counts.exposed integer
      - position integer
      - written? integer
/api/evidence/{hash}:
  get:
    operationId: getEvidence
    parameters:
      - name: hash
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{64}$
    responses:
      - uri string
      - hash string
      - mediaType string
      - text string
      - truncated boolean
      - document? any
/api/templates/{hash}:
  get:
    operationId: getTemplate
    parameters:
      - name: hash
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-f]{64}$
    responses:
      - text string
/api/health:
  get:
    operationId: getHealth
    parameters:
      - name: range
        in: query
        required: false
        schema:
          default: hour
          type: string
          enum:
            - hour
            - day
            - month
    responses:
      - times[] string
      - writes.all[] integer
      - writes.update[] integer
      - writes.correction[] integer
      - writes.repair[] integer
      - verdicts[].writer string
      - verdicts[].series object
      - stats.total.writes integer
      - stats.total.update integer
      - stats.total.correction integer
      - stats.total.repair integer
      - stats.total.corrected integer
      - stats.byWriter[].writes integer
      - stats.byWriter[].update integer
      - stats.byWriter[].correction integer
      - stats.byWriter[].repair integer
      - stats.byWriter[].corrected integer
      - stats.byWriter[].name string
      - stats.byTopic[].writes integer
      - stats.byTopic[].update integer
      - stats.byTopic[].correction integer
      - stats.byTopic[].repair integer
      - stats.byTopic[].corrected integer
      - stats.byTopic[].name string
      - stats.byTemplate[].writes integer
      - stats.byTemplate[].update integer
      - stats.byTemplate[].correction integer
      - stats.byTemplate[].repair integer
      - stats.byTemplate[].corrected integer
      - stats.byTemplate[].name string
      - agents[].name string
      - agents[].replicas integer
      - agents[].waiting integer
      - agents[].inProgress integer
      - agents[].paused boolean
      - agents[].parked integer
      - parked[].agent string
      - parked[].trigger integer
      - parked[].attempts integer
      - parked[].code string
      - parked[].message string
      - parked[].storedAt string
      - junk[].seq integer
      - junk[].subject string
      - junk[].code string
      - junk[].reason string
/api/corrections:
  post:
    operationId: correct
    requestBody:
      required: true
      content:
        application/json:
          schema:
            type: object
            properties:
              seq:
                type: integer
                exclusiveMinimum: 0
              body: {}
              sources:
                type: array
                items:
                  type: string
              reason:
                default: ""
                type: string
                maxLength: 10000
              dryRun:
                default: false
                type: boolean
              seenAt:
                type: integer
                minimum: 0
            required:
              - seq
              - body
            additionalProperties: false
    responses:
      - targets[] integer
      - affected[] integer
      - exposed[] integer
      - reruns integer
      - flagged?[] integer
      - cleared?[] integer
      - counts.targets integer
      - counts.affected integer
      - counts.exposed integer
      - position integer
      - written? integer
/api/reverifications:
  post:
    operationId: reverify
    requestBody:
      required: true
      content:
        application/json:
          schema:
            type: object
            properties:
              selector:
                type: object
                properties:
                  seqs:
                    minItems: 1
                    type: array
                    items:
                      type: integer
                      exclusiveMinimum: 0
                  topic:
                    type: string
                  task:
                    type: string
                  writer:
                    type: string
                  source:
                    type: string
                  host:
                    type: string
                  template:
                    type: string
                    minLength: 8
                  model:
                    type: string
                  from:
                    type: integer
                    exclusiveMinimum: 0
                  to:
                    type: integer
                    exclusiveMinimum: 0
                additionalProperties: false
            required:
              - selector
            additionalProperties: false
    responses:
      - targets[] integer
      - count integer
/api/retries:
  post:
    operationId: retry
    requestBody:
      required: true
      content:
        application/json:
          schema:
            type: object
            properties:
              agent:
                type: string
              triggers:
                type: array
                items:
                  type: integer
                  exclusiveMinimum: 0
            additionalProperties: false
    responses:
      - retried[].agent string
      - retried[].trigger integer
/api/report:
  get:
    operationId: getReport
    parameters:
      - name: task
        in: query
        required: true
        schema:
          type: string
          minLength: 1
    responses:
      - total integer
      - outputs[].seq integer
      - outputs[].kind entry|tombstone
      - outputs[].topic string
      - outputs[].writer string
      - outputs[].task string,null
      - outputs[].key string,null
      - outputs[].standing retracted|tainted|held|superseded|flagged|live
      - outputs[].verdict
        supported|contradicted|unsupported|unverifiable|unchecked|no_claim
      - outputs[].risk? number
      - outputs[].supersedes?.seq integer
      - outputs[].supersedes?.reason update|correction|repair
      - outputs[].text string
      - outputs[].storedAt string
      - outputs[].body any
      - outputs[].sources[] string
      - outputs[].withdrawals[].seq integer
      - outputs[].withdrawals[].cause retracted|flagged|corrected
      - outputs[].withdrawals[].why[] string
/api/decisions:
  get:
    operationId: listDecisions
    parameters: []
    responses:
      - total integer
      - decisions[].task string
      - decisions[].asked integer
      - decisions[].askedAt string
      - decisions[].question string
      - decisions[].outcome open|decided|no_decision
      - decisions[].winner.worker string
      - decisions[].winner.final string
      - decisions[].winner null
      - members[] string
      - stakeHistory[].height integer
      - stakeHistory[].stakes[] number
/api/decision:
  get:
    operationId: getDecision
    parameters:
      - name: task
        in: query
        required: true
        schema:
          type: string
    responses:
      - task string
      - asked integer
      - askedAt string
      - question string
      - outcome open|decided|no_decision
      - winner.worker string
      - winner.final string
      - winner null
      - mode string
      - quorum integer
      - entry integer
      - entry null
      - waiting.phase string
      - waiting.members[] string
      - waiting null
      - count[].answer string
      - count[].support number
      - count[].wordings?[] string
      - attempts[].number integer
      - attempts[].miners[] string
      - attempts[].workers[] string
      - attempts[].end string,null
      - attempts[].proposals[].worker string
      - attempts[].proposals[].seq integer
      - attempts[].proposals[].final string
      - attempts[].proposals[].text string
      - attempts[].rounds[].number integer
      - attempts[].rounds[].leader string,null
      - attempts[].rounds[].winner string,null
      - attempts[].rounds[].end string,null
      - attempts[].rounds[].scores[].miner string
      - attempts[].rounds[].scores[].cards[].worker string
      - attempts[].rounds[].scores[].cards[].consistency number
      - attempts[].rounds[].scores[].cards[].redundancy number
      - attempts[].rounds[].scores[].cards[].relevance number
      - attempts[].rounds[].scores[].cards[].veto boolean
      - attempts[].rounds[].scores[].cards[].finding? right|wrong|unsure
      - attempts[].rounds[].scores[].cards[].reason string
      - attempts[].rounds[].ranking[].worker string
      - attempts[].rounds[].ranking[].consistency number
      - attempts[].rounds[].ranking[].redundancy number
      - attempts[].rounds[].ranking[].relevance number
      - attempts[].rounds[].ranking[].vetoed boolean
      - attempts[].rounds[].ranking[].upheld? boolean
      - attempts[].rounds[].votes[].miner string
      - attempts[].rounds[].votes[].accept boolean
      - attempts[].rounds[].votes[].reason string
      - faults[].member string
      - faults[].code string
      - block.height integer
      - block.hash string
      - block.sealedBy[] string
      - block.certified boolean
      - block null
