"""RT against generation, n-gram by n-gram."""
