"""Reads monsters out of bestiaries, tables and the descriptions of rooms.

tables: rows as lines → ratings: each MR → subjects: whose it is → entries: the foe of each → encounters: all of them
"""
