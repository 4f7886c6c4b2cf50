topics:
  type: object
  properties: {}
  additionalProperties: false
view:
  type: object
  properties:
    topics:
      type: array
      items:
        type: string
    task:
      type: string
    tokensMax:
      type: integer
      minimum: 50
  additionalProperties: false
search:
  type: object
  properties:
    query:
      type: string
      pattern: \S
    topics:
      type: array
      items:
        type: string
    task:
      type: string
    writer:
      type: string
    limit:
      type: integer
      minimum: 1
      maximum: 100
    tokensMax:
      type: integer
      minimum: 50
  required:
    - query
  additionalProperties: false
get:
  type: object
  properties:
    id:
      anyOf:
        - type: integer
          minimum: 1
        - type: string
          pattern: ^#?[1-9]\d{0,14}$
    topic:
      type: string
    key:
      type: string
    task:
      type: string
    tokensMax:
      type: integer
      minimum: 50
  additionalProperties: false
trace:
  type: object
  properties:
    id:
      anyOf:
        - type: integer
          minimum: 1
        - type: string
          pattern: ^#?[1-9]\d{0,14}$
    tokensMax:
      type: integer
      minimum: 50
  required:
    - id
  additionalProperties: false
wait:
  type: object
  properties:
    topics:
      type: array
      items:
        type: string
    task:
      type: string
    after:
      type: integer
      minimum: 0
    timeoutMs:
      default: 30000
      type: integer
      minimum: 100
      maximum: 55000
    tokensMax:
      type: integer
      minimum: 50
  additionalProperties: false
post:
  type: object
  properties:
    topic:
      type: string
    text:
      type: string
      minLength: 1
    body:
      anyOf:
        - type: object
          additionalProperties: {}
        - type: array
          items: {}
        - type: string
        - type: number
        - type: boolean
    cites:
      default: []
      maxItems: 1024
      type: array
      items:
        anyOf:
          - type: integer
            minimum: 1
          - type: string
            pattern: ^#?[1-9]\d{0,14}$
    sources:
      default: []
      maxItems: 64
      type: array
      items:
        type: object
        properties:
          uri:
            type: string
            minLength: 1
          quote:
            type: string
        required:
          - uri
        additionalProperties: false
    task:
      type: string
  required:
    - topic
  additionalProperties: false
update:
  type: object
  properties:
    topic:
      type: string
    key:
      type: string
    version:
      type: integer
      minimum: 0
    text:
      type: string
      minLength: 1
    body:
      anyOf:
        - type: object
          additionalProperties: {}
        - type: array
          items: {}
        - type: string
        - type: number
        - type: boolean
    cites:
      default: []
      maxItems: 1024
      type: array
      items:
        anyOf:
          - type: integer
            minimum: 1
          - type: string
            pattern: ^#?[1-9]\d{0,14}$
    sources:
      default: []
      maxItems: 64
      type: array
      items:
        type: object
        properties:
          uri:
            type: string
            minLength: 1
          quote:
            type: string
        required:
          - uri
        additionalProperties: false
    task:
      type: string
  required:
    - topic
    - key
    - version
  additionalProperties: false
supersede:
  type: object
  properties:
    id:
      anyOf:
        - type: integer
          minimum: 1
        - type: string
          pattern: ^#?[1-9]\d{0,14}$
    reason:
      type: string
      enum:
        - update
        - correction
    text:
      type: string
      minLength: 1
    body:
      anyOf:
        - type: object
          additionalProperties: {}
        - type: array
          items: {}
        - type: string
        - type: number
        - type: boolean
    cites:
      default: []
      maxItems: 1024
      type: array
      items:
        anyOf:
          - type: integer
            minimum: 1
          - type: string
            pattern: ^#?[1-9]\d{0,14}$
    sources:
      default: []
      maxItems: 64
      type: array
      items:
        type: object
        properties:
          uri:
            type: string
            minLength: 1
          quote:
            type: string
        required:
          - uri
        additionalProperties: false
  required:
    - id
    - reason
  additionalProperties: false
submit:
  type: object
  properties:
    topic:
      type: string
    text:
      type: string
      minLength: 1
    body:
      anyOf:
        - type: object
          additionalProperties: {}
        - type: array
          items: {}
        - type: string
        - type: number
        - type: boolean
    sources:
      default: []
      maxItems: 64
      type: array
      items:
        type: object
        properties:
          uri:
            type: string
            minLength: 1
          quote:
            type: string
        required:
          - uri
        additionalProperties: false
    idempotencyKey:
      type: string
  required:
    - topic
  additionalProperties: false
status:
  type: object
  properties:
    task:
      type: string
    seconds:
      default: 30
      type: number
      minimum: 0
      maximum: 55
    tokensMax:
      type: integer
      minimum: 50
  required:
    - task
  additionalProperties: false
