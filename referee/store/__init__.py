"""The record: tables, their migrations, and the queries on them.

A query that each post needs is a constant with bound parameters, since SQLAlchemy takes longer to
build one than to run it.
"""
