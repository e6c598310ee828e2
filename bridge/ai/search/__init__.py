"""Looking ahead from a decision, to find the orders with the best win chance.

- `judgement.py` is the way in: it finds the best orders, and rates any others.
- `trade_search.py`, `course_search.py` and `action_search.py` serve it in each phase, within the
  limits of `work_budget.py`.
- `hindsight.py` compares a phase as it was played with the best, for the debrief.
"""
