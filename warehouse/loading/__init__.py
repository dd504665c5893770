"""From paths on disk to rows in schema `raw`, with a ledger of every file."""
