"""visser2007"""
