"""The two papers' claims, put to public data from real people. docs/people.md describes the tests."""
