"""Durable work on DBOS, on one machine or many. Private.

A module registers its kinds of job with `kinds.job`, and a `work.Work` names that module. A command that ends
hands them out through `run`, and the server through `server`. `kinds` and `work` load no database library.
"""
