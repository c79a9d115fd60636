"""What a pool's report says and draws."""
