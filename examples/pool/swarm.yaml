# A full message pool: one topic that every agent reads and writes.
# Three members find the first hour at which all are free. Each knows only its own calendar.
board: pool

topics:
  pool:

agents:
  design: { run: [node, member.mjs], reads: pool, writes: pool, env: { MEMBER: design, BUSY: "9,12" } }
  legal: { run: [node, member.mjs], reads: pool, writes: pool, env: { MEMBER: legal, BUSY: "10,13" } }
  sales: { run: [node, member.mjs], reads: pool, writes: pool, env: { MEMBER: sales, BUSY: "11,15" } }
