"""The paper's two claims about HMMs, under participants who differ in learning and in their habits."""
