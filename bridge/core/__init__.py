"""What every scene is built on: dice and their odds, prompts, seats, errors and limits."""
