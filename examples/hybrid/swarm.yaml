# The hybrid: a small planning pool above workers that each have a topic of their own.
# Nobody calls the workers. They react to the goal, and the booker waits for all of them.
board: hybrid

topics:
  requests:
  planning:
  goals: { contention: owned }
  trains: { contention: owned }
  hotels: { contention: owned }
  trips: { contention: owned, output: true }

agents:
  # No command: only an identity, for ask.mjs.
  caller: { writes: requests }

  planner: { run: [node, planner.mjs], reads: [requests, planning], writes: [planning, goals] }
  treasurer: { run: [node, treasurer.mjs], reads: planning, writes: planning }

  rail: { run: [node, worker.mjs, trains], reads: goals, writes: trains }
  lodging: { run: [node, worker.mjs, hotels], reads: goals, writes: hotels }
  booker: { run: [node, booker.mjs], reads: [goals, trains, hotels], writes: trips }
