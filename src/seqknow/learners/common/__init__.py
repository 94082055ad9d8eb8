"""What the learners share: their interface, their settings, and how they are found and run."""
