/api/status:
  get:
    operationId: getStatus
    parameters: []
    responses:
      - board string
      - reviewer string
      - canRule boolean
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
        disk_full|disk_low|quota|state_blocked|node_down|no_review|no_verifier|verdicts_deferred|consensus_down|crashing|no_replicas|loop_stopped|parked|rechecks_failing|corrections_rising|flag_storm|junk|webhook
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
            - outdated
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
      - cases[].submitter? string
      - cases[].task string,null
      - cases[].key string,null
      - cases[].standing retracted|tainted|held|superseded|flagged|live
      - cases[].verdict
        supported|contradicted|unsupported|unverifiable|outdated|unchecked|no_claim
      - cases[].risk? number
      - cases[].supersedes?.seq integer
      - cases[].supersedes?.reason update|correction|repair
      - cases[].erased? true
      - cases[].disputed?[] integer
      - cases[].outdated?[] integer
      - cases[].text string
      - cases[].storedAt string
      - cases[].reason
        outdated|flagged|suspect|replaced_correction|no_claim|held|queued|unsettled|conflict
      - cases[].reach integer
      - cases[].reachIsCut boolean
      - cases[].repeats[].seq integer
      - cases[].repeats[].kind entry|tombstone
      - cases[].repeats[].topic string
      - cases[].repeats[].writer string
      - cases[].repeats[].submitter? string
      - cases[].repeats[].task string,null
      - cases[].repeats[].key string,null
      - cases[].repeats[].standing retracted|tainted|held|superseded|flagged|live
      - cases[].repeats[].verdict
        supported|contradicted|unsupported|unverifiable|outdated|unchecked|no_claim
      - cases[].repeats[].risk? number
      - cases[].repeats[].supersedes?.seq integer
      - cases[].repeats[].supersedes?.reason update|correction|repair
      - cases[].repeats[].erased? true
      - cases[].repeats[].disputed?[] integer
      - cases[].repeats[].outdated?[] integer
      - cases[].repeatCount integer
      - cases[].conflictsWith?.seq integer
      - cases[].conflictsWith?.kind entry|tombstone
      - cases[].conflictsWith?.topic string
      - cases[].conflictsWith?.writer string
      - cases[].conflictsWith?.submitter? string
      - cases[].conflictsWith?.task string,null
      - cases[].conflictsWith?.key string,null
      - cases[].conflictsWith?.standing
        retracted|tainted|held|superseded|flagged|live
      - cases[].conflictsWith?.verdict
        supported|contradicted|unsupported|unverifiable|outdated|unchecked|no_claim
      - cases[].conflictsWith?.risk? number
      - cases[].conflictsWith?.supersedes?.seq integer
      - cases[].conflictsWith?.supersedes?.reason update|correction|repair
      - cases[].conflictsWith?.erased? true
      - cases[].conflictsWith?.disputed?[] integer
      - cases[].conflictsWith?.outdated?[] integer
      - cases[].conflictsWith?.text string
      - cases[].conflictsWith?.storedAt string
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
      - name: boardWide
        in: query
        required: false
        schema:
          type: string
      - name: order
        in: query
        required: false
        schema:
          type: string
          enum:
            - newest
            - best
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
            - outdated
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
      - entries[].submitter? string
      - entries[].task string,null
      - entries[].key string,null
      - entries[].standing retracted|tainted|held|superseded|flagged|live
      - entries[].verdict
        supported|contradicted|unsupported|unverifiable|outdated|unchecked|no_claim
      - entries[].risk? number
      - entries[].supersedes?.seq integer
      - entries[].supersedes?.reason update|correction|repair
      - entries[].erased? true
      - entries[].disputed?[] integer
      - entries[].outdated?[] integer
      - entries[].text string
      - entries[].storedAt string
      - warning? string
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
      - verdictPosition integer
      - entry.seq integer
      - entry.kind entry|tombstone
      - entry.topic string
      - entry.writer string
      - entry.submitter? string
      - entry.task string,null
      - entry.key string,null
      - entry.standing retracted|tainted|held|superseded|flagged|live
      - entry.verdict
        supported|contradicted|unsupported|unverifiable|outdated|unchecked|no_claim
      - entry.risk? number
      - entry.supersedes?.seq integer
      - entry.supersedes?.reason update|correction|repair
      - entry.erased? true
      - entry.disputed?[] integer
      - entry.outdated?[] integer
      - entry.text string
      - entry.storedAt string
      - entry.body any
      - entry.unreadable? erased|private|damaged|encrypted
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
      - verdict.verdict supported|contradicted|unsupported|unverifiable|outdated
      - verdict.reason string
      - verdict.basis sources|writer's word|entries|none
      - verdict.parts[].text string
      - verdict.parts[].verdict
        supported|contradicted|unsupported|unverifiable|outdated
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
      - verdict.sources[].textHash? string
      - verdict.sources[].validators?.url string
      - verdict.sources[].validators?.etag? string
      - verdict.sources[].validators?.lastModified? string
      - verdict.judge string
      - verdict.risk? number
      - verdict.unchecked? no_claim|over_cap
      - verdict.storedAt string
      - verdict null
      - earlierVerdict?.verdict
        supported|contradicted|unsupported|unverifiable|outdated
      - earlierVerdict?.reason string
      - earlierVerdict?.basis sources|writer's word|entries|none
      - earlierVerdict?.parts[].text string
      - earlierVerdict?.parts[].verdict
        supported|contradicted|unsupported|unverifiable|outdated
      - earlierVerdict?.parts[].reason string
      - earlierVerdict?.parts[].risk? number
      - earlierVerdict?.parts[].evidenceId? string
      - earlierVerdict?.parts[].passage? string
      - earlierVerdict?.parts[].remark? boolean
      - earlierVerdict?.parts[].quotations?[].evidenceId string
      - earlierVerdict?.parts[].quotations?[].text string
      - earlierVerdict?.parts[].claimSpan?.start integer
      - earlierVerdict?.parts[].claimSpan?.end integer
      - earlierVerdict?.parts[].passageSpan?.start integer
      - earlierVerdict?.parts[].passageSpan?.end integer
      - earlierVerdict?.sources[].uri string
      - earlierVerdict?.sources[].citedBy integer
      - earlierVerdict?.sources[].hash? string
      - earlierVerdict?.sources[].changed? boolean
      - earlierVerdict?.sources[].problem? string
      - earlierVerdict?.sources[].textHash? string
      - earlierVerdict?.sources[].validators?.url string
      - earlierVerdict?.sources[].validators?.etag? string
      - earlierVerdict?.sources[].validators?.lastModified? string
      - earlierVerdict?.judge string
      - earlierVerdict?.risk? number
      - earlierVerdict?.unchecked? no_claim|over_cap
      - earlierVerdict?.storedAt string
      - conflicts[].other integer
      - conflicts[].state open|deciding|held|ended|settled
      - conflicts[].kind figure|date|name|negation|other
      - conflicts[].span.start integer
      - conflicts[].span.end integer
      - conflicts[].otherSpan.start integer
      - conflicts[].otherSpan.end integer
      - conflicts[].judge string
      - conflicts[].settledBy? integer
      - reason
        outdated|flagged|suspect|replaced_correction|no_claim|held|queued|unsettled|conflict
      - reason null
      - replacedCorrection? integer
      - actions[]
        flag|dismiss|release|retract|restore|undo|correct|reverify|erase
      - rulings[].seq integer
      - rulings[].storedAt string
      - rulings[].action
        flag|dismiss|release|retract|restore|undo|settle|correct|erase
      - rulings[].reviewer string,null
      - rulings[].reason string
      - rulings[].requestId? string
      - rulings[].targets[] integer
      - rulings[].targetCount integer
      - versions[].seq integer
      - versions[].kind entry|tombstone
      - versions[].topic string
      - versions[].writer string
      - versions[].submitter? string
      - versions[].task string,null
      - versions[].key string,null
      - versions[].standing retracted|tainted|held|superseded|flagged|live
      - versions[].verdict
        supported|contradicted|unsupported|unverifiable|outdated|unchecked|no_claim
      - versions[].risk? number
      - versions[].supersedes?.seq integer
      - versions[].supersedes?.reason update|correction|repair
      - versions[].erased? true
      - versions[].disputed?[] integer
      - versions[].outdated?[] integer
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
      - nodes[].submitter? string
      - nodes[].task string,null
      - nodes[].key string,null
      - nodes[].standing retracted|tainted|held|superseded|flagged|live
      - nodes[].verdict
        supported|contradicted|unsupported|unverifiable|outdated|unchecked|no_claim
      - nodes[].risk? number
      - nodes[].supersedes?.seq integer
      - nodes[].supersedes?.reason update|correction|repair
      - nodes[].erased? true
      - nodes[].disputed?[] integer
      - nodes[].outdated?[] integer
      - nodes[].reliesOn[] integer
      - nodes[].saw[] integer
      - nodes[].text? string
      - isCut boolean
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
/api/rulings:
  get:
    operationId: listRulings
    parameters:
      - name: on
        in: query
        required: false
        schema:
          type: string
      - name: after
        in: query
        required: false
        schema:
          type: integer
          minimum: 0
      - name: before
        in: query
        required: false
        schema:
          type: integer
          exclusiveMinimum: 0
    responses:
      - rulings[].seq integer
      - rulings[].storedAt string
      - rulings[].action
        flag|dismiss|release|retract|restore|undo|settle|correct|erase
      - rulings[].reviewer string,null
      - rulings[].reason string
      - rulings[].requestId? string
      - rulings[].targets[] integer
      - rulings[].targetCount integer
      - next integer
      - next null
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
              seenVerdictsAt:
                type: integer
                minimum: 0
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
              requestId:
                type: string
                minLength: 1
                maxLength: 100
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
/api/rulings/{seq}/targets:
  get:
    operationId: listRulingTargets
    parameters:
      - name: seq
        in: path
        required: true
        schema:
          type: integer
          exclusiveMinimum: 0
    responses:
      - targets[] integer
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
              requestId:
                type: string
                minLength: 1
                maxLength: 100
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
/api/settlements:
  post:
    operationId: settle
    requestBody:
      required: true
      content:
        application/json:
          schema:
            type: object
            properties:
              seqs:
                minItems: 2
                maxItems: 2
                type: array
                items:
                  type: integer
                  exclusiveMinimum: 0
              keep:
                maxItems: 2
                type: array
                items:
                  type: integer
                  exclusiveMinimum: 0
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
              requestId:
                type: string
                minLength: 1
                maxLength: 100
            required:
              - seqs
              - keep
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
/api/erasures:
  post:
    operationId: erase
    requestBody:
      required: true
      content:
        application/json:
          schema:
            type: object
            properties:
              selector:
                default: {}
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
              text:
                type: string
                minLength: 1
                maxLength: 10000
              include:
                default: []
                type: array
                items:
                  type: string
                  enum:
                    - dependents
                    - exposed
                    - matches
              keepCorrections:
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
              digest:
                type: string
              requestId:
                type: string
                minLength: 1
                maxLength: 100
            additionalProperties: false
    responses:
      - targets[] integer
      - copies[] integer
      - affected[] integer
      - exposed[] integer
      - matches[] integer
      - unerasable[] integer
      - named[] integer
      - alreadyErased[] integer
      - counts.targets integer
      - counts.copies integer
      - counts.affected integer
      - counts.exposed integer
      - counts.matches integer
      - counts.unerasable integer
      - counts.named integer
      - counts.alreadyErased integer
      - notes integer
      - warning? string
      - reruns integer
      - position integer
      - digest string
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
/api/summaries:
  get:
    operationId: getSummaries
    parameters:
      - name: seqs
        in: query
        required: true
        schema:
          type: string
      - name: action
        in: query
        required: false
        schema:
          type: string
          enum:
            - flag
            - dismiss
            - release
            - retract
            - restore
            - undo
    responses:
      - position integer
      - verdictPosition integer
      - entries[].seq integer
      - entries[].kind entry|tombstone
      - entries[].topic string
      - entries[].writer string
      - entries[].submitter? string
      - entries[].task string,null
      - entries[].key string,null
      - entries[].standing retracted|tainted|held|superseded|flagged|live
      - entries[].verdict
        supported|contradicted|unsupported|unverifiable|outdated|unchecked|no_claim
      - entries[].risk? number
      - entries[].supersedes?.seq integer
      - entries[].supersedes?.reason update|correction|repair
      - entries[].erased? true
      - entries[].disputed?[] integer
      - entries[].outdated?[] integer
      - entries[].text string
      - entries[].storedAt string
      - entries[].reason
        outdated|flagged|suspect|replaced_correction|no_claim|held|queued|unsettled|conflict
      - entries[].reason null
      - entries[].objection? string
/api/entries/{seq}/evidence:
  get:
    operationId: getEntryEvidence
    parameters:
      - name: seq
        in: path
        required: true
        schema:
          type: integer
          exclusiveMinimum: 0
      - name: tool
        in: query
        required: false
        schema:
          type: string
    responses:
      - text string
      - document? any
/api/tasks:
  get:
    operationId: listTasks
    parameters:
      - name: state
        in: query
        required: false
        schema:
          type: string
          enum:
            - working
            - waiting
            - done
            - failed
            - cancelled
      - name: prefix
        in: query
        required: false
        schema:
          type: string
          minLength: 1
      - name: parent
        in: query
        required: false
        schema:
          type: string
          minLength: 1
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
      - tasks[].task string
      - tasks[].parent? string
      - tasks[].state working|waiting|done|failed|cancelled
      - tasks[].request.seq integer
      - tasks[].request.kind entry|tombstone
      - tasks[].request.topic string
      - tasks[].request.writer string
      - tasks[].request.submitter? string
      - tasks[].request.task string,null
      - tasks[].request.key string,null
      - tasks[].request.standing retracted|tainted|held|superseded|flagged|live
      - tasks[].request.verdict
        supported|contradicted|unsupported|unverifiable|outdated|unchecked|no_claim
      - tasks[].request.risk? number
      - tasks[].request.supersedes?.seq integer
      - tasks[].request.supersedes?.reason update|correction|repair
      - tasks[].request.erased? true
      - tasks[].request.disputed?[] integer
      - tasks[].request.outdated?[] integer
      - tasks[].request.text string
      - tasks[].request.storedAt string
      - tasks[].result[] integer
      - tasks[].replaced[] integer
      - tasks[].withdrawn[] integer
      - tasks[].checks.supported integer
      - tasks[].checks.approved integer
      - tasks[].checks.unsettled integer
      - tasks[].checks.doubted integer
      - tasks[].checks.unchecked integer
      - tasks[].busy[].agent string
      - tasks[].busy[].count integer
      - tasks[].cases[] integer
      - tasks[].disputed?[] integer
      - tasks[].failures[].code string
      - tasks[].failures[].message string
      - tasks[].failures[].task string
      - tasks[].failures[].agent? string
      - tasks[].failures[].trigger? integer
      - tasks[].subtasks object
      - tasks[].cost.calls integer
      - tasks[].cost.inputTokens integer
      - tasks[].cost.outputTokens integer
      - tasks[].cost.by[].calls integer
      - tasks[].cost.by[].inputTokens integer
      - tasks[].cost.by[].outputTokens integer
      - tasks[].cost.by[].agent string
      - tasks[].cost.by[].model string
      - next integer
      - next null
/api/task:
  get:
    operationId: getTask
    parameters:
      - name: task
        in: query
        required: true
        schema:
          type: string
          minLength: 1
    responses:
      - task string
      - parent? string
      - state working|waiting|done|failed|cancelled
      - request.seq integer
      - request.kind entry|tombstone
      - request.topic string
      - request.writer string
      - request.submitter? string
      - request.task string,null
      - request.key string,null
      - request.standing retracted|tainted|held|superseded|flagged|live
      - request.verdict
        supported|contradicted|unsupported|unverifiable|outdated|unchecked|no_claim
      - request.risk? number
      - request.supersedes?.seq integer
      - request.supersedes?.reason update|correction|repair
      - request.erased? true
      - request.disputed?[] integer
      - request.outdated?[] integer
      - request.text string
      - request.storedAt string
      - result[] integer
      - replaced[] integer
      - withdrawn[] integer
      - checks.supported integer
      - checks.approved integer
      - checks.unsettled integer
      - checks.doubted integer
      - checks.unchecked integer
      - busy[].agent string
      - busy[].count integer
      - cases[] integer
      - disputed?[] integer
      - failures[].code string
      - failures[].message string
      - failures[].task string
      - failures[].agent? string
      - failures[].trigger? integer
      - subtasks object
      - cost.calls integer
      - cost.inputTokens integer
      - cost.outputTokens integer
      - cost.by[].calls integer
      - cost.by[].inputTokens integer
      - cost.by[].outputTokens integer
      - cost.by[].agent string
      - cost.by[].model string
/api/task/lineage:
  get:
    operationId: getTaskLineage
    parameters:
      - name: task
        in: query
        required: true
        schema:
          type: string
          minLength: 1
    responses:
      - nodes[].seq integer
      - nodes[].kind entry|tombstone
      - nodes[].topic string
      - nodes[].writer string
      - nodes[].submitter? string
      - nodes[].task string,null
      - nodes[].key string,null
      - nodes[].standing retracted|tainted|held|superseded|flagged|live
      - nodes[].verdict
        supported|contradicted|unsupported|unverifiable|outdated|unchecked|no_claim
      - nodes[].risk? number
      - nodes[].supersedes?.seq integer
      - nodes[].supersedes?.reason update|correction|repair
      - nodes[].erased? true
      - nodes[].disputed?[] integer
      - nodes[].outdated?[] integer
      - nodes[].reliesOn[] integer
      - nodes[].saw[] integer
      - nodes[].text? string
      - isCut boolean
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
      - name: offset
        in: query
        required: false
        schema:
          default: 0
          type: integer
          minimum: 0
    responses:
      - total integer
      - withdrawn integer
      - outputs[].seq integer
      - outputs[].kind entry|tombstone
      - outputs[].topic string
      - outputs[].writer string
      - outputs[].submitter? string
      - outputs[].task string,null
      - outputs[].key string,null
      - outputs[].standing retracted|tainted|held|superseded|flagged|live
      - outputs[].verdict
        supported|contradicted|unsupported|unverifiable|outdated|unchecked|no_claim
      - outputs[].risk? number
      - outputs[].supersedes?.seq integer
      - outputs[].supersedes?.reason update|correction|repair
      - outputs[].erased? true
      - outputs[].disputed?[] integer
      - outputs[].outdated?[] integer
      - outputs[].text string
      - outputs[].storedAt string
      - outputs[].body any
      - outputs[].sources[] string
      - outputs[].disputes?[].seq integer
      - outputs[].disputes?[].with[] integer
      - outputs[].withdrawals[].seq integer
      - outputs[].withdrawals[].cause retracted|flagged|corrected
      - outputs[].withdrawals[].outdated? boolean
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
      - decisions[].standing retracted|tainted|held|superseded|flagged|live
      - decisions[].standing null
      - decisions[].correction integer
      - decisions[].correction null
      - decisions[].lot.workers[] string
      - decisions[].lot.answers integer
      - decisions[].lot null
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
      - standing retracted|tainted|held|superseded|flagged|live
      - standing null
      - correction integer
      - correction null
      - lot.workers[] string
      - lot.answers integer
      - lot null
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
      - attempts[].minerAnswers[].miner string
      - attempts[].minerAnswers[].seq integer
      - attempts[].minerAnswers[].final string,null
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
