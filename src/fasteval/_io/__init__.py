"""Text, tables and PHH as files hold them. Nothing here knows the rules of poker."""
