"""A teacher's jobs: lesson folders, handouts, hand-ins, marks and the contest."""
