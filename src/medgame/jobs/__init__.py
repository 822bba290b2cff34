"""Durable work on DBOS, on one machine or many. Private.

A module registers its kinds of job with `kinds.job`, and `work.Work` names that module. A command that ends
hands them out through `run`; the server does so through `server`. Importing `kinds`, `work` or `server`
loads no database library.
"""
