"""The papers' studies, run on participants who learn nothing."""
