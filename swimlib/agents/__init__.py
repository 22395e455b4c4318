"""The algorithms. Each is one function that meets its world through `reset` and `step` alone.

Read `policies`, `updates` and `q_learning` first: `sarsa`, `double_q` and `planning` vary that
one loop, and `linear` and `dqn`, with its `network`, put weights in place of the table.
`schedules` lets α and ε change, and `types` names the arguments.
"""
