"""What a player's own text says: steps, commands, questions to the referee, and chat."""
