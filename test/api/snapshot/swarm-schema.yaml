type: object
properties:
  board:
    type: string
  erasable:
    type: boolean
  topics:
    type: object
    propertyNames:
      type: string
    additionalProperties:
      type: object
      properties:
        claims:
          type: array
          items:
            type: string
            minLength: 1
        output:
          default: false
          type: boolean
        held:
          default: false
          type: boolean
        readers:
          type: array
          items:
            type: string
        contention:
          default: open
          type: string
          enum:
            - open
            - owned
            - optimistic
            - sequential
        policy:
          type: object
          properties:
            supported:
              type: string
              enum:
                - ignore
                - queue
                - flag
                - release
            contradicted:
              type: string
              enum:
                - ignore
                - queue
                - flag
                - redo
            unsupported:
              type: string
              enum:
                - ignore
                - queue
                - flag
                - redo
            unverifiable:
              type: string
              enum:
                - ignore
                - queue
                - flag
                - redo
            outdated:
              type: string
              enum:
                - ignore
                - queue
                - flag
                - redo
            conflict:
              type: string
              enum:
                - queue
                - consensus
            exposed:
              type: string
              enum:
                - ignore
                - redo
          additionalProperties: false
        thresholds:
          type: object
          properties:
            flag:
              type: number
              exclusiveMinimum: 0
              maximum: 1
            release:
              type: number
              minimum: 0
              maximum: 1
          additionalProperties: false
        sample:
          default: 1
          type: number
          minimum: 0
          maximum: 1
        conflicts:
          default: false
          anyOf:
            - type: boolean
            - type: string
              const: task
        recheck:
          type: string
          pattern: ^\d+(\.\d+)? ?[smhd]$
        eraseAfter:
          type: string
          pattern: ^\d+(\.\d+)? ?[smhd]$
      required:
        - policy
        - thresholds
      additionalProperties: false
  agents:
    type: object
    propertyNames:
      type: string
    additionalProperties:
      type: object
      properties:
        reads:
          type: array
          items:
            type: string
        writes:
          type: array
          items:
            type: string
        start:
          default: beginning
          anyOf:
            - type: string
              enum:
                - beginning
                - now
            - type: integer
              exclusiveMinimum: 0
        run:
          anyOf:
            - type: string
              minLength: 1
            - minItems: 1
              type: array
              items:
                type: string
        image:
          type: string
          minLength: 1
        prompt:
          type: string
          minLength: 1
        search:
          type: string
          enum:
            - board
            - task
        model:
          type: object
          properties:
            url:
              type: string
              format: uri
            name:
              type: string
              minLength: 1
            keyEnv:
              type: string
              pattern: ^[A-Za-z_]\w*$
          required:
            - url
            - name
          additionalProperties: false
        version:
          type: string
        env:
          type: object
          propertyNames:
            type: string
            pattern: ^[A-Za-z_]\w*$
          additionalProperties:
            type: string
        replicas:
          default: 1
          type: integer
          minimum: 0
          maximum: 256
        concurrency:
          default: 1
          type: integer
          exclusiveMinimum: 0
          maximum: 1024
        ordered:
          default: false
          type: boolean
        ownEntries:
          default: false
          type: boolean
        rerunOnRelease:
          default: false
          type: boolean
        attemptsMax:
          default: 5
          type: integer
          exclusiveMinimum: 0
        retryDelayMs:
          default: 500
          type: integer
          exclusiveMinimum: 0
        ackWaitMs:
          default: 15000
          type: integer
          minimum: 500
        focus:
          type: string
        view:
          type: object
          properties:
            topics:
              type: array
              items:
                type: string
            writers:
              type: array
              items:
                type: string
            where:
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: array
                items:
                  type:
                    - string
                    - number
                    - boolean
            reduce:
              default: latest
              type: string
              enum:
                - latest
                - append
            tokensMax:
              default: 4000
              type: integer
              exclusiveMinimum: 0
          additionalProperties: false
      required:
        - env
        - view
      additionalProperties: false
  model:
    type: object
    properties:
      url:
        type: string
        format: uri
      name:
        type: string
        minLength: 1
      keyEnv:
        type: string
        pattern: ^[A-Za-z_]\w*$
    required:
      - url
      - name
    additionalProperties: false
  verifier:
    type: object
    properties:
      sources:
        type: object
        properties:
          hosts:
            type: array
            items:
              type: string
          folders:
            type: array
            items:
              type: string
              minLength: 1
          userAgent:
            type: string
            pattern: ^[\x20-\x7e]+$
          credentials:
            type: object
            propertyNames:
              type: string
            additionalProperties:
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: string
                pattern: ^[A-Za-z_]\w*$
        required:
          - credentials
        additionalProperties: false
      judge:
        default: rules
        anyOf:
          - type: string
            enum:
              - auto
              - rules
              - nli
              - llm
          - type: string
            pattern: \.[cm]?js$
      thresholds:
        type: object
        properties:
          flag:
            type: number
            exclusiveMinimum: 0
            maximum: 1
          release:
            type: number
            minimum: 0
            maximum: 1
        additionalProperties: false
      tokensPerHourMax:
        type: integer
        exclusiveMinimum: 0
      evidenceTokensMax:
        type: integer
        minimum: 500
      entryMsMax:
        default: 30000
        type: integer
        minimum: 100
        maximum: 3600000
      entryMemoryMax:
        anyOf:
          - type: integer
            exclusiveMinimum: 0
          - type: string
            pattern: ^(\d+(?:\.\d+)?) ?([KMGT])i?B$
      nliModel:
        type: string
        minLength: 1
      model:
        type: object
        properties:
          url:
            type: string
            format: uri
          name:
            type: string
            minLength: 1
          keyEnv:
            type: string
            pattern: ^[A-Za-z_]\w*$
        required:
          - url
          - name
        additionalProperties: false
      replicas:
        default: 1
        type: integer
        minimum: 0
        maximum: 256
      concurrency:
        default: 8
        type: integer
        exclusiveMinimum: 0
        maximum: 1024
    required:
      - sources
      - thresholds
    additionalProperties: false
  review:
    type: object
    properties:
      replicas:
        default: 1
        type: integer
        exclusiveMinimum: 0
        maximum: 5
      automatic:
        default: true
        type: boolean
      policy:
        type: object
        properties:
          supported:
            type: string
            enum:
              - ignore
              - queue
              - flag
              - release
          contradicted:
            type: string
            enum:
              - ignore
              - queue
              - flag
              - redo
          unsupported:
            type: string
            enum:
              - ignore
              - queue
              - flag
              - redo
          unverifiable:
            type: string
            enum:
              - ignore
              - queue
              - flag
              - redo
          outdated:
            type: string
            enum:
              - ignore
              - queue
              - flag
              - redo
          conflict:
            type: string
            enum:
              - queue
              - consensus
          exposed:
            type: string
            enum:
              - ignore
              - redo
        additionalProperties: false
      flagsPerMinuteMax:
        default: 120
        type: integer
        exclusiveMinimum: 0
      rerunsPerMinuteMax:
        default: 600
        type: integer
        exclusiveMinimum: 0
      redosMax:
        default: 2
        type: integer
        exclusiveMinimum: 0
        maximum: 5
      rerunDelayMs:
        default: 1000
        type: integer
        minimum: 0
        maximum: 60000
      port:
        type: integer
        minimum: 1
        maximum: 65535
      reviewers:
        type: array
        items:
          type: string
      viewers:
        type: array
        items:
          type: string
      webhook:
        type: string
        format: uri
      webhookFormat:
        type: string
        enum:
          - json
          - discord
          - teams
    required:
      - policy
    additionalProperties: false
  search:
    type: object
    properties:
      model:
        type: object
        properties:
          url:
            type: string
            format: uri
          name:
            type: string
            minLength: 1
          keyEnv:
            type: string
            pattern: ^[A-Za-z_]\w*$
        required:
          - url
          - name
        additionalProperties: false
      localModel:
        type: string
        minLength: 1
    additionalProperties: false
  gateway:
    type: object
    properties:
      callers:
        type: object
        propertyNames:
          type: string
        additionalProperties:
          type: object
          properties:
            tokenEnv:
              type: string
              pattern: ^[A-Za-z_]\w*$
            writes:
              type: array
              items:
                type: string
            requestsPerMinuteMax:
              default: 600
              type: integer
              exclusiveMinimum: 0
            openRequestsMax:
              default: 100
              type: integer
              exclusiveMinimum: 0
          required:
            - tokenEnv
          additionalProperties: false
      port:
        default: 7800
        type: integer
        minimum: 1
        maximum: 65535
      bodyMax:
        anyOf:
          - type: integer
            exclusiveMinimum: 0
          - type: string
            pattern: ^(\d+(?:\.\d+)?) ?([KMGT])i?B$
    required:
      - callers
    additionalProperties: false
  consensus:
    type: object
    properties:
      version:
        type: number
        enum:
          - 1
          - 2
      mode:
        default: pot
        type: string
        enum:
          - pot
          - paper
      miners:
        type: integer
        exclusiveMinimum: 0
      rounds:
        default: 2
        type: integer
        minimum: 1
        maximum: 10
      attempts:
        default: 4
        type: integer
        minimum: 1
        maximum: 10
      thinkMs:
        default: 60000
        type: integer
        minimum: 1
        maximum: 86400000
      replyMs:
        default: 5000
        type: integer
        minimum: 1
        maximum: 86400000
      members:
        default: 10
        anyOf:
          - type: integer
            minimum: 2
            maximum: 31
          - minItems: 2
            maxItems: 31
            type: array
            items:
              type: string
      run:
        anyOf:
          - type: string
            minLength: 1
          - minItems: 1
            type: array
            items:
              type: string
      image:
        type: string
        minLength: 1
    additionalProperties: false
  limits:
    type: object
    properties:
      depthMax:
        default: 32
        type: integer
        exclusiveMinimum: 0
      taskEntriesMax:
        default: 10000
        type: integer
        exclusiveMinimum: 0
      taskTokensMax:
        type: integer
        exclusiveMinimum: 0
    additionalProperties: false
  broker:
    type: object
    properties:
      port:
        type: integer
        minimum: 1
        maximum: 65535
      quota:
        anyOf:
          - type: integer
            exclusiveMinimum: 0
          - type: string
            pattern: ^(\d+(?:\.\d+)?) ?([KMGT])i?B$
      sync:
        default: always
        type: string
        enum:
          - always
          - lazy
      replicas:
        default: 1
        anyOf:
          - type: number
            const: 1
          - type: number
            const: 3
          - type: number
            const: 5
    additionalProperties: false
required:
  - board
  - topics
  - agents
  - verifier
  - review
  - search
  - gateway
  - limits
  - broker
additionalProperties: false
