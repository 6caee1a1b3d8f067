"""Plumbing that knows no poker: errors, results, arguments, threads, imports and files."""
