"""What a hand holds, how flops differ, and what chips are worth in a tournament."""
