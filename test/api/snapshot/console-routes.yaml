/api/status:
  get:
    operationId: status
    parameters: []
/api/inbox:
  get:
    operationId: listCases
    parameters:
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
/api/entries:
  get:
    operationId: searchEntries
    parameters:
      - name: q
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
/api/rulings:
  get:
    operationId: listRulings
    parameters: []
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
/api/rechecks:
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
              dryRun:
                default: false
                type: boolean
            required:
              - selector
            additionalProperties: false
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
/api/decisions:
  get:
    operationId: listDecisions
    parameters: []
/api/decision:
  get:
    operationId: getDecision
    parameters:
      - name: task
        in: query
        required: true
        schema:
          type: string
