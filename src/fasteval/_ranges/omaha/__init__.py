"""The notation of Omaha ranges."""
